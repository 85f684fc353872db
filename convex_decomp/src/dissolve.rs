//! Removes a group by sharing its metal out among its neighbours, whose hulls grow and may overlap.
//!
//! Cuts run right across a piece, so they leave groups that no one neighbour can take whole.

use std::sync::Arc;

use pitcrew_base::{Cancelled, Progress};
use rayon::prelude::*;

use crate::fit::Fitter;
use crate::group::{Group, nearest};
use crate::piece::Piece;

/// How many of the nearest groups may take a share.
const HEIRS: usize = 10;
/// How many times over a piece may be halved to find takers for it.
const HALVINGS: u32 = 6;
/// How many of a group's corners are tried for a taker before any work is done on it.
const CORNERS_TRIED: usize = 16;
/// Groups tried at once. It is fixed, so that the result does not depend on the number of threads.
const BATCH: usize = 4;

/// Tries each group once, the smallest first.
pub(crate) fn all_it_can(
    fitter: &Fitter,
    groups: Vec<Group>,
    progress: &Progress,
) -> Result<Vec<Group>, Cancelled> {
    let volumes: Vec<f64> = groups.iter().map(|group| group.tight.volume()).collect();
    let mut queue: Vec<usize> = (0..groups.len()).collect();
    queue.sort_by(|&a, &b| volumes[b].total_cmp(&volumes[a]));
    let mut groups: Vec<Option<Group>> = groups.into_iter().map(Some).collect();
    while !queue.is_empty() {
        progress.check()?;
        let batch = queue.split_off(queue.len().saturating_sub(BATCH));
        let plans: Vec<_> = batch.par_iter().map(|&victim| plan(fitter, &groups, victim)).collect();
        let (mut changed, mut stale) = (Vec::new(), Vec::new());
        for (victim, heirs) in batch.into_iter().zip(plans).rev() {
            let Some(heirs) = heirs else { continue };
            let touched: Vec<usize> = heirs.iter().map(|heir| heir.index).chain([victim]).collect();
            if touched.iter().any(|index| changed.contains(index)) {
                stale.push(victim);
                continue;
            }
            changed.extend(touched);
            groups[victim] = None;
            heirs.into_iter().for_each(|heir| groups[heir.index] = Some(heir.group));
        }
        queue.extend(stale.into_iter().rev());
    }
    Ok(groups.into_iter().flatten().collect())
}

/// A neighbour, as it would be with what it has been given so far.
struct Heir {
    index: usize,
    group: Group,
    has_grown: bool,
}

/// The neighbours that would grow, if between them they can take all of the victim.
fn plan(fitter: &Fitter, groups: &[Option<Group>], victim: usize) -> Option<Vec<Heir>> {
    let group = groups[victim].as_ref()?;
    let heir = |index: usize| Some(Heir { index, group: groups[index].clone()?, has_grown: false });
    let mut heirs: Vec<Heir> = nearest(groups, victim, HEIRS).into_iter().filter_map(heir).collect();

    let corners = group.tight.points();
    let has_taker =
        |&corner| heirs.iter().any(|heir| !fitter.spans_air(heir.group.tight.points(), &[corner]));
    if !corners.iter().step_by(corners.len().div_ceil(CORNERS_TRIED)).all(has_taker) {
        return None;
    }
    let is_shared_out = group.pieces.iter().all(|piece| hand_over(fitter, &mut heirs, piece, HALVINGS));
    heirs.retain(|heir| heir.has_grown);
    is_shared_out.then_some(heirs)
}

/// Gives the piece to the heir that it enlarges least, or else its halves to any.
fn hand_over(fitter: &Fitter, heirs: &mut [Heir], piece: &Arc<Piece>, halvings_left: u32) -> bool {
    let extremes = piece.extremes(&fitter.metal);
    if extremes.is_empty() {
        return true;
    }
    let hull = fitter.hull(&extremes);
    let mut offers: Vec<(f64, usize)> = (heirs.iter().enumerate())
        .filter(|(_, heir)| !fitter.spans_air(heir.group.tight.points(), hull.points()))
        .map(|(index, heir)| (heir.group.volume_added_by(fitter, hull.points()), index))
        .collect();
    offers.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (_, index) in offers {
        let tight = heirs[index].group.hull_with(fitter, hull.points());
        if let Ok(fitted) = fitter.fit(&tight) {
            let heir = &mut heirs[index];
            heir.group.pieces.push(Arc::clone(piece));
            (heir.group.tight, heir.group.fitted, heir.has_grown) = (tight, fitted, true);
            return true;
        }
    }
    halvings_left > 0 && {
        let halves = piece.split(hull.halving_plane(), fitter.metal.solid.rounding());
        halves.into_iter().all(|half| hand_over(fitter, heirs, &Arc::new(half), halvings_left - 1))
    }
}
