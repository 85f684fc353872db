//! Joins groups whose common hull still fits, those that add the least volume first.

use std::collections::BinaryHeap;

use pitcrew_progress::Cancelled;

use crate::fit::Fitter;
use crate::group::{Group, nearest};
use crate::ranked::Ranked;
use crate::{Plane, parallel, partition};

/// How many of the nearest groups each one is tried with.
const NEIGHBOURS: usize = 14;
/// Joins checked at once. It is fixed, so that the result does not depend on the number of threads.
const BATCH: usize = 8;

type Pair = [usize; 2];

pub(crate) fn fewest(fitter: &Fitter, groups: Vec<Group>) -> Result<Vec<Group>, Cancelled> {
    let mut groups: Vec<Option<Group>> = groups.into_iter().map(Some).collect();
    let mut queue = BinaryHeap::new();
    let mut fresh = 0..groups.len();
    loop {
        fitter.progress.check()?;
        queue.extend(proposals(fitter, &groups, fresh));
        let possible = std::iter::from_fn(|| queue.pop())
            .map(|join| join.item)
            .filter(|&pair| both(&groups, pair).is_some());
        let batch: Vec<Pair> = possible.take(BATCH).collect();
        if batch.is_empty() {
            return Ok(groups.into_iter().flatten().collect());
        }

        let fits = parallel::map(batch, |pair| Some((pair, joined(fitter, both(&groups, pair)?)?)));
        let first_new = groups.len();
        for (pair, joined) in fits.into_iter().flatten() {
            if both(&groups, pair).is_some() && has_room(fitter, &groups, pair, &joined) {
                pair.into_iter().for_each(|index| groups[index] = None);
                groups.push(Some(joined));
            }
        }
        fresh = first_new..groups.len();
    }
}

fn both(groups: &[Option<Group>], [a, b]: Pair) -> Option<[&Group; 2]> {
    Some([groups[a].as_ref()?, groups[b].as_ref()?])
}

/// Each fresh group with its neighbours, ranked highest where a join adds least.
fn proposals(fitter: &Fitter, groups: &[Option<Group>], fresh: std::ops::Range<usize>) -> Vec<Ranked<Pair>> {
    let pairs_for = |index: usize| {
        nearest(groups, index, NEIGHBOURS).into_iter().map(move |other| [index.min(other), index.max(other)])
    };
    let mut pairs: Vec<Pair> = fresh.flat_map(pairs_for).collect();
    pairs.sort_unstable();
    pairs.dedup();
    let propose = |pair| {
        let [a, b] =
            both(groups, pair).filter(|[a, b]| fitter.may_join(a.outline(fitter), b.outline(fitter)))?;
        Some(Ranked { rank: b.tight.volume() - a.volume_added_by(fitter, b), item: pair })
    };
    parallel::map(pairs, propose).into_iter().flatten().collect()
}

/// Two groups as one, if that fits.
fn joined(fitter: &Fitter, [a, b]: [&Group; 2]) -> Option<Group> {
    let (tight, pieces) = (a.hull_with(fitter, b.tight.points()), [&a.pieces[..], &b.pieces].concat());
    let walls = pieces.iter().filter(|_| fitter.constraints.no_overlap).flat_map(|it| &it.piece.walls);
    let walls = Vec::from_iter(walls.copied().filter(|&wall| !fitter.passes(&tight, wall)));
    let fitted = fitter.fit_within(&tight, &walls).ok()?;
    Some(Group::new(pieces, tight, fitted))
}

/// Whether the hull of a pair may stand among the other groups.
fn has_room(fitter: &Fitter, groups: &[Option<Group>], pair: Pair, joined: &Group) -> bool {
    let mut others = (0..groups.len()).filter(|index| !pair.contains(index)).flat_map(|index| &groups[index]);
    let spans = |ends: [Plane; 2]| ends.iter().all(|end| fitter.passes(&joined.tight, end.flipped()));
    !fitter.constraints.no_overlap
        || (!fitter.constraints.covered_between.is_some_and(spans)
            && others.all(|other| !partition::overlap(fitter, joined, other)))
}
