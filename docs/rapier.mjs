// Puts a parsed .hitbox.json into a rapier world, and returns its rigid bodies. The frame is first.
// They do not collide with each other.
export function addRobot(RAPIER, world, set, position = { x: 0, y: 0, z: 0 }) {
  const groups = unusedGroups(world);
  const bodies = set.bodies.map((body) => {
    const rigid = world.createRigidBody(
      RAPIER.RigidBodyDesc.dynamic()
        .setTranslation(position.x, position.y, position.z)
        .setAdditionalMassProperties(body.mass, xyz(body.centre), xyz(body.principal_inertia), xyzw(body.principal_axes)),
    );
    for (const shape of body.shapes) {
      world.createCollider(collider(RAPIER, shape).setDensity(0).setCollisionGroups(groups), rigid);
    }
    return rigid;
  });
  set.bodies.forEach(({ parent, axis, range }, index) => {
    if (!axis) return;
    const hinge = RAPIER.JointData.revolute(xyz(axis.point), xyz(axis.point), xyz(axis.direction));
    const carrier = bodies[set.bodies.findIndex(({ name }) => name === parent)];
    const joint = world.createImpulseJoint(hinge, carrier, bodies[index], true);
    if (range) joint.setLimits(...range);
  });
  return bodies;
}

// A robot is in six of the upper twelve groups, and meets all groups but those. Another robot has another six, so
// each is in one that the other meets. That serves 924 robots.
function unusedGroups(world) {
  const used = new Set();
  world.forEachCollider((other) => used.add(other.collisionGroups() >>> 16));
  for (let own = 0x10; own <= 0xfff0; own += 0x10) {
    const count = own.toString(2).replaceAll("0", "").length;
    if (count === 6 && !used.has(own)) return ((own << 16) | (~own & 0xffff)) >>> 0;
  }
  throw new Error("the world has no collision groups left for another robot");
}

function collider({ ColliderDesc }, shape) {
  if (shape.kind === "hull") return ColliderDesc.convexHull(new Float32Array(shape.points.flat()));
  const [primitive, rotation] =
    shape.kind === "box"
      ? [ColliderDesc.cuboid(...shape.half_extents), shape.rotation]
      : [ColliderDesc.cylinder(shape.half_height, shape.radius), turnFromY(shape.axis)];
  return primitive.setTranslation(...shape.centre).setRotation(xyzw(rotation));
}

function turnFromY([x, y, z]) {
  const turn = y < 0 ? [-z, 0, x, 1 - y] : [z, 0, -x, 1 + y];
  return turn.map((value) => value / Math.hypot(...turn));
}

const xyz = ([x, y, z]) => ({ x, y, z });
const xyzw = ([x, y, z, w]) => ({ x, y, z, w });
