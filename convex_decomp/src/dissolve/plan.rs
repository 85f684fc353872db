//! Works out whether the neighbours of one group, or of two, can take all of its pieces between them.

use glam::DVec3;

use super::receiver::{Context, Offer, Receiver};
use crate::empty_ball::EmptyBall;
use crate::fit::Fitter;
use crate::group::{Group, nearest};
use crate::parallel;

/// How many of the nearest groups to each one that goes may take a share.
const RECEIVERS: usize = 12;
/// How many of a piece's vertices are tried for a taker before it is cut.
const VERTICES_TRIED: usize = 16;
/// How many cuts one plan may make.
const MOST_CUTS: u32 = 200;
/// How many plans may fail their proof before the candidate is given up.
const ATTEMPTS: usize = 8;

/// No ball tells of an envelope or a keep-out volume. Once a plan has met one, each receiver may try so many
/// whole fits.
const CAREFUL_FITS: u32 = 6;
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
            Self::Two { .. } => 10,
        }
    }
}

/// Points of a candidate that empty space kept every receiver from. There are none if a plan failed for
/// another reason.
#[derive(Default)]
pub(super) struct Stuck(pub Vec<DVec3>);

/// The groups that would grow, each with its index, if between them they can take all of the candidate.
///
/// Most plans fail, so the proof waits for the end. The balls that it finds are added to `learnt`.
pub(super) fn receivers_of(
    fitter: &Fitter,
    groups: &[Option<Group>],
    candidate: &Candidate,
    learnt: &mut Vec<EmptyBall>,
) -> Result<Vec<(usize, Group)>, Stuck> {
    let (solid, tolerance) = (fitter.target.solid, fitter.constraints.tolerance);
    let going = Vec::from_iter(candidate.groups().iter().flat_map(|&index| &groups[index]));
    let offered = Vec::from_iter(going.iter().flat_map(|group| group.outline(fitter)).copied());
    // Receivers that the vertex cap, or the like, has failed.
    let mut full = Vec::new();
    let has_walls = fitter.constraints.envelope.is_some() || !fitter.constraints.keep_outs.is_empty();
    let is_hurried = has_walls && fitter.constraints.is_trial;
    let may_be_careful = has_walls && !is_hurried && going.len() == 1;
    for _ in 0..if is_hurried { 2 } else { ATTEMPTS } {
        let context = Context { fitter, balls: [learnt, fitter.balls], offered: &offered };
        let mut receivers = receivers(context, groups, candidate).ok_or_else(Stuck::default)?;
        for receiver in &mut receivers {
            let failures = full.iter().filter(|&&index| index == receiver.index).count();
            receiver.fits_left = match failures {
                0 | 1 if may_be_careful && !full.is_empty() => Some(CAREFUL_FITS),
                0 => None,
                _ => Some(0),
            };
        }
        share_out(fitter, &going, candidate, &mut receivers)?;
        let grown = receivers.iter().filter(|receiver| receiver.has_grown());
        let mut fits = parallel::map(grown, |receiver| (receiver.index, receiver.to_group()));
        if fits.iter().all(|(_, fit)| fit.is_ok()) {
            fits = parallel::map(fits, |(index, fit)| (index, fit.and_then(|group| group.proven(fitter))));
        }
        if fits.iter().all(|(_, fit)| fit.is_ok()) {
            return Ok(fits.into_iter().filter_map(|(index, fit)| Some((index, fit.ok()?))).collect());
        }
        for (index, fault) in fits.into_iter().filter_map(|(index, fit)| Some((index, fit.err()?))) {
            match fault {
                Some(it) => learnt.push(EmptyBall::round(it.centre, it.nearest, solid, tolerance)),
                None => full.push(index),
            }
        }
    }
    Err(Stuck::default())
}

/// `None` if no one hull can hold both cores.
fn receivers<'a>(
    context: Context<'a>,
    groups: &'a [Option<Group>],
    candidate: &Candidate,
) -> Option<Vec<Receiver<'a>>> {
    let mut receivers = Vec::new();
    if let Candidate::Two { pair, cores } = candidate {
        let mut new = Receiver::new(context, pair[0], None, &cores[..1]);
        new.keep(cores).then_some(())?;
        receivers.push(new);
    }
    for index in candidate.groups().iter().flat_map(|&gone| nearest(groups, gone, RECEIVERS)) {
        let group = groups[index].as_ref()?;
        if !candidate.groups().contains(&index) && receivers.iter().all(|receiver| receiver.index != index) {
            receivers.push(Receiver::new(context, index, Some(group), group.outline(context.fitter)));
        }
    }
    Some(receivers)
}

/// Gives each piece to the nearest receiver that can take it, or else its halves to any.
fn share_out(
    fitter: &Fitter,
    going: &[&Group],
    candidate: &Candidate,
    receivers: &mut [Receiver],
) -> Result<(), Stuck> {
    let mut pending = Vec::new();
    for group in going {
        out_of_reach(receivers, group.outline(fitter)).map_or(Ok(()), Err)?;
        pending.extend(group.pieces.iter().rev().map(|it| Offer { fragment: it.clone(), halvings: 0 }));
    }
    let (mut cuts_left, mut starts_left) = (MOST_CUTS, FRESH_STARTS);
    while let Some(offer) = pending.pop() {
        let (outline, centre) = (offer.fragment.outline(fitter), offer.fragment.hull.centre());
        let mut order = Vec::from_iter(receivers.iter().map(|it| it.distance_to(centre)).enumerate());
        order.sort_by(|a, b| a.1.total_cmp(&b.1));
        if let Some((index, _)) = order.into_iter().find(|&(index, _)| receivers[index].grow_to(outline)) {
            receivers[index].take(offer);
            continue;
        }
        let is_small = offer.halvings >= candidate.most_halvings();
        match if is_small { Some(Stuck(outline.to_vec())) } else { out_of_reach(receivers, outline) } {
            Some(stuck) if starts_left == 0 => return Err(stuck),
            Some(stuck) => {
                let given_back =
                    receivers.iter_mut().find_map(|receiver| receiver.start_again_with(&stuck.0));
                pending.extend(given_back.ok_or(stuck)?);
                pending.push(offer);
                starts_left -= 1;
            }
            None if cuts_left == 0 => return Err(Stuck(vec![centre])),
            None => {
                let halves = offer.fragment.halves(fitter).iter().rev();
                pending.extend(
                    halves.map(|half| Offer { fragment: half.clone(), halvings: offer.halvings + 1 }),
                );
                cuts_left -= 1;
            }
        }
    }
    Ok(())
}

/// A vertex that no receiver can reach, however its piece is cut.
fn out_of_reach(receivers: &mut [Receiver], outline: &[DVec3]) -> Option<Stuck> {
    let mut vertices = outline.iter().step_by(outline.len().div_ceil(VERTICES_TRIED));
    let vertex = vertices.find(|&&vertex| !receivers.iter_mut().any(|it| it.can_reach(&[vertex])))?;
    Some(Stuck(vec![*vertex]))
}
