//! Tank drive.
//!
//! Rapier follows a contact point round with its body for a whole step, so a fast tyre's would climb clear of the
//! floor and drop the robot on its belly. Each step, a wheel's speed is therefore taken out of its body and given
//! to its tread as a belt's. The hinge and its motor are left with only the change.

use glam::{DMat3, DVec3};
use pitcrew_geometry::{Aabb, Moments};

use super::{Condition, Controls, Robot, Whirl};
use crate::design::{Design, Mount, Wheel};
use crate::physics::Physics;
use crate::{GRAVITY, STEP};

/// The throttle asks for no more acceleration than this, in m/s². More would spin the tyres or lift the nose.
const ACCELERATION: f64 = 0.6 * GRAVITY;
/// The throttle runs no further ahead of the floor than this share of top speed. Spinning tyres have no sideways
/// grip, and a robot that leans on its forks would swap ends.
const SLIP: f64 = 0.03;
/// With less steering than this, it holds its heading as a drive with a rate gyro does. A lopsided robot would veer.
const STRAIGHT: f64 = 0.005;
/// The rate of turn that it answers with, for each radian that it has strayed and each radian a second.
const HOLD_STIFFNESS: f64 = 20.0;
const HOLD_DAMPING: f64 = 1.0;
const MOST_STRAYED: f64 = 0.2;
const MOST_TRIM: f64 = 0.15;
/// Steering may change this many times as fast as the throttle.
const STEERING_HASTE: f64 = 3.0;
/// A motor's torque is whole until this share of its speed is left, and then falls to nothing.
const TAPER: f64 = 0.25;
/// A wheel with no working motor drags with this share of the robot's weight.
const ROLLING_DRAG: f64 = 0.01;
/// The share of the robot's mass that each wheel's gearing makes it feel like, at its rim.
const GEARING: f64 = 0.05;

/// In a turn, each tyre gives way sideways by this share of what the turn asks of it. Real ones squirm, and rigid
/// ones would stall a long robot, or drag a lopsided one straight on.
const SQUIRM: f64 = 0.5;

/// What is asked of the wheels, as shares of the top speed.
#[derive(Clone)]
pub(super) struct Drive {
    ahead: f64,
    right: f64,
    /// Steering of its own, which holds its heading.
    trim: f64,
    /// How far it has turned left since it was last steered, in radians.
    strayed: f64,
    half_track: f64,
    /// Amid the driven wheels.
    middle: DVec3,
}

impl Drive {
    pub fn of(design: &Design) -> Self {
        let driven = design
            .links
            .iter()
            .filter(|link| matches!(link.mount, Mount::Wheel(Wheel { motor: Some(_), .. })));
        let hubs = Aabb::of(driven.map(|link| link.mass.centre));
        Self {
            ahead: 0.0,
            right: 0.0,
            trim: 0.0,
            strayed: 0.0,
            half_track: hubs.size().x.max(0.0) / 2.0,
            middle: hubs.centre(),
        }
    }

    /// `going` is its speed forward and its rate of turn to the left, if it is free and its wheels are down.
    pub fn obey(&mut self, controls: Controls, design: &Design, going: Option<(f64, f64)>) {
        let unit = |value: f64| if value.is_nan() { 0.0 } else { value.clamp(-1.0, 1.0) };
        let (handling, most) = (design.handling, ACCELERATION * STEP / design.top_speed);
        let toward = |from: f64, to: f64, most: f64| from + (to - from).clamp(-most, most);
        self.ahead = toward(self.ahead, unit(controls.throttle) * handling.straight, most);
        self.right = toward(
            self.right,
            unit(controls.steer * handling.steering) * handling.turn,
            STEERING_HASTE * most,
        );

        let strayed = std::mem::take(&mut self.strayed);
        self.trim = 0.0;
        let Some((speed, turning)) = going.filter(|_| self.ahead != 0.0) else { return };
        let (speed, slip) = (speed / design.top_speed, SLIP + self.right.abs());
        self.ahead = self.ahead.clamp(speed.min(0.0) - slip, speed.max(0.0) + slip);
        if self.right.abs() < STRAIGHT {
            self.strayed = (strayed + turning * STEP).clamp(-MOST_STRAYED, MOST_STRAYED);
            let wanted = HOLD_STIFFNESS * self.strayed + HOLD_DAMPING * turning;
            self.trim = (wanted * self.half_track / design.top_speed).clamp(-MOST_TRIM, MOST_TRIM);
        }
    }

