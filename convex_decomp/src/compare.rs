//! Measures hulls that came from anywhere against a solid: how far they reach into empty space, and what they
//! miss.

use glam::DVec3;
use pitcrew_geometry::{Aabb, Mesh};

use crate::excess::{self, Next, PRECISION};
use crate::solid::{Solid, Triangle};
use crate::target::Target;
use crate::{Error, Excess, Hull};

/// The union of some hulls. Each distance is true to 1%, or to the resolution.
pub struct Union<'a> {
    hulls: Vec<&'a Hull>,
    solid: Solid,
    resolution: f64,
}

impl<'a> Union<'a> {
    /// Fails if there are none.
    pub fn new(hulls: Vec<&'a Hull>, resolution: f64) -> Result<Self, Error> {
        Ok(Self { solid: Solid::new(hulls.iter().map(|hull| hull.mesh().clone()))?, hulls, resolution })
    }

    /// The point of one hull that is furthest from the solid, of those that no other hull hides.
    pub fn excess(&self, index: usize, solid: &Solid) -> Excess {
        let (hull, seam) = (self.hulls[index], excess::seam(solid));
        let near = self.near(hull.bounds().grown(seam));
        let others: Vec<&Hull> = near.into_iter().filter(|other| !std::ptr::eq(*other, hull)).collect();
        let bare =
            hull.points().iter().filter(|&&point| others.iter().all(|other| !other.contains(point, seam)));
        let vertex = furthest(solid, bare.filter(|_| solid.probe.is_none()), hull.points()[0]);
        excess::worst_exposed(&Target { solid, sealed: None }, hull, &others, vertex, self.resolution)
    }

    /// The point of a mesh that is furthest outside every hull.
    pub fn miss(&self, mesh: &Mesh) -> Excess {
        let slack = self.resolution / 20.0;
        let near = self.near(mesh.bounds().grown(slack));
        let is_held = |points: &[DVec3]| {
            near.iter().any(|hull| points.iter().all(|&point| hull.contains(point, slack)))
        };
        let loose = mesh.positions.iter().filter(|&&point| !is_held(&[point]));
        let mut worst = furthest(&self.solid, loose, mesh.positions[0]);
        let faces = mesh.iter_triangles().filter(|vertices| !is_held(vertices)).map(Triangle).enumerate();
        let floor = self.resolution.max(worst.distance * PRECISION);
        excess::explore(&Target { solid: &self.solid, sealed: None }, faces, floor, |patch, floor| {
            if is_held(&patch.triangle.0) {
                return Next::Skip;
            }
            if patch.depth() > worst.distance {
                worst = Excess { distance: patch.depth(), at: patch.triangle.centre() };
                *floor = floor.max(worst.distance * PRECISION);
            }
            Next::Halve
        });
        worst
    }

    fn near(&self, reach: Aabb) -> Vec<&'a Hull> {
        self.hulls.iter().copied().filter(|hull| hull.bounds().gap(reach) == 0.0).collect()
    }
}

/// Corners are the likeliest worst points, and a search by patches would only close in on them.
fn furthest<'a>(solid: &Solid, points: impl Iterator<Item = &'a DVec3>, fallback: DVec3) -> Excess {
    points.fold(Excess { distance: 0.0, at: fallback }, |worst, &at| {
        if solid.is_near(at, worst.distance.max(solid.rounding())) || solid.contains(at) {
            return worst;
        }
        Excess { distance: solid.nearest(at, 0).distance, at }
    })
}
