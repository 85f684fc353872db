//! The convex shapes that collide.

use glam::{DAffine3, DVec3};
use pitcrew_convex_decomp::Hull;
use pitcrew_geometry::{Line, Mesh, Moments};

/// No hull is thinner, in metres.
const THINNEST: f64 = 1e-4;

#[derive(Clone, Debug)]
pub struct Solid {
    /// The indices of the parts that it covers.
    pub parts: Vec<usize>,
    pub convex: Convex,
}

#[derive(Clone, Debug)]
pub enum Convex {
    Hull(Mesh),
    Cylinder(Cylinder),
}

#[derive(Clone, Copy, Debug)]
pub struct Cylinder {
    /// Its point is the middle.
    pub axis: Line,
    pub radius: f64,
    pub half_length: f64,
}

impl Convex {
    pub fn around(points: impl IntoIterator<Item = DVec3>) -> Self {
        Self::Hull(hull(points))
    }

    pub fn cuboid(min: DVec3, max: DVec3) -> Self {
        Self::around(pitcrew_geometry::Aabb { min, max }.corners())
    }

    pub fn transformed(&self, to_from_here: DAffine3) -> Self {
        match self {
            Self::Hull(mesh) => Self::Hull(mesh.transformed(to_from_here)),
            &Self::Cylinder(cylinder) => {
                Self::Cylinder(Cylinder { axis: cylinder.axis.transformed(to_from_here), ..cylinder })
            }
        }
    }

    /// How far it reaches from the origin along a unit direction.
    pub fn reach(&self, direction: DVec3) -> f64 {
        match self {
            Self::Hull(mesh) => {
                mesh.positions.iter().map(|point| point.dot(direction)).fold(f64::MIN, f64::max)
            }
            &Self::Cylinder(Cylinder { axis, radius, half_length }) => {
                axis.point.dot(direction)
                    + half_length * axis.direction.dot(direction).abs()
                    + radius * axis.direction.cross(direction).length()
            }
        }
    }

    /// How far a point is outside the face that it is furthest outside of. It is negative within.
    pub fn gap(&self, point: DVec3) -> f64 {
        match self {
            Self::Hull(mesh) => {
                let outside =
                    |[a, b, c]: [DVec3; 3]| Some((b - a).cross(c - a).try_normalize()?.dot(point - a));
                mesh.all_corners().filter_map(outside).fold(f64::MIN, f64::max)
            }
            &Self::Cylinder(Cylinder { axis, radius, half_length }) => {
                (axis.distance(point) - radius).max(axis.along(point).abs() - half_length)
            }
        }
    }

    pub fn mesh(&self) -> Mesh {
        match self {
            Self::Hull(mesh) => mesh.clone(),
            &Self::Cylinder(Cylinder { axis, radius, half_length }) => hull(
                axis.spokes(64)
                    .flat_map(|spoke| [-half_length, half_length].map(|end| axis.at(end) + spoke * radius)),
            ),
        }
    }
}

pub(super) fn hull(points: impl IntoIterator<Item = DVec3>) -> Mesh {
    Hull::thick(&points.into_iter().collect::<Vec<_>>(), THINNEST).mesh().clone()
}

pub(super) fn volume(mesh: &Mesh) -> Moments {
    Moments::of_volume(mesh, 0..mesh.triangles.len() as u32)
}