    /// A driven tread's speed forward and to the left, as shares of the top speed. Turning comes first, when the
    /// two together would ask too much. Upside down, it still goes where it is told.
    fn tread(&self, hub: DVec3, is_inverted: bool) -> [f64; 2] {
        let (right, offset) = (self.right + self.trim, hub - self.middle);
        let (room, way) = ((1.0 - right.abs()).max(0.0), if is_inverted { -1.0 } else { 1.0 });
        let ahead = way * self.ahead.clamp(-room, room);
        if offset.x.abs() <= 0.1 * self.half_track || self.half_track < 1e-3 {
            return [ahead, 0.0];
        }
        [ahead + offset.x.signum() * right, way * SQUIRM * right * offset.z / self.half_track]
    }
}

/// Adds the inertia of a motor and its gears. A bare wheel's is so small that the solver cannot brake with it.
pub(super) fn geared(mass: Moments, wheel: &Wheel, robot_mass: f64) -> Moments {
    let gears = DMat3::from_diagonal(DVec3::splat(GEARING * robot_mass * wheel.radius * wheel.radius));
    Moments::of_inertia(mass.amount, mass.centre, mass.inertia() + gears)
}

impl Robot {
    pub(super) fn is_driven(&self, link: usize) -> bool {
        matches!(self.design.links[link].mount, Mount::Wheel(Wheel { motor: Some(_), .. }))
            && self.limbs[link].condition == Condition::Working
    }

    pub(crate) fn can_drive(&self) -> bool {
        (0..self.limbs.len()).any(|link| self.is_driven(link))
    }

    pub(super) fn turn_wheel(&mut self, link: usize, wheel: &Wheel, physics: &mut Physics) {
        let (Some(joint), Some(axis)) = (self.limbs[link].joint, self.axis_of(link)) else { return };
        let (change, limb) = (self.hinge_speed(link), &mut self.limbs[link]);
        let whirl = limb
            .whirl
            .unwrap_or(Whirl { inertia: limb.mass.about(wheel.axis), ..Whirl::default() })
            .gaining(change);
        (limb.whirl, limb.motion.spin) = (Some(whirl), limb.motion.spin - axis.direction * change);
        physics.set_velocities(limb.body, &limb.motion);

        let (wanted, slide, torque) = match wheel.motor.filter(|_| self.is_driven(link)) {
            None => (0.0, 0.0, ROLLING_DRAG * self.design.mass() * GRAVITY * wheel.radius),
            Some(motor) => {
                let shares = self.drive.tread(self.design.links[link].mass.centre, self.up().y < 0.0);
                let [ahead, slide] = shares.map(|share| share * self.design.top_speed);
                let wanted = ahead / wheel.radius;
                let spare = 1.0 - whirl.speed * (wanted - whirl.speed).signum() / motor.speed;
                (wanted, slide, motor.torque * (spare / TAPER).clamp(0.05, 1.0))
            }
        };
        self.limbs[link]
            .collider
            .into_iter()
            .for_each(|tyre| physics.set_belt(tyre, axis, whirl.speed, slide));
        physics.drive(joint, wanted - whirl.speed, torque);
    }

    /// Gives a wheel that is coming off its turning back.
    pub(super) fn free_wheel(&mut self, link: usize, physics: &mut Physics) {
        let (Mount::Wheel(_), Some(axis)) = (&self.design.links[link].mount, self.axis_of(link)) else {
            return;
        };
        let (pose, limb) = (self.pose_of(link), &mut self.limbs[link]);
        limb.motion.spin += axis.direction * limb.whirl.take().map_or(0.0, |whirl| whirl.speed);
        limb.collider.into_iter().for_each(|tyre| physics.set_belt(tyre, axis, 0.0, 0.0));
        physics.set_pose(limb.body, pose);
    }
}
