//! When a duel is over, and who has won it.

use glam::DVec3;
use serde::Serialize;

use crate::{Arena, Robot, STEP};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    KnockOut,
    CountOut,
    /// Time ran out, and the one with the greater share of its health has won.
    Decision,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    /// `None` for a draw.
    pub winner: Option<usize>,
    pub ending: Ending,
    pub seconds: f64,
}

impl Ending {
    pub fn title(self) -> &'static str {
        ["Knock-out", "Counted out", "Decision"][self as usize]
    }
}

pub(crate) struct Referee([Count; 2]);

/// How long a robot has not driven anywhere for, and where it was when the count began.
struct Count {
    seconds: f64,
    from: DVec3,
}

impl Count {
    /// Half its own size is far enough. One that is pinned is not counted, unless it could not drive if it were free.
    fn watch(&mut self, robot: &Robot) {
        if robot.has_grip() && robot.position().distance(self.from) > robot.size() / 2.0 {
            *self = Self { seconds: 0.0, from: robot.position() };
        } else if !(robot.is_touching_foe() && robot.can_drive()) {
            self.seconds += STEP;
        }
    }
}

impl Referee {
    /// The arena holds two robots.
    pub fn new(arena: &Arena) -> Self {
        Self([0, 1].map(|side| Count { seconds: 0.0, from: arena.robots()[side].position() }))
    }

    /// Call it after each step.
    pub fn watch(&mut self, arena: &Arena) -> Option<Verdict> {
        self.0.iter_mut().zip(arena.robots()).for_each(|(count, robot)| count.watch(robot));
        let robots = [0, 1].map(|side| &arena.robots()[side]);
        let (knocked_out, counted_out) = (robots.map(Robot::is_knocked_out), self.counted_out(arena));
        let (ending, lost) = if knocked_out.contains(&true) {
            (Ending::KnockOut, knocked_out)
        } else if counted_out.contains(&true) {
            (Ending::CountOut, counted_out)
        } else if arena.time() + STEP / 2.0 >= arena.feel().match_seconds {
            (Ending::Decision, [0, 1].map(|side| robots[side].health() <= robots[1 - side].health()))
        } else {
            return None;
        };
        Some(Verdict { winner: lost.iter().position(|&has_lost| !has_lost), ending, seconds: arena.time() })
    }

    pub fn counted_out(&self, arena: &Arena) -> [bool; 2] {
        self.0.each_ref().map(|count| count.seconds >= arena.feel().count_out_seconds)
    }
}
