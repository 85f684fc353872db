//! A robot that is being built, coming to rest on a floor.

use std::sync::Arc;

use glam::{DAffine3, DQuat, DVec3};

use crate::drop::released;
use crate::{Arena, ArenaError, Design};

/// It is at rest when it has been slower than this, in metres a second at its rim, for `STILL_SECONDS`.
const STILL_SPEED: f64 = 0.002;
const STILL_SECONDS: f64 = 0.2;
/// One that still rocks after this many seconds is left as it is.
const ALLOWED: f64 = 4.0;

pub struct Stand {
    arena: Arena,
    last_moved: f64,
}

impl Stand {
    /// It is let go as it stood `before` it was changed, and lifted if that would be in the floor.
    pub fn new(design: Design, before: DAffine3) -> Result<Self, ArenaError> {
        let tilt = Some(DQuat::from_mat3(&before.matrix3)).filter(|&tilt| (tilt * DVec3::Y).y > 0.8);
        let rotation = tilt.unwrap_or_default() * DQuat::from_rotation_arc(DVec3::Y, design.up);
        let gap = before.translation.y - design.posed(rotation, DVec3::ZERO).translation.y;
        Ok(Self { arena: released(Arc::new(design), rotation, gap.max(0.0))?, last_moved: 0.0 })
    }

    pub fn is_at_rest(&self) -> bool {
        self.arena.time() > ALLOWED.min(self.last_moved + STILL_SECONDS)
    }

    pub fn settle_for(&mut self, seconds: f64) -> Result<(), ArenaError> {
        let until = self.arena.time() + seconds;
        while self.arena.time() < until && !self.is_at_rest() {
            self.arena.step()?;
            let robot = &self.arena.robots()[0];
            if robot.velocity().length() + robot.spin().length() * robot.size() / 2.0 > STILL_SPEED {
                self.last_moved = self.arena.time();
            }
        }
        Ok(())
    }

    /// Its tilt and its height. How it has rolled or turned on the floor is left out, so it stays under the cursor.
    pub fn world_from_design(&self) -> DAffine3 {
        let pose = self.arena.robots()[0].pose();
        let tilt = DQuat::from_rotation_arc((pose.matrix3.transpose() * DVec3::Y).normalize(), DVec3::Y);
        DAffine3::from_rotation_translation(tilt, DVec3::Y * pose.translation.y)
    }
}
