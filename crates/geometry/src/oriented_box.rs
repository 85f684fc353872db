use glam::{DQuat, DVec3};

use crate::{Aabb, Ray};

/// Boxes that overlap by less than this, in metres, only touch.
const TOUCHING: f64 = 1e-4;

/// A box at any angle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct OrientedBox {
    /// Its middle.
    pub centre: DVec3,
    /// From its own axes.
    pub rotation: DQuat,
    /// Half its size along each of its own axes.
    pub half_extents: DVec3,
}

impl OrientedBox {
    /// How far it reaches from its centre, along a unit direction.
    pub fn reach(self, direction: DVec3) -> f64 {
        (self.rotation.inverse() * direction).abs().dot(self.half_extents)
    }

    /// The axis-aligned box round it.
    pub fn aabb(self) -> Aabb {
        let reach = glam::DMat3::from_quat(self.rotation).abs() * self.half_extents;
        Aabb { min: self.centre - reach, max: self.centre + reach }
    }

    /// In the order of [`Aabb::corners`].
    pub fn corners(self) -> [DVec3; 8] {
        let own = Aabb { min: -self.half_extents, max: self.half_extents };
        own.corners().map(|corner| self.centre + self.rotation * corner)
    }

    /// With `origin` moved to zero, and then resized about that.
    pub fn carried(self, origin: DVec3, scale: f64) -> Self {
        Self { centre: (self.centre - origin) * scale, half_extents: self.half_extents * scale, ..self }
    }

    /// It is zero within.
    pub fn distance(self, point: DVec3) -> f64 {
        ((self.rotation.inverse() * (point - self.centre)).abs() - self.half_extents)
            .max(DVec3::ZERO)
            .length()
    }

    /// How far along a ray it begins, if the ray meets it.
    pub fn first_hit(self, ray: Ray) -> Option<f64> {
        let [from, way] =
            [ray.origin - self.centre, ray.direction].map(|vector| self.rotation.inverse() * vector);
        let [low, high] = [-self.half_extents, self.half_extents].map(|face| (face - from) / way);
        let entry = low.min(high).max_element().max(0.0);
        (entry <= low.max(high).min_element()).then_some(entry)
    }

    /// How far one would have to move to clear the other, if they overlap. By separating axes.
    pub fn overlap(self, other: Self) -> Option<f64> {
        let [ours, theirs] = [self, other].map(|shape| DVec3::AXES.map(|axis| shape.rotation * axis));
        let across =
            ours.into_iter().flat_map(|a| theirs.map(|b| a.cross(b))).filter(|axis| axis.length() > 1e-6);
        let axes = ours.into_iter().chain(theirs).chain(across.map(DVec3::normalize));
        let mut depths = axes
            .map(|axis| self.reach(axis) + other.reach(axis) - (other.centre - self.centre).dot(axis).abs());
        depths.try_fold(f64::MAX, |least, depth| (depth > TOUCHING).then_some(least.min(depth)))
    }
}
