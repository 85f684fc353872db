/** @import { Axis, CombatEvent, Controls, Convex, Design, Impulse, Pose } from "./types.js" */
import RAPIER from "@dimforge/rapier3d-compat";
import { Composite } from "./composite.js";
import { Drive } from "./drive.js";
import { GRAVITY, STEP, UP, about, add, clamp, compose, cross, dot, length, multiply, placeAxis, quat, rotate, scale, sub, turn, unit, vec, xyz, xyzw } from "./maths.js";
import { collider, unusedGroups } from "./shapes.js";
import { Rotor, Swing } from "./weapons.js";

/** Of metal on anything. */
const FRICTION = 0.12;
/** A wheel's collider has this share of its radius, and leaves the floor to its ray. */
const CORE = 0.94;
/** How long it must be stranded before it can self-right, in seconds. */
const WAIT = 1.2;

/** @type {Readonly<Controls>} */
const IDLE = { throttle: 0, steer: 0, spin: 0, fire: false, selfRight: false };

/** A design that is alive in a world. Lists go by the design's links, of which the frame is first. */
export class Robot {
  /** They hold until they are changed. @type {Controls} */
  controls = { ...IDLE };
  /** A wheel and a weld share their parent's. @type {RAPIER.RigidBody[]} */
  bodies = [];
  /** @type {(RAPIER.RevoluteImpulseJoint | undefined)[]} */
  joints = [];
  /** @type {RAPIER.Collider[][]} */
  colliders = [];
  /** @type {Map<number, Rotor>} */
  rotors = new Map();
  /** @type {Map<number, Swing>} */
  swings = new Map();
  /** @type {CombatEvent[]} */
  events = [];
  touchesFoe = false;
  touchesScenery = false;
  stranded = 0;

  /** @param {RAPIER.World} world @param {Design} design @param {Pose} pose */
  constructor(world, design, pose) {
    this.world = world;
    this.design = design;
    this.groups = unusedGroups(world);
    this.hitPoints = design.hit_points;
    /** The turning that a wheel or a fast spinner is drawn with, on top of its body's. */
    this.angles = design.links.map(() => 0);
    /** The seconds until a weapon can strike again. */
    this.rests = design.links.map(() => 0);
    design.links.forEach((_, link) => this.#addLink(link, pose));
    this.drive = new Drive(this);
    /** How it moved before the last step's collisions. */
    this.before = this.whole();
  }

  /** @param {number} link @param {Pose} pose */
  #addLink(link, pose) {
    const { parent, mount, solids, inertia } = this.design.links[link];
    this.bodies[link] = this.bodies[parent];
    if (inertia) {
      const body = RAPIER.RigidBodyDesc.dynamic().setTranslation(...pose.position).setRotation(xyzw(pose.rotation)).setCanSleep(false);
      this.bodies[link] = this.world.createRigidBody(body.setAdditionalMassProperties(inertia.mass, xyz(inertia.centre), xyz(inertia.moments), xyzw(inertia.axes)));
    }
    if (inertia && "axis" in mount) {
      const hinge = RAPIER.JointData.revolute(xyz(mount.axis.point), xyz(mount.axis.point), xyz(mount.axis.direction));
      const joint = /** @type {RAPIER.RevoluteImpulseJoint} */ (this.world.createImpulseJoint(hinge, this.bodies[parent], this.bodies[link], true));
      if ("range" in mount) {
        // Rapier's limits lie within half a turn of the joint's zero, which is put in the middle.
        const middle = (mount.range[0] + mount.range[1]) / 2;
        joint.setFrameX1(xyzw(multiply(turn(mount.axis.direction, middle), quat(joint.frameX1()))));
        joint.setLimits(mount.range[0] - middle, mount.range[1] - middle);
      }
      this.joints[link] = joint;
    }
    /** @type {Convex[]} */
    const convexes = mount.kind === "wheel" ? [{ kind: "cylinder", ...mount.tread, radius: CORE * mount.radius }] : solids.map((it) => it.convex);
    this.colliders[link] = this.addColliders(link, convexes, FRICTION);
    if (mount.kind === "spinner") this.rotors.set(link, new Rotor(this, link, mount));
    if (mount.kind === "arm") this.swings.set(link, new Swing(this, link, mount));
  }

  /** One each, since rapier.js does not tell the impulses on a compound. @param {number} link @param {Convex[]} convexes @param {number} friction */
  addColliders(link, convexes, friction) {
    return convexes.map((convex) => {
      const shape = collider(convex).setDensity(0).setCollisionGroups(this.groups).setFriction(friction);
      return this.world.createCollider(shape.setFrictionCombineRule(RAPIER.CoefficientCombineRule.Min), this.bodies[link]);
    });
  }

