// The same measurements as `pitcrew trial`.
/** @import { Controls, Design } from "./types.js" */
import RAPIER from "@dimforge/rapier3d-compat";
import { Combat, STEP, configure } from "./index.js";

/** A robot that has found its feet on an endless floor. The caller frees `combat.world`. @param {Design} design */
export function standAlone(design) {
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  configure(world, design);
  world.createCollider(new RAPIER.ColliderDesc(new RAPIER.HalfSpace({ x: 0, y: 1, z: 0 })));
  const combat = new Combat(world, () => 0.5);
  const robot = combat.spawn(design);
  run(combat, 0.5);
  return { combat, robot };
}

/** Steps for some seconds, or until `watch` returns true. Returns how long that took, or else null. @param {Combat} combat @param {number} seconds @param {(events: ReturnType<Combat["step"]>) => unknown} watch */
export function run(combat, seconds, watch = () => false) {
  for (let step = 1; step <= Math.round(seconds / STEP); step++) {
    if (watch(combat.step()) === true) return step * STEP;
  }
  return null;
}

/** @param {Design} design */
export function trial(design) {
  return {
    top_speed: mean(design, { throttle: 1 }, ({ velocity }) => Math.hypot(velocity[0], velocity[2])),
    turn_rate: mean(design, { steer: 0.5 }, ({ spin }) => spin[1]),
    spin_up: spinUp(design),
  };
}

/** @param {Design} design @param {Partial<Controls>} controls @param {(whole: import("./composite.js").Composite) => number} measure */
function mean(design, controls, measure) {
  const { combat, robot } = standAlone(design);
  Object.assign(robot.controls, controls);
  run(combat, 3);
  let sum = 0;
  run(combat, 2, () => (sum += measure(robot.whole()) * STEP));
  combat.world.free();
  return Math.abs(sum / 2);
}

/** @param {Design} design */
function spinUp(design) {
  const { combat, robot } = standAlone(design);
  const rotors = [...robot.rotors.values()].filter((rotor) => rotor.spinner.motor);
  robot.controls.spin = 1;
  const seconds = rotors.length > 0 ? run(combat, 60, () => rotors.every((rotor) => rotor.charge >= 0.99)) : null;
  combat.world.free();
  return seconds;
}
