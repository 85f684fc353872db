use std::sync::Arc;

use glam::DVec3;
use pitcrew_geometry::Aabb;

use crate::fit::Fitter;
use crate::piece::Clipped;
use crate::{FittedShape, Hull};

/// Pieces that one hull covers, within the tolerance.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub pieces: Vec<Arc<Clipped>>,
    /// The hull of the pieces, with however many vertices that takes.
    pub tight: Hull,
    /// The hull to write: `tight`, or one round it that meets the vertex cap.
    pub fitted: Hull,
}

impl Group {
    /// The hull of this group and some more points.
    pub fn hull_with(&self, fitter: &Fitter, points: &[DVec3]) -> Hull {
        fitter.hull(&[self.tight.points(), points].concat())
    }

    /// Roughly how much some more points would enlarge the hull.
    pub fn volume_added_by(&self, fitter: &Fitter, points: &[DVec3]) -> f64 {
        let joined =
            Hull::rough(&[self.tight.points(), points].concat(), fitter.constraints.tolerance / 100.0);
        joined.map_or(0.0, |joined| joined.volume() - self.tight.volume())
    }

    pub fn into_shape(self, fitter: &Fitter) -> FittedShape {
        let solid = fitter.target.solid;
        let triangles =
            self.pieces.iter().flat_map(|piece| piece.polygons().filter_map(|polygon| polygon.triangle));
        let mut sources: Vec<usize> = triangles.map(|triangle| solid.source_of(triangle)).collect();
        sources.sort_unstable();
        sources.dedup();
        if sources.is_empty() {
            // No surface passes through it, so it lies deep inside the solid or in sealed space.
            sources.push(solid.source_of(solid.nearest(self.tight.centre(), 0).triangle));
        }
        let hull = self.fitted.tidied();
        FittedShape { excess: fitter.measure(&hull), hull, primitive: None, sources }
    }
}

/// Up to `most` other groups, the nearest to the one at `index` first.
pub(crate) fn nearest(groups: &[Option<Group>], index: usize, most: usize) -> Vec<usize> {
    let Some(own) = groups[index].as_ref().map(|group| group.tight.bounds()) else { return Vec::new() };
    // Boxes that touch are told apart by their centres.
    let distance = |other: Aabb| own.gap(other) + 0.01 * own.centre().distance(other.centre());
    let others = (0..groups.len()).filter(|&other| other != index);
    let mut near: Vec<(f64, usize)> =
        others.filter_map(|other| Some((distance(groups[other].as_ref()?.tight.bounds()), other))).collect();
    let order = |a: &(f64, usize), b: &(f64, usize)| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1));
    if near.len() > most {
        near.select_nth_unstable_by(most, order);
        near.truncate(most);
    }
    near.sort_unstable_by(order);
    near.into_iter().map(|(_, other)| other).collect()
}
