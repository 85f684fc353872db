// What a weapon does to what it touches. A spinner pays for every impulse out of its own energy.
/** @import { Contact } from "./types.js" */
/** @import { Robot } from "./robot.js" */
/** @import { Rotor, Swing } from "./weapons.js" */
import { UP, add, clamp, dot, length, reject, rotate, scale, sub, tangent, unit } from "./maths.js";

/** The most of a rotor's lost energy that comes out as motion. */
const EFFICIENCY = 0.8;
/** The deepest bite takes no more joules than this for each kilogram of the class's limit. */
const TOUGHNESS = 80;
/** Under this share of its top speed, a spinner only scrapes a wall. */
const SCRAPING = 1 / 3;
/** A fixed weapon does nothing under this share of its class's top speed. */
const NUDGE = 0.15;
// For a lightweight, in metres a second: the most that a bite gives a robot's centre and the point that is struck,
// and what a wall gives.
const THROW = 4;
const POINT_THROW = 9;
const BUMPER_THROW = 2.6;

/** @param {Robot} robot @param {Contact} contact @param {() => number} random */
export function strike(robot, contact, random) {
  const { link, foe } = contact;
  const [rotor, swing] = [robot.rotors.get(link), robot.swings.get(link)];
  if (!robot.design.links[link].bite || robot.rests[link] > 0) return;
  if (rotor) {
    if (rotor.isSwept && foe) biteRobot(rotor, contact, foe, random());
    else if (rotor.isSwept && Math.abs(contact.normal[1]) < 0.7) biteWall(rotor, contact);
  } else if (swing) {
    if (foe && swing.state === "firing" && !swing.hasStruck) hitWithArm(swing, contact, foe);
  } else if (foe) {
    const strength = Math.min(closing(robot, contact, foe) / robot.design.usual.top_speed, 1);
    if (strength < NUDGE) return;
    robot.rests[link] = 0.35;
    wound(robot, contact, foe, strength);
  }
}

/** @param {Robot} robot @param {Contact} contact @param {Robot} foe */
function closing(robot, { point, normal }, foe) {
  return dot(sub(robot.before.velocityAt(point), foe.before.velocityAt(point)), normal);
}

/** @param {Rotor} rotor @param {Contact} contact @param {Robot} foe @param {number} luck */
function biteRobot(rotor, contact, foe, luck) {
  const [{ robot, link, spinner }, { point, normal }] = [rotor, contact];
  const [{ usual, tuning }, axis] = [robot.design, robot.axisOf(link, spinner.axis)];
  // Now and then a tooth catches, however slowly the two came together. The flat of a rotor only grazes.
  const haste = clamp(closing(robot, contact, foe) / usual.top_speed, 0, 1);
  const depth = Math.abs(dot(axis.direction, normal)) >= 0.8 ? 0.1 : 1 - 0.85 * (1 - haste) * (1 - luck ** 4);
  const strength = depth * Math.min(rotor.charge, (rotor.speed * spinner.radius) / (usual.tip_speed / 2));
  const { momentum, energy } = rotor.slow(tuning.bite_cost * depth, TOUGHNESS * usual.limit * depth);
  robot.rests[link] = 0.25;

  const [own, other, direction] = [robot.whole(), foe.whole(), unit(add(tangent(axis, point), normal, 0.5))];
  const [blow, recoil] = [other.impulseAt(point, direction), own.throughBearing(axis, point, scale(direction, -1))];
  const works = [own.work(recoil), other.work(blow)];
  const ease = 2 * Math.max(works[0][1], works[1][1]);
  const bearable = Math.min(THROW * Math.min(own.mass, other.mass), POINT_THROW / ease) * Math.sqrt(usual.scale * strength);
  const lever = Math.max(length(reject(sub(point, axis.point), axis.direction)), spinner.radius / 2);
  const impulse = Math.min(momentum / lever, bearable, affordable(works, energy));
  robot.applyImpulse(recoil, impulse);
  foe.applyImpulse(blow, impulse);
  wound(robot, contact, foe, strength);
}

