/** @import { Convex, Quat } from "./types.js" */
import RAPIER from "@dimforge/rapier3d-compat";
import { scale, xyzw } from "./maths.js";

/** One shape, resized about the origin. @param {Convex} convex */
export function collider(convex, size = 1) {
  const { ColliderDesc } = RAPIER;
  if (convex.kind === "hull") {
    const points = Float32Array.from(convex.positions.flat(), (it) => it * size);
    return new ColliderDesc(new RAPIER.ConvexPolyhedron(points, null));
  }
  const [shape, centre, rotation] =
    convex.kind === "box"
      ? [ColliderDesc.cuboid(...scale(convex.half_extents, size)), convex.centre, convex.rotation]
      : [ColliderDesc.cylinder(convex.half_height * size, convex.radius * size), convex.axis.point, fromY(convex.axis.direction)];
  return shape.setTranslation(...scale(centre, size)).setRotation(xyzw(rotation));
}

/** A rotation that takes the y axis to a line. @type {(direction: number[]) => Quat} */
function fromY([x, y, z]) {
  const [i, k, w] = y < 0 ? [-z, x, 1 - y] : [z, -x, 1 + y];
  const norm = Math.hypot(i, k, w);
  return [i / norm, 0, k / norm, w / norm];
}

/**
 * Collision groups that meet everything but themselves. A robot is in six of the upper twelve groups, and meets all but
 * those. Another has another six, so each is in one that the other meets. That serves 924 robots.
 * @param {RAPIER.World} world
 */
export function unusedGroups(world) {
  const used = new Set();
  world.forEachCollider((other) => used.add(other.collisionGroups() >>> 16));
  for (let own = 0x10; own <= 0xfff0; own += 0x10) {
    const count = own.toString(2).replaceAll("0", "").length;
    if (count === 6 && !used.has(own)) return ((own << 16) | (~own & 0xffff)) >>> 0;
  }
  throw new Error("the world has no collision groups left for another robot");
}
