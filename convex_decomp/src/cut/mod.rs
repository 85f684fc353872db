//! Cuts a solid until every piece's hull fits.

mod candidates;
mod outline;
mod search;
mod witness;

use std::sync::Arc;

use pitcrew_progress::{Cancelled, Progress};

use crate::fit::{Fitter, Misfit};
use crate::group::Group;
use crate::piece::Piece;
use search::best_plane;

/// After this many cuts that hardly shrink a piece, it is halved instead, so cutting always ends.
const PATIENCE: u32 = 12;

/// One group for each piece. Advances `progress` by `steps` in all.
pub(crate) fn until_all_fit(
    fitter: &Fitter,
    piece: Piece,
    progress: &Progress,
    steps: u64,
) -> Result<Vec<Group>, Cancelled> {
    cut(fitter, piece, Pace { size: f64::INFINITY, idle_cuts: 0 }, progress, steps)
}

/// How many cuts have been made since a piece was last much larger.
#[derive(Clone, Copy)]
struct Pace {
    size: f64,
    idle_cuts: u32,
}

fn cut(
    fitter: &Fitter,
    piece: Piece,
    pace: Pace,
    progress: &Progress,
    steps: u64,
) -> Result<Vec<Group>, Cancelled> {
    progress.check()?;
    let extremes = piece.extremes(&fitter.target);
    if extremes.is_empty() {
        progress.advance(steps);
        return Ok(Vec::new());
    }
    let tight = fitter.hull(&extremes);
    let size = tight.bounds().diagonal();
    let misfit = match fitter.fit_within(&tight, &piece.walls) {
        Ok(fitted) => {
            progress.advance(steps);
            return Ok(vec![Group { pieces: vec![Arc::new(piece)], tight, fitted }]);
        }
        // In a torn mesh, a point can seem to be inside the solid though all round it is empty space. No cut
        // would ever free it.
        Err(Misfit::TooFar(_)) if piece.points.is_empty() && size < 2.0 * fitter.options.tolerance => {
            progress.advance(steps);
            return Ok(Vec::new());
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
    drop(piece);

    let steps_below =
        steps * below.points.len() as u64 / (below.points.len() + above.points.len()).max(1) as u64;
    let (below, above) = rayon::join(
        || cut(fitter, below, pace, progress, steps_below),
        || cut(fitter, above, pace, progress, steps - steps_below),
    );
    let mut groups = below?;
    groups.extend(above?);
    Ok(groups)
}
