//! The pop with which a robot's weapon throws it back on to its wheels.

use glam::DVec3;

use super::{Condition, Impulse, Robot};
use crate::physics::Physics;
use crate::{EventKind, GRAVITY};

/// How long it must have been stranded, in seconds. The wait starts again after each pop.
const WAIT: f64 = 1.2;

impl Robot {
    /// It must be stranded on the ring, with wheels to land on, and a spinner, an arm or a turret that has power.
    pub fn can_self_right(&self) -> bool {
        let has_power = |link: usize| {
            self.condition_of(link) == Condition::Working
                && (self.charge_of(link).is_some()
                    || self.swing_of(link).is_some()
                    || self.readiness_of(link).is_some())
        };
        self.stranded > WAIT && self.footing.ring && self.can_drive() && (0..self.limbs.len()).any(has_power)
    }

    /// Throws it just high enough to turn over, with the spin that lands it upright, and stops its spinners.
    /// It stands in for a driver's skill, so it is the one throw that no rotor's energy has to cover.
    pub(super) fn self_right(&mut self, physics: &mut Physics) {
        for link in 0..self.limbs.len() {
            self.slow_rotor(link, 1.0, f64::INFINITY);
        }
        let (composite, up) = (self.composite(), self.up());
        let rise = (GRAVITY * self.size() * 1.2).sqrt();
        let about = up.cross(DVec3::Y).try_normalize().unwrap_or(self.forward());
        let spin = about * libm::acos(up.y.clamp(-1.0, 1.0)) / (2.0 * rise / GRAVITY);
        // A little sideways too, toward the middle, which gets it off a bumper.
        let drift = -self.position().with_y(0.0).normalize_or_zero() * 0.15 * rise;
        let linear = (DVec3::Y * rise + drift - self.velocity()) * composite.mass;
        self.apply_impulse(
            &composite,
            Impulse { linear, angular: composite.inertia * (spin - self.spin()) },
            physics,
        );
        self.stranded = 0.0;
        self.news.push(EventKind::SelfRighted);
    }
}
