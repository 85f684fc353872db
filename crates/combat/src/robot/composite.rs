//! A robot taken as one rigid body, so that a blow moves all of it at once and strains no joint.

use glam::{DMat3, DVec3};
use pitcrew_geometry::Moments;

use super::state::{Limb, SpinState};
use super::{Condition, Robot};
use crate::GRAVITY;
use crate::physics::Physics;

/// In the world's frame.
#[derive(Clone, Copy)]
pub struct CompositeInertia {
    pub mass: f64,
    pub centre: DVec3,
    pub inertia: DMat3,
    pub inverse_inertia: DMat3,
    momentum: DVec3,
    angular_momentum: DVec3,
}

/// An impulse through the centre of mass, and an angular one.
#[derive(Clone, Copy, Default)]
pub struct Impulse {
    pub linear: DVec3,
    pub angular: DVec3,
}

impl Impulse {
    pub fn angular(angular: DVec3) -> Self {
        Self { linear: DVec3::ZERO, angular }
    }

    pub fn scaled(self, factor: f64) -> Self {
        Self { linear: self.linear * factor, angular: self.angular * factor }
    }
}

impl CompositeInertia {
    pub fn impulse_at(&self, point: DVec3, impulse: DVec3) -> Impulse {
        Impulse { linear: impulse, angular: (point - self.centre).cross(impulse) }
    }

    /// An impulse that is scaled by `k` adds `a k + b k²` joules. These are `a` and `b`.
    pub fn work(&self, Impulse { linear, angular }: Impulse) -> [f64; 2] {
        let (velocity, spin) = (linear / self.mass, self.inverse_inertia * angular);
        [
            self.momentum.dot(velocity) + self.angular_momentum.dot(spin),
            (linear.dot(velocity) + angular.dot(spin)) / 2.0,
        ]
    }
}

impl Limb {
    fn mass_in_world(&self) -> Moments {
        self.mass.transformed(self.motion.pose)
    }
}

impl Robot {
    pub(crate) fn composite(&self) -> CompositeInertia {
        let limbs = || self.limbs.iter().filter(|limb| limb.condition != Condition::Lost);
        let whole: Moments = limbs().map(Limb::mass_in_world).sum();
        let (mut momentum, mut angular_momentum) = (DVec3::ZERO, DVec3::ZERO);
        for (mass, motion) in limbs().map(|limb| (limb.mass_in_world(), &limb.motion)) {
            let own = motion.velocity * mass.amount;
            momentum += own;
            angular_momentum += (mass.centre - whole.centre).cross(own) + mass.inertia() * motion.spin;
        }
        let (mass, centre, inertia) = (whole.amount, whole.centre, whole.inertia());
        CompositeInertia {
            mass,
            centre,
            inertia,
            inverse_inertia: inertia.inverse(),
            momentum,
            angular_momentum,
        }
    }

    pub(crate) fn apply_impulse(
        &mut self,
        composite: &CompositeInertia,
        impulse: Impulse,
        physics: &mut Physics,
    ) {
        let (velocity, spin) = (impulse.linear / composite.mass, composite.inverse_inertia * impulse.angular);
        for limb in self.limbs.iter_mut().filter(|limb| limb.condition != Condition::Lost) {
            limb.motion.velocity += velocity + spin.cross(limb.motion.centre - composite.centre);
            limb.motion.spin += spin;
            physics.set_velocities(limb.body, &limb.motion);
        }
    }

    /// Of motion, height and spin, in joules. Parts that have come off count too.
    pub fn energy(&self) -> f64 {
        let of_limb = |limb: &Limb| {
            let (mass, motion) = (limb.mass_in_world(), &limb.motion);
            mass.amount * (motion.velocity.length_squared() / 2.0 + GRAVITY * mass.centre.y)
                + motion.spin.dot(mass.inertia() * motion.spin) / 2.0
                + limb.spin_state.map_or(0.0, SpinState::energy)
        };
        self.limbs.iter().map(of_limb).sum()
    }
}

#[cfg(test)]
mod tests;
