//! Removes groups by sharing their pieces out among their neighbours, whose hulls grow and may overlap.
//!
//! Cuts run right across a piece, so they leave groups that no one neighbour can take whole. Most groups
//! that cannot go have only a small core that is out of reach, so two are then tried together, with one
//! new hull for both cores.

mod plan;
mod receiver;

use glam::DVec3;
use pitcrew_progress::Cancelled;

use crate::empty_ball::EmptyBall;
use crate::fit::Fitter;
use crate::group::{Group, nearest};
use crate::parallel;
use plan::{Candidate, Stuck};

/// Groups, and pairs, tried at once. These are fixed, so that the result does not depend on the number of
/// threads. Few pairs succeed, so few of their plans are spoilt by another's.
const BATCH: usize = 4;
const PAIR_BATCH: usize = 32;
/// How many of the nearest groups each one is paired with.
const PARTNERS: usize = 8;
/// Pairs cost far more than single groups for each hull that they save. So a simple part tries
/// none and stays quick, and each group beyond these earns some tries, up to a limit.
const FEW_GROUPS: usize = 6;
const TRIES_EACH: usize = 10;
const MOST_TRIES: usize = 400;

/// Tries each group once, and then some pairs, the smallest first. It adds to `balls` those that its proofs find.
pub(crate) fn all_it_can(
    fitter: &Fitter,
    groups: Vec<Group>,
    balls: &mut Vec<EmptyBall>,
) -> Result<Vec<Group>, Cancelled> {
    let singles = (0..groups.len()).map(Candidate::One).collect();
    let mut groups: Vec<Option<Group>> = groups.into_iter().map(Some).collect();
    let singles = smallest_first(singles, &groups);
    let failures = settle(fitter, &mut groups, singles, BATCH, balls)?;

    if fitter.constraints.is_trial && fitter.constraints.envelope.is_some() {
        return Ok(groups.into_iter().flatten().collect());
    }

    let mut cores = vec![Vec::new(); groups.len()];
    for (candidate, Stuck(core)) in failures {
        let index = candidate.groups()[0];
        // The vertex cap leaves such a group no room to take more.
        if groups[index]
            .as_ref()
            .is_some_and(|group| group.tight.points().len() <= 2 * fitter.constraints.max_vertices)
        {
            cores[index] = core;
        }
    }
    let mut pairs = smallest_first(pairs(&groups, &cores), &groups);
    pairs.truncate(MOST_TRIES.min(TRIES_EACH * groups.iter().flatten().count().saturating_sub(FEW_GROUPS)));
    settle(fitter, &mut groups, pairs, PAIR_BATCH, balls)?;
    Ok(groups.into_iter().flatten().collect())
}

fn pairs(groups: &[Option<Group>], cores: &[Vec<DVec3>]) -> Vec<Candidate> {
    let with_partners = |one: usize| {
        nearest(groups, one, PARTNERS).into_iter().map(move |other| [one.min(other), one.max(other)])
    };
    let mut pairs: Vec<[usize; 2]> = (0..groups.len()).flat_map(with_partners).collect();
    pairs.retain(|pair| pair.iter().all(|&index| !cores[index].is_empty()));
    pairs.sort_unstable();
    pairs.dedup();
    pairs
        .into_iter()
        .map(|[a, b]| Candidate::Two { pair: [a, b], cores: [&cores[a][..], &cores[b]].concat() })
        .collect()
}

fn smallest_first(mut candidates: Vec<Candidate>, groups: &[Option<Group>]) -> Vec<Candidate> {
    let volumes: Vec<f64> =
        groups.iter().map(|group| group.as_ref().map_or(0.0, |group| group.tight.volume())).collect();
    let volume = |candidate: &Candidate| candidate.groups().iter().map(|&index| volumes[index]).sum::<f64>();
    candidates.sort_by(|a, b| volume(a).total_cmp(&volume(b)));
    candidates
}

/// Shares out each candidate that can be, in order, and returns those that could not.
fn settle(
    fitter: &Fitter,
    groups: &mut [Option<Group>],
    mut queue: Vec<Candidate>,
    batch_size: usize,
    balls: &mut Vec<EmptyBall>,
) -> Result<Vec<(Candidate, Stuck)>, Cancelled> {
    let mut failures = Vec::new();
    while !queue.is_empty() {
        fitter.progress.check()?;
        let batch: Vec<Candidate> = queue.drain(..batch_size.min(queue.len())).collect();
        let plans = parallel::map(&batch, |candidate| {
            let mut learnt = Vec::new();
            (plan::receivers_of(&Fitter { balls, ..*fitter }, groups, candidate, &mut learnt), learnt)
        });
        let (mut changed, mut spoilt) = (Vec::new(), Vec::new());
        for (candidate, (plan, learnt)) in batch.into_iter().zip(plans) {
            balls.extend(learnt);
            let receivers = match plan {
                Ok(receivers) => receivers,
                Err(stuck) => {
                    failures.push((candidate, stuck));
                    continue;
                }
            };
            let touched =
                Vec::from_iter(receivers.iter().map(|(index, _)| index).chain(candidate.groups()).copied());
            if touched.iter().any(|index| changed.contains(index)) {
                spoilt.push(candidate);
                continue;
            }
            changed.extend(touched);
            candidate.groups().iter().for_each(|&index| groups[index] = None);
            receivers.into_iter().for_each(|(index, group)| groups[index] = Some(group));
        }
        queue.splice(..0, spoilt);
        queue.retain(|candidate| candidate.groups().iter().all(|&index| groups[index].is_some()));
    }
    Ok(failures)
}
