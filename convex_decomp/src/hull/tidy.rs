//! Removes the false corners that rounding leaves on a hull's flat faces and straight edges. They cost
//! an engine time, and their needle triangles have no usable normal.

use super::Hull;
use crate::solid::Triangle;

/// A corner that stands out less than this share of the hull's diagonal is rounding.
const ROUNDING: f64 = 3e-6;

impl Hull {
    pub(crate) fn tidied(mut self) -> Self {
        loop {
            let points = self.points();
            let mut rings = vec![Vec::new(); points.len()];
            for &[a, b, c] in &self.mesh.triangles {
                [(a, b), (b, c), (c, a)]
                    .into_iter()
                    .for_each(|(from, to)| rings[from as usize].push(to as usize));
            }
            // A corner's neighbours stand in for it, so they stay for this round.
            let mut dropped = vec![false; points.len()];
            for (corner, ring) in rings.iter().enumerate() {
                dropped[corner] = ring.iter().all(|&i| !dropped[i]) && self.is_among(corner, ring);
            }
            let kept: Vec<_> =
                points.iter().zip(&dropped).filter(|(_, dropped)| !**dropped).map(|(p, _)| *p).collect();
            match Self::of(&kept) {
                Ok(hull) if kept.len() < points.len() => self = hull,
                _ => return self,
            }
        }
    }

    /// Whether a corner lies on a triangle of its neighbours.
    fn is_among(&self, corner: usize, ring: &[usize]) -> bool {
        let (points, reach) = (self.points(), ROUNDING * self.bounds.diagonal());
        (1..ring.len()).any(|b| {
            (b + 1..ring.len()).any(|c| {
                let triangle = Triangle([0, b, c].map(|i| points[ring[i]]));
                triangle.distance_squared(points[corner]) <= reach * reach
            })
        })
    }
}
