//! A live world of robots, stepped one step at a time.

use std::sync::Arc;

use glam::{DAffine3, DVec3};
use pitcrew_base::Random;
use pitcrew_kit::set::Block;
use pitcrew_kit::{Class, Feel, MAX_ROBOTS};

use crate::error::ArenaError;
use crate::gunnery::Gunnery;
use crate::physics::{Contact, Physics};
use crate::strike::Strikes;
use crate::{Controls, Design, Event, EventKind, Robot, STEP, Solids};

/// A step's contacts are a bump if they change a robot's speed by this share of its class's top speed.
const BUMP: f64 = 0.1;

#[derive(Clone)]
pub struct Arena {
    physics: Physics,
    solids: Solids,
    robots: Vec<Robot>,
    gunnery: Gunnery,
    feel: Feel,
    random: Random,
    steps: u64,
    contacts: Vec<Contact>,
}

impl Arena {
    /// With nobody in it. The class sets how fine the physics is.
    pub fn new(blocks: &[Block], class: &Class, feel: Feel, seed: u64) -> Self {
        let physics = Physics::new(blocks, class.scale());
        Self {
            physics,
            solids: Solids::new(blocks),
            gunnery: Gunnery::default(),
            robots: Vec::new(),
            feel,
            random: Random::new([seed]),
            steps: 0,
            contacts: Vec::new(),
        }
    }

    /// Returns the robot's index. It is in a team of its own, which has that number too.
    pub fn spawn(&mut self, design: Arc<Design>, world_from_design: DAffine3) -> Result<usize, ArenaError> {
        let index = Some(self.robots.len()).filter(|&index| index < MAX_ROBOTS).ok_or(ArenaError::Full)?;
        self.robots.push(Robot::spawn(index, design, world_from_design, &mut self.physics));
        Ok(index)
    }

    pub fn robots(&self) -> &[Robot] {
        &self.robots
    }

    pub fn solids(&self) -> &Solids {
        &self.solids
    }

    pub fn feel(&self) -> &Feel {
        &self.feel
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

    pub(crate) fn count_out(&mut self, robot: usize) {
        self.robots[robot].is_counted_out = true;
    }

    /// Puts a robot's spinners at a share of their top speed, at once.
    pub fn spin_up(&mut self, robot: usize, share: f64) {
        let robot = &mut self.robots[robot];
        (0..robot.design().links.len()).for_each(|link| robot.spin_up(link, share, &mut self.physics));
    }

    /// Adds to a robot's velocity.
    pub fn shove(&mut self, robot: usize, velocity: DVec3) {
        let composite = self.robots[robot].composite();
        self.robots[robot].apply_impulse(
            &composite,
            composite.impulse_at(composite.centre, velocity * composite.mass),
            &mut self.physics,
        );
    }

    /// Goes on by [`STEP`], and returns what happened.
    pub fn step(&mut self) -> Result<Vec<Event>, ArenaError> {
        let Self { physics, solids, robots, gunnery, feel, random, .. } = self;
        robots.iter_mut().for_each(|robot| robot.act(physics, feel));
        if !physics.step(robots.iter().all(Robot::is_calm)) {
            return Err(ArenaError::Unstable(self.time()));
        }
        let contacts = physics.contacts();
        robots.iter_mut().for_each(|robot| robot.sense(physics, &contacts));
        let bumps: Vec<_> =
            robots.iter().enumerate().map(|(index, robot)| bump(index, robot, &contacts)).collect();
        let mut strikes = Strikes { robots, physics, feel, random };
        strikes.resolve(&contacts);
        strikes.slam(&contacts);
        gunnery.step(&mut strikes, solids);
        (self.steps, self.contacts) = (self.steps + 1, contacts);

        let (time, mut events) = (self.time(), Vec::new());
        for (index, (robot, bump)) in self.robots.iter_mut().zip(bumps).enumerate() {
            let bump = bump.filter(|_| robot.news.is_empty());
            events.extend(robot.news.drain(..).chain(bump).map(|what| Event { time, robot: index, what }));
        }
        Ok(events)
    }

    pub(crate) fn contacts(&self) -> &[Contact] {
        &self.contacts
    }
}

fn bump(index: usize, robot: &Robot, contacts: &[Contact]) -> Option<EventKind> {
    let own = contacts.iter().filter(|contact| contact.link_id.robot == index);
    let hardest = own.max_by(|a, b| a.impulse.total_cmp(&b.impulse))?;
    let strength = robot.jolt() / robot.design().class.top_speed();
    (strength > BUMP).then_some(EventKind::Bump { at: hardest.point, strength: strength.min(1.0) })
}
