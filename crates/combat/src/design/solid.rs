//! The convex shapes that collide.

use glam::DVec3;
use pitcrew_convex_decomp::Hull;
use pitcrew_geometry::{Aabb, Convex, Mesh};
use serde::{Deserialize, Serialize};

/// No hull is thinner, in metres.
const THINNEST: f64 = 1e-4;

#[derive(Clone, Debug, Serialize, Deserialize)]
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
pub fn as_hull(convex: Convex) -> Convex {
    if let Convex::Cylinder(_) = convex { convex } else { convex_hull(convex.mesh().positions) }
}

pub fn cuboid(min: DVec3, max: DVec3) -> Convex {
    convex_hull(Aabb { min, max }.corners())
}

/// The same as a mesh, which is thickened if it is flat.
pub fn hull(points: impl IntoIterator<Item = DVec3>) -> Mesh {
    Hull::thick(&points.into_iter().collect::<Vec<_>>(), THINNEST).mesh().clone()
}
