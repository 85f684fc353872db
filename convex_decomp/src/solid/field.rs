//! Remembers what is at the centres of some voxels, so that most questions about a point need no search.
//!
//! A voxel is filled in when it is first asked for, from its position alone, so no answer depends on what
//! was asked before or by which thread.

use std::f64::consts::SQRT_2;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::{DVec3, UVec3};
use pitcrew_geometry::Aabb;

use super::{Side, Solid};

/// Each grid's voxels are half as wide as the last one's.
const GRIDS: usize = 6;
/// The coarsest grid has this many voxels to the solid's diagonal.
const COARSEST: f64 = 4.0;
/// A surface is looked for this many voxels away. Deep in a round part, every triangle is about as near.
const REACH: f64 = 4.0;

#[derive(Debug, Default)]
pub(super) struct Field {
    grids: [OnceLock<Grid>; GRIDS],
}

#[derive(Debug)]
struct Grid {
    origin: DVec3,
    step: f64,
    counts: UVec3,
    /// Each is zero until it is needed, and then what [`Solid::survey`] gives.
    voxels: Vec<AtomicU64>,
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

impl Solid {
    /// An empty ball whose centre is within about `scale` of the point, unless that is very fine.
    pub(crate) fn ball_near(&self, point: DVec3, scale: f64) -> Ball {
        let (mut level, mut step) = (0, self.diagonal / COARSEST);
        while step > SQRT_2 * scale && level + 1 < GRIDS {
            (level, step) = (level + 1, step / 2.0);
        }
        let grid = self.field.grids[level].get_or_init(|| Grid::over(self.bounds, step));
        let at = ((point - grid.origin) / grid.step).as_uvec3().min(grid.counts - 1);
        let centre = grid.origin + (at.as_dvec3() + 0.5) * grid.step;
        let voxel = &grid.voxels[((at.z * grid.counts.y + at.y) * grid.counts.x + at.x) as usize];
        let mut packed = voxel.load(Ordering::Relaxed);
        if packed == 0 {
            packed = self.survey(centre, grid.step);
            voxel.store(packed, Ordering::Relaxed);
        }
        let (steps, triangle) = (f32::from_bits(packed as u32), (packed >> 32) as u32);
        let side = if steps.is_sign_negative() { Side::Inside } else { Side::Outside };
        Ball {
            centre,
            radius: f64::from(steps.abs()) * grid.step,
            triangle: triangle.checked_sub(2),
            side: (steps != 0.0).then_some(side),
        }
    }

    /// Where a point is that no surface comes within `clearance` of. Two empty balls that overlap are on
    /// the same side of a closed surface, which saves casting a ray.
    pub(crate) fn side_among(&self, balls: impl Iterator<Item = Ball>, point: DVec3, clearance: f64) -> Side {
        let overlaps = |ball: &Ball| self.is_closed() && ball.depth_of(point) + clearance > self.play;
        balls.filter(overlaps).find_map(|ball| ball.side).unwrap_or_else(|| self.side_of(point))
    }

    /// The high half is 1, or 2 more than the nearest triangle. The low half is the radius in steps:
    /// negative inside the solid, and zero where the side is in doubt.
    #[cold]
    fn survey(&self, centre: DVec3, step: f64) -> u64 {
        let nearest = self.bvh.nearest(centre, (REACH * step) * (REACH * step), None);
        let (triangle, distance) =
            nearest.map_or((1, REACH * step), |(id, squared)| (id + 2, squared.sqrt()));
        // A full ball could bulge through a hole in the surface.
        let radius = if self.is_closed() { (distance - self.play).max(0.0) } else { distance / 2.0 };
        let signed = match self.winding(centre) {
            _ if distance <= self.rounding() => 0.0,
            ..0.15 => radius,
            ..0.85 => 0.0,
            _ => -radius,
        };
        u64::from(triangle) << 32 | u64::from(((signed / step) as f32).to_bits())
    }
}

impl Grid {
    fn over(bounds: Aabb, step: f64) -> Self {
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
