// Builds each robot in PhysX as RobotImporter.cs does in Unity, from the same file, and drives it as Motor.cs does.
import start from "./node_modules/physx-js-webidl/physx-js-webidl.mjs";

const STEP = 1 / 240;
const json = async (path) => (await fetch(path)).json();
const Px = await start();
const foundation = Px.CreateFoundation(Px.PHYSICS_VERSION, new Px.PxDefaultAllocator(), new Px.PxDefaultErrorCallback());
const scale = new Px.PxTolerancesScale();
const physics = Px.CreatePhysics(Px.PHYSICS_VERSION, foundation, scale);

const vector = ({ x = 0, y = 0, z = 0 }) => new Px.PxVec3(x, y, z);
const transform = (position, { x = 0, y = 0, z = 0, w = 1 } = {}) => new Px.PxTransform(vector(position), new Px.PxQuat(x, y, z, w).getNormalized());

export async function measure() {
  const bots = {};
  for (const name of await json("bots.json")) bots[name] = trial(await json(`robots/${name}.pitbot`));
  return { bots };
}

function addShape(actor, geometry, friction, filter) {
  const material = physics.createMaterial(friction, friction, 0);
  material.setFrictionCombineMode(filter === 1 ? Px.PxCombineModeEnum.eAVERAGE : Px.PxCombineModeEnum[friction > 0.5 ? "eMAX" : "eMIN"]);
  const shape = physics.createShape(geometry, material, true);
  shape.setContactOffset(filter === 1 ? 0.01 : 0.001);
  shape.setSimulationFilterData(new Px.PxFilterData(filter, 3 - filter, 0, 0));
  actor.attachShape(shape);
}

function hull({ vertices }) {
  const [points, description] = [new Px.PxArray_PxVec3(), new Px.PxConvexMeshDesc()];
  vertices.forEach((vertex) => points.pushBack(vector(vertex)));
  Object.assign(description.points, { count: vertices.length, stride: 12, data: points.begin() });
  description.flags = new Px.PxConvexFlags(Px.PxConvexFlagEnum.eCOMPUTE_CONVEX);
  return new Px.PxConvexMeshGeometry(Px.CreateConvexMesh(new Px.PxCookingParams(scale), description));
}

function addBody(scene, link, height) {
  const body = physics.createRigidDynamic(transform({ y: height }));
  body.setMass(link.mass);
  body.setCMassLocalPose(transform(link.centre, link.inertiaRotation));
  body.setMassSpaceInertiaTensor(vector(link.inertia));
  body.setAngularDamping(0);
  body.setMaxAngularVelocity(1000);
  body.setSolverIterationCounts(16, 1);
  body.setSleepThreshold(0);
  scene.addActor(body);
  return body;
}

function addHinge(link, parent, body) {
  const { x, y, z } = link.axis;
  const frame = transform(link.anchor, x > -0.999 ? { y: -z, z: y, w: 1 + x } : { y: 1, w: 0 });
  const hinge = Px.RevoluteJointCreate(physics, parent, frame, body, frame);
  hinge.setConstraintFlag(Px.PxConstraintFlagEnum.eDRIVE_LIMITS_ARE_FORCES, true);
  hinge.setRevoluteJointFlag(Px.PxRevoluteJointFlagEnum.eDRIVE_ENABLED, true);
  hinge.setDriveForceLimit(link.torque);
  return hinge;
}

function trial(design) {
  const description = new Px.PxSceneDesc(scale);
  Object.assign(description, { gravity: vector({ y: -9.81 }), cpuDispatcher: Px.DefaultCpuDispatcherCreate(0), filterShader: Px.DefaultFilterShader() });
  const [scene, floor] = [physics.createScene(description), physics.createRigidStatic(transform({ y: -0.5 }))];
  addShape(floor, new Px.PxBoxGeometry(50, 0.5, 50), 0.6, 1);
  scene.addActor(floor);

  const vertices = (link) => link.hulls.flatMap((it) => it.vertices);
  const [bodies, hinges, height] = [[], [], -Math.min(...design.links.flatMap(vertices).map(({ y }) => y))];
  design.links.forEach((link, index) => {
    bodies[index] = link.mass > 0 ? addBody(scene, link, height) : bodies[link.parent];
    link.hulls.forEach((it) => addShape(bodies[index], hull(it), link.friction, 2));
    if (index > 0 && link.mass > 0) hinges[index] = addHinge(link, bodies[link.parent], bodies[index]);
  });

  let ahead = 0;
  const run = (seconds, throttle) => {
    let distance = 0;
    for (let step = 0; step < seconds / STEP; step++) {
      ahead = Math.min(ahead + (0.6 * 9.81 * STEP) / design.topSpeed, throttle * design.straight);
      hinges.forEach((hinge, index) => design.links[index].kind === "wheel" && hinge.setDriveVelocity((ahead * design.topSpeed) / design.links[index].radius));
      scene.simulate(STEP);
      scene.fetchResults(true);
      const { x, z } = bodies[0].getLinearVelocity();
      distance += Math.hypot(x, z) * STEP;
    }
    return distance / seconds;
  };
  const heightOf = (body, point) => body.getGlobalPose().q.rotate(vector(point)).y + body.getGlobalPose().p.y;
  run(2.5, 0);
  const sink = -Math.min(...design.links.flatMap((link, index) => vertices(link).map((vertex) => heightOf(bodies[index], vertex))));
  const tilt = (Math.acos(Math.min(heightOf(bodies[0], design.up) - heightOf(bodies[0], {}), 1)) * 180) / Math.PI;
  run(3, 1);
  return { tilt, sink, top_speed: run(2, 1) };
}
