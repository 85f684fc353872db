//! Flippers, lifters, hammers and axes.

use super::state::{Action, Swing, Works};
use super::{Condition, Robot};
use crate::design::{Arm, ArmKind};
use crate::physics::Physics;
use crate::{EventKind, STEP};

/// In seconds.
const HOLD: f64 = 0.15;
const RELOAD: f64 = 0.5;
/// It comes back at this share of its speed.
const RETURN_PACE: f64 = 0.35;
/// It is there when it is this close, in radians.
const NEAR: f64 = 0.03;
/// A blocked arm gives up after this many times as long as its swing should take.
const PATIENCE: f64 = 2.5;
/// A failed arm's hinge sticks with this share of its torque.
const SEIZED: f64 = 0.01;

impl Action {
    pub fn can_strike(&self) -> bool {
        self.swing == Swing::Firing && !self.has_struck
    }

    fn next(&self, arm: &Arm, angle: f64, fire: bool) -> Swing {
        let allowed = PATIENCE * arm.stroke().abs() / arm.motor.speed;
        match self.swing {
            Swing::Idle if fire => Swing::Firing,
            Swing::Firing if (angle - arm.stroke()).abs() < NEAR || self.lasted > allowed => Swing::Holding,
            Swing::Holding if self.lasted > HOLD && !(fire && arm.kind == ArmKind::Lifter) => {
                Swing::Returning
            }
            Swing::Returning
                if self.lasted > RELOAD && (angle.abs() < NEAR || self.lasted > allowed / RETURN_PACE) =>
            {
                Swing::Idle
            }
            swing => swing,
        }
    }
}

impl Robot {
    /// `None` for a link that is no arm.
    pub fn swing_of(&self, link: usize) -> Option<Swing> {
        match self.limbs[link].works {
            Works::Arm(action) => Some(action.swing),
            _ => None,
        }
    }

    pub(crate) fn spend_swing(&mut self, link: usize) {
        if let Works::Arm(action) = &mut self.limbs[link].works {
            action.has_struck = true;
        }
    }

    pub(super) fn swing_arm(&mut self, link: usize, arm: &Arm, fire: bool, physics: &mut Physics) {
        let angle = self.angle_of(link, arm.axis, arm.range[0].midpoint(arm.range[1]));
        let limb = &mut self.limbs[link];
        let (Works::Arm(action), Some(joint)) = (&mut limb.works, limb.joint) else { return };
        if limb.condition != Condition::Working {
            *action = Action::default();
            return physics.drive(joint, 0.0, SEIZED * arm.motor.torque);
        }
        let swing = action.next(arm, angle, fire);
        if swing != action.swing {
            *action = Action { swing, ..Action::default() };
            self.news.extend((swing == Swing::Firing).then_some(EventKind::Fired { link }));
        }
        action.lasted += STEP;

        let (goal, pace) = match swing {
            Swing::Firing | Swing::Holding => (arm.stroke(), arm.motor.speed),
            Swing::Idle | Swing::Returning => (0.0, RETURN_PACE * arm.motor.speed),
        };
        physics.drive(joint, ((goal - angle) / (4.0 * STEP)).clamp(-pace, pace), arm.motor.torque);
    }
}
