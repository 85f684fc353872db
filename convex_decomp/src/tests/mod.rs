//! Each stage of a fit alone, and then the whole call.

mod budget;
mod call;
mod stages;

use glam::DVec3;
use pitcrew_geometry::{Aabb, weld};

use crate::advanced::*;
use crate::target::Target;
use crate::*;

pub(crate) fn cuboid(min: [f64; 3], max: [f64; 3]) -> Mesh {
    Mesh::cuboid(Aabb { min: min.into(), max: max.into() })
}

/// With a bore of radius 0.6.
pub(crate) fn tube() -> Mesh {
    weld(&Mesh::lathe(&[[0.6, 0.0], [1.0, 0.0], [1.0, 0.5], [0.6, 0.5], [0.6, 0.0]], 48))
}

fn target(solid: &Solid) -> Target<'_> {
    Target { solid, sealed: None }
}
