/** @import { Arm, Spinner } from "./types.js" */
/** @import { Robot } from "./robot.js" */
import { GRAVITY, STEP, ZERO, add, clamp, cross, dot, inverse, multiply, reject, scale, unit, vec, xyz } from "./maths.js";

/** The fastest that sectors may turn, in radians a second. The bands also take over by a fifth of top speed. */
const SECTOR_SPEED = 36;
/** The sectors come back at this share of the speed at which they left. */
const HYSTERESIS = 0.6;
/** A bearing's dry friction, as a share of the rotor's weight at its rim. */
const BEARING = 0.015;
/** The share of its speed that an unpowered rotor loses each second: as bands, and as sectors. */
const COASTING = 0.35;
const COGGING = 2.5;
/** Precession fades to nothing at the lean with this cosine. */
const LEANING = 0.94;

/** A slow spinner is a body on a hinge. No solver can follow a fast one, so then its bands collide, and its speed is kept here. */
export class Rotor {
  isSwept = false;
  /** In radians a second. */
  speed = 0;

  /** @param {Robot} robot @param {number} link @param {Spinner} spinner */
  constructor(robot, link, spinner) {
    this.robot = robot;
    this.link = link;
    this.spinner = spinner;
    this.bands = robot.addColliders(link, spinner.bands.map((band) => ({ kind: "cylinder", ...band })), 0);
    this.bands.forEach((band) => band.setEnabled(false));
  }

  /** The share of its top speed that it has. */
  get charge() {
    return this.speed / (this.spinner.motor?.speed ?? Infinity);
  }

  /** @param {number} share */
  step(share) {
    const { robot, link, spinner } = this;
    const { moment, radius } = spinner;
    const motor = share > 0 ? spinner.motor : null;
    const [wanted, swap] = [(motor?.speed ?? 0) * Math.min(share, 1), Math.min(SECTOR_SPEED, 0.2 * (spinner.motor?.speed ?? Infinity))];
    const friction = BEARING * robot.bodies[link].mass() * GRAVITY * radius;
    if (!this.isSwept) this.speed = robot.hingeSpeed(link, spinner.axis);
    if (this.isSwept ? this.speed < HYSTERESIS * swap : motor && this.speed >= swap) this.#restage(!this.isSwept);
    if (!this.isSwept) {
      return robot.turnHinge(link, Math.min(wanted, 1.1 * swap), motor?.torque ?? friction + COGGING * moment * Math.abs(this.speed));
    }
    // The blow of a bite stalls the motor for a moment.
    const drive = motor && robot.rests[link] <= 0 ? motor.torque / moment : 0;
    const gain = clamp(wanted - this.speed, -(friction / moment + COASTING * this.speed) * STEP, drive * STEP);
    robot.angles[link] += this.speed * STEP;
    this.speed += gain;
    robot.turnHinge(link, 0, friction);
    this.#react(moment * gain);
  }

  /** Takes a share of its speed, but `most` joules at most. @param {number} share */
  slow(share, most = Infinity) {
    const [before, energy] = [this.speed, (this.spinner.moment * this.speed ** 2) / 2];
    const kept = Math.max(1 - share, Math.sqrt(Math.max(1 - most / energy, 0)));
    this.speed *= kept;
    return { momentum: this.spinner.moment * (before - this.speed), energy: energy * (1 - kept ** 2) };
  }

  /** @param {boolean} isSwept */
  #restage(isSwept) {
    const { robot, link } = this;
    this.isSwept = isSwept;
    this.bands.forEach((band) => band.setEnabled(isSwept));
    robot.colliders[link].forEach((sector) => sector.setEnabled(!isSwept));
    robot.angles[link] = 0;
    const carried = vec(robot.bodies[robot.design.links[link].parent].angvel());
    robot.bodies[link].setAngvel(xyz(add(carried, robot.axisOf(link, this.spinner.axis).direction, isSwept ? 0 : this.speed)), true);
  }

  /** The motor's recoil, and precession as a leapfrog step, which gains no energy. @param {number} gained */
  #react(gained) {
    const { robot, spinner } = this;
    const [whole, axis, up] = [robot.whole(), robot.axisOf(this.link, spinner.axis).direction, robot.up()];
    const first = unit(reject(Math.abs(dot(up, axis)) > 0.9 ? robot.forward() : up, axis));
    const second = cross(axis, first);
    const level = Math.max((Math.abs(up[1]) - LEANING) / (1 - LEANING), 0);
    const ease = dot(first, whole.response(first)) * dot(second, whole.response(second));
    const coupling = Math.min(robot.design.tuning.gyroscopic * level * spinner.moment * this.speed * STEP, ease ** -0.5);
    whole.take({ linear: ZERO, angular: first }, -coupling * dot(whole.spin, second));
    whole.take({ linear: ZERO, angular: second }, coupling * dot(whole.spin, first));
    whole.take({ linear: ZERO, angular: scale(axis, -gained) });
    robot.moveAs(whole);
  }
}

// In seconds.
const HOLD = 0.15;
const RELOAD = 0.5;
/** An arm comes back at this share of its speed. */
const RETURN_PACE = 0.35;
/** It is there when it is this close, in radians. */
const NEAR = 0.03;

/** A flipper, a lifter or a hammer. */
export class Swing {
  /** @type {"idle" | "firing" | "holding" | "returning"} */
  state = "idle";
  lasted = 0;
  /** Each firing strikes once. */
  hasStruck = false;
  /** Before the last step's collisions, in radians a second. */
  speed = 0;

  /** @param {Robot} robot @param {number} link @param {Arm} arm */
  constructor(robot, link, arm) {
    this.robot = robot;
    this.link = link;
    this.arm = arm;
  }

  /** From where it is drawn, in radians. */
  get angle() {
    const { robot, link, arm } = this;
    const [x, y, z, w] = multiply(inverse(robot.bodyPose(robot.design.links[link].parent).rotation), robot.bodyPose(link).rotation);
    const middle = (arm.range[0] + arm.range[1]) / 2;
    const off = 2 * Math.atan2(dot([x, y, z], arm.axis.direction), w) - middle;
    return middle + Math.atan2(Math.sin(off), Math.cos(off));
  }

  /** @param {boolean} fire */
  step(fire) {
    const { robot, link, arm, angle } = this;
    const next = this.#next(fire, angle);
    if (next !== this.state) {
      [this.state, this.lasted, this.hasStruck] = [next, 0, false];
      if (next === "firing") robot.events.push({ kind: "fired", robot, link });
    }
    this.lasted += STEP;
    this.speed = robot.hingeSpeed(link, arm.axis);
    const isOut = next === "firing" || next === "holding";
    const pace = arm.motor.speed * (isOut ? 1 : RETURN_PACE);
    robot.turnHinge(link, clamp(((isOut ? arm.stroke : 0) - angle) / (4 * STEP), -pace, pace), arm.motor.torque);
  }

  /** A blocked arm gives up. @param {boolean} fire @param {number} angle */
  #next(fire, angle) {
    const { state, lasted, arm } = this;
    const allowed = (2.5 * Math.abs(arm.stroke)) / arm.motor.speed;
    if (state === "idle" && fire) return "firing";
    if (state === "firing" && (Math.abs(angle - arm.stroke) < NEAR || lasted > allowed)) return "holding";
    if (state === "holding" && lasted > HOLD && !(fire && arm.action.kind === "lifter")) return "returning";
    if (state === "returning" && lasted > RELOAD && (Math.abs(angle) < NEAR || lasted > allowed / RETURN_PACE)) return "idle";
    return state;
  }
}
