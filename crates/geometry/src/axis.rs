use glam::{DAffine3, DVec3};

use crate::rotation;

/// An axis of rotation.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Axis {
    /// Any point on it. Distances along it are measured from here.
    pub point: DVec3,
    /// Of unit length.
    pub direction: DVec3,
}

impl Axis {
    /// How far along the axis, from its `point`, something is.
    #[inline]
    pub fn along(self, point: DVec3) -> f64 {
        (point - self.point).dot(self.direction)
    }

    /// From the axis to a point.
    #[inline]
    pub fn distance(self, point: DVec3) -> f64 {
        (point - self.point).cross(self.direction).length()
    }

    /// The point that is so far along it.
    pub fn at(self, along: f64) -> DVec3 {
        self.point + self.direction * along
    }

    /// A right-handed rotation about it.
    pub fn rotation(self, angle: f64) -> DAffine3 {
        let rotation = rotation(self.direction, angle);
        DAffine3::from_rotation_translation(rotation, self.point - rotation * self.point)
    }

    /// Unit directions square to the axis, evenly spaced round it.
    pub fn spokes(self, count: usize) -> impl Iterator<Item = DVec3> {
        let (across, up) = self.direction.any_orthonormal_pair();
        (0..count).map(move |spoke| {
            let (sin, cos) = libm::sincos(std::f64::consts::TAU * spoke as f64 / count as f64);
            across * cos + up * sin
        })
    }

    /// Its direction is normalised again.
    pub fn transformed(self, to_from_axis: DAffine3) -> Self {
        Self {
            point: to_from_axis.transform_point3(self.point),
            direction: to_from_axis.transform_vector3(self.direction).normalize(),
        }
    }

    /// The furthest from the axis that a segment gets between two places along it, if it is there at all.
    pub fn reach_between(self, [from, to]: [f64; 2], [a, b]: [DVec3; 2]) -> Option<f64> {
        let (at_a, at_b) = (self.along(a), self.along(b));
        if at_a.max(at_b) < from || at_a.min(at_b) > to {
            return None;
        }
        // Distance from a line is convex, so it is greatest at an end of what is left.
        let end = |point: DVec3, at: f64| match at.clamp(from, to) {
            clamped if clamped == at => point,
            clamped => a.lerp(b, (clamped - at_a) / (at_b - at_a)),
        };
        Some(self.distance(end(a, at_a)).max(self.distance(end(b, at_b))))
    }
}
