/** @import { Axis, Pose, Quat, Vec } from "./types.js" */

/** In seconds. */
export const STEP = 1 / 240;
export const GRAVITY = 9.81;
/** @type {Vec} */
export const ZERO = [0, 0, 0];
/** @type {Vec} */
export const UP = [0, 1, 0];

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
/** @type {(a: Vec, b: Vec, times?: number) => Vec} */
export const add = (a, b, times = 1) => [a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times];
/** @type {(a: Vec, b: Vec) => Vec} */
export const sub = (a, b) => add(a, b, -1);
/** @type {(a: Vec, times: number) => Vec} */
export const scale = (a, times) => add(ZERO, a, times);
/** @type {(a: Vec, b: Vec) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** @type {(a: Vec, b: Vec) => Vec} */
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
/** @type {(a: Vec) => number} */
export const length = (a) => Math.sqrt(dot(a, a));
/** Zero stays zero. @type {(a: Vec) => Vec} */
export const unit = (a) => scale(a, 1 / (length(a) || 1));
/** The part that is square to a unit vector. @type {(a: Vec, normal: Vec) => Vec} */
export const reject = (a, normal) => add(a, normal, -dot(a, normal));

/** @type {(direction: Vec, angle: number) => Quat} */
export const turn = (direction, angle) => [...scale(direction, Math.sin(angle / 2)), Math.cos(angle / 2)];
/** @type {(q: Quat) => Quat} */
export const inverse = ([x, y, z, w]) => [-x, -y, -z, w];

/** @type {(q: Quat, a: Vec) => Vec} */
export function rotate([x, y, z, w], a) {
  const twice = scale(cross([x, y, z], a), 2);
  return add(add(a, twice, w), cross([x, y, z], twice));
}

/** @type {(a: Quat, b: Quat) => Quat} */
export function multiply([ax, ay, az, aw], [bx, by, bz, bw]) {
  const [a, b] = /** @type {Vec[]} */ ([[ax, ay, az], [bx, by, bz]]);
  return [...add(add(cross(a, b), b, aw), a, bw), aw * bw - dot(a, b)];
}

/** @type {(pose: Pose, point: Vec) => Vec} */
export const place = (pose, point) => add(pose.position, rotate(pose.rotation, point));
/** @type {(pose: Pose, axis: Axis) => Axis} */
export const placeAxis = (pose, axis) => ({ point: place(pose, axis.point), direction: rotate(pose.rotation, axis.direction) });
/** @type {(outer: Pose, inner: Pose) => Pose} */
export const compose = (outer, inner) => ({ position: place(outer, inner.position), rotation: multiply(outer.rotation, inner.rotation) });

/** @type {(axis: Axis, angle: number) => Pose} */
export function about({ point, direction }, angle) {
  const rotation = turn(direction, angle);
  return { position: sub(point, rotate(rotation, point)), rotation };
}

/** The way that a right-handed turn moves a point. @type {(axis: Axis, point: Vec) => Vec} */
export const tangent = (axis, point) => unit(cross(axis.direction, sub(point, axis.point)));

// To rapier's vectors, and from them.
/** @param {Vec} a */
export const xyz = ([x, y, z]) => ({ x, y, z });
/** @param {Quat} q */
export const xyzw = ([x, y, z, w]) => ({ x, y, z, w });
/** @type {(a: { x: number, y: number, z: number }) => Vec} */
export const vec = ({ x, y, z }) => [x, y, z];
/** @type {(q: { x: number, y: number, z: number, w: number }) => Quat} */
export const quat = ({ x, y, z, w }) => [x, y, z, w];