  /** The share of its hit points that is left. */
  get health() {
    return this.hitPoints / this.design.hit_points;
  }

  /** @param {number} link @returns {Pose} */
  bodyPose(link) {
    return { position: vec(this.bodies[link].translation()), rotation: quat(this.bodies[link].rotation()) };
  }

  /** Where to draw the model's node `link N`. @param {number} link */
  poseOf(link) {
    const { mount } = this.design.links[link];
    return "axis" in mount ? compose(this.bodyPose(link), about(mount.axis, this.angles[link])) : this.bodyPose(link);
  }

  /** One of a link's axes, in the world. @param {number} link @param {Axis} axis */
  axisOf(link, axis) {
    return placeAxis(this.bodyPose(link), axis);
  }

  up() {
    return rotate(this.bodyPose(0).rotation, this.design.up);
  }

  forward() {
    return rotate(this.bodyPose(0).rotation, [0, 0, 1]);
  }

  whole() {
    const [frame] = this.bodies;
    return new Composite(this.design.inertia, this.bodyPose(0), (point) => vec(frame.velocityAtPoint(xyz(point))), vec(frame.angvel()));
  }

  /** Changes every body's motion as `whole` was changed, which strains no joint. @param {Composite} whole */
  moveAs(whole) {
    const now = this.whole();
    for (const body of new Set(this.bodies)) {
      const centre = vec(body.worldCom());
      body.setLinvel(xyz(add(vec(body.linvel()), sub(whole.velocityAt(centre), now.velocityAt(centre)))), true);
      body.setAngvel(xyz(add(vec(body.angvel()), sub(whole.spin, now.spin))), true);
    }
  }

  /** @param {Impulse} impulse */
  applyImpulse(impulse, times = 1) {
    const whole = this.whole();
    whole.take(impulse, times);
    this.moveAs(whole);
  }

  /** How fast a link's body turns on its parent's. @param {number} link @param {Axis} axis */
  hingeSpeed(link, axis) {
    const [own, parent] = [link, this.design.links[link].parent].map((it) => vec(this.bodies[it].angvel()));
    return dot(sub(own, parent), this.axisOf(link, axis).direction);
  }

  /** Toward a speed, with no more than a torque. @param {number} link @param {number} speed @param {number} torque */
  turnHinge(link, speed, torque) {
    this.joints[link]?.configureMotorVelocity(speed, 1e6);
    this.joints[link]?.setMotorMaxForce(torque);
  }

  /** Obeys its controls for the step to come. */
  act() {
    const { throttle, steer, spin, fire, selfRight } = this.hitPoints > 0 ? this.controls : IDLE;
    this.rests = this.rests.map((rest) => Math.max(rest - STEP, 0));
    this.rotors.forEach((rotor) => rotor.step(spin));
    this.swings.forEach((swing) => swing.step(fire));
    const [up, speed] = [this.up()[1], length(this.whole().velocity)];
    const isAfoot = this.drive.grips && (up > 0.5 || (up < -0.5 && speed > 0.1 * this.design.top_speed));
    this.stranded = isAfoot ? 0 : this.stranded + STEP;
    if (selfRight && this.canSelfRight()) this.#selfRight();
    this.before = this.whole();
    this.drive.step(throttle, steer);
    // It finds its contacts a step ahead, so that it never starts one deep in something.
    const ahead = (speed + (length(this.before.spin) * this.design.size) / 2) * STEP;
    this.bodies.forEach((body) => body.setSoftCcdPrediction(ahead));
  }

  canSelfRight() {
    return this.design.tuning.self_righting && this.design.can_self_right && this.stranded > WAIT && (this.touchesScenery || this.drive.grips);
  }

  /** Throws it just high enough to turn over, with the spin that lands it upright. */
  #selfRight() {
    this.rotors.forEach((rotor) => rotor.isSwept && rotor.slow(1));
    const [whole, up, rise] = [this.whole(), this.up(), Math.sqrt(GRAVITY * this.design.size * 1.2)];
    const axis = length(cross(up, UP)) > 1e-3 ? unit(cross(up, UP)) : this.forward();
    whole.velocity = scale(UP, rise);
    whole.spin = scale(axis, (Math.acos(clamp(up[1], -1, 1)) * GRAVITY) / (2 * rise));
    this.moveAs(whole);
    this.stranded = 0;
    this.events.push({ kind: "self_righted", robot: this });
  }
}
