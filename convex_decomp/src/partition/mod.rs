//! Shapes that only touch, and meet face to face wherever something could slide from one to the next.
//!
//! Each hull is held inside the cuts that made it, and none is dissolved. Rapier treats a face as internal
//! only if another has the very same vertices, so hulls are then split further until their faces match.

mod mend;
mod seam;
mod split;

use glam::DVec3;
use pitcrew_progress::Cancelled;

use crate::fit::{Fitter, SNAP};
use crate::group::Group;
use crate::{FittedShape, Hull};
pub(crate) use seam::overlap;

/// Splits groups that only touch until their faces match, as far as a few cuts for each seam can.
pub(crate) fn matched(fitter: &Fitter, groups: Vec<Group>) -> Result<Vec<Group>, Cancelled> {
    let rounding = fitter.target.solid.rounding();
    let tidied = groups.into_iter().map(|group| group.with_fitted(group.fitted.clone().tidied_to(rounding)));
    let mut groups = mend::all_it_can(fitter, tidied.collect())?;
    for later in 1..groups.len() {
        if let Some(hull) = welded(fitter, &groups[later].fitted, &groups[..later]) {
            groups[later] = groups[later].with_fitted(hull);
        }
    }
    Ok(groups)
}

/// The hull with its vertices moved onto the others' that they all but meet, if it then fits.
fn welded(fitter: &Fitter, hull: &Hull, others: &[Group]) -> Option<Hull> {
    let snap = fitter.snap();
    let near =
        others.iter().map(|other| &other.fitted).filter(|other| other.bounds().gap(hull.bounds()) <= snap);
    let targets: Vec<DVec3> = near.flat_map(Hull::points).copied().collect();
    let moved =
        |point: &DVec3| *targets.iter().find(|target| target.distance(*point) <= snap).unwrap_or(point);
    fitter.fit_exactly(&Vec::from_iter(hull.points().iter().map(moved)))
}

/// How many pairs of shapes meet flush with the outside, but with faces that differ. `diagonal` is that of
/// the solid that they were fitted to.
pub fn snags(shapes: &[FittedShape], diagonal: f64) -> usize {
    let hulls: Vec<&Hull> = shapes.iter().map(|shape| &shape.hull).collect();
    let snags_of = |one| seam::snags_of(&hulls, one, SNAP * diagonal).filter(move |(other, _)| *other > one);
    (0..hulls.len()).flat_map(snags_of).count()
}
