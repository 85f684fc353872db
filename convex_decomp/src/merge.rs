//! Joins groups whose common hull still fits, those that add the least volume first.

use std::collections::BinaryHeap;

use pitcrew_base::{Cancelled, Progress};
use rayon::prelude::*;

use crate::Hull;
use crate::fit::Fitter;
use crate::group::{Group, nearest};
use crate::ranked::Ranked;

/// How many of the nearest groups each one is tried with.
const NEIGHBOURS: usize = 24;
/// Joins checked at once. It is fixed, so that the result does not depend on the number of threads.
const BATCH: usize = 8;

type Pair = [usize; 2];

pub(crate) fn fewest(
    fitter: &Fitter,
    groups: Vec<Group>,
    progress: &Progress,
) -> Result<Vec<Group>, Cancelled> {
    let mut groups: Vec<Option<Group>> = groups.into_iter().map(Some).collect();
    let mut queue = BinaryHeap::new();
    let mut fresh = 0..groups.len();
    loop {
        progress.check()?;
        queue.extend(proposals(fitter, &groups, fresh));
        let possible = std::iter::from_fn(|| queue.pop())
            .map(|join| join.item)
            .filter(|&pair| both(&groups, pair).is_some());
        let batch: Vec<Pair> = possible.take(BATCH).collect();
        if batch.is_empty() {
            return Ok(groups.into_iter().flatten().collect());
        }

        let fits: Vec<_> = batch
            .into_par_iter()
            .filter_map(|pair| Some((pair, fit(fitter, both(&groups, pair)?)?)))
            .collect();
        let first_new = groups.len();
        for (pair, (tight, fitted)) in fits {
            if both(&groups, pair).is_some() {
                let pieces = pair
                    .into_iter()
                    .filter_map(|index| groups[index].take())
                    .flat_map(|group| group.pieces)
                    .collect();
                groups.push(Some(Group { pieces, tight, fitted }));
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
        let [a, b] = both(groups, pair)
            .filter(|[a, b]| fitter.air_between(a.tight.points(), b.tight.points()).is_none())?;
        Some(Ranked { rank: b.tight.volume() - a.volume_added_by(fitter, b.tight.points()), item: pair })
    };
    pairs.into_par_iter().filter_map(propose).collect()
}

/// The tight and the fitted hull of two groups together, if they fit.
fn fit(fitter: &Fitter, [a, b]: [&Group; 2]) -> Option<(Hull, Hull)> {
    let tight = a.hull_with(fitter, b.tight.points());
    fitter.fit(&tight).ok().map(|fitted| (tight, fitted))
}
