//! Tells metal from air, by the winding number: how many times the surface wraps round a point.
//!
//! In a closed solid that is the balance of any ray's exits and entries. With cracks it is that balance
//! plus the solid angle that the open edges make with the ray's far side, as in "antipodal" winding numbers.

use glam::DVec3;
use pitcrew_base::Aabb;

use super::Solid;
use crate::spread::spread_direction;

/// Metal begins at this winding number. It is a half across a flat hole, and a hull may close that hole.
const METAL: f64 = 0.48;
/// Where this many rays agree, no opening is near, and the open edges need not be summed.
const AGREEING_RAYS: usize = 6;

/// Where a point is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Side {
    Air,
    Metal,
    /// In metal, but so near a hole that air may begin with no surface between.
    Doorway,
}

impl Solid {
    /// Whether the point is in metal.
    pub fn contains(&self, point: DVec3) -> bool {
        self.side_of(point) != Side::Air
    }

    pub(crate) fn side_of(&self, point: DVec3) -> Side {
        match self.winding(point) {
            ..METAL => Side::Air,
            ..0.85 => Side::Doorway,
            _ => Side::Metal,
        }
    }

    /// One or more in metal, none in air, and in between near a hole.
    pub(crate) fn winding(&self, point: DVec3) -> f64 {
        if !self.bounds.grown(self.rounding()).contains(point) {
            return 0.0;
        }
        let balance = self.balance(point, spread_direction(0));
        let agrees = |ray| (self.balance(point, spread_direction(ray)) > 0) == (balance > 0);
        if self.cracks.is_empty() || (1..AGREEING_RAYS).all(agrees) {
            return balance.into();
        }
        f64::from(balance) + self.seen_through_cracks(point, spread_direction(0))
    }

    /// Whether a surface is the only way from metal to air.
    pub(crate) fn is_closed(&self) -> bool {
        self.cracks.is_empty()
    }

    /// Away from every crack, only a surface parts metal from air.
    pub(crate) fn may_have_doorway_in(&self, region: Aabb) -> bool {
        self.round_cracks.gap(region) == 0.0
    }

    /// How many more shells a ray leaves than it enters.
    fn balance(&self, origin: DVec3, direction: DVec3) -> i32 {
        let mut balance = 0;
        self.bvh.cast(origin, direction, f64::INFINITY, |triangle, _, leaving| {
            if !self.is_sheet[triangle as usize] {
                balance += if leaving { 1 } else { -1 };
            }
            f64::INFINITY
        });
        balance
    }

    /// What a ray's balance lacks of the true winding number.
    fn seen_through_cracks(&self, origin: DVec3, direction: DVec3) -> f64 {
        let half_angles = self.cracks.iter().map(|ends| {
            let [a, b] = ends.map(|end| (end - origin).normalize_or_zero());
            libm::atan2(-direction.dot(a.cross(b)), 1.0 + a.dot(b) - direction.dot(a + b))
        });
        half_angles.sum::<f64>() / std::f64::consts::TAU
    }
}

#[cfg(test)]
mod tests {
    use pitcrew_base::Mesh;

    use super::*;

    #[test]
    fn a_hole_is_closed_flush_with_its_rim() {
        let profile = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.1, 1.0]];
        let mut can = pitcrew_base::weld(&Mesh::lathe(&profile, 16));
        // A post makes room above the hole inside the solid's box.
        can.append(&Mesh::cuboid(pitcrew_base::Aabb { min: DVec3::splat(2.0), max: DVec3::splat(3.0) }));
        let solid = Solid::new([can]).unwrap();
        assert!(!solid.is_closed());
        let sides = [0.5, 0.99, 0.9999, 1.02, 1.5].map(|y| solid.side_of(DVec3::new(0.01, y, 0.02)));
        assert_eq!(sides, [Side::Metal, Side::Doorway, Side::Doorway, Side::Air, Side::Air]);
    }
}
