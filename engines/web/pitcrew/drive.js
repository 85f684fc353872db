// Tank drive. A wheel is a ray, since rapier.js can neither turn a collider's surface nor follow a fast tyre.
/** @import { Vec, Wheel } from "./types.js" */
/** @import { Robot } from "./robot.js" */
import RAPIER from "@dimforge/rapier3d-compat";
import { GRAVITY, STEP, UP, ZERO, add, clamp, cross, dot, placeAxis, reject, scale, sub, unit, vec, xyz } from "./maths.js";

/** The throttle asks for no more than this, in m/s², and runs no further ahead of the floor than this share of top speed. */
const ACCELERATION = 0.6 * GRAVITY;
const SLIP = 0.03;
/** In a turn, each tyre gives way sideways by this share of what the turn asks of it. */
const SQUIRM = 0.5;
/** A motor's torque is whole until this share of its speed is left. */
const TAPER = 0.25;
/** A wheel with no motor drags with this share of the robot's weight. */
const ROLLING_DRAG = 0.01;
/** A tyre is a soft spring, whose ray makes up this share of its sag, at this rate a step. All of it would set a tall robot rocking. */
const MADE_UP = 0.5;
const LEVELLING = 0.05;
/** Of the stiffest that is stable. It pushes no harder past this depth, in metres. */
const STIFFNESS = 0.9;
const TRAVEL = 0.003;
/** The mean lever of a tread's friction about its middle, as a share of half its width. */
const SCRUB = 0.5;
const ITERATIONS = 6;

/** @typedef {{ link: number, wheel: Wheel, point: Vec, normal: Vec, ahead: Vec, left: Vec, depth: number, load: number, push: number[] }} Patch */

export class Drive {
  // What is asked of the wheels, as shares of the top speed.
  ahead = 0;
  right = 0;
  trim = 0;
  /** How far it has turned left since it was last steered, in radians. */
  strayed = 0;
  /** Whether a wheel that can drive is on something. */
  grips = false;

  /** @param {Robot} robot */
  constructor(robot) {
    this.robot = robot;
    this.sags = robot.design.links.map(() => 0);
    this.wheels = robot.design.links.flatMap(({ mount }, link) => (mount.kind === "wheel" ? [{ link, wheel: mount }] : []));
  }

  /** @param {number} throttle @param {number} steer */
  step(throttle, steer) {
    this.#obey(throttle, steer);
    const patches = this.wheels.flatMap(({ link, wheel }) => this.#touch(link, wheel));
    this.grips = patches.some((patch) => patch.wheel.motor);
    this.#solve(patches);
    for (const { link, wheel } of this.wheels) {
      const rolling = wheel.motor ? this.#tread(wheel)[0] : dot(this.robot.whole().velocity, this.robot.forward());
      this.robot.angles[link] += (rolling / wheel.radius) * STEP;
    }
  }

  /** With no steering it holds its heading, as a drive with a rate gyro does. @param {number} throttle @param {number} steer */
  #obey(throttle, steer) {
    const { handling, top_speed: top, half_track: halfTrack } = this.robot.design;
    const [most, strayed, whole] = [(ACCELERATION * STEP) / top, this.strayed, this.robot.whole()];
    this.ahead += clamp(clamp(throttle, -1, 1) * handling.straight - this.ahead, -most, most);
    this.right += clamp(clamp(steer * handling.steering, -1, 1) * handling.turn - this.right, -3 * most, 3 * most);
    this.trim = this.strayed = 0;
    if (!this.grips || this.robot.touchesFoe || this.ahead === 0) return;
    const [speed, slip] = [dot(whole.velocity, this.robot.forward()) / top, SLIP + Math.abs(this.right)];
    this.ahead = clamp(this.ahead, Math.min(speed, 0) - slip, Math.max(speed, 0) + slip);
    if (Math.abs(this.right) >= 0.005) return;
    this.strayed = clamp(strayed + whole.spin[1] * STEP, -0.2, 0.2);
    this.trim = clamp(((20 * this.strayed + whole.spin[1]) * halfTrack) / top, -0.15, 0.15);
  }

