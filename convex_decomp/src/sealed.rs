//! Finds the empty space that is walled in, so that shapes may fill it.
//!
//! Empty space further than the tolerance from the solid forms separate regions. The surface of the shapes
//! may touch none of them, so each must be left alone or covered whole. Voxels tell the regions apart; the
//! solid itself is never voxelised.

use glam::{DVec3, UVec3};
use pitcrew_geometry::Aabb;

use crate::parallel;
use crate::solid::{Nearest, Solid};

/// The most voxels to use. A tolerance too fine for them fills nothing.
const MAX_VOXELS: f64 = 8e6;
/// How many layers of voxels a thread takes at a time.
const SLAB: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Voxel {
    /// All of it is inside the solid, or within the tolerance of it.
    Wall,
    Unvisited,
    Outside,
    Sealed,
}

#[derive(Debug)]
pub(crate) struct Sealed {
    origin: DVec3,
    step: f64,
    counts: UVec3,
    voxels: Vec<Voxel>,
}

/// The finest tolerance at which empty space is filled inside a solid with these bounds. The voxels that a finer
/// one could afford would leave gaps in a thin wall.
pub fn finest_filling(bounds: Aabb) -> f64 {
    least_step(bounds) / 0.7
}

fn least_step(bounds: Aabb) -> f64 {
    libm::cbrt(bounds.size().element_product() / MAX_VOXELS)
}

impl Sealed {
    /// `None` when no empty space is walled in. Empty space stays open if the corners of any of its
    /// voxels are `kept_out`.
    pub fn find(solid: &Solid, tolerance: f64, kept_out: impl Fn(&[DVec3]) -> bool) -> Option<Self> {
        let size = solid.bounds().size();
        let step = (tolerance / 2.0).max(least_step(solid.bounds()));
        if tolerance < finest_filling(solid.bounds()) || size.min_element() <= 2.0 * tolerance {
            return None;
        }
        let counts = (size / step).ceil().as_uvec3();
        let origin = solid.bounds().centre() - counts.as_dvec3() * step / 2.0;
        let voxels = vec![Voxel::Unvisited; counts.element_product() as usize];
        let mut grid = Self { origin, step, counts, voxels };
        let slabs = parallel::map((0..counts.z).step_by(SLAB as usize), |z| {
            let (slab, mut walls) = ([UVec3::Z * z, counts.with_z(counts.z.min(z + SLAB))], Vec::new());
            grid.find_walls(solid, 0.98 * tolerance, slab, 0, &mut walls);
            walls
        });
        for [low, high] in slabs.into_iter().flatten() {
            block(low, high).for_each(|voxel| grid.set(voxel, Voxel::Wall));
        }

        for seed in block(UVec3::ZERO, counts) {
            if grid.at(seed) == Voxel::Unvisited {
                let region = grid.flood(seed);
                let is_open =
                    region.iter().any(|&voxel| voxel.min_element() == 0 || (voxel + 1).cmpeq(counts).any());
                let is_kept_clear =
                    |&voxel: &UVec3| kept_out(&grid.bounds_of(voxel, voxel + 1).grown(step / 2.0).corners());
                if solid.contains(grid.bounds_of(seed, seed + 1).centre()) {
                    region.into_iter().for_each(|voxel| grid.set(voxel, Voxel::Wall));
                } else if is_open || region.iter().any(is_kept_clear) {
                    region.into_iter().for_each(|voxel| grid.set(voxel, Voxel::Outside));
                }
            }
        }
        grid.voxels.contains(&Voxel::Sealed).then_some(grid)
    }

    pub fn contains(&self, point: DVec3) -> bool {
        self.voxel_at(point).is_some_and(|voxel| self.at(voxel) == Voxel::Sealed)
    }

    /// Whether every point of the box is sealed in, or within the tolerance of the solid.
    pub fn shelters(&self, aabb: Aabb) -> bool {
        let (Some(low), Some(high)) = (self.voxel_at(aabb.min), self.voxel_at(aabb.max)) else {
            return false;
        };
        block(low, high + 1).all(|voxel| self.at(voxel) != Voxel::Outside)
    }

