//! The edges of a piece that can reach a hull, for trying many cuts without making them.

use glam::DVec3;

use crate::Plane;
use crate::piece::Clipped;
use crate::solid::Edge;
use crate::target::Target;

/// A dense mesh is thinned to about this many edges. Long ones always stay.
const MOST_EDGES: usize = 2000;

/// Convex and open edges. Flat and concave ones have the solid on both sides, so no hull bends at them.
pub(super) struct Outline {
    points: Vec<DVec3>,
    edges: Vec<[u32; 2]>,
}

impl Outline {
    pub fn of(piece: &Clipped) -> Self {
        // A convex edge comes once from each side.
        let edges = || {
            let all = piece.polygons().flat_map(|polygon| polygon.edges());
            let outer = all.filter(|(vertex, next)| {
                vertex.edge == Edge::Open || (vertex.edge == Edge::Convex && vertex.point < *next)
            });
            outer.map(|(vertex, next)| [vertex.point, next])
        };
        let length = |[from, to]: [u32; 2]| piece.points[from as usize].distance(piece.points[to as usize]);
        let spacing = if edges().count() > MOST_EDGES {
            edges().map(length).sum::<f64>() / MOST_EDGES as f64
        } else {
            0.0
        };

        let mut outline = Self { points: Vec::new(), edges: Vec::new() };
        let (mut index_here, mut run) = (vec![u32::MAX; piece.points.len()], 0.0);
        for edge in edges() {
            run += length(edge);
            if run < spacing {
                continue;
            }
            run = 0.0;
            outline.edges.push(edge.map(|point| {
                if index_here[point as usize] == u32::MAX {
                    index_here[point as usize] = outline.points.len() as u32;
                    outline.points.push(piece.points[point as usize]);
                }
                index_here[point as usize]
            }));
        }
        outline
    }

    /// Points whose hulls are nearly those of the pieces below and above the plane. What lies within
    /// `band` of the plane counts only for a side that an edge leads into.
    pub fn split(&self, target: &Target, piece: &Clipped, plane: Plane, band: f64) -> [Vec<DVec3>; 2] {
        let heights: Vec<f64> = self.points.iter().map(|&point| plane.height(point)).collect();
        let [mut below, mut above] = [(); 2].map(|()| Vec::with_capacity(self.points.len()));
        for (&point, &height) in self.points.iter().zip(&heights) {
            if height < -band {
                below.push(point);
            } else if height > band {
                above.push(point);
            }
        }
        for ends in &self.edges {
            let [from, to] = ends.map(|end| heights[end as usize]);
            let (leaves_below, leaves_above) = ((from < -band) != (to < -band), (from > band) != (to > band));
            if leaves_below || leaves_above {
                let [start, end] = ends.map(|end| self.points[end as usize]);
                let crossing = start.lerp(end, (from / (from - to)).clamp(0.0, 1.0));
                below.extend(leaves_below.then_some(crossing));
                above.extend(leaves_above.then_some(crossing));
            }
        }
        for (points, side) in [(&mut below, plane), (&mut above, plane.flipped())] {
            if !points.is_empty() {
                points.extend(target.vertices_within(&piece.cell.clipped(side, 0.0)));
            }
        }
        [below, above]
    }
}
