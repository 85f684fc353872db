//! Splits a ring into equal sectors. Halving reaches the fewest only when that is a power of two.

use std::f64::consts::{PI, TAU};

use glam::DVec3;
use pitcrew_geometry::Axis;

use crate::fit::Fitter;
use crate::fragment::Fragment;
use crate::group::Group;
use crate::piece::Clipped;
use crate::{Hull, Plane, primitive};

/// How many more sectors than the bore needs are tried, for a rim that needs some too.
const EXTRA_SECTORS: usize = 2;

/// Fewer than `to_beat` sectors about the solid's axis, if it has a bore there and they all fit.
pub(crate) fn fewer_than(to_beat: usize, fitter: &Fitter, tight: &Hull) -> Option<Vec<Group>> {
    let Axis { point: centre, direction: axis } = primitive::smallest_cylinder(tight).axis;
    let tolerance = fitter.constraints.tolerance;
    if to_beat <= 3 || !fitter.target.is_far_from(centre, tolerance) {
        return None;
    }
    // A chord across a bore of radius r, at half-angle a, stands r (1 - cos a) off the solid.
    let bore = fitter.target.solid.nearest(centre, 0).distance;
    let least = ((PI / libm::acos(1.0 - tolerance / bore)).ceil() as usize).max(3);

    let whole = Clipped::whole(&fitter.target);
    let mut counts = (least..to_beat).take(1 + EXTRA_SECTORS);
    counts.find_map(|count| {
        let pieces = (0..count).map(|index| sector(fitter, &whole, centre, axis, index, count));
        pieces.filter_map(|piece| Fragment::of(fitter, piece)).map(|it| Group::of(fitter, &it).ok()).collect()
    })
}

fn sector(
    fitter: &Fitter,
    whole: &Clipped,
    centre: DVec3,
    axis: DVec3,
    index: usize,
    count: usize,
) -> Clipped {
    let (across, up) = axis.any_orthonormal_pair();
    let [start, end] = [index, index + 1].map(|edge| {
        let (sin, cos) = libm::sincos(TAU * edge as f64 / count as f64);
        Plane::through(centre, up * cos - across * sin)
    });
    let [_, after_start] = whole.split(start, fitter.target.solid.rounding());
    let [before_end, _] = after_start.split(end, fitter.target.solid.rounding());
    before_end
}
