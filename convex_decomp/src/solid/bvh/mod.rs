//! A bounding-volume tree over triangles, for nearest-point and ray queries.
//!
//! Each branch has up to four children. Each triangle has a box of its own that is turned to fit it, since
//! CAD is full of long needles, which an upright box hardly bounds at all.

mod boxes;
mod build;

use glam::{DVec3, Vec4};

use super::Triangle;
use boxes::{Boxes, Frames, Slopes, inverse_direction, splat};

/// No branch is deeper than this, so a query's stack has a fixed size.
const MAX_DEPTH: usize = 32;
/// A child with this bit is a leaf.
const LEAF: u32 = 1 << 31;

#[derive(Clone, Copy, Debug, Default)]
struct Branch {
    boxes: Boxes,
    children: [u32; 4],
}

#[derive(Clone, Copy, Debug, Default)]
struct Leaf {
    frames: Frames,
    boxes: Boxes,
    slopes: Slopes,
    /// Its first triangle.
    first: u32,
}

#[derive(Debug)]
pub(super) struct Bvh {
    /// The root is first.
    branches: Vec<Branch>,
    leaves: Vec<Leaf>,
    /// In leaf order, each with its index in the mesh.
    triangles: Vec<(Triangle, u32)>,
    /// Boxes are measured from here, and scaled so that the mesh's diagonal is one.
    centre: DVec3,
    scale: f64,
}

impl Bvh {
    /// Visits triangles roughly nearest first, and skips those whose box has a key that is not under the
    /// limit. `visit` returns the new limit.
    #[inline]
    fn walk(
        &self,
        mut limit: f32,
        branch_keys: impl Fn(&Branch) -> Vec4,
        leaf_keys: impl Fn(&Leaf) -> Vec4,
        mut visit: impl FnMut(&Triangle, u32) -> f32,
    ) {
        let lanes_under = |keys: Vec4, limit: f32| {
            let mut mask = keys.cmplt(Vec4::splat(limit)).bitmask();
            std::iter::from_fn(move || {
                let lane = (mask != 0).then_some(mask.trailing_zeros() as usize & 3);
                mask &= mask.wrapping_sub(1);
                lane
            })
        };
        let mut stack = [(0_u32, 0.0_f32); 3 * MAX_DEPTH + 4];
        let mut top = 1;
        while top > 0 {
            top -= 1;
            let (node, key) = stack[top];
            if key >= limit {
                continue;
            }
            if node & LEAF != 0 {
                let leaf = &self.leaves[(node ^ LEAF) as usize];
                let keys = leaf_keys(leaf);
                for lane in lanes_under(keys, limit) {
                    if keys[lane] < limit {
                        let (triangle, id) = &self.triangles[leaf.first as usize + lane];
                        limit = visit(triangle, *id);
                    }
                }
                continue;
            }
            let (branch, bottom) = (&self.branches[node as usize], top);
            let keys = branch_keys(branch);
            for lane in lanes_under(keys, limit) {
                let mut place = top;
                while place > bottom && stack[place - 1].1 < keys[lane] {
                    stack[place] = stack[place - 1];
                    place -= 1;
                }
                stack[place] = (branch.children[lane], keys[lane]);
                top += 1;
            }
        }
    }

    /// Shows `visit` the triangles that may be within a squared distance. It returns the new one.
    #[inline]
    pub fn around(&self, point: DVec3, limit_squared: f64, mut visit: impl FnMut(&Triangle, u32) -> f64) {
        let point = splat((point - self.centre) * self.scale);
        let key_for = |squared: f64| (squared * self.scale * self.scale * (1.0 + 2e-6)) as f32;
        self.walk(
            key_for(limit_squared),
            |branch| branch.boxes.distances_squared(&point),
            |leaf| leaf.boxes.distances_squared_under(&leaf.slopes, &leaf.frames.local(&point)),
            |triangle, id| key_for(visit(triangle, id)),
        );
    }