    /// The sealed space, as a few large boxes.
    pub fn boxes(&self) -> Vec<Aabb> {
        let mut taken = vec![false; self.voxels.len()];
        let mut boxes = Vec::new();
        for low in block(UVec3::ZERO, self.counts) {
            if taken[self.index(low)] || self.at(low) != Voxel::Sealed {
                continue;
            }
            let mut high = low + 1;
            for (axis, unit) in UVec3::AXES.into_iter().enumerate() {
                let next_layer = |high: UVec3| block(low + unit * (high[axis] - low[axis]), high + unit);
                while high[axis] < self.counts[axis]
                    && next_layer(high).all(|voxel| self.at(voxel) == Voxel::Sealed)
                {
                    high += unit;
                }
            }
            block(low, high).for_each(|voxel| taken[self.index(voxel)] = true);
            boxes.push(self.bounds_of(low, high));
        }
        boxes
    }

    /// Lists blocks of the voxels from `low` up to `high` that lie wholly within `reach` of a surface.
    fn find_walls(
        &self,
        solid: &Solid,
        reach: f64,
        [low, high]: [UVec3; 2],
        guess: u32,
        walls: &mut Vec<[UVec3; 2]>,
    ) {
        let bounds = self.bounds_of(low, high);
        let centre_reach = reach - self.step * 3_f64.sqrt() / 2.0;
        let to_furthest_centre = bounds.grown(-self.step / 2.0).diagonal() / 2.0;
        let is_wall = |nearest: &Nearest| nearest.distance + to_furthest_centre <= centre_reach;
        let nearest = Some(solid.to_triangle(bounds.centre(), guess)).filter(is_wall);
        match nearest
            .or_else(|| solid.nearest_within(bounds.centre(), guess, centre_reach + to_furthest_centre))
        {
            Some(nearest) if is_wall(&nearest) => walls.push([low, high]),
            Some(nearest) if high - low != UVec3::ONE => {
                let axis = (high - low).max_position();
                let half = UVec3::AXES[axis] * ((high - low)[axis] / 2);
                let rest = UVec3::AXES[axis] * (high - low)[axis] - half;
                self.find_walls(solid, reach, [low, high - rest], nearest.triangle, walls);
                self.find_walls(solid, reach, [low + half, high], nearest.triangle, walls);
            }
            _ => {}
        }
    }

    /// Marks as sealed, and returns, all that can be reached from `seed` without crossing a wall.
    fn flood(&mut self, seed: UVec3) -> Vec<UVec3> {
        let (mut region, mut next) = (vec![seed], 0);
        self.set(seed, Voxel::Sealed);
        while let Some(&voxel) = region.get(next) {
            next += 1;
            for neighbour in UVec3::AXES.into_iter().flat_map(|unit| [voxel + unit, voxel.wrapping_sub(unit)])
            {
                if neighbour.cmplt(self.counts).all() && self.at(neighbour) == Voxel::Unvisited {
                    self.set(neighbour, Voxel::Sealed);
                    region.push(neighbour);
                }
            }
        }
        region
    }

    fn voxel_at(&self, point: DVec3) -> Option<UVec3> {
        let at = (point - self.origin) / self.step;
        (at.min_element() >= 0.0 && at.cmplt(self.counts.as_dvec3()).all()).then(|| at.as_uvec3())
    }

    fn bounds_of(&self, low: UVec3, high: UVec3) -> Aabb {
        Aabb { min: self.origin + low.as_dvec3() * self.step, max: self.origin + high.as_dvec3() * self.step }
    }

    fn index(&self, voxel: UVec3) -> usize {
        ((voxel.z * self.counts.y + voxel.y) * self.counts.x + voxel.x) as usize
    }

    fn at(&self, voxel: UVec3) -> Voxel {
        self.voxels[self.index(voxel)]
    }

    fn set(&mut self, voxel: UVec3, state: Voxel) {
        let index = self.index(voxel);
        self.voxels[index] = state;
    }
}

/// The voxels from `low` up to, and not including, `high`.
fn block(low: UVec3, high: UVec3) -> impl Iterator<Item = UVec3> {
    (low.z..high.z).flat_map(move |z| {
        (low.y..high.y).flat_map(move |y| (low.x..high.x).map(move |x| UVec3::new(x, y, z)))
    })
}
