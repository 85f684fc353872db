//! The convex shapes that collide.

use glam::DVec3;
use pitcrew_convex_decomp::Hull;
use pitcrew_geometry::{Aabb, Convex, Mesh};

/// No hull is thinner, in metres.
const THINNEST: f64 = 1e-4;

#[derive(Clone, Debug)]
pub struct LinkShape {
    /// The indices of the parts that it covers.
    pub parts: Vec<usize>,
    pub convex: Convex,
}

/// The convex hull of some points.
pub fn convex_hull(points: impl IntoIterator<Item = DVec3>) -> Convex {
    Convex::Hull(hull(points))
}

/// The same shape, as a hull that is thick enough for `f32`, unless it is a cylinder.
pub(super) fn as_hull(convex: Convex) -> Convex {
    if let Convex::Cylinder(_) = convex { convex } else { convex_hull(convex.mesh().positions) }
}

pub fn cuboid(min: DVec3, max: DVec3) -> Convex {
    convex_hull(Aabb { min, max }.corners())
}

/// A shape as a hull. Its vertices are summed in this order for a mass, on whose last bits a recorded fight depends.
pub(super) fn polyhedron(convex: &Convex) -> Mesh {
    if let Convex::Hull(mesh) = convex { mesh.clone() } else { hull(convex.mesh().positions) }
}

pub(super) fn hull(points: impl IntoIterator<Item = DVec3>) -> Mesh {
    Hull::thick(&points.into_iter().collect::<Vec<_>>(), THINNEST).mesh().clone()
}
