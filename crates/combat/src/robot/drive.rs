//! Tank drive: what the controls ask of each tread.

use glam::DVec3;
use pitcrew_geometry::Aabb;
use serde::{Deserialize, Serialize};

use crate::design::{Design, Link, Mount, Wheel};
use crate::{GRAVITY, STEP};

/// All that a player or a pilot can do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Controls {
    /// From -1 for full reverse to 1. At zero the wheels are braked.
    pub throttle: f64,
    /// From -1 for full left to 1.
    pub steer: f64,
    /// The share of their top speed to run the spinners at.
    pub spin: f64,
    /// Fires each arm that is idle.
    pub fire: bool,
    /// Fires each turret that has a shot at the robot's target.
    pub shoot: bool,
    pub self_right: bool,
}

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

/// In a turn, each tyre gives way sideways by this share of what the turn asks of it. Real ones squirm, and rigid
/// ones would stall a long robot, or drag a lopsided one straight on.
const SQUIRM: f64 = 0.5;

/// What is asked of the wheels, as shares of the top speed.
#[derive(Clone, Default)]
pub(super) struct DriveState {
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

impl DriveState {
    pub fn of(design: &Design) -> Self {
        let is_driven = |link: &&Link| matches!(link.mount, Mount::Wheel(Wheel { motor: Some(_), .. }));
        let hubs = Aabb::of(design.links.iter().filter(is_driven).map(|link| link.mass.centre));
        Self { half_track: hubs.size().x.max(0.0) / 2.0, middle: hubs.centre(), ..Self::default() }
    }

    /// `going` is its speed forward and its rate of turn to the left, if it is free and its wheels are down.
    pub fn obey(&mut self, controls: Controls, design: &Design, going: Option<(f64, f64)>) {
        let unit = |value: f64| if value.is_nan() { 0.0 } else { value.clamp(-1.0, 1.0) };
        let (handling, most) = (design.handling, ACCELERATION * STEP / design.top_speed);
        let toward = |from: f64, to: f64, most: f64| from + (to - from).clamp(-most, most);
        self.ahead = toward(self.ahead, unit(controls.throttle) * handling.straight, most);
        let steer = unit(controls.steer * handling.steering) * handling.turn;
        self.right = toward(self.right, steer, STEERING_HASTE * most);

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
    pub fn tread(&self, hub: DVec3, is_inverted: bool) -> [f64; 2] {
        let (right, offset) = (self.right + self.trim, hub - self.middle);
        let (room, way) = ((1.0 - right.abs()).max(0.0), if is_inverted { -1.0 } else { 1.0 });
        let ahead = way * self.ahead.clamp(-room, room);
        if offset.x.abs() <= 0.1 * self.half_track || self.half_track < 1e-3 {
            return [ahead, 0.0];
        }
        [ahead + offset.x.signum() * right, way * SQUIRM * right * offset.z / self.half_track]
    }
}

#[cfg(test)]
mod tests;
