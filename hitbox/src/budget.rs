//! Meets a cap on shapes by searching for the least tolerance that needs no more.
//!
//! Every part is held to the same tolerance, so shapes go where the error would otherwise be worst.

use pitcrew_base::Progress;

use crate::FitError;
use crate::assembly::{Assembly, Attempt};

/// The search ends when a tolerance that needs too many shapes is within this factor of one that does not.
const PRECISION: f64 = 1.03;

/// The fit at `wanted` if that needs at most `cap` shapes; else, or with nothing wanted, the closest one
/// that does, down to a tolerance of `finest`.
pub(crate) fn closest_within(
    assembly: &Assembly,
    cap: usize,
    wanted: Option<f64>,
    finest: f64,
    progress: &Progress,
) -> Result<Attempt, FitError> {
    // Nothing is further than the diagonal from metal, so each part that needs a shape gets one.
    let mut best = assembly.fit(assembly.diagonal(), progress)?;
    if best.shapes.len() > cap {
        return Err(FitError::TooFewHulls { given: cap, least: best.shapes.len() });
    }
    let goal = wanted.unwrap_or(finest);
    let mut too_fine: Option<f64> = None;
    loop {
        let reached = reached(&best, assembly.diagonal());
        let tolerance = match too_fine {
            Some(too_fine) if reached <= too_fine * PRECISION => return Ok(best),
            Some(too_fine) => (too_fine * reached).sqrt(),
            // Close in by steps, since a fit far too fine for the cap would take long and be thrown away.
            None => (reached * (best.shapes.len() as f64 / cap as f64).clamp(0.35, 0.9)).max(goal),
        };
        let attempt = assembly.fit(tolerance, progress)?;
        if attempt.shapes.len() > cap {
            too_fine = Some(tolerance);
        } else if tolerance <= goal {
            return Ok(attempt);
        } else {
            best = attempt;
        }
    }
}

/// A tolerance that the attempt is known to meet, which may be well under the one that it was given.
fn reached(attempt: &Attempt, diagonal: f64) -> f64 {
    let errors = attempt.shapes.iter().map(|shape| shape.excess.distance);
    errors
        .fold(pitcrew_convex_decomp::resolution(attempt.tolerance, diagonal), f64::max)
        .min(attempt.tolerance)
}
