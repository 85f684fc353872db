// Puts a parsed .hitbox.json into a rapier world, and returns its rigid bodies. The frame is first.
export function addRobot(RAPIER, world, set, position = { x: 0, y: 0, z: 0 }) {
  const bodies = set.bodies.map((body) => {
    const rigid = world.createRigidBody(
      RAPIER.RigidBodyDesc.dynamic()
        .setTranslation(position.x, position.y, position.z)
        .setAdditionalMassProperties(body.mass, xyz(body.centre), xyz(body.principal_inertia), xyzw(body.principal_axes)),
    );
    for (const shape of body.shapes) world.createCollider(collider(RAPIER, shape).setDensity(0), rigid);
    return rigid;
  });
  set.bodies.forEach(({ parent, axis, range }, index) => {
    if (!axis) return;
    const hinge = RAPIER.JointData.revolute(xyz(axis.point), xyz(axis.point), xyz(axis.direction));
    const carrier = bodies[set.bodies.findIndex(({ name }) => name === parent)];
    const joint = world.createImpulseJoint(hinge, carrier, bodies[index], true);
    joint.setContactsEnabled(false);
    if (range) joint.setLimits(...range);
  });
  return bodies;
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
