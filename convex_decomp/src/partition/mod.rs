//! Shapes that only touch, and meet face to face wherever something could slide from one to the next.
//!
//! Each hull is held inside the cuts that made it, and none is dissolved. Rapier treats a face as internal
//! only if another has the very same vertices, so hulls are then split further until their faces match.

mod mend;
mod seam;
mod split;

use glam::DVec3;
use pitcrew_progress::{Cancelled, Progress};

use crate::fit::Fitter;
use crate::gjk::{comes_within, lowest};
use crate::group::Group;
use crate::{Hull, Plane, Shape};

/// Corners this close, as a share of the solid's diagonal, are one, and a point this near a plane is on it.
const SNAP: f64 = 1.5e-5;

fn snap(fitter: &Fitter) -> f64 {
    SNAP * fitter.target.solid.bounds().diagonal()
}

/// Whether the fitted hulls share more than a face, or may do.
pub(crate) fn overlap(fitter: &Fitter, a: &Group, b: &Group) -> bool {
    let (a, b, snap) = (&a.fitted, &b.fitted, snap(fitter));
    let is_clear = |own: &Hull, other: &Hull| {
        seam::face_planes(own).any(|face| other.points().iter().all(|&point| face.height(point) >= -snap))
    };
    let lowest_gap = |direction| lowest(a.points(), direction) - lowest(b.points(), -direction);
    a.bounds().gap(b.bounds()) == 0.0
        && !is_clear(a, b)
        && !is_clear(b, a)
        && comes_within(0.0, a.points()[0] - b.points()[0], lowest_gap).unwrap_or(true)
}

pub(crate) fn passes(fitter: &Fitter, hull: &Hull, wall: Plane) -> bool {
    hull.points().iter().any(|&point| wall.height(point) > snap(fitter) / 2.0)
}

/// The faces that run up to the walls. A simpler hull that keeps them has the same face on each wall.
pub(crate) fn rims(fitter: &Fitter, tight: &Hull, walls: &[Plane]) -> Vec<Plane> {
    let snap = snap(fitter);
    let is_rim = |corners: [DVec3; 3]| {
        walls.iter().any(|wall| corners.iter().filter(|&&corner| wall.height(corner) >= -snap).count() == 2)
    };
    let faces = tight.mesh().all_corners().zip(seam::face_planes(tight));
    faces.filter(|(corners, _)| is_rim(*corners)).map(|(_, face)| face).collect()
}

/// Splits groups that only touch until their faces match, as far as a few cuts for each seam can.
pub(crate) fn matched(
    fitter: &Fitter,
    groups: Vec<Group>,
    progress: &Progress,
) -> Result<Vec<Group>, Cancelled> {
    let rounding = fitter.target.solid.rounding();
    let tidied = groups.into_iter().map(|group| Group { fitted: group.fitted.tidied_to(rounding), ..group });
    let mut groups = mend::all_it_can(fitter, tidied.collect(), progress)?;
    for later in 1..groups.len() {
        if let Some(hull) = welded(fitter, &groups[later].fitted, &groups[..later]) {
            groups[later].fitted = hull;
        }
    }
    Ok(groups)
}

/// The hull with its vertices moved onto the others' that they all but meet, if it then fits.
fn welded(fitter: &Fitter, hull: &Hull, others: &[Group]) -> Option<Hull> {
    let snap = snap(fitter);
    let near =
        others.iter().map(|other| &other.fitted).filter(|other| other.bounds().gap(hull.bounds()) <= snap);
    let targets: Vec<DVec3> = near.flat_map(Hull::points).copied().collect();
    let moved =
        |point: &DVec3| *targets.iter().find(|target| target.distance(*point) <= snap).unwrap_or(point);
    fitter.fit_exactly(&Vec::from_iter(hull.points().iter().map(moved)))
}

/// How many pairs of shapes meet flush with the outside, but with faces that differ. `diagonal` is that of
/// the solid that they were fitted to.
pub fn snags(shapes: &[Shape], diagonal: f64) -> usize {
    let hulls: Vec<&Hull> = shapes.iter().map(|shape| &shape.hull).collect();
    let snags_of = |one| seam::snags_of(&hulls, one, SNAP * diagonal).filter(move |(other, _)| *other > one);
    (0..hulls.len()).flat_map(snags_of).count()
}
