//! The pop with which a robot's weapon throws it back on to its wheels.

use glam::DVec3;

use super::{Condition, Kick, Robot, Works};
use crate::physics::Physics;
use crate::{GRAVITY, Happening};

/// How long it must have been stranded, in seconds. The wait starts again after each pop.
const WAIT: f64 = 1.2;

impl Robot {
    /// It must be lying on the ring and off its wheels, with a spinner or an arm that works.
    pub fn can_self_right(&self) -> bool {
        let has_power =
            |limb: &super::Limb| limb.condition == Condition::Working && !matches!(limb.works, Works::None);
        self.stranded > WAIT && self.footing.ring && self.limbs.iter().any(has_power)
    }

    /// Throws it just high enough to turn over, with the spin that lands it upright. Its spinners pay for that.
    pub(super) fn self_right(&mut self, physics: &mut Physics) {
        for link in 0..self.limbs.len() {
            self.slow_rotor(link, 1.0, f64::INFINITY);
        }
        let (bulk, up) = (self.bulk(), self.up());
        let rise = (GRAVITY * self.size() * 1.2).sqrt();
        let about = up.cross(DVec3::Y).try_normalize().unwrap_or(self.forward());
        let spin = about * libm::acos(up.y.clamp(-1.0, 1.0)) / (2.0 * rise / GRAVITY);
        // A little sideways too, toward the middle, which gets it off a bumper.
        let drift = -self.position().with_y(0.0).normalize_or_zero() * 0.15 * rise;
        let linear = (DVec3::Y * rise + drift - self.velocity()) * bulk.mass;
        self.kick(&bulk, Kick { linear, angular: bulk.inertia * (spin - self.spin()) }, physics);
        self.stranded = 0.0;
        self.news.push(Happening::SelfRighted);
    }
}