    /// The nearest triangle and its squared distance, if that is under `limit_squared`. The triangle
    /// `except` is known not to be.
    pub fn nearest(&self, point: DVec3, mut limit_squared: f64, except: Option<u32>) -> Option<(u32, f64)> {
        let mut best = None;
        self.around(point, limit_squared, |triangle, id| {
            if except == Some(id) {
                return limit_squared;
            }
            let distance_squared = triangle.distance_squared(point);
            if distance_squared < limit_squared {
                (best, limit_squared) = (Some((id, distance_squared)), distance_squared);
            }
            limit_squared
        });
        best
    }

    /// A triangle whose squared distance is under `limit_squared`, which need not be the nearest.
    pub fn any_within(&self, point: DVec3, limit_squared: f64) -> Option<u32> {
        let mut found = None;
        self.around(point, limit_squared, |triangle, id| {
            found = (triangle.distance_squared(point) < limit_squared).then_some(id);
            if found.is_some() { 0.0 } else { limit_squared }
        });
        found
    }

    /// Calls `hit` with each triangle that a ray meets within `reach`, how far along, and whether from
    /// behind. `hit` returns the new reach. The direction's length is one.
    pub fn cast(
        &self,
        origin: DVec3,
        direction: DVec3,
        mut reach: f64,
        mut hit: impl FnMut(u32, f64, bool) -> f64,
    ) {
        // Single precision could not aim from far away.
        let from = (origin - self.centre) * self.scale;
        let skipped = (-from.dot(direction) - 1.0).max(0.0);
        let (start, heading) = (splat(from + direction * skipped), splat(direction));
        let (upright, key_for) =
            (inverse_direction(&heading), |reach: f64| (reach * self.scale - skipped + 1e-5) as f32);
        self.walk(
            key_for(reach),
            |branch| branch.boxes.entries(&start, &upright),
            |Leaf { frames, boxes, .. }| {
                boxes.entries(&frames.local(&start), &inverse_direction(&frames.local(&heading)))
            },
            |triangle, id| {
                if let Some((distance, from_behind)) =
                    triangle.hit(origin, direction).filter(|met| met.0 < reach)
                {
                    reach = hit(id, distance, from_behind);
                }
                key_for(reach)
            },
        );
    }

    /// How many more of the triangles that `count` a ray meets from behind than from in front.
    pub fn balance(&self, origin: DVec3, direction: DVec3, count: impl Fn(u32) -> bool) -> i32 {
        let mut balance = 0;
        self.cast(origin, direction, f64::INFINITY, |triangle, _, from_behind| {
            if count(triangle) {
                balance += if from_behind { 1 } else { -1 };
            }
            f64::INFINITY
        });
        balance
    }
}

#[cfg(test)]
mod tests {
    use pitcrew_geometry::Mesh;

    use super::*;
    use crate::spread::{spread_direction, spread_point};

    #[test]
    fn needles_of_any_size_give_the_answers_of_a_search_of_them_all() {
        for size in [1e-20, 1.0, 1e20] {
            let needle = |i: usize| {
                let [a, b] = [i, 7 * i + 3].map(spread_point);
                [a, b, a.midpoint(b) + spread_direction(i) * [0.1, 1e-5, 0.0][i % 3]]
                    .map(|at| (at + 100.0) * size)
            };
            let mesh = Mesh {
                positions: (0..300).flat_map(needle).collect(),
                triangles: (0..300).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect(),
            };
            let (bvh, all) = (Bvh::new(&mesh), || mesh.iter_triangles().map(Triangle));
            for (index, target) in all().step_by(3).map(|triangle| triangle.centre()).enumerate() {
                let direction = spread_direction(index + 1000);
                let origin = target - direction * size * [1e-4, 0.3, 1e3][index % 3];
                let least = all().map(|triangle| triangle.distance_squared(origin)).fold(f64::MAX, f64::min);
                assert_eq!(bvh.nearest(origin, f64::INFINITY, None).map(|(_, squared)| squared), Some(least));
                let mut hits = 0;
                bvh.cast(origin, direction, f64::INFINITY, |_, _, _| {
                    hits += 1;
                    f64::INFINITY
                });
                assert_eq!(hits, all().filter_map(|triangle| triangle.hit(origin, direction)).count());
            }
        }
    }
}
