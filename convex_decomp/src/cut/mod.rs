//! Cuts a solid until every piece's hull fits.

mod candidates;
mod outline;
mod search;
mod witness;

use std::sync::Arc;

use pitcrew_progress::Cancelled;

use crate::fit::{Fitter, Misfit};
use crate::group::Group;
use crate::parallel;
use crate::piece::Clipped;
use search::best_plane;

/// After this many cuts that hardly shrink a piece, it is halved instead, so cutting always ends.
const PATIENCE: u32 = 12;

/// One group for each piece. Advances the progress by `steps` in all.
///
/// It goes a level at a time, since a spiral's cuts can be nested thousands deep.
pub(crate) fn until_all_fit(fitter: &Fitter, piece: Clipped, steps: u64) -> Result<Vec<Group>, Cancelled> {
    let mut level =
        vec![Pending { piece, pace: Pace { size: f64::INFINITY, idle_cuts: 0 }, steps, path: Vec::new() }];
    let mut leaves = Vec::new();
    while !level.is_empty() {
        for outcome in parallel::map(std::mem::take(&mut level), |pending| cut(fitter, pending)) {
            match outcome? {
                Outcome::Empty => {}
                Outcome::Fits(path, group) => leaves.push((path, *group)),
                Outcome::Halves(halves) => level.extend(*halves),
            }
        }
    }
    // Depth first, so that neighbours follow one another.
    leaves.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(leaves.into_iter().map(|(_, group)| group).collect())
}

struct Pending {
    piece: Clipped,
    pace: Pace,
    /// Its share of the progress.
    steps: u64,
    /// Whether it is above each cut that made it.
    path: Vec<bool>,
}

/// How many cuts have been made since a piece was last much larger.
#[derive(Clone, Copy)]
struct Pace {
    size: f64,
    idle_cuts: u32,
}

enum Outcome {
    Empty,
    Fits(Vec<bool>, Box<Group>),
    Halves(Box<[Pending; 2]>),
}

fn cut(fitter: &Fitter, pending: Pending) -> Result<Outcome, Cancelled> {
    let Pending { piece, pace, steps, path } = pending;
    fitter.progress.check()?;
    let extremes = piece.extremes(&fitter.target);
    if extremes.is_empty() {
        fitter.progress.advance(steps);
        return Ok(Outcome::Empty);
    }
    let tight = fitter.hull(&extremes);
    let size = tight.bounds().diagonal();
    let misfit = match fitter.fit_within(&tight, &piece.walls) {
        Ok(fitted) => {
            fitter.progress.advance(steps);
            return Ok(Outcome::Fits(path, Box::new(Group { pieces: vec![Arc::new(piece)], tight, fitted })));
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
    let chosen = if pace.idle_cuts < PATIENCE { best_plane(fitter, &piece, &tight, misfit) } else { None };
    let [below, above] =
        piece.split(chosen.unwrap_or_else(|| tight.halving_plane()), fitter.target.solid.rounding());
    let steps_below =
        steps * below.points.len() as u64 / (below.points.len() + above.points.len()).max(1) as u64;
    let half =
        |piece, steps, is_above| Pending { piece, pace, steps, path: [&path[..], &[is_above]].concat() };
    Ok(Outcome::Halves(Box::new([half(below, steps_below, false), half(above, steps - steps_below, true)])))
}
