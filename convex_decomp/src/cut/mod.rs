//! Cuts a solid until every piece's hull fits.

mod candidates;
mod outline;
mod search;
mod witness;

use std::sync::Arc;

use pitcrew_progress::Cancelled;

use crate::fit::{Fitter, Misfit};
use crate::fragment::Fragment;
use crate::group::Group;
use crate::parallel;
use search::best_plane;

/// After this many cuts that hardly shrink a piece, it is halved instead, so cutting always ends.
const PATIENCE: u32 = 12;

/// One group for each piece, unless there would be more than `most`. Advances the progress by `steps` in all.
///
/// It goes a level at a time, since a spiral's cuts can be nested thousands deep.
pub(crate) fn until_all_fit(
    fitter: &Fitter,
    pieces: Vec<Arc<Fragment>>,
    most: usize,
    steps: u64,
) -> Result<Option<Vec<Group>>, Cancelled> {
    let (pace, steps) = (Pace { size: f64::INFINITY, idle_cuts: 0 }, steps / pieces.len().max(1) as u64);
    let mut level = Vec::from_iter((0..).zip(pieces).map(|(first, fragment)| Pending {
        fragment,
        pace,
        steps,
        path: vec![first],
    }));
    let mut leaves = Vec::new();
    while !level.is_empty() {
        if leaves.len() + level.len() > most {
            return Ok(None);
        }
        for outcome in parallel::map(std::mem::take(&mut level), |pending| cut(fitter, pending)) {
            match outcome? {
                Outcome::Empty => {}
                Outcome::Fits(path, group) => leaves.push((path, *group)),
                Outcome::Halves(halves) => level.extend(halves),
            }
        }
    }
    // Depth first, so that neighbours follow one another.
    leaves.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(Some(leaves.into_iter().map(|(_, group)| group).collect()))
}

struct Pending {
    fragment: Arc<Fragment>,
    pace: Pace,
    /// Its share of the progress.
    steps: u64,
    /// The piece that it came from, and then its side of each cut that made it.
    path: Vec<u32>,
}

/// How many cuts have been made since a piece was last much larger.
#[derive(Clone, Copy)]
struct Pace {
    size: f64,
    idle_cuts: u32,
}

enum Outcome {
    Empty,
    Fits(Vec<u32>, Box<Group>),
    Halves(Vec<Pending>),
}

fn cut(fitter: &Fitter, pending: Pending) -> Result<Outcome, Cancelled> {
    let Pending { fragment, pace, steps, path } = pending;
    fitter.progress.check()?;

    let (piece, tight) = (&fragment.piece, &fragment.hull);
    let size = tight.bounds().diagonal();
    let misfit = match Group::of(fitter, &fragment) {
        Ok(group) => {
            fitter.progress.advance(steps);
            return Ok(Outcome::Fits(path, Box::new(group)));
        }
        // In a torn mesh, a point can seem to be inside the solid though all round it is empty space. No cut
        // would ever free it.
        Err(Misfit::TooFar(_)) if piece.points.is_empty() && size < 2.0 * fitter.constraints.tolerance => {
            fitter.progress.advance(steps);
            return Ok(Outcome::Empty);
        }
        Err(misfit) => misfit,
    };

    let pace = if size < 0.9 * pace.size {
        Pace { size, idle_cuts: 0 }
    } else {
        Pace { idle_cuts: pace.idle_cuts + 1, ..pace }
    };
    let chosen = if pace.idle_cuts < PATIENCE { best_plane(fitter, piece, tight, misfit) } else { None };
    let halves = piece.split(chosen.unwrap_or_else(|| tight.halving_plane()), fitter.target.solid.rounding());
    let points = halves.iter().map(|half| half.points.len() as u64).sum::<u64>().max(1);
    let halves = parallel::map((0..).zip(halves), |(side, half)| {
        let (steps, path) = (steps * half.points.len() as u64 / points, [&path[..], &[side]].concat());
        Some(Pending { fragment: Fragment::of(fitter, half)?, pace, steps, path })
    });
    Ok(Outcome::Halves(halves.into_iter().flatten().collect()))
}
