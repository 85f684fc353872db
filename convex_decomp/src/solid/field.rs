//! Remembers what is at the centres of some voxels, so that most questions about a point need no search.
//!
//! A voxel is filled in when it is first asked for, from its position alone, so no answer depends on what
//! was asked before or by which thread.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;

use glam::{DVec3, UVec3};
use pitcrew_geometry::Aabb;

/// Where a point is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Side {
    Outside,
    Inside,
    /// Inside, but so near a hole that the outside may begin with no surface between. It does not begin
    /// within this many hundredths of the distance to the nearest surface. Whole hundredths are enough, and
    /// keep a side to two bytes, since every patch of a search holds one.
    NearHole(u8),
}

/// Each grid's voxels are half as wide as the last one's.
pub(super) const GRIDS: usize = 6;
/// The coarsest grid has this many voxels to the solid's diagonal.
pub(super) const COARSEST: f64 = 4.0;
/// A surface is looked for this many voxels away. Deep in a round part, every triangle is about as near.
pub(super) const REACH: f64 = 4.0;

#[derive(Debug, Default)]
pub(super) struct Field {
    pub(super) grids: [OnceLock<Grid>; GRIDS],
}

#[derive(Debug)]
pub(super) struct Grid {
    pub(super) origin: DVec3,
    pub(super) step: f64,
    pub(super) counts: UVec3,
    /// Each is zero until it is needed, and then what [`Solid::measure_voxel`] gives.
    pub(super) voxels: Vec<AtomicU64>,
}

/// A ball that no surface enters.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ball {
    pub centre: DVec3,
    pub radius: f64,
    /// The triangle nearest to its centre, unless all are far away.
    pub triangle: Option<u32>,
    /// Where all of it is. It has no size where that is in doubt: on a surface, or by a hole in one.
    pub side: Option<Side>,
}

impl Ball {
    /// How far inside the ball the point is: negative outside.
    pub fn depth_of(&self, point: DVec3) -> f64 {
        self.radius - self.centre.distance(point)
    }

    /// Where the point is, if it is inside.
    pub fn side_of(&self, point: DVec3) -> Option<Side> {
        self.side.filter(|_| self.depth_of(point) > 0.0)
    }
}

impl Grid {
    pub(super) fn over(bounds: Aabb, step: f64) -> Self {
        let counts = (bounds.size() / step).as_uvec3() + 1;
        let voxels = std::iter::repeat_with(AtomicU64::default).take(counts.element_product() as usize);
        Self {
            origin: bounds.centre() - counts.as_dvec3() * step / 2.0,
            step,
            counts,
            voxels: voxels.collect(),
        }
    }
}
