//! A convex region made by clipping a box with planes.
//!
//! Every vertex has exactly three edges, so a clip only relinks neighbours and rounding cannot tear the
//! shape. After Powell and Abel, "An exact general remeshing scheme" (2015).

use glam::DVec3;
use pitcrew_geometry::Aabb;

use crate::Plane;

#[derive(Clone, Copy, Debug)]
struct CellVertex {
    position: DVec3,
    /// In the same turning order at every vertex.
    neighbours: [usize; 3],
}

#[derive(Clone, Debug)]
pub(crate) struct Cell {
    vertices: Vec<CellVertex>,
}

impl Cell {
    pub fn cuboid(aabb: Aabb) -> Self {
        let vertex = |(i, position): (usize, DVec3)| {
            let neighbours = if i.count_ones().is_multiple_of(2) { [1, 2, 4] } else { [1, 4, 2] };
            CellVertex { position, neighbours: neighbours.map(|bit| i ^ bit) }
        };
        Self { vertices: aabb.corners().into_iter().enumerate().map(vertex).collect() }
    }

    /// Where more than three planes meet, a position repeats.
    pub fn positions(&self) -> impl Iterator<Item = DVec3> + '_ {
        self.vertices.iter().map(|vertex| vertex.position)
    }

    /// Each edge, once.
    pub fn edges(&self) -> impl Iterator<Item = [DVec3; 2]> + '_ {
        self.vertices.iter().enumerate().flat_map(move |(index, vertex)| {
            let later = vertex.neighbours.into_iter().filter(move |&other| other > index);
            later.map(move |other| [vertex.position, self.vertices[other].position])
        })
    }

    /// Each vertex, with a direction that leads from it into the cell.
    pub fn inward_vertices(&self) -> impl Iterator<Item = (DVec3, DVec3)> + '_ {
        let centre = self.positions().sum::<DVec3>() / self.vertices.len() as f64;
        self.vertices.iter().map(move |vertex| {
            let towards = |point: DVec3| (point - vertex.position).normalize_or_zero();
            let along_edges: DVec3 =
                vertex.neighbours.iter().map(|&i| towards(self.vertices[i].position)).sum();
            (vertex.position, (along_edges + towards(centre)).normalize_or_zero())
        })
    }

    /// The part below the plane. Corners up to `slack` above it stay where they are.
    pub fn clipped(&self, plane: Plane, slack: f64) -> Self {
        let heights: Vec<f64> = self.positions().map(|point| plane.height(point)).collect();
        let old = self.vertices.len();
        let is_kept = |i: usize| i >= old || heights[i] <= slack;

        let mut vertices = self.vertices.clone();
        for kept in (0..old).filter(|&i| is_kept(i)) {
            for (slot, lost) in
                self.vertices[kept].neighbours.into_iter().enumerate().filter(|&(_, i)| !is_kept(i))
            {
                let along = if heights[kept] < -slack {
                    heights[kept] / (heights[kept] - heights[lost])
                } else {
                    0.0
                };
                let start = vertices[kept].position;
                vertices[kept].neighbours[slot] = vertices.len();
                vertices.push(CellVertex {
                    position: start + (vertices[lost].position - start) * along,
                    neighbours: [kept; 3],
                });
            }
        }
        // Walking round a face from one new vertex leads to the next one on the cut.
        for start in old..vertices.len() {
            let (mut from, mut at) = (start, vertices[start].neighbours[0]);
            for _ in 0..old {
                let neighbours = vertices[at].neighbours;
                let came_by = neighbours.iter().position(|&i| i == from).unwrap_or(0);
                (from, at) = (at, neighbours[(came_by + 1) % 3]);
                if at >= old {
                    vertices[start].neighbours[2] = at;
                    vertices[at].neighbours[1] = start;
                    break;
                }
            }
        }

        let mut count = 0;
        let new_index: Vec<usize> = (0..vertices.len())
            .map(|i| {
                count += usize::from(is_kept(i));
                count.saturating_sub(1)
            })
            .collect();
        let renumbered =
            |i: usize| CellVertex { neighbours: vertices[i].neighbours.map(|i| new_index[i]), ..vertices[i] };
        Self { vertices: (0..vertices.len()).filter(|&i| is_kept(i)).map(renumbered).collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Hull;

    #[test]
    fn clipping_through_corners_leaves_a_whole_cell() {
        let mut cell = Cell::cuboid(Aabb { min: DVec3::splat(-1.0), max: DVec3::ONE });
        for vertex in (Aabb { min: DVec3::splat(-1.0), max: DVec3::ONE }).corners() {
            cell = cell.clipped(Plane::through(vertex / 3.0, vertex.normalize()), 1e-9);
        }
        let octahedron = Hull::of(&cell.positions().collect::<Vec<_>>()).unwrap();
        assert_eq!(octahedron.points().len(), 6);
        assert!((octahedron.volume() - 4.0 / 3.0).abs() < 1e-9);
    }
}
