//! Places to hide, and who has claimed them.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3, Vec3Swizzles};
use pitcrew_geometry::OrientedBox;
use pitcrew_kit::Tactics;
use pitcrew_kit::set::Cover;

use super::FloorPlan;
use crate::{Arena, Robot};

/// A robot has arrived within this share of its radius, and has left beyond this many of them.
const ARRIVED: f64 = 0.4;
const LEFT: f64 = 2.0;
/// A claim waits for as long as its path takes at this share of the robot's top speed, and for some seconds more.
const CRAWL: f64 = 0.25;
const GRACE: f64 = 3.0;

pub struct Covers {
    marked: Vec<(OrientedBox, Cover)>,
    /// All other scenery. Each holds one robot, and they are numbered on from the marked ones.
    unmarked: Vec<(OrientedBox, Cover)>,
    /// By robot.
    claims: BTreeMap<usize, Claim>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Claim {
    pub cover: usize,
    pub spot: DVec2,
    pub has_arrived: bool,
    /// When it lapses, unless the robot has arrived.
    due: f64,
}

impl Covers {
    /// Those that begin above `height`, as the top of a stack does, hide nobody.
    pub fn new(marked: &[(OrientedBox, Cover)], plan: &FloorPlan, height: f64) -> Self {
        let marked =
            Vec::from_iter(marked.iter().copied().filter(|(bounds, _)| bounds.aabb().min.y < height));
        let obstacles = plan.obstacles().iter();
        let others = obstacles.filter(|it| marked.iter().all(|(bounds, _)| it.overlap(*bounds).is_none()));
        let plain = Cover { stand_off: 0.0, ..Cover::default() };
        Self { unmarked: others.map(|&bounds| (bounds, plain)).collect(), marked, claims: BTreeMap::new() }
    }

    pub fn claim_of(&self, robot: usize) -> Option<Claim> {
        self.claims.get(&robot).copied()
    }

    pub fn release(&mut self, robot: usize) {
        self.claims.remove(&robot);
    }

    /// Notes who has arrived, and drops the claim of each robot that is out, has left or is overdue.
    pub fn sweep(&mut self, robots: &[Robot], time: f64) {
        self.claims.retain(|&robot, claim| {
            let radii = robots[robot].place().distance(claim.spot) / robots[robot].radius();
            claim.has_arrived |= radii < ARRIVED;
            !robots[robot].is_out() && if claim.has_arrived { radii < LEFT } else { time < claim.due }
        });
    }

    /// Takes the best spot that a robot can get to and that is hidden from an eye: the one whose path is shortest for
    /// its quality.
    pub fn claim(
        &mut self,
        robot: usize,
        eye: DVec3,
        tactics: &Tactics,
        arena: &Arena,
        plan: &FloorPlan,
    ) -> Option<Claim> {
        self.release(robot);
        let seeker = Seeker { robot: &arena.robots()[robot], eye, reach: tactics.cover_reach, arena, plan };
        let fallback =
            || self.best(&self.unmarked, self.marked.len(), &seeker).filter(|_| tactics.unmarked_cover);
        let claim = self.best(&self.marked, 0, &seeker).or_else(fallback)?;
        self.claims.insert(robot, claim);
        Some(claim)
    }

    /// The covers are numbered from `first`.
    fn best(&self, covers: &[(OrientedBox, Cover)], first: usize, seeker: &Seeker) -> Option<Claim> {
        let Seeker { robot, arena, plan, reach, .. } = *seeker;
        let is_free = |spot: &DVec2| {
            let is_apart = |(&other, claim): (&usize, &Claim)| {
                claim.spot.distance(*spot) >= robot.radius() + arena.robots()[other].radius()
            };
            self.claims.iter().all(is_apart)
        };
        let mut best: Option<(f64, Claim)> = None;
        for (cover, &(bounds, marks)) in (first..).zip(covers) {
            if self.claims.values().filter(|claim| claim.cover == cover).count() >= marks.capacity.0 as usize
            {
                continue;
            }
            for spot in seeker.spots_at(bounds, marks).into_iter().filter(is_free) {
                // No path is shorter than the straight line.
                let longest = best.map_or(reach, |(cost, _)| reach.min(cost * marks.quality));
                let path = (robot.place().distance(spot) < longest)
                    .then(|| plan.path(robot.place(), spot, robot.radius()));
                let length = path.filter(|path| path.arrives).map(|path| path.length(robot.place()));
                if let Some(length) = length.filter(|&length| length < longest) {
                    let due = arena.time() + GRACE + length / (CRAWL * robot.design().top_speed).max(0.1);
                    best = Some((length / marks.quality, Claim { cover, spot, has_arrived: false, due }));
                }
            }
        }
        best.map(|(_, claim)| claim)
    }
}

/// A robot that is looking for cover from an eye.
#[derive(Clone, Copy)]
struct Seeker<'a> {
    robot: &'a Robot,
    eye: DVec3,
    reach: f64,
    arena: &'a Arena,
    plan: &'a FloorPlan,
}

impl Seeker<'_> {
    /// Side by side behind a cover, where they are hidden and have room. If none is, it tries straight behind.
    fn spots_at(&self, bounds: OrientedBox, cover: Cover) -> Vec<DVec2> {
        let (radius, capacity) = (self.robot.radius(), cover.capacity.0);
        let away = (bounds.centre - self.eye).xz().normalize_or(DVec2::Y);
        let behind = |aside: f64| {
            let step = away * radius / 8.0;
            let mut spot = bounds.centre.xz() + away.perp() * aside * 2.1 * radius;
            while bounds.distance(spot.extend(bounds.centre.y).xzy()) < radius + cover.stand_off {
                spot += step;
            }
            Some(spot).filter(|&spot| self.plan.clearance(spot) >= 0.9 * radius && self.is_hidden(spot))
        };
        let abreast =
            (0..capacity).filter_map(|slot| behind(f64::from(slot) - f64::from(capacity - 1) / 2.0));
        Some(Vec::from_iter(abreast))
            .filter(|spots| !spots.is_empty())
            .unwrap_or_else(|| Vec::from_iter(behind(0.0)))
    }

    /// From its belly to its top.
    fn is_hidden(&self, spot: DVec2) -> bool {
        let height = self.robot.bounds().size().y;
        [0.2, 1.0]
            .iter()
            .all(|share| !self.arena.solids().is_clear(self.eye, spot.extend(share * height).xzy()))
    }
}
