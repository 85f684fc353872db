//! Robots in a world that the caller owns.

use std::sync::Arc;

use glam::{DAffine3, DVec3};
use pitcrew_numbers::Random;
use rapier3d::prelude::{
    ColliderBuilder, ColliderHandle, ContactModificationContext, PhysicsHooks, PhysicsWorld,
};

use crate::design::Mount;
use crate::gunnery::Gunnery;
use crate::physics::{Contact, Physics, Registry};
use crate::strike::Strikes;
use crate::{Controls, Design, Event, EventKind, Robot, STEP, Scenery, Surface, Tuning, set_effort};

/// A step's contacts are a bump if they change a robot's speed by this share of its class's top speed.
const BUMP: f64 = 0.1;

/// Every call must be given the same world. Robots are named by their indices, and a wrong one panics.
#[derive(Clone)]
pub struct Combat {
    registry: Registry,
    robots: Vec<Robot>,
    gunnery: Gunnery,
    tuning: Tuning,
    random: Random,
    steps: u64,
    contacts: Vec<Contact>,
}

impl Combat {
    /// With nobody in it. The seed sets the luck of each bite.
    pub fn new(tuning: Tuning, seed: u64) -> Self {
        Self {
            registry: Registry::default(),
            robots: Vec::new(),
            gunnery: Gunnery::default(),
            tuning,
            random: Random::new([seed]),
            steps: 0,
            contacts: Vec::new(),
        }
    }

    /// Adds a fixed collider, on which tyres have all their grip. On any other they have no more than its friction.
    pub fn add_scenery(
        &mut self,
        world: &mut PhysicsWorld,
        collider: ColliderBuilder,
        surface: Surface,
    ) -> ColliderHandle {
        Physics { world, registry: &mut self.registry }.add_scenery(collider, surface)
    }

    /// Has turrets and shots ask this what is in their way, in place of the world.
    pub fn set_scenery(&mut self, scenery: Arc<dyn Scenery>) {
        self.registry.scenery = Some(scenery);
    }

    /// Returns the robot's index. It is in a team of its own, which has that number too.
    pub fn spawn(
        &mut self,
        world: &mut PhysicsWorld,
        design: Arc<Design>,
        world_from_design: DAffine3,
    ) -> usize {
        let (index, mut physics) = (self.robots.len(), Physics { world, registry: &mut self.registry });
        self.robots.push(Robot::spawn(index, design, world_from_design, &mut physics));
        index
    }

    /// Takes every robot out of the world, with all that has come off it.
    pub fn clear(&mut self, world: &mut PhysicsWorld) {
        for robot in self.robots.drain(..) {
            for link in 0..robot.design().links.len() {
                world.remove_body(robot.body_of(link));
            }
        }
        (self.gunnery, self.contacts) = Default::default();
    }

    pub fn robots(&self) -> &[Robot] {
        &self.robots
    }

    /// Those of the last step.
    pub fn contacts(&self) -> &[Contact] {
        &self.contacts
    }

    /// The share of the last step's push on a robot that was on some of its links. `None` if it touched nothing.
    pub fn share_borne(&self, robot: usize, bears: impl Fn(&Mount) -> bool) -> Option<f64> {
        let (links, own) =
            (&self.robots[robot].design().links, self.contacts.iter().filter(|it| it.link_id.robot == robot));
        let borne = own.clone().filter(|it| bears(&links[it.link_id.link].mount)).map(|it| it.impulse);
        Some(borne.sum::<f64>() / own.map(|it| it.impulse).sum::<f64>()).filter(|share| share.is_finite())
    }

    /// In seconds.
    pub fn time(&self) -> f64 {
        self.steps as f64 * STEP
    }

    /// They hold until they are next set.
    pub fn control(&mut self, robot: usize, controls: Controls) {
        self.robots[robot].controls = controls;
    }

    pub fn enlist(&mut self, robot: usize, team: usize) {
        self.robots[robot].team = team;
    }

    /// Gives a robot its target.
    pub fn aim(&mut self, robot: usize, target: Option<usize>) {
        self.robots[robot].target = target;
    }

    /// From now on it is a wreck, and obeys no controls.
    pub fn disable(&mut self, robot: usize) {
        self.robots[robot].is_disabled = true;
    }

    /// Puts a robot's spinners at a share of their top speed, at once.
    pub fn spin_up(&mut self, world: &mut PhysicsWorld, robot: usize, share: f64) {
        let (robot, mut physics) = (&mut self.robots[robot], Physics { world, registry: &mut self.registry });
        (0..robot.design().links.len()).for_each(|link| robot.spin_up(link, share, &mut physics));
    }

    /// Adds to a robot's velocity.
    pub fn shove(&mut self, world: &mut PhysicsWorld, robot: usize, velocity: DVec3) {
        let (robot, mut physics) = (&mut self.robots[robot], Physics { world, registry: &mut self.registry });
        let composite = robot.composite();
        robot.apply_impulse(
            &composite,
            composite.impulse_at(composite.centre, velocity * composite.mass),
            &mut physics,
        );
    }

    /// Steps the robots and the world by [`STEP`], and returns what happened.
    pub fn step(&mut self, world: &mut PhysicsWorld) -> Vec<Event> {
        self.before_step(world);
        set_effort(world, self.is_calm());
        world.step_with_events(self, &());
        self.after_step(world)
    }

    /// Has the robots obey their controls. The world must then go on by [`STEP`], with these hooks or some that call them.
    pub fn before_step(&mut self, world: &mut PhysicsWorld) {
        let mut physics = Physics { world, registry: &mut self.registry };
        self.robots.iter_mut().for_each(|robot| robot.act(&mut physics, &self.tuning));
    }

    /// Whether every robot is all but still, and not being driven.
    pub fn is_calm(&self) -> bool {
        self.robots.iter().all(Robot::is_calm)
    }

    /// Lands the blows of the step that the world has just taken, and returns what happened.
    pub fn after_step(&mut self, world: &mut PhysicsWorld) -> Vec<Event> {
        let Self { registry, robots, gunnery, tuning, random, .. } = self;
        let physics = &mut Physics { world, registry };
        let contacts = physics.contacts();
        robots.iter_mut().for_each(|robot| robot.sense(physics, &contacts));
        let bumps: Vec<_> =
            robots.iter().enumerate().map(|(index, robot)| bump(index, robot, &contacts)).collect();
        let mut strikes = Strikes { robots, physics, tuning, random };
        strikes.resolve(&contacts);
        strikes.slam(&contacts);
        gunnery.step(&mut strikes);
        (self.steps, self.contacts) = (self.steps + 1, contacts);

        let (time, mut events) = (self.time(), Vec::new());
        for (index, (robot, bump)) in self.robots.iter_mut().zip(bumps).enumerate() {
            let bump = bump.filter(|_| robot.news.is_empty());
            events.extend(robot.news.drain(..).chain(bump).map(|what| Event { time, robot: index, what }));
        }
        events
    }
}

/// Tyres turn through these, so without them no robot drives.
impl PhysicsHooks for Combat {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        self.registry.convey(context);
    }
}

fn bump(index: usize, robot: &Robot, contacts: &[Contact]) -> Option<EventKind> {
    let own = contacts.iter().filter(|contact| contact.link_id.robot == index);
    let hardest = own.max_by(|a, b| a.impulse.total_cmp(&b.impulse))?;
    let strength = robot.jolt() / robot.design().class.top_speed();
    (strength > BUMP).then_some(EventKind::Bump { at: hardest.point, strength: strength.min(1.0) })
}
