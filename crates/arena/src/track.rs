//! The record of a fight: enough to draw it, dent it and give it sound, with no physics.

use std::sync::Arc;

use glam::{DAffine3, Quat, Vec3};
use pitcrew_kit::set::Ring;

use crate::{
    Arena, ArenaError, Call, Condition, Controls, Design, Event, EventKind, Hit, Robot, STEP, Side, Verdict,
};

const STEPS_PER_SNAPSHOT: f64 = 2.0;

#[derive(Clone, Debug)]
pub struct Track {
    pub ring: Ring,
    /// One for each robot. Events name robots, links and parts by their indices here.
    pub designs: Vec<Arc<Design>>,
    /// What each robot is called.
    pub names: Vec<String>,
    /// The teams. There are none unless it is a fight.
    pub sides: Vec<Side>,
    /// In order of time, 120 to the second.
    pub snapshots: Vec<Snapshot>,
    /// In order of time.
    pub events: Vec<Event>,
    /// The roster's, each with its time.
    pub calls: Vec<(f64, Call)>,
    pub verdict: Option<Verdict>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    pub time: f64,
    pub robots: Vec<RobotState>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RobotState {
    /// The share of its hit points that is left.
    pub health: f32,
    pub target: Option<usize>,
    pub links: Vec<LinkState>,
}

/// `rotation` and then `translation` take a point of the design into the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LinkState {
    pub translation: Vec3,
    pub rotation: Quat,
    /// About its axis, in radians a second. A spinner may turn several times between snapshots.
    pub speed: f32,
    /// The share of its hit points that is left.
    pub health: f32,
    pub condition: Condition,
}

impl LinkState {
    pub fn pose(&self) -> DAffine3 {
        DAffine3::from_rotation_translation(self.rotation.as_dquat().normalize(), self.translation.as_dvec3())
    }
}

impl Snapshot {
    fn of(time: f64, robots: &[Robot]) -> Self {
        let link = |robot: &Robot, link: usize| {
            let pose = robot.pose_of(link);
            LinkState {
                translation: pose.translation.as_vec3(),
                rotation: glam::DQuat::from_mat3(&pose.matrix3).as_quat(),
                speed: robot.speed_of(link) as f32,
                health: robot.health_of(link) as f32,
                condition: robot.condition_of(link),
            }
        };
        let state = |robot: &Robot| RobotState {
            health: robot.health() as f32,
            target: robot.target(),
            links: (0..robot.design().links.len()).map(|index| link(robot, index)).collect(),
        };
        Self { time, robots: robots.iter().map(state).collect() }
    }
}

impl Track {
    pub(crate) fn begin(arena: &Arena, ring: Ring) -> Self {
        Self {
            ring,
            designs: arena.robots().iter().map(|robot| robot.design().clone()).collect(),
            snapshots: vec![Snapshot::of(arena.time(), arena.robots())],
            names: arena.robots().iter().map(|robot| robot.design().name.clone()).collect(),
            sides: Vec::new(),
            events: Vec::new(),
            calls: Vec::new(),
            verdict: None,
        }
    }

    /// Steps the arena and records it. Returns what happened.
    pub(crate) fn step(&mut self, arena: &mut Arena) -> Result<&[Event], ArenaError> {
        let before = self.events.len();
        self.events.extend(arena.step()?);
        if (arena.time() / STEP).round() % STEPS_PER_SNAPSHOT == 0.0 {
            self.snap(arena);
        }
        Ok(&self.events[before..])
    }

    /// Makes sure that this moment has a snapshot.
    pub(crate) fn snap(&mut self, arena: &Arena) {
        if self.snapshots.last().is_none_or(|last| last.time < arena.time()) {
            self.snapshots.push(Snapshot::of(arena.time(), arena.robots()));
        }
    }

    /// Goes on for some seconds, with nobody driving.
    pub(crate) fn play_out(&mut self, arena: &mut Arena, seconds: f64) -> Result<(), ArenaError> {
        let end = arena.time() + seconds;
        (0..self.designs.len()).for_each(|robot| arena.control(robot, Controls::default()));
        while arena.time() < end {
            self.step(arena)?;
        }
        Ok(())
    }

    /// Whether it is more than one against one.
    pub fn is_team_match(&self) -> bool {
        self.designs.len() > 2
    }

    /// Each robot that was knocked out or counted out before the fight was over, with when. They are in order.
    pub fn outs(&self) -> Vec<(usize, f64)> {
        let end = self.verdict.map_or(f64::INFINITY, |verdict| verdict.seconds);
        let is_out = |event: &&Event| matches!(event.what, EventKind::KnockedOut | EventKind::CountedOut);
        let mut outs: Vec<(usize, f64)> = Vec::new();
        for event in self.events.iter().take_while(|event| event.time <= end).filter(is_out) {
            if outs.iter().all(|&(robot, _)| robot != event.robot) {
                outs.push((event.robot, event.time));
            }
        }
        outs
    }

    /// Each hit, with its time and its victim.
    pub fn hits(&self) -> impl Iterator<Item = (&Event, &Hit)> + Clone {
        self.events.iter().filter_map(|event| match &event.what {
            EventKind::Hit(hit) => Some((event, hit)),
            _ => None,
        })
    }

    /// Sixteen hex digits, from every bit of every snapshot.
    pub fn state_hash(&self) -> String {
        self.state_hash_until(f64::INFINITY)
    }

    pub(crate) fn state_hash_until(&self, time: f64) -> String {
        let mut hasher = blake3::Hasher::new();
        let mut bytes = Vec::new();
        for snapshot in self.snapshots.iter().take_while(|snapshot| snapshot.time <= time) {
            bytes.clear();
            for robot in &snapshot.robots {
                let links = robot.links.iter().flat_map(|link| {
                    let pose = link.translation.to_array().into_iter().chain(link.rotation.to_array());
                    pose.chain([link.speed, link.health])
                });
                bytes.extend(links.chain([robot.health]).flat_map(f32::to_le_bytes));
            }
            hasher.update(&bytes);
        }
        hasher.finalize().to_hex()[..16].to_owned()
    }
}