  /** How fast a tread carries its wheel forward and to the left. Turning comes first. @param {Wheel} wheel */
  #tread(wheel) {
    const { middle, half_track: halfTrack, top_speed: top } = this.robot.design;
    const [right, [x, , z]] = [this.right + this.trim, sub(wheel.tread.axis.point, middle)];
    const [room, way] = [Math.max(1 - Math.abs(right), 0), this.robot.up()[1] < 0 ? -1 : 1];
    const ahead = way * clamp(this.ahead, -room, room);
    if (Math.abs(x) <= 0.1 * halfTrack || halfTrack < 0.001) return [ahead * top, 0];
    return [(ahead + Math.sign(x) * right) * top, (-way * SQUIRM * right * z * top) / halfTrack];
  }

  /** @param {number} link @param {Wheel} wheel @returns {Patch[]} */
  #touch(link, wheel) {
    const [{ world, groups }, sag] = [this.robot, this.sags[link]];
    this.sags[link] -= LEVELLING * sag;
    const { point: hub, direction: axle } = placeAxis(this.robot.bodyPose(link), wheel.tread.axis);
    if (Math.abs(axle[1]) > 0.9) return [];
    const [down, reach] = [unit(reject([0, -1, 0], axle)), wheel.tread.radius + sag];
    const hit = world.castRayAndGetNormal(new RAPIER.Ray(xyz(hub), xyz(down)), reach, true, RAPIER.QueryFilterFlags.EXCLUDE_SENSORS, groups);
    if (!hit || hit.timeOfImpact === 0) return [];
    const [point, normal] = [add(hub, down, hit.timeOfImpact), vec(hit.normal)];
    const ahead = unit(cross(axle, normal));
    const depth = (reach - hit.timeOfImpact) * -dot(down, normal);
    this.sags[link] += LEVELLING * MADE_UP * Math.min(depth, TRAVEL);
    return [{ link, wheel, point, normal, ahead, left: cross(normal, ahead), depth, load: 0, push: [0, 0] }];
  }

  /** Springs first, and then Coulomb friction by Gauss-Seidel. @param {Patch[]} patches */
  #solve(patches) {
    const whole = this.robot.whole();
    for (const patch of patches) {
      const { point, normal, depth } = patch;
      const lift = Math.min(depth, TRAVEL) / STEP - dot(whole.velocityAt(point), normal);
      patch.load = Math.max((STIFFNESS * whole.massAlong(point, normal) * lift) / this.wheels.length, 0);
    }
    patches.forEach(({ point, normal, load }) => whole.take(whole.impulseAt(point, normal), load));
    for (const { link, wheel, normal, load } of patches) {
      // A tread has width, so it scrubs as the robot turns.
      const [most, stopping] = [SCRUB * wheel.grip * load * wheel.tread.half_height, dot(whole.response(whole.spin, 1), normal)];
      const angular = scale(normal, -clamp(stopping / patches.length, -most, most));
      whole.take({ linear: ZERO, angular });
      this.robot.bodies[link].applyTorqueImpulse(xyz(angular), true);
    }
    whole.velocity = add(whole.velocity, UP, -GRAVITY * STEP);
    for (let iteration = 0; iteration < ITERATIONS; iteration++) {
      for (const patch of patches) {
        const { wheel, point, ahead, left, push } = patch;
        const [velocity, wanted] = [whole.velocityAt(point), wheel.motor ? this.#tread(wheel) : [0, 0]];
        const mass = Math.min(whole.massAlong(point, ahead), whole.massAlong(point, left));
        const most = this.#force(wheel, dot(velocity, ahead), wanted[0]) * STEP;
        const [along, across] = [push[0] + mass * (wanted[0] - dot(velocity, ahead)), push[1] + mass * (wanted[1] - dot(velocity, left))];
        // A motor that cannot keep its wheel's speed leaves the rest of the friction circle to the side.
        const grip = wheel.grip * patch.load;
        const drive = clamp(along * Math.min(grip / (Math.hypot(along, across) || 1), 1), -most, most);
        const spare = Math.sqrt(Math.max(grip ** 2 - drive ** 2, 0));
        patch.push = [drive, clamp(across, -spare, spare)];
        whole.take(whole.impulseAt(point, add(scale(ahead, patch.push[0] - push[0]), left, patch.push[1] - push[1])));
      }
    }
    for (const { link, point, normal, ahead, left, load, push } of patches) {
      this.robot.bodies[link].applyImpulseAtPoint(xyz(add(add(scale(normal, load), ahead, push[0]), left, push[1])), xyz(point), true);
    }
  }

  /** The most that a wheel can push with, in newtons. @param {Wheel} wheel @param {number} speed @param {number} wanted */
  #force({ motor, radius }, speed, wanted) {
    if (!motor) return ROLLING_DRAG * this.robot.design.inertia.mass * GRAVITY;
    const spare = 1 - (speed * Math.sign(wanted - speed)) / (motor.speed * radius);
    return (motor.torque / radius) * clamp(spare / TAPER, 0.05, 1);
  }
}
