//! A path that is being followed.

use glam::DVec2;

use super::FloorPlan;

/// A path is stale after this many seconds, or when its goal has moved by this many of the robot's radii.
const STALE: f64 = 1.5;
const DRIFT: f64 = 2.0;
/// A corner is reached within this share of the robot's radius.
const REACHED: f64 = 0.4;

/// It keeps a path until that is used up or stale, or its goal has moved.
#[derive(Clone, Debug, Default)]
pub struct Route {
    /// The next is last.
    ahead: Vec<DVec2>,
    /// What the path was for, and when it was found.
    found: Option<(DVec2, f64)>,
    /// The path stops short, so there is no use in looking again when it ends.
    is_dead_end: bool,
    searches: u32,
}

impl Route {
    /// Where to drive next, which is the goal itself if the way is clear. `None` if it can get no nearer.
    pub fn next(
        &mut self,
        plan: &FloorPlan,
        [from, goal]: [DVec2; 2],
        radius: f64,
        time: f64,
    ) -> Option<DVec2> {
        if plan.is_clear(from, goal, radius) {
            self.found = None;
            return Some(goal);
        }
        self.pass_corners(plan, from, radius);
        let is_fresh = |(was, then): (DVec2, f64)| time - then < STALE && was.distance(goal) < DRIFT * radius;
        if !self.found.is_some_and(is_fresh) || self.ahead.is_empty() && !self.is_dead_end {
            let path = plan.path(from, goal, radius);
            (self.found, self.is_dead_end) = (Some((goal, time)), !path.arrives);
            (self.ahead, self.searches) = (path.points.into_iter().rev().collect(), self.searches + 1);
            self.pass_corners(plan, from, radius);
        }
        self.ahead.last().copied()
    }

    /// How many times it has looked for a path.
    pub fn searches(&self) -> u32 {
        self.searches
    }

    fn pass_corners(&mut self, plan: &FloorPlan, from: DVec2, radius: f64) {
        while let [rest @ .., next] = &self.ahead[..]
            && (next.distance(from) < REACHED * radius
                || rest.last().is_some_and(|&after| plan.is_clear(from, after, radius)))
        {
            self.ahead.pop();
        }
    }
}
