//! Meets a cap on vertices by choosing some of a hull's planes, which can only make it larger.

use glam::DVec3;
use pitcrew_geometry::Aabb;

use super::Hull;
use crate::Plane;
use crate::cell::Cell;

/// A flat side with this share of the area is used before any other plane.
const MAIN_SIDE: f64 = 0.025;
/// Corners this close, as a share of the hull's diagonal, are one.
const SAME_CORNER: f64 = 1e-5;
/// A later plane can cut off more vertices than it adds, so the search runs this far past the cap.
const OVERRUN: usize = 6;

impl Hull {
    /// A hull round this one, inside the bounding planes, with at most `max_vertices` vertices.
    ///
    /// It stays below each of the `kept` planes. Where those and the bounding planes leave no such hull, the
    /// answer breaks the cap; a smaller piece will then do.
    pub(crate) fn simplified(&self, max_vertices: usize, bounding_planes: &[Plane], kept: &[Plane]) -> Self {
        let slack = SAME_CORNER * self.bounds.diagonal();
        let bounded = |aabb: Aabb| {
            let bounding_planes = bounding_planes.iter().map(|plane| plane.raised(-2.0 * slack));
            bounding_planes
                .chain(kept.iter().copied())
                .fold(Cell::cuboid(aabb), |cell, plane| cell.clipped(plane, slack))
        };

        let mut cell = bounded(self.bounds.grown(self.bounds.diagonal()));
        let sides = self.main_sides((max_vertices / 4).max(6));
        for (normal, _) in sides.into_iter().filter(|&(_, share)| share >= MAIN_SIDE) {
            cell = cell.clipped(Plane::supporting(self.points(), normal), slack);
        }

        let (mut best, mut vertices) = (Vec::new(), Vec::new());
        self.collect_outside(bounded(self.bounds).positions(), &mut best, slack);
        self.collect_outside(cell.positions(), &mut vertices, slack);
        for _ in 0..max_vertices.saturating_mul(4) {
            let worst = highest(&vertices);
            if vertices.len() <= max_vertices
                && (worst.height < highest(&best).height || best.len() > max_vertices)
            {
                best.clone_from(&vertices);
            }
            if worst.height <= 2.0 * slack || vertices.len() > max_vertices + OVERRUN {
                break;
            }
            let plane = Plane::supporting(self.points(), worst.normal);
            cell = cell.clipped(plane, slack);
            vertices.retain(|vertex| plane.height(vertex.position) <= slack);
            let on_plane = cell.positions().filter(|&position| plane.height(position) >= -2.0 * slack);
            self.collect_outside(on_plane, &mut vertices, slack);
        }
        let points: Vec<DVec3> = best.iter().map(|vertex| vertex.position).collect();
        Self::of(&points).unwrap_or_else(|_| self.clone())
    }

    /// Adds each position that is not yet a vertex, with the face of this hull that it is furthest beyond.
    fn collect_outside(
        &self,
        positions: impl Iterator<Item = DVec3>,
        vertices: &mut Vec<ExcessVertex>,
        slack: f64,
    ) {
        for position in positions {
            if vertices.iter().any(|vertex| vertex.position.distance_squared(position) <= slack * slack) {
                continue;
            }
            let mut vertex = ExcessVertex { position, height: f64::NEG_INFINITY, normal: DVec3::Y };
            for plane in &self.planes {
                if plane.height(position) > vertex.height {
                    (vertex.height, vertex.normal) = (plane.height(position), plane.normal);
                }
            }
            vertices.push(vertex);
        }
    }
}

#[derive(Clone, Copy, Default)]
struct ExcessVertex {
    position: DVec3,
    height: f64,
    normal: DVec3,
}

fn highest(vertices: &[ExcessVertex]) -> ExcessVertex {
    vertices.iter().copied().max_by(|a, b| a.height.total_cmp(&b.height)).unwrap_or_default()
}
