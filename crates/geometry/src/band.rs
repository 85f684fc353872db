use glam::DVec3;

use crate::axis::Axis;
use crate::{Cylinder, Mesh};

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
        // Comparing is several times quicker than `f64::min`, which must allow for NaN.
        let (mut from, mut to, mut squared) = (f64::MAX, f64::MIN, 0.0);
        for &point in points {
            let (along, across) =
                (axis.along(point), (point - axis.point).cross(axis.direction).length_squared());
            from = if along < from { along } else { from };
            to = if along > to { along } else { to };
            squared = if across > squared { across } else { squared };
        }
        Self { from, to, radius: squared.sqrt() }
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
        let edges = mesh.iter_triangles().flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]);
        let span = [self.from + margin, self.to - margin];
        edges
            .filter(|_| span[0] <= span[1])
            .filter_map(|edge| axis.reach_between(span, edge))
            .fold(0.0, f64::max)
    }
}
