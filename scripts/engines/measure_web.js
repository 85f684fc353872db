// Runs in a page of the baked folder. measure.gd does the same in Godot.
import RAPIER from "@dimforge/rapier3d-compat";
import { about, add, compose, inverse, place, rotate, xyz } from "./pitcrew/maths.js";
import { Robot } from "./pitcrew/index.js";
import { run, standAlone, trial } from "./pitcrew/trial.js";

const json = async (path) => (await fetch(path)).json();
const design = (name) => json(`robots/${name}.json`);

export async function measure() {
  await RAPIER.init();
  const bots = {};
  for (const name of await json("bots.json")) {
    const own = await design(name);
    bots[name] = { ...rest(own), ...trial(own) };
  }
  const [drum, rings, springtail] = await Promise.all(["waist_drum", "twin_ring", "springtail"].map(design));
  return { bots, drum: blow(drum, await design("undercutter")), probe: probe(rings), flipper: flip(springtail), righting: right(springtail) };
}

function rest(own) {
  const { combat, robot } = standAlone(own);
  run(combat, 2);
  const heights = own.parts.flatMap(({ link, vertices }) => vertices.map((vertex) => place(robot.bodyPose(link), vertex)[1]));
  const creep = Math.max(0, ...[...robot.rotors.values()].map((rotor) => Math.abs(rotor.speed)));
  return { creep, tilt: (Math.acos(Math.min(robot.up()[1], 1)) * 180) / Math.PI, sink: -Math.min(...heights) };
}

function spunUp(own) {
  const { combat, robot } = standAlone(own);
  const [rotor] = robot.rotors.values();
  robot.controls.spin = 1;
  run(combat, 10, () => rotor.charge > 0.99);
  return { combat, robot, rotor };
}

function blow(own, other) {
  const { combat, robot } = spunUp(own);
  const foe = combat.spawn(other, add(robot.whole().centre, robot.forward(), 0.6).with(1, 0));
  const [height, figures] = [foe.whole().centre[1], { hits: 0, rise: 0 }];
  robot.controls.throttle = 1;
  run(combat, 1.2, (events) => {
    figures.hits += events.filter((event) => event.kind === "hit" && event.robot === foe).length;
    figures.rise = Math.max(figures.rise, foe.whole().centre[1] - height);
  });
  return figures;
}

function probe(own) {
  const { combat, robot, rotor } = spunUp(own);
  const { bands, radius } = rotor.spinner;
  const rings = bands.filter((band) => band.radius > 0.95 * radius).map((band) => band.axis.point);
  const meets = (point) => {
    const from = place(robot.bodyPose(0), add(point, [0, -0.7, 2], radius));
    const ray = new RAPIER.Ray(xyz(from), xyz(rotate(robot.bodyPose(0).rotation, [0, 0, -1])));
    return combat.world.castRay(ray, 2.5 * radius, true, undefined, undefined, undefined, undefined, (it) => it.parent() === robot.bodies[rotor.link]) !== null;
  };
  return { swept: rotor.isSwept, at_ring: meets(rings[0]), between: meets(rings[0].with(0, (rings[0][0] + rings.at(-1)[0]) / 2)) };
}

function flip(own) {
  const { combat, robot } = standAlone(own);
  const [{ link, arm }] = robot.swings.values();
  const lift = () => {
    const frame = robot.bodyPose(0);
    return rotate(inverse(frame.rotation), add(place(robot.poseOf(link), arm.tip), frame.position, -1))[1] - arm.tip[1];
  };
  let rise = 0;
  robot.controls.fire = true;
  run(combat, 0.4, () => (rise = Math.max(rise, lift())));
  robot.controls.fire = false;
  run(combat, 3);
  return { rise, after: lift() };
}

function right(own) {
  const { combat, robot: first } = standAlone(own);
  combat.remove(first);
  const robot = new Robot(combat.world, own, compose(about({ point: [0, own.size / 3, 0], direction: [0, 0, 1] }, Math.PI), own.stance));
  combat.robots.push(robot);
  run(combat, 2);
  const before = robot.up()[1];
  robot.controls.selfRight = true;
  run(combat, 6);
  return { before, after: robot.up()[1] };
}
