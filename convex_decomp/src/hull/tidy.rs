//! Removes the false vertices that rounding leaves on a hull's flat faces and straight edges. They cost
//! an engine time, and their needle triangles have no usable normal.

use super::Hull;
use crate::Plane;
use crate::solid::Triangle;

/// A vertex that stands out less than this share of the hull's diagonal is rounding.
const ROUNDING: f64 = 3e-6;

impl Hull {
    pub(crate) fn tidied(self) -> Self {
        let reach = ROUNDING * self.bounds.diagonal();
        self.tidied_to(reach)
    }

    /// Without the vertices that stand out less than `reach`.
    pub(crate) fn tidied_to(mut self, reach: f64) -> Self {
        loop {
            let points = self.points();
            let mut rings = vec![Vec::new(); points.len()];
            for &[a, b, c] in &self.mesh.triangles {
                for (from, to) in [(a, b), (b, c), (c, a)].into_iter() {
                    rings[from as usize].push(to as usize);
                }
            }
            // A vertex's neighbours stand in for it, so they stay for this round.
            let mut dropped = vec![false; points.len()];
            for (vertex, ring) in rings.iter().enumerate() {
                dropped[vertex] = ring.iter().all(|&i| !dropped[i]) && self.is_among(vertex, ring, reach);
            }
            let kept: Vec<_> =
                points.iter().zip(&dropped).filter(|(_, dropped)| !**dropped).map(|(p, _)| *p).collect();
            match Self::of(&kept) {
                Ok(hull) if kept.len() < points.len() => self = hull,
                _ => return self.unfolded(),
            }
        }
    }

    /// The grid can choose the wrong diagonal of a nearly flat quad. The fold is too shallow to matter, but it
    /// tilts a narrow triangle's plane into the hull. Each flip adds volume, so flipping ends.
    fn unfolded(mut self) -> Self {
        loop {
            let mut has_flipped = false;
            for half_edge in 0..3 * self.planes.len() {
                for (face, vertices) in self.flip_of(half_edge).into_iter().flatten() {
                    self.mesh.triangles[face] = vertices;
                    let normal = self.mesh.area_vector(face).normalize();
                    (self.planes[face], has_flipped) =
                        (Plane::through(self.mesh.triangle(face)[0], normal), true);
                }
            }
            if !has_flipped {
                return self;
            }
        }
    }

    /// If an edge is a fold, what the triangle on each side should be.
    fn flip_of(&self, half_edge: usize) -> Option<[(usize, [u32; 3]); 2]> {
        let (triangles, face) = (&self.mesh.triangles, half_edge / 3);
        let [a, b, c] = [0, 1, 2].map(|step| triangles[face][(half_edge + step) % 3]);
        let along = |edge: [u32; 2]| {
            let mut vertices = (0..triangles.len()).flat_map(|face| [0, 1, 2].map(|first| (face, first)));
            vertices.find(|&(face, first)| [0, 1].map(|step| triangles[face][(first + step) % 3]) == edge)
        };
        let (other, first) = along([b, a])?;
        let d = triangles[other][(first + 2) % 3];

        let at = |vertex: u32| self.points()[vertex as usize];
        let normal = |[a, b, c]: [u32; 3]| (at(b) - at(a)).cross(at(c) - at(a));
        let is_fold = normal([a, b, c]).dot(at(d) - at(a)) > 1e-13 * self.bounds.diagonal().powi(3);
        let flipped = [(face, [c, a, d]), (other, [d, b, c])];
        let faces_out = |(_, vertices): &(usize, [u32; 3])| {
            normal(*vertices).dot(normal([a, b, c]) + normal([b, a, d])) > 0.0
        };
        (is_fold && flipped.iter().all(faces_out) && along([c, d]).is_none()).then_some(flipped)
    }

    /// Whether a vertex lies on a triangle of its neighbours.
    fn is_among(&self, vertex: usize, ring: &[usize], reach: f64) -> bool {
        let points = self.points();
        (1..ring.len()).any(|b| {
            (b + 1..ring.len()).any(|c| {
                let triangle = Triangle([0, b, c].map(|i| points[ring[i]]));
                triangle.distance_squared(points[vertex]) <= reach * reach
            })
        })
    }
}

/// From the vertices as they are. [`Hull::planes`] are from a grid, which tilts a narrow face.
pub(crate) fn face_planes(hull: &Hull) -> impl Iterator<Item = Plane> {
    (0..hull.planes().len()).map(|face| {
        let normal = hull.mesh().area_vector(face).normalize_or(hull.planes()[face].normal);
        Plane::supporting(hull.points(), normal)
    })
}

#[cfg(test)]
mod tests {
    use glam::DVec3;

    use super::*;
    use crate::spread::spread_point;

    #[test]
    fn a_narrow_triangle_on_a_nearly_flat_side_leans_no_way_into_the_hull() {
        for trial in 0..200 {
            let rough = |index: usize| 1e-6 * spread_point(7 * trial + index).x;
            let side = [[0.0, 0.0], [1.0, 0.0], [0.9, -1e-4], [0.7, 1.0], [0.1, 0.8]];
            let side = (0..).zip(side).map(|(index, [x, z])| DVec3::new(x, rough(index), z));
            let hull = Hull::of(&Vec::from_iter(side.chain([DVec3::new(0.5, -0.7, 0.4)]))).unwrap().tidied();
            for face in 0..hull.planes.len() {
                let plane =
                    Plane::through(hull.mesh.triangle(face)[0], hull.mesh.area_vector(face).normalize());
                assert!(hull.points().iter().all(|&point| plane.height(point) < 1e-7), "trial {trial}");
            }
        }
    }
}
