//! Mends snags one at a time. A split can make new snags, so it stands only if those can be mended too.

use std::collections::BTreeSet;
use std::sync::Arc;

use pitcrew_progress::Cancelled;

use super::seam::{seams_of, snags_of};
use super::split;
use crate::Hull;
use crate::fit::Fitter;
use crate::group::Group;

/// The most splits to spend on one snag and those that it leads to.
const MOST_SPLITS: usize = 12;

/// A group, or part of one.
#[derive(Clone)]
struct Block {
    group: Arc<Group>,
    /// The index of the group that it was first part of.
    origin: usize,
}

/// Two origins, the lower first.
type Snag = [usize; 2];

pub(super) fn all_it_can(fitter: &Fitter, groups: Vec<Group>) -> Result<Vec<Group>, Cancelled> {
    let block = |(origin, group)| Block { group: Arc::new(group), origin };
    let mut blocks: Vec<Block> = groups.into_iter().enumerate().map(block).collect();
    let first_hulls = hulls(&blocks);
    let snags_of =
        |one: usize| snags_of(&first_hulls, one, fitter.snap()).map(move |(other, _)| ordered([one, other]));
    let mut left: BTreeSet<Snag> = (0..blocks.len()).flat_map(snags_of).collect();
    for snag in left.clone() {
        fitter.progress.check()?;
        left.remove(&snag);
        match mended(fitter, blocks.clone(), snag, &left) {
            Some(mended) => blocks = mended,
            None => _ = left.insert(snag),
        }
    }
    let mut groups: Vec<Group> = blocks.into_iter().map(|block| Arc::unwrap_or_clone(block.group)).collect();
    rejoin(fitter, &mut groups);
    Ok(groups)
}

fn hulls(blocks: &[Block]) -> Vec<&Hull> {
    blocks.iter().map(|block| &block.group.fitted).collect()
}

fn ordered([a, b]: [usize; 2]) -> Snag {
    [a.min(b), a.max(b)]
}

/// The blocks without this snag, and with none but those that are `left`.
fn mended(fitter: &Fitter, mut blocks: Vec<Block>, snag: Snag, left: &BTreeSet<Snag>) -> Option<Vec<Block>> {
    let mut suspects = Vec::from_iter((0..blocks.len()).filter(|&index| blocks[index].origin == snag[0]));
    let mut splits = 0..MOST_SPLITS;
    while let Some(&one) = suspects.last() {
        let is_due = |other: usize| !left.contains(&ordered([one, other].map(|index| blocks[index].origin)));
        let Some((other, seam)) =
            snags_of(&hulls(&blocks), one, fitter.snap()).find(|(other, _)| is_due(*other))
        else {
            suspects.pop();
            continue;
        };
        splits.next()?;
        let groups = Vec::from_iter(blocks.iter().map(|block| &*block.group));
        let (index, parts) = split::towards_a_match(fitter, &groups, [one, other], &seam)?;
        let origin = blocks[index].origin;
        let mut parts = parts.into_iter().map(|group| Block { group: Arc::new(group), origin });
        blocks[index] = parts.next()?;
        let first_new = blocks.len();
        blocks.extend(parts);
        suspects.extend((first_new..blocks.len()).chain([index]));
    }
    Some(blocks)
}

/// Joins neighbours again, where that makes no snag.
fn rejoin(fitter: &Fitter, groups: &mut Vec<Group>) {
    let mut one = 0;
    while one < groups.len() {
        let hulls = Vec::from_iter(groups.iter().map(|group| &group.fitted));
        let matches = seams_of(&hulls, one, fitter.snap()).filter(|(_, seam)| seam.is_matched(fitter.snap()));
        let join = { matches }.find_map(|(other, _)| Some((other, joined(fitter, groups, [one, other])?)));
        match join {
            Some((other, group)) => {
                groups[one.min(other)] = group;
                groups.remove(one.max(other));
                one = one.min(other);
            }
            None => one += 1,
        }
    }
}

fn joined(fitter: &Fitter, groups: &[Group], pair: [usize; 2]) -> Option<Group> {
    let [a, b] = pair.map(|index| &groups[index]);
    let fitted = fitter.fit_exactly(&[a.fitted.points(), b.fitted.points()].concat())?;
    let others = || (0..groups.len()).filter(|index| !pair.contains(index)).map(|index| &groups[index]);
    let hulls = Vec::from_iter([&fitted].into_iter().chain(others().map(|other| &other.fitted)));
    if snags_of(&hulls, 0, fitter.snap()).next().is_some() {
        return None;
    }
    let group =
        Group::new([&a.pieces[..], &b.pieces].concat(), a.hull_with(fitter, b.tight.points()), fitted);
    others().all(|other| !super::overlap(fitter, &group, other)).then_some(group)
}
