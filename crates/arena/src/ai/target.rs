//! Whom a robot fights. Its steering and its turrets share the one pick.

use pitcrew_kit::Tactics;

use crate::Robot;

/// The nearest living enemy. It is held, so that a robot between two does not dither.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lock {
    target: Option<usize>,
    /// When it is next picked afresh, in seconds.
    until: f64,
}

impl Lock {
    /// Call it before each step. A target that is out or too far off is dropped at once.
    pub fn update(&mut self, robot: &Robot, robots: &[Robot], tactics: &Tactics, time: f64) -> Option<usize> {
        let distance = |other: usize| robot.position().distance(robots[other].position());
        let is_fair_game = |&other: &usize| {
            let is_in_range = tactics.detect_range.is_none_or(|range| distance(other) <= range);
            !robot.is_out() && !robots[other].is_out() && robots[other].team() != robot.team() && is_in_range
        };
        if time >= self.until || !self.target.as_ref().is_some_and(is_fair_game) {
            let enemies = (0..robots.len()).filter(is_fair_game);
            self.target = enemies.min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
            self.until = time + tactics.retarget_seconds;
        }
        self.target
    }
}
