use glam::{DAffine3, DVec3};

use crate::{Cylinder, Mesh, rotation};

/// An axis of rotation.
#[derive(Clone, Copy, Debug, PartialEq)]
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

/// A cylinder about an axis that is given apart from it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Band {
    /// Where it starts, along the axis from the axis's `point`.
    pub from: f64,
    /// Where it ends.
    pub to: f64,
    /// From the axis.
    pub radius: f64,
}

impl Band {
    /// The smallest that holds the points.
    pub fn of<'a>(points: impl IntoIterator<Item = &'a DVec3>, axis: Axis) -> Self {
        points.into_iter().fold(Self { from: f64::MAX, to: f64::MIN, radius: 0.0 }, |band, &point| Self {
            from: band.from.min(axis.along(point)),
            to: band.to.max(axis.along(point)),
            radius: band.radius.max(axis.distance(point)),
        })
    }

    /// Along the axis.
    pub fn width(self) -> f64 {
        self.to - self.from
    }

    /// Along the axis.
    pub fn middle(self) -> f64 {
        self.from.midpoint(self.to)
    }

    /// The distance between the two along the axis: negative where they overlap.
    pub fn gap(self, other: Self) -> f64 {
        self.from.max(other.from) - self.to.min(other.to)
    }

    /// Where it stands on an axis.
    pub fn cylinder(self, axis: Axis) -> Cylinder {
        let axis = Axis { point: axis.at(self.middle()), ..axis };
        Cylinder { axis, radius: self.radius, half_height: self.width() / 2.0 }
    }

    /// The furthest from the axis that a mesh gets in this band, but for `margin` at each end.
    pub fn reach_of(self, axis: Axis, mesh: &Mesh, margin: f64) -> f64 {
        let edges = mesh.all_corners().flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]);
        let span = [self.from + margin, self.to - margin];
        edges
            .filter(|_| span[0] <= span[1])
            .filter_map(|edge| axis.reach_between(span, edge))
            .fold(0.0, f64::max)
    }
}