/** @param {Rotor} rotor @param {Contact} contact */
function biteWall(rotor, { point, normal }) {
  const { robot, link, spinner } = rotor;
  const strength = Math.min((rotor.charge - SCRAPING) / (1 - SCRAPING), 1);
  if (strength <= 0) return;
  const [{ usual, tuning }, whole, axis] = [robot.design, robot.whole(), robot.axisOf(link, spinner.axis)];
  const speed = tuning.bumper_throw * strength ** 2 * Math.sqrt(usual.scale);
  const leap = add(scale(sub(UP, reject(normal, UP)), BUMPER_THROW * speed), normal, -Math.max(dot(whole.velocity, normal), 0));
  const impulse = whole.throughBearing(axis, point, scale(reject(tangent(axis, point), UP), (-speed / 2) * whole.mass));
  impulse.linear = add(impulse.linear, leap, whole.mass);
  const { energy } = rotor.slow(tuning.bumper_cost * strength);
  robot.applyImpulse(impulse, Math.min(affordable([whole.work(impulse)], energy), 1));
  robot.rests[link] = 0.06;
  robot.events.push({ kind: "bite", robot, at: point, strength });
}

/** A flipper brings its victim up to a speed, off its centre so that it tumbles. @param {Swing} swing @param {Contact} contact @param {Robot} foe */
function hitWithArm(swing, contact, foe) {
  const [{ robot, link, arm }, { point, normal }] = [swing, contact];
  const axis = robot.axisOf(link, arm.axis);
  if (dot(tangent(axis, point), normal) * Math.sign(arm.stroke) < 0.2) return;
  swing.hasStruck = true;
  if (arm.action.kind !== "flipper") return wound(robot, contact, foe, clamp(Math.abs(swing.speed) / (0.8 * arm.motor.speed), 0.1, 1));
  const [other, direction] = [foe.whole(), unit(add(robot.up(), robot.forward(), 0.3))];
  const speed = arm.action.launch_speed * robot.design.tuning.flipper_launch;
  const missing = clamp(speed - dot(other.velocity, direction), 0, speed);
  foe.applyImpulse(other.impulseAt(add(other.centre, sub(point, other.centre), 0.2), direction), missing * other.mass);
  wound(robot, contact, foe, 1);
}

/** @param {Robot} robot @param {Contact} contact @param {Robot} foe @param {number} strength */
function wound(robot, { link, point, normal }, foe, strength) {
  const { bite } = robot.design.links[link];
  if (!bite) return;
  const { piercing, concussion, face } = bite;
  const isGlancing = face && dot(normal, rotate(robot.bodyPose(link).rotation, face.direction)) < Math.cos((Math.min(face.cone, 180) * Math.PI) / 180);
  const ratio = robot.design.heft / foe.design.heft;
  const full = (18390 * piercing) / (100 + foe.design.hardness) + 100 * concussion;
  const damage = full * (isGlancing ? face.floor : 1) * strength * ratio ** (ratio < 1 ? 2 : 2 / 3) * robot.design.tuning.damage;
  if (damage <= 0) return;
  foe.events.push({ kind: "hit", robot: foe, attacker: robot, at: point, strength, damage });
  if (foe.hitPoints > 0 && damage >= foe.hitPoints) foe.events.push({ kind: "knocked_out", robot: foe });
  foe.hitPoints = Math.max(foe.hitPoints - damage, 0);
}

/** The most that some impulses can be scaled by, for the energy that a rotor lost. @param {number[][]} works @param {number} energy */
function affordable(works, energy) {
  const [a, b] = [0, 1].map((term) => works.reduce((sum, work) => sum + work[term], 0));
  return b > 0 ? (Math.sqrt(a * a + 4 * b * EFFICIENCY * energy) - a) / (2 * b) : 0;
}
