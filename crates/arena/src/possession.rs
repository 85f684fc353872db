//! Which robot of a squad is the player's.

use std::ops::Range;

use crate::Robot;

/// It is always exactly one robot, and a living one for as long as the squad has any.
#[derive(Clone, Debug)]
pub(crate) struct Possession {
    squad: Range<usize>,
    robot: usize,
}

impl Possession {
    pub fn of(squad: Range<usize>) -> Self {
        Self { robot: squad.start, squad }
    }

    pub fn robot(&self) -> usize {
        self.robot
    }

    /// To the next that is not out, and after the last to the first.
    pub fn pass_on(&mut self, robots: &[Robot]) {
        let mut others = (self.robot + 1..self.squad.end).chain(self.squad.start..self.robot);
        self.robot = others.find(|&robot| !robots[robot].is_out()).unwrap_or(self.robot);
    }
}
