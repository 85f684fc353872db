//! Splits a hull along an edge of its neighbour's face, at the angle that disturbs the others least.

use glam::DVec3;

use super::seam::{Seam, seams_of};
use crate::fit::Fitter;
use crate::fragment::Fragment;
use crate::group::Group;
use crate::{Hull, Plane};

/// The sine of the least angle between a cut and the seam. Rapier fuses faces within 1.5 degrees.
const SHALLOWEST: f64 = 0.05;
/// How many of the best cuts are tried before giving up.
const TRIES: usize = 4;

/// One of a seam's two hulls, and what it becomes, to bring their faces a step closer.
pub(super) fn towards_a_match(
    fitter: &Fitter,
    groups: &[&Group],
    pair: [usize; 2],
    seam: &Seam,
) -> Option<(usize, Vec<Group>)> {
    let overhangs = (0..2).flat_map(|own| {
        let overhang =
            move |side: Plane| Plane::supporting(&seam.faces[own], side.normal).offset - side.offset;
        seam.sides(1 - own).map(move |(edge, side)| (overhang(side), own, edge[0], side.normal))
    });
    let (overhang, own, at, out) = overhangs.max_by(|a, b| a.0.total_cmp(&b.0))?;
    if overhang <= fitter.snap() {
        let own = usize::from(seam.faces[1].len() > seam.faces[0].len());
        let refaced = refaced(fitter, groups[pair[own]], &seam.faces[own], &seam.faces[1 - own])?;
        return Some((pair[own], vec![refaced]));
    }
    let inward = if own == 0 { -seam.normal } else { seam.normal };
    let cuts = cuts(fitter, groups, pair[own], at, [out, inward]);
    Some((pair[own], cuts.into_iter().take(TRIES).find_map(|cut| halves(fitter, groups[pair[own]], cut))?))
}

/// The group with one face swapped for another that differs only by rounding.
fn refaced(fitter: &Fitter, group: &Group, old: &[DVec3], new: &[DVec3]) -> Option<Group> {
    let rest = group.fitted.points().iter().filter(|point| !old.contains(point));
    let fitted = fitter.fit_exactly(&Vec::from_iter(rest.chain(new).copied()))?;
    Some(group.with_fitted(fitted))
}

/// Planes through an edge, best first. It passes through `at`, square to `out` and `inward`.
fn cuts(
    fitter: &Fitter,
    groups: &[&Group],
    index: usize,
    at: DVec3,
    [out, inward]: [DVec3; 2],
) -> Vec<Plane> {
    let (group, snap) = (groups[index], fitter.snap());
    let hulls: Vec<&Hull> = groups.iter().map(|group| &group.fitted).collect();
    let theirs: Vec<Vec<DVec3>> =
        seams_of(&hulls, index, snap).map(|(_, Seam { faces: [_, theirs], .. })| theirs).collect();

    let targets = [group.fitted.points(), group.tight.points(), &theirs.concat(), &[at + inward]].concat();
    let through = |target: DVec3| {
        let normal = (out * inward.dot(target - at) - inward * out.dot(target - at)).try_normalize()?;
        (normal.dot(out) >= SHALLOWEST).then(|| Plane::through(at, normal))
    };
    let has_beyond = |points: &[DVec3], side: Plane| points.iter().any(|&point| side.height(point) > snap);
    let count_on =
        |points: &[DVec3], cut: Plane| points.iter().filter(|&&at| cut.height(at).abs() <= snap).count();
    let cost = |cut: Plane| {
        // Each face that it crosses must be split in its turn.
        let crossed = theirs.iter().filter(|face| has_beyond(face, cut) && has_beyond(face, cut.flipped()));
        let only_trims = !has_beyond(group.tight.points(), cut);
        let makes_no_corners = count_on(group.fitted.points(), cut) >= 2;
        // Square is best. Of two equal slants, the mitre leaves a wedge that the neighbour may take.
        let slant = -cut.normal.dot(out + 0.01 * inward);
        3.0 * crossed.count() as f64 - 4.0 * f64::from(only_trims) - 0.5 * f64::from(makes_no_corners) + slant
    };
    let mut cuts: Vec<(f64, Plane)> =
        targets.into_iter().filter_map(through).map(|cut| (cost(cut), cut)).collect();
    cuts.sort_by(|a, b| a.0.total_cmp(&b.0));
    cuts.dedup_by(|a, b| a.1.normal.abs_diff_eq(b.1.normal, 1e-6));
    cuts.into_iter().map(|(_, cut)| cut).collect()
}

/// The group's parts on each side of the cut that hold some of the solid, if they fit.
fn halves(fitter: &Fitter, group: &Group, cut: Plane) -> Option<Vec<Group>> {
    let rounding = fitter.target.solid.rounding();
    let (below, above): (Vec<_>, Vec<_>) =
        group.pieces.iter().map(|it| it.piece.split(cut, rounding).into()).unzip();
    let mut halves = Vec::new();
    for (pieces, side) in [(below, cut), (above, cut.flipped())] {
        let extremes: Vec<DVec3> = pieces.iter().flat_map(|piece| piece.extremes(&fitter.target)).collect();
        if extremes.iter().any(|&point| side.height(point) < -fitter.snap()) {
            let fitted = fitter.fit_exactly(&group.fitted.points_below(side, fitter.snap()))?;
            let pieces = pieces.into_iter().filter_map(|piece| Fragment::of(fitter, piece)).collect();
            halves.push(Group::new(pieces, fitter.hull(&extremes), fitted));
        }
    }
    Some(halves).filter(|halves| !halves.is_empty())
}
