// Usage: node drop_in_rapier.js FILE.hitbox.json...
// Drops each robot with the manual's snippet, and fails unless it comes to rest in its upright pose.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import RAPIER from "@dimforge/rapier3d-compat";
import { addRobot } from "../../docs/rapier.mjs";

await RAPIER.init();
for (const file of process.argv.slice(2)) {
  const set = JSON.parse(readFileSync(file, "utf8"));
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  world.lengthUnit = 0.05;
  world.timestep = 1 / 240;
  world.createCollider(RAPIER.ColliderDesc.cuboid(5, 1, 5).setTranslation(0, -1, 0));
  const [frame] = addRobot(RAPIER, world, set, { x: 0, y: 0.02, z: 0 });
  for (let step = 0; step < 720; step++) world.step();

  const { up, floor } = set.rig.poses[0];
  const { x, y, z, w } = frame.rotation();
  const upward = 2 * (x * y + w * z) * up[0] + (1 - 2 * (x * x + z * z)) * up[1] + 2 * (y * z - w * x) * up[2];
  const tilt = (Math.acos(Math.min(upward, 1)) * 180) / Math.PI;
  const sink = -1000 * (frame.translation().y + floor);
  console.log(`rapier.js: ${basename(file)}: ${tilt.toFixed(2)} degrees off its pose, sunk ${sink.toFixed(2)} mm`);
  if (!(tilt < 2 && Math.abs(sink) < 1)) process.exitCode = 1;
}
