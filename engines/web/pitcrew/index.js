// Pitcrew's robots in your own rapier.js world.
/** @import { CombatEvent, Contact, Design, Site, Vec } from "./types.js" */
import { GRAVITY, STEP, UP, compose, scale, turn, vec } from "./maths.js";
import { Robot } from "./robot.js";
import { collider } from "./shapes.js";
import { strike } from "./strike.js";

export { Robot, STEP };

/** @typedef {import("@dimforge/rapier3d-compat").World} World */

/** Sets gravity, the step and the solver to suit a robot's class. @param {World} world @param {Design} design */
export function configure(world, design) {
  world.gravity = { x: 0, y: -GRAVITY, z: 0 };
  world.timestep = STEP;
  world.lengthUnit = design.usual.scale;
  Object.assign(world.integrationParameters, {
    numInternalPgsIterations: 4,
    normalizedAllowedLinearError: 0.0002,
    normalizedPredictionDistance: 0.004,
    contact_natural_frequency: 300,
    maxCcdSubsteps: 0,
  });
}

/** Adds a set's colliders, sized for a robot's class. Returns how to scale and move its model. @param {World} world @param {Site} site @param {Design} design */
export function addSet(world, site, design) {
  const size = site.resizes ? design.usual.arena / 2 / site.half_width : 1;
  site.blocks.forEach((block) => world.createCollider(collider(block, size)));
  return { size, position: scale(site.offset, size), halfWidth: site.half_width * size };
}

export class Combat {
  /** @type {Robot[]} */
  robots = [];

  /** @param {World} world @param {() => number} random The luck of each bite, from 0 up to 1. */
  constructor(world, random = Math.random) {
    this.world = world;
    this.random = random;
  }

  /** Stands a robot on a point of the floor. A heading of zero faces +Z. @param {Design} design @param {Vec} position */
  spawn(design, position = [0, 0, 0], heading = 0) {
    const robot = new Robot(this.world, design, compose({ position, rotation: turn(UP, heading) }, design.stance));
    this.robots.push(robot);
    return robot;
  }

  /** @param {Robot} robot */
  remove(robot) {
    new Set(robot.bodies).forEach((body) => this.world.removeRigidBody(body));
    this.robots = this.robots.filter((other) => other !== robot);
  }

  /** Steps the robots and the world by `STEP`, and returns what happened. */
  step() {
    this.beforeStep();
    this.world.step();
    return this.afterStep();
  }

  beforeStep() {
    this.robots.forEach((robot) => robot.act());
  }

  /** @returns {CombatEvent[]} */
  afterStep() {
    for (const robot of this.robots) {
      const contacts = robot.design.links.flatMap((_, link) => this.#contacts(robot, link));
      robot.touchesFoe = contacts.some((contact) => contact.foe);
      robot.touchesScenery = contacts.some((contact) => !contact.foe);
      // A weapon strikes a robot before a wall, and where it pushed hardest.
      contacts.sort((a, b) => Number(!a.foe) - Number(!b.foe) || b.impulse - a.impulse).forEach((contact) => strike(robot, contact, this.random));
    }
    return this.robots.flatMap((robot) => robot.events.splice(0));
  }

  /** Where a link pushed on something in the last step. @param {Robot} robot @param {number} link */
  #contacts(robot, link) {
    const rotor = robot.rotors.get(link);
    /** @type {Contact[]} */
    const contacts = [];
    for (const own of rotor?.isSwept ? rotor.bands : robot.colliders[link]) {
      this.world.contactPairsWith(own, (other) => {
        const body = other.parent();
        this.world.contactPair(own, other, (manifold, isFlipped) => {
          const impulse = Math.max(0, ...Array.from({ length: manifold.numContacts() }, (_, at) => manifold.contactImpulse(at)));
          const point = impulse > 0 && manifold.solverContactPoint(0);
          if (!point) return;
          const foe = this.robots.find((it) => body && it.bodies.includes(body));
          contacts.push({ link, point: vec(point), normal: scale(vec(manifold.normal()), isFlipped ? -1 : 1), impulse, foe });
        });
      });
    }
    return contacts;
  }
}
