//! Decides where one robot goes.

use glam::DVec2;
use pitcrew_kit::{Shot, Tactics};

use super::outline::distance_to;
use super::{Course, Covers, FloorPlan, Lock, Pilot, Route};
use crate::design::Turret;
use crate::{Arena, Controls, Member, Readiness, Robot};

/// With nowhere to hide, it looks again after this many seconds.
const RECHECK: f64 = 1.0;
/// It backs away from a target that is within this share of where it would stop.
const CROWDED: f64 = 0.45;
/// It steers round a robot that is up to this many of their two radii ahead.
const LOOKOUT: f64 = 2.5;

pub(crate) struct Brain {
    tactics: Tactics,
    stop_within: f64,
    lock: Lock,
    route: Route,
    pilot: Pilot,
    stance: Stance,
    /// In cover, when it comes out. In a fight, when it may next duck.
    until: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stance {
    Fighting,
    /// On its way to cover.
    Ducking,
    InCover,
}

/// What every brain sees, and the claims that they share.
pub(crate) struct Field<'a> {
    pub arena: &'a Arena,
    pub plan: &'a FloorPlan,
    pub covers: &'a mut Covers,
}

impl Brain {
    pub fn new(member: &Member, seed: u64) -> Self {
        Self {
            tactics: member.tactics,
            stop_within: member.stop_within(),
            lock: Lock::default(),
            route: Route::default(),
            pilot: Pilot::new(&member.design, seed),
            stance: Stance::Fighting,
            until: 0.0,
        }
    }

    pub fn stance(&self) -> Stance {
        self.stance
    }

    /// Call it before each step, whoever drives.
    pub fn pick_target(&mut self, index: usize, arena: &Arena) -> Option<usize> {
        self.lock.update(&arena.robots()[index], arena.robots(), &self.tactics, arena.time())
    }

    pub fn drive(&mut self, index: usize, field: &mut Field) -> Controls {
        let robot = &field.arena.robots()[index];
        let foe = robot.target().map(|target| &field.arena.robots()[target]);
        self.mind_cover(index, foe, field);
        let course = match (field.covers.claim_of(index), foe) {
            (Some(claim), _) if claim.has_arrived => Course::Halt,
            (Some(claim), _) => self.toward(claim.spot, robot, field).map_or(Course::Halt, Course::Via),
            (None, Some(foe)) => self.engage(robot, foe, field),
            (None, None) => self.seek(robot, field),
        };
        self.pilot.controls(course, robot, foe, field.arena.feel())
    }

    /// It ducks, holds, fights again, and waits before it ducks again.
    fn mind_cover(&mut self, index: usize, foe: Option<&Robot>, Field { arena, plan, covers }: &mut Field) {
        let (time, tactics) = (arena.time(), &self.tactics);
        let is_hurt = arena.robots()[index].health() < tactics.cover_below;
        (self.stance, self.until) = match (self.stance, covers.claim_of(index), foe) {
            (Stance::Fighting, _, Some(foe)) if is_hurt && time >= self.until => {
                let claim = covers.claim(index, foe.eye(), tactics, arena, plan);
                (claim.map_or(Stance::Fighting, |_| Stance::Ducking), time + RECHECK)
            }
            (Stance::Fighting, ..) => return,
            (Stance::Ducking, Some(claim), _) if claim.has_arrived => {
                (Stance::InCover, time + tactics.cover_seconds)
            }
            (Stance::Ducking, Some(_), _) => return,
            (Stance::InCover, Some(_), _) if time < self.until => return,
            _ => {
                covers.release(index);
                (Stance::Fighting, time + tactics.cover_wait)
            }
        };
    }

    /// With nobody in range it makes for the middle, as its enemies do.
    fn seek(&mut self, robot: &Robot, field: &Field) -> Course {
        let near_enough =
            self.tactics.detect_range.map_or(f64::MAX, |range| 0.4 * range).min(3.0 * robot.radius());
        match robot.place().length() < near_enough {
            true => Course::Halt,
            false => self.toward(DVec2::ZERO, robot, field).map_or(Course::Halt, Course::Via),
        }
    }

    /// One that has lost every turret rams instead.
    fn engage(&mut self, robot: &Robot, foe: &Robot, field: &Field) -> Course {
        let sees = field.arena.solids().is_clear(robot.eye(), foe.position());
        let can_land = |(link, turret): (usize, &Turret)| match turret.gun.shot {
            Shot::Lobbed { .. } => robot.readiness_of(link) != Some(Readiness::Blocked),
            _ => sees,
        };
        let has_line = match robot.design().turrets().next() {
            Some(_) => robot.working_turrets().any(can_land),
            None => self.stop_within > 0.0 && sees,
        };
        let (distance, (here, radius)) =
            (robot.position().distance(foe.position()), (robot.place(), robot.radius()));
        if has_line && distance <= self.stop_within {
            let behind = here + (here - foe.place()).normalize_or_zero() * 1.5 * radius;
            let is_crowded = distance < CROWDED * self.stop_within;
            return if is_crowded && field.plan.clearance(behind) >= radius {
                Course::BackAway
            } else {
                Course::Halt
            };
        }
        match self.toward(foe.place(), robot, field) {
            Some(next) if next == foe.place() => Course::Charge,
            next => next.map_or(Course::Halt, Course::Via),
        }
    }

    /// Where to drive next on the way to a goal, round the scenery and any robot that is not the target.
    fn toward(&mut self, goal: DVec2, robot: &Robot, Field { arena, plan, .. }: &Field) -> Option<DVec2> {
        let (here, radius) = (robot.place(), robot.radius());
        let next = self.route.next(plan, [here, goal], radius, arena.time())?;
        let way = (next - here).normalize_or_zero();
        let is_in_the_way = |other: &&Robot| {
            let (room, ahead) = (radius + other.radius(), (other.place() - here).dot(way));
            let is_goal = other.place().distance(goal) < other.radius();
            !is_goal
                && ahead > 0.0
                && ahead < LOOKOUT * room
                && distance_to([here, next], other.place()) < 0.9 * room
        };
        let nearer = |a: &&Robot, b: &&Robot| a.place().distance(here).total_cmp(&b.place().distance(here));
        let Some(other) = arena.robots().iter().filter(is_in_the_way).min_by(nearer) else {
            return Some(next);
        };

        let to_other = other.place() - here;
        let aside = to_other.perp().normalize_or_zero()
            * 1.1
            * (radius + other.radius())
            * to_other.perp_dot(way).signum();
        let is_open = |&round: &DVec2| plan.clearance(round) >= radius && plan.is_clear(here, round, radius);
        Some([other.place() + aside, other.place() - aside].into_iter().find(is_open).unwrap_or(next))
    }
}
