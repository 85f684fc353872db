/** @import { Axis, Impulse, Inertia, Pose, Vec } from "./types.js" */
import { add, cross, dot, inverse, multiply, place, rotate, scale, sub } from "./maths.js";

/** A robot as one rigid body at one moment, in the world's frame. */
export class Composite {
  /** @param {Inertia} inertia @param {Pose} pose @param {(point: Vec) => Vec} velocityAt @param {Vec} spin */
  constructor(inertia, pose, velocityAt, spin) {
    this.mass = inertia.mass;
    this.moments = inertia.moments;
    this.axes = multiply(pose.rotation, inertia.axes);
    this.centre = place(pose, inertia.centre);
    this.velocity = velocityAt(this.centre);
    this.spin = spin;
  }

  /** The spin that an angular impulse gives. With a power of 1, the impulse that a spin takes. @param {Vec} angular */
  response(angular, power = -1) {
    const [own, [x, y, z]] = [rotate(inverse(this.axes), angular), this.moments];
    return rotate(this.axes, [own[0] * x ** power, own[1] * y ** power, own[2] * z ** power]);
  }

  /** @param {Vec} point */
  velocityAt(point) {
    return add(this.velocity, cross(this.spin, sub(point, this.centre)));
  }

  /** @param {Vec} point @param {Vec} linear @returns {Impulse} */
  impulseAt(point, linear) {
    return { linear, angular: cross(sub(point, this.centre), linear) };
  }

  /** What it feels of an impulse on a rotor. The part about the axis only slows the rotor. @param {Axis} axis @param {Vec} point @param {Vec} linear */
  throughBearing(axis, point, linear) {
    const moment = dot(cross(sub(point, axis.point), linear), axis.direction);
    return { linear, angular: add(this.impulseAt(point, linear).angular, axis.direction, -moment) };
  }

  /** An impulse that is scaled by k adds a k + b k² joules. These are a and b. @param {Impulse} impulse */
  work({ linear, angular }) {
    return [dot(this.velocity, linear) + dot(this.spin, angular), (dot(linear, linear) / this.mass + dot(angular, this.response(angular))) / 2];
  }

  /** The mass that a point seems to have along a unit vector. @param {Vec} point @param {Vec} direction */
  massAlong(point, direction) {
    return 0.5 / this.work(this.impulseAt(point, direction))[1];
  }

  /** It changes only this copy. @param {Impulse} impulse */
  take({ linear, angular }, times = 1) {
    this.velocity = add(this.velocity, linear, times / this.mass);
    this.spin = add(this.spin, this.response(scale(angular, times)));
  }
}
