use glam::{DAffine3, DMat3, DQuat, DVec3};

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
pub struct Shape {
    /// The shape itself, or for a primitive the hull that stands for it where only hulls will do.
    pub hull: Hull,
    pub primitive: Option<Primitive>,
    /// The solid's source meshes that have some of their volume in this shape, in order.
    pub sources: Vec<usize>,
    /// The point on `hull` that is furthest from the solid.
    pub excess: Excess,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Primitive {
    Box { centre: DVec3, rotation: DQuat, half_extents: DVec3 },
    Cylinder { centre: DVec3, axis: DVec3, radius: f64, half_height: f64 },
}

impl Shape {
    /// The transform may rotate, mirror and move, but not scale.
    pub fn transformed(&self, to_from_shape: DAffine3) -> Self {
        let place = |point| to_from_shape.transform_point3(point);
        let turn = |direction| to_from_shape.transform_vector3(direction).normalize();
        let primitive = self.primitive.map(|primitive| match primitive {
            Primitive::Box { centre, rotation, half_extents } => {
                // A box is its own mirror image, so two axes decide its rotation.
                let [x, y] = [DVec3::X, DVec3::Y].map(|axis| turn(rotation * axis));
                let rotation = DQuat::from_mat3(&DMat3::from_cols(x, y, x.cross(y))).normalize();
                Primitive::Box { centre: place(centre), rotation, half_extents }
            }
            Primitive::Cylinder { centre, axis, radius, half_height } => {
                Primitive::Cylinder { centre: place(centre), axis: turn(axis), radius, half_height }
            }
        });
        let excess = Excess { at: place(self.excess.at), ..self.excess };
        Self { hull: self.hull.transformed(to_from_shape), primitive, sources: self.sources.clone(), excess }
    }
}
