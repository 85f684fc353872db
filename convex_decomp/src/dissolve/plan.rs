//! Works out whether the neighbours of one group, or of two, can take all of its pieces between them.

use std::borrow::Cow;
use std::sync::Arc;

use glam::DVec3;

use super::receiver::{CheckLevel, Fragment, Receiver};
use crate::fit::Fitter;
use crate::group::{Group, nearest};
use crate::{Hull, parallel};

/// How many of the nearest groups to each one that goes may take a share.
const RECEIVERS: usize = 14;
/// How many of a piece's vertices are tried for a taker before it is cut.
const VERTICES_TRIED: usize = 16;
/// How many cuts one plan may make. A full test is slow, and one that the vertex cap fails teaches nothing.
const MOST_CUTS: u32 = 200;
const MOST_CAREFUL_CUTS: u32 = 10;
/// How many times in one plan a receiver may give back what it took, to reach what no other can.
const FRESH_STARTS: u32 = 6;

/// The groups that are to go.
pub(super) enum Candidate {
    One(usize),
    /// A new hull starts from the `cores`, and takes the first one's place.
    Two {
        pair: [usize; 2],
        cores: Vec<DVec3>,
    },
}

impl Candidate {
    pub fn groups(&self) -> &[usize] {
        match self {
            Self::One(index) => std::slice::from_ref(index),
            Self::Two { pair, .. } => pair,
        }
    }

    /// How many times over a piece may be halved to find takers for it.
    fn most_halvings(&self) -> u32 {
        match self {
            Self::One(_) => 12,
            Self::Two { .. } => 9,
        }
    }
}

/// Points of a candidate that empty space kept every receiver from. There are none if a plan failed for
/// another reason.
#[derive(Default)]
pub(super) struct Stuck(pub Vec<DVec3>);

/// The groups that would grow, each with its index, if between them they can take all of the candidate.
///
/// Most plans fail, so the full test waits for the end. If it then fails, the plan is made again with it.
pub(super) fn receivers_of(
    fitter: &Fitter,
    groups: &[Option<Group>],
    candidate: &Candidate,
) -> Result<Vec<(usize, Group)>, Stuck> {
    let plan = |level| {
        let mut receivers = receivers(fitter, groups, candidate).ok_or_else(Stuck::default)?;
        share_out(fitter, groups, candidate, &mut receivers, level)?;
        let grown = receivers.into_iter().filter(Receiver::has_grown);
        let fits = parallel::map(grown, |receiver| Some((receiver.index, receiver.into_group(fitter)?)));
        Ok(fits.into_iter().collect::<Option<_>>())
    };
    plan(CheckLevel::Quick)?.or_else(|| plan(CheckLevel::Full).ok()?).ok_or_else(Stuck::default)
}

/// `None` if no one hull can hold both cores.
fn receivers<'a>(
    fitter: &Fitter,
    groups: &'a [Option<Group>],
    candidate: &Candidate,
) -> Option<Vec<Receiver<'a>>> {
    let mut receivers = Vec::new();
    if let Candidate::Two { pair, cores } = candidate {
        let hull = fitter.hull(cores);
        fitter.fit(&hull).ok()?;
        receivers.push(Receiver::new(pair[0], &[], Cow::Owned(hull)));
    }
    for index in candidate.groups().iter().flat_map(|&gone| nearest(groups, gone, RECEIVERS)) {
        let group = groups[index].as_ref()?;
        if !candidate.groups().contains(&index) && receivers.iter().all(|receiver| receiver.index != index) {
            receivers.push(Receiver::new(index, &group.pieces, Cow::Borrowed(&group.tight)));
        }
    }
    Some(receivers)
}

/// Gives each piece to the receiver that it enlarges least, or else its halves to any.
fn share_out(
    fitter: &Fitter,
    groups: &[Option<Group>],
    candidate: &Candidate,
    receivers: &mut [Receiver],
    level: CheckLevel,
) -> Result<(), Stuck> {
    let mut pending = Vec::new();
    for group in candidate.groups().iter().filter_map(|&index| groups[index].as_ref()) {
        out_of_reach(fitter, receivers, &group.tight).map_or(Ok(()), Err)?;
        pending.extend(
            group.pieces.iter().rev().map(|piece| Fragment { piece: Arc::clone(piece), halvings: 0 }),
        );
    }
    let (mut cuts_left, mut starts_left) = match level {
        CheckLevel::Quick => (MOST_CUTS, FRESH_STARTS),
        CheckLevel::Full => (MOST_CAREFUL_CUTS, 0),
    };
    while let Some(fragment) = pending.pop() {
        let extremes = fragment.piece.extremes(&fitter.target);
        if extremes.is_empty() {
            continue;
        }
        let hull = fitter.hull(&extremes);
        if let Some((index, grown)) = taker(fitter, receivers, hull.points(), level) {
            receivers[index].take(fragment, grown);
            continue;
        }
        let is_small = fragment.halvings >= candidate.most_halvings();
        let stuck = if is_small {
            Some(Stuck(hull.points().to_vec()))
        } else {
            out_of_reach(fitter, receivers, &hull)
        };
        match stuck {
            Some(stuck) if starts_left == 0 => return Err(stuck),
            Some(stuck) => {
                let given_back = receivers
                    .iter_mut()
                    .find_map(|receiver| receiver.start_again_with(fitter, &stuck.0, level));
                pending.extend(given_back.ok_or(stuck)?);
                pending.push(fragment);
                starts_left -= 1;
            }
            None if cuts_left == 0 => return Err(Stuck(vec![hull.centre()])),
            None => {
                let halves =
                    fragment.piece.split(hull.waist(), fitter.target.solid.rounding()).into_iter().rev();
                pending.extend(
                    halves.map(|half| Fragment { piece: Arc::new(half), halvings: fragment.halvings + 1 }),
                );
                cuts_left -= 1;
            }
        }
    }
    Ok(())
}

/// A vertex that no receiver can reach, however the hull is cut.
fn out_of_reach(fitter: &Fitter, receivers: &mut [Receiver], hull: &Hull) -> Option<Stuck> {
    let mut vertices = hull.points().iter().step_by(hull.points().len().div_ceil(VERTICES_TRIED));
    let vertex = vertices
        .find(|&&vertex| !receivers.iter_mut().any(|receiver| receiver.may_reach(fitter, &[vertex])))?;
    Some(Stuck(vec![*vertex]))
}

/// Of the receivers that can take the points, the one that they enlarge least, and what it becomes.
fn taker(
    fitter: &Fitter,
    receivers: &mut [Receiver],
    points: &[DVec3],
    level: CheckLevel,
) -> Option<(usize, Hull)> {
    let offer = |(index, receiver): (usize, &mut Receiver)| {
        receiver.may_reach(fitter, points).then(|| (receiver.growth_to(fitter, points), index))
    };
    let mut offers: Vec<(f64, usize)> = receivers.iter_mut().enumerate().filter_map(offer).collect();
    offers.sort_by(|a, b| a.0.total_cmp(&b.0));
    offers.into_iter().find_map(|(_, index)| Some((index, receivers[index].grown_to(fitter, points, level)?)))
}
