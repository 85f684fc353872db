use glam::{DAffine3, DVec3};
use pitcrew_geometry::Convex;

use crate::hull::Hull;

/// A one-sided Hausdorff distance from some surface to a solid, and the point of that surface which attains it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Excess {
    /// It is zero if the surface is nowhere outside the solid.
    pub distance: f64,
    /// The point.
    pub at: DVec3,
}

/// One convex collider.
#[derive(Clone, Debug)]
pub struct FittedShape {
    /// The shape itself, or for a primitive the hull that stands for it where only hulls will do.
    pub hull: Hull,
    /// The shape, if it is a box or a cylinder.
    pub primitive: Option<Convex>,
    /// The solid's source meshes that have some of their volume in this shape, in order.
    pub sources: Vec<usize>,
    /// The point on `hull` that is furthest from the solid.
    pub excess: Excess,
}

impl FittedShape {
    /// Its primitive, or else its hull.
    pub fn convex(&self) -> Convex {
        self.primitive.clone().unwrap_or_else(|| Convex::Hull(self.hull.mesh().clone()))
    }

    /// The transform may rotate, mirror and move, but not scale.
    pub fn transformed(&self, to_from_shape: DAffine3) -> Self {
        Self {
            hull: self.hull.transformed(to_from_shape),
            primitive: self.primitive.as_ref().map(|primitive| primitive.transformed(to_from_shape)),
            sources: self.sources.clone(),
            excess: Excess { at: to_from_shape.transform_point3(self.excess.at), ..self.excess },
        }
    }
}
