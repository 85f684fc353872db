use std::f64::consts::{PI, TAU};

use glam::{DAffine3, DMat3, DQuat, DVec3};

use crate::{Aabb, Axis, Isometry, Mesh, OrientedBox};

/// A convex shape, as physics engines take it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(tag = "kind", rename_all = "snake_case"))]
pub enum Convex {
    /// A convex polyhedron, facing outward.
    Hull(Mesh),
    /// A box.
    Box(OrientedBox),
    /// A cylinder.
    Cylinder(Cylinder),
}

/// A right circular cylinder.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cylinder {
    /// Its point is the centre.
    pub axis: Axis,
    /// From the axis.
    pub radius: f64,
    /// From the centre to each end.
    pub half_height: f64,
}

impl Cylinder {
    /// A prism of so many sides, with its vertices on the rims.
    pub fn prism(self, sides: u32) -> Mesh {
        let rims =
            |spoke| [-self.half_height, self.half_height].map(|end| self.axis.at(end) + spoke * self.radius);
        let walls = (0..sides).flat_map(|side| {
            let (here, next) = (2 * side, 2 * ((side + 1) % sides));
            [[here, next, next + 1], [here, next + 1, here + 1]]
        });
        let ends =
            (1..sides - 1).flat_map(|side| [[0, 2 * side + 2, 2 * side], [1, 2 * side + 1, 2 * side + 3]]);
        Mesh {
            positions: self.axis.spokes(sides as usize).flat_map(rims).collect(),
            triangles: walls.chain(ends).collect(),
        }
    }

    /// A prism of so many sides that holds it.
    pub fn circumscribed_prism(self, sides: u32) -> Mesh {
        Self { radius: self.radius / libm::cos(PI / f64::from(sides)), ..self }.prism(sides)
    }
}

impl Convex {
    /// The transform may rotate, mirror and move, but not scale.
    pub fn transformed(&self, to_from_here: DAffine3) -> Self {
        match *self {
            Self::Hull(ref mesh) => Self::Hull(mesh.transformed(to_from_here)),
            Self::Box(OrientedBox { centre, rotation, half_extents }) => {
                // A box is its own mirror image, so two axes decide its rotation.
                let [x, y] = [DVec3::X, DVec3::Y]
                    .map(|axis| to_from_here.transform_vector3(rotation * axis).normalize());
                let rotation = DQuat::from_mat3(&DMat3::from_cols(x, y, x.cross(y))).normalize();
                Self::Box(OrientedBox {
                    centre: to_from_here.transform_point3(centre),
                    rotation,
                    half_extents,
                })
            }
            Self::Cylinder(cylinder) => {
                Self::Cylinder(Cylinder { axis: cylinder.axis.transformed(to_from_here), ..cylinder })
            }
        }
    }

    /// Where an engine must put its own box, or its own cylinder along Y. A hull is in place already.
    pub fn pose(&self) -> Isometry {
        match *self {
            Self::Hull(_) => Isometry::default(),
            Self::Box(OrientedBox { centre, rotation, .. }) => Isometry { position: centre, rotation },
            Self::Cylinder(Cylinder { axis, .. }) => Isometry {
                position: axis.point,
                rotation: DQuat::from_rotation_arc(DVec3::Y, axis.direction),
            },
        }
    }

    /// Its support function: how far it reaches from the origin along a unit direction.
    pub fn support(&self, direction: DVec3) -> f64 {
        match *self {
            Self::Hull(ref mesh) => {
                mesh.positions.iter().map(|point| point.dot(direction)).fold(f64::MIN, f64::max)
            }
            Self::Box(cuboid) => cuboid.centre.dot(direction) + cuboid.reach(direction),
            Self::Cylinder(Cylinder { axis, radius, half_height }) => {
                axis.point.dot(direction)
                    + half_height * axis.direction.dot(direction).abs()
                    + radius * axis.direction.cross(direction).length()
            }
        }
    }

    /// How far a point is outside the face that it is furthest outside of. It is negative within.
    pub fn gap(&self, point: DVec3) -> f64 {
        match *self {
            Self::Hull(ref mesh) => {
                let outside =
                    |[a, b, c]: [DVec3; 3]| Some((b - a).cross(c - a).try_normalize()?.dot(point - a));
                mesh.iter_triangles().filter_map(outside).fold(f64::MIN, f64::max)
            }
            Self::Box(OrientedBox { centre, rotation, half_extents }) => {
                ((rotation.inverse() * (point - centre)).abs() - half_extents).max_element()
            }
            Self::Cylinder(Cylinder { axis, radius, half_height }) => {
                (axis.distance(point) - radius).max(axis.along(point).abs() - half_height)
            }
        }
    }

    /// Exact, for a cylinder too.
    pub fn volume(&self) -> f64 {
        match *self {
            Self::Hull(ref mesh) => mesh.volume(),
            Self::Box(cuboid) => 8.0 * cuboid.half_extents.element_product(),
            Self::Cylinder(Cylinder { radius, half_height, .. }) => TAU * radius * radius * half_height,
        }
    }

    /// Its surface. A cylinder has 64 sides.
    pub fn mesh(&self) -> Mesh {
        match self {
            Self::Hull(mesh) => mesh.clone(),
            Self::Box(cuboid) => Mesh { positions: cuboid.corners().to_vec(), ..Mesh::cuboid(Aabb::EMPTY) },
            Self::Cylinder(cylinder) => cylinder.prism(64),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_primitive_agrees_with_its_own_mesh_when_mirrored() {
        let axis = Axis { point: DVec3::new(1.0, -2.0, 0.5), direction: DVec3::new(0.36, 0.8, 0.48) };
        let rotation = crate::rotation(axis.direction, 0.7);
        let mirror = axis.rotation(2.0) * DAffine3::from_scale(DVec3::new(-1.0, 1.0, 1.0));
        for shape in [
            Convex::Box(OrientedBox {
                centre: axis.point,
                rotation,
                half_extents: DVec3::new(0.1, 0.2, 0.3),
            }),
            Convex::Cylinder(Cylinder { axis, radius: 0.2, half_height: 0.3 }),
        ] {
            let (primitive, hull) =
                (shape.transformed(mirror), Convex::Hull(shape.mesh()).transformed(mirror));
            assert!((hull.volume() / primitive.volume() - 1.0).abs() < 0.002);
            for direction in axis.spokes(7) {
                let point = primitive.pose().position + 0.25 * direction;
                assert!((hull.support(direction) - primitive.support(direction)).abs() < 3e-4);
                assert!((hull.gap(point) - primitive.gap(point)).abs() < 3e-4);
            }
        }
    }
}
