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

        let (mut best, mut corners) = (Vec::new(), Vec::new());
        self.survey(bounded(self.bounds).positions(), &mut best, slack);
        self.survey(cell.positions(), &mut corners, slack);
        for _ in 0..max_vertices.saturating_mul(4) {
            let worst = highest(&corners);
            if corners.len() <= max_vertices
                && (worst.height < highest(&best).height || best.len() > max_vertices)
            {
                best.clone_from(&corners);
            }
            if worst.height <= 2.0 * slack || corners.len() > max_vertices + OVERRUN {
                break;
            }
            let plane = Plane::supporting(self.points(), worst.normal);
            cell = cell.clipped(plane, slack);
            corners.retain(|corner| plane.height(corner.position) <= slack);
            let on_plane = cell.positions().filter(|&position| plane.height(position) >= -2.0 * slack);
            self.survey(on_plane, &mut corners, slack);
        }
        let points: Vec<DVec3> = best.iter().map(|corner| corner.position).collect();
        Self::of(&points).unwrap_or_else(|_| self.clone())
    }

    /// Adds each position that is not yet a vertex, with the face of this hull that it is furthest beyond.
    fn survey(&self, positions: impl Iterator<Item = DVec3>, corners: &mut Vec<Corner>, slack: f64) {
        for position in positions {
            if corners.iter().any(|corner| corner.position.distance_squared(position) <= slack * slack) {
                continue;
            }
            let mut corner = Corner { position, height: f64::NEG_INFINITY, normal: DVec3::Y };
            for plane in &self.planes {
                if plane.height(position) > corner.height {
                    (corner.height, corner.normal) = (plane.height(position), plane.normal);
                }
            }
            corners.push(corner);
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Corner {
    position: DVec3,
    height: f64,
    normal: DVec3,
}

fn highest(corners: &[Corner]) -> Corner {
    corners.iter().copied().max_by(|a, b| a.height.total_cmp(&b.height)).unwrap_or_default()
}
