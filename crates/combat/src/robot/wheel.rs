//! A wheel and its motor.
//!
//! Rapier follows a contact point round with its body for a whole step, so a fast tyre's would climb clear of the
//! floor and drop the robot on its belly. Each step, a wheel's speed is therefore taken out of its body and given
//! to its tread as a belt's. The hinge and its motor are left with only the change.

use glam::{DMat3, DVec3};
use pitcrew_geometry::Moments;

use super::state::SpinState;
use super::{Condition, Robot};
use crate::GRAVITY;
use crate::design::{Mount, Wheel};
use crate::physics::Physics;

/// A motor's torque is whole until this share of its speed is left, and then falls to nothing.
const TAPER: f64 = 0.25;
/// A wheel with no working motor drags with this share of the robot's weight.
const ROLLING_DRAG: f64 = 0.01;
/// The share of the robot's mass that each wheel's gearing makes it feel like, at its rim.
const GEARING: f64 = 0.05;

impl Wheel {
    /// Adds the inertia of a motor and its gears to its mass. A bare wheel's is so small that a solver cannot brake with it.
    pub fn geared(&self, mass: Moments, robot_mass: f64) -> Moments {
        let gears = DMat3::from_diagonal(DVec3::splat(GEARING * robot_mass * self.radius * self.radius));
        Moments::of_inertia(mass.amount, mass.centre, mass.inertia() + gears)
    }
}

impl Robot {
    pub(super) fn is_driven(&self, link: usize) -> bool {
        matches!(self.design.links[link].mount, Mount::Wheel(Wheel { motor: Some(_), .. }))
            && self.limbs[link].condition == Condition::Working
    }

    pub fn can_drive(&self) -> bool {
        (0..self.limbs.len()).any(|link| self.is_driven(link))
    }

    pub(super) fn turn_wheel(&mut self, link: usize, wheel: &Wheel, physics: &mut Physics) {
        let (Some(joint), Some(axis)) = (self.limbs[link].joint, self.axis_of(link)) else { return };
        let (change, limb) = (self.hinge_speed(link), &mut self.limbs[link]);
        let spin_state = limb
            .spin_state
            .unwrap_or(SpinState { inertia: limb.mass.about(wheel.axis), ..SpinState::default() })
            .gaining(change);
        (limb.spin_state, limb.motion.spin) = (Some(spin_state), limb.motion.spin - axis.direction * change);
        physics.set_velocities(limb.body, &limb.motion);

        let (wanted, slide, torque) = match wheel.motor.filter(|_| self.is_driven(link)) {
            None => (0.0, 0.0, ROLLING_DRAG * self.design.mass() * GRAVITY * wheel.radius),
            Some(motor) => {
                let shares = self.drive.tread(self.design.links[link].mass.centre, self.up().y < 0.0);
                let [ahead, slide] = shares.map(|share| share * self.design.top_speed);
                let wanted = ahead / wheel.radius;
                let spare = 1.0 - spin_state.speed * (wanted - spin_state.speed).signum() / motor.speed;
                (wanted, slide, motor.torque * (spare / TAPER).clamp(0.05, 1.0))
            }
        };
        for tyre in self.limbs[link].collider.into_iter() {
            physics.set_belt(tyre, axis, spin_state.speed, slide);
        }
        physics.drive(joint, wanted - spin_state.speed, torque);
    }

    /// Gives a wheel that is coming off its turning back.
    pub(super) fn free_wheel(&mut self, link: usize, physics: &mut Physics) {
        let (Mount::Wheel(_), Some(axis)) = (&self.design.links[link].mount, self.axis_of(link)) else {
            return;
        };
        let (pose, limb) = (self.pose_of(link), &mut self.limbs[link]);
        limb.motion.spin +=
            axis.direction * limb.spin_state.take().map_or(0.0, |spin_state| spin_state.speed);
        limb.collider.into_iter().for_each(|tyre| physics.set_belt(tyre, axis, 0.0, 0.0));
        physics.set_pose(limb.body, pose);
    }
}
