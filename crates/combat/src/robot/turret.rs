//! Turrets, which face their robot's target wherever it drives.

use std::f64::consts::{PI, TAU};

use glam::DVec3;

use super::state::{Readiness, SpinState, Works};
use super::{Condition, Robot};
use crate::STEP;
use crate::design::Turret;

/// It is on its target when it is this near, in radians.
const ON_TARGET: f64 = 0.05;

impl Robot {
    /// `None` for a link that is no turret.
    pub fn readiness_of(&self, link: usize) -> Option<Readiness> {
        match self.limbs[link].works {
            Works::Turret(readiness) => Some(readiness),
            _ => None,
        }
    }

    pub(crate) fn set_readiness(&mut self, link: usize, readiness: Readiness) {
        self.limbs[link].works = Works::Turret(readiness);
    }

    pub fn working_turrets(&self) -> impl Iterator<Item = (usize, &Turret)> {
        self.design.turrets().filter(|&(link, _)| self.condition_of(link) == Condition::Working)
    }

    /// Where it sees from: its first turret, or else its middle.
    pub fn eye(&self) -> DVec3 {
        let axis = self.working_turrets().find_map(|(link, _)| self.axis_of(link));
        axis.map_or(self.position(), |axis| axis.point)
    }

    pub(crate) fn is_reloading(&self, link: usize) -> bool {
        self.limbs[link].cooldown > 0.0
    }

    /// Turns a turret for one step toward a point, or with none back to rest. Returns whether it is there.
    pub(crate) fn traverse(&mut self, link: usize, turret: &Turret, toward: Option<DVec3>) -> bool {
        let (Turret { axis, barrel, gun }, limb) = (turret, &mut self.limbs[link]);
        let wanted = toward.map_or(0.0, |point| {
            let way = limb.motion.pose.inverse().transform_point3(point) - axis.point;
            libm::atan2(axis.direction.cross(*barrel).dot(way), barrel.dot(way))
        });
        let (angle, most) =
            (limb.spin_state.map_or(0.0, |spin_state| spin_state.angle), gun.traverse.to_radians() * STEP);
        let left = (wanted - angle + PI).rem_euclid(TAU) - PI;
        limb.spin_state =
            Some(SpinState { angle: (angle + left.clamp(-most, most)) % TAU, ..SpinState::default() });
        left.abs() < most + ON_TARGET
    }
}
