//! Joins groups whose common hull still fits, those that add the least volume first.

use pitcrew_base::{Cancelled, Progress};
use rayon::prelude::*;

use crate::Hull;
use crate::fit::Fitter;
use crate::group::{Group, nearest};

/// How many of the nearest groups each one is tried with.
const NEIGHBOURS: usize = 24;
/// Joins checked at once. It is fixed, so that the result does not depend on the number of threads.
const BATCH: usize = 8;

struct Join {
    pair: [usize; 2],
    tight: Hull,
    added_volume: f64,
}

pub(crate) fn fewest(
    fitter: &Fitter,
    groups: Vec<Group>,
    progress: &Progress,
) -> Result<Vec<Group>, Cancelled> {
    let mut groups: Vec<Option<Group>> = groups.into_iter().map(Some).collect();
    let mut queue: Vec<Join> = Vec::new();
    let mut fresh = 0..groups.len();
    loop {
        progress.check()?;
        let mut pairs: Vec<[usize; 2]> = fresh.flat_map(|index| pairs_for(&groups, index)).collect();
        pairs.sort_unstable();
        pairs.dedup();
        queue.retain(|join| join.pair.iter().all(|&index| groups[index].is_some()));
        queue.par_extend(pairs.into_par_iter().filter_map(|pair| propose(fitter, &groups, pair)));
        queue.sort_by(|a, b| b.added_volume.total_cmp(&a.added_volume));
        if queue.is_empty() {
            return Ok(groups.into_iter().flatten().collect());
        }

        let batch = queue.split_off(queue.len().saturating_sub(BATCH));
        let fits: Vec<Option<Hull>> = batch.par_iter().map(|join| fitter.fit(&join.tight).ok()).collect();
        let first_new = groups.len();
        for (Join { pair, tight, .. }, fitted) in batch.into_iter().zip(fits).rev() {
            if let Some(fitted) = fitted.filter(|_| pair.iter().all(|&index| groups[index].is_some())) {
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

fn pairs_for(groups: &[Option<Group>], index: usize) -> impl Iterator<Item = [usize; 2]> {
    nearest(groups, index, NEIGHBOURS).into_iter().map(move |other| [index.min(other), index.max(other)])
}

fn propose(fitter: &Fitter, groups: &[Option<Group>], pair: [usize; 2]) -> Option<Join> {
    let [a, b] = [groups[pair[0]].as_ref()?, groups[pair[1]].as_ref()?];
    if fitter.spans_air(a.tight.points(), b.tight.points()) {
        return None;
    }
    let tight = a.hull_with(fitter, b.tight.points());
    Some(Join { pair, added_volume: tight.volume() - a.tight.volume() - b.tight.volume(), tight })
}
