//! Meets a cap on shapes by searching for the least tolerance that needs no more.
//!
//! Every part is held to the same tolerance, so shapes go where the error would otherwise be worst.

use pitcrew_convex_decomp::Shape;

use crate::FitError;
use crate::body::Limits;

/// Each body's shapes, for one tolerance.
pub(crate) struct Attempt {
    pub tolerance: f64,
    pub bodies: Vec<Vec<Shape>>,
}

impl Attempt {
    pub fn shapes(&self) -> impl Iterator<Item = &Shape> {
        self.bodies.iter().flatten()
    }
}

/// The search ends when a tolerance that needs too many shapes is within this factor of one that does not.
const PRECISION: f64 = 1.03;

/// The fit at `wanted` if that needs at most `cap` shapes; else, or with nothing wanted, the closest one
/// that does, down to the finest tolerance.
pub(crate) fn closest_within(
    fit_at: impl Fn(f64) -> Result<Attempt, FitError>,
    cap: usize,
    wanted: Option<f64>,
    limits: &Limits,
) -> Result<Attempt, FitError> {
    let diagonal = limits.model_bounds.diagonal();
    // Nothing is further than the diagonal from metal, so each part that needs a shape gets one.
    let mut best = fit_at(diagonal)?;
    if best.shapes().count() > cap {
        return Err(FitError::TooFewHulls { given: cap, least: best.shapes().count() });
    }
    let goal = wanted.unwrap_or(limits.finest_tolerance);
    let mut too_fine: Option<f64> = None;
    loop {
        let reached = reached(&best, diagonal);
        let tolerance = match too_fine {
            Some(too_fine) if reached <= too_fine * PRECISION => {
                // Counts do not fall steadily, so a slightly finer fit may need fewer shapes.
                let is_close = |&wanted: &f64| wanted < too_fine && too_fine < 1.3 * wanted;
                let last = wanted.filter(is_close).map(&fit_at).transpose()?;
                return Ok(last.filter(|last| last.shapes().count() <= cap).unwrap_or(best));
            }
            Some(too_fine) => (too_fine * reached).sqrt(),
            // Close in by steps, since a fit far too fine for the cap would take long and be thrown away.
            None => (reached * (best.shapes().count() as f64 / cap as f64).clamp(0.35, 0.9)).max(goal),
        };
        let attempt = fit_at(tolerance)?;
        if attempt.shapes().count() > cap {
            too_fine = Some(tolerance);
        } else if tolerance <= goal {
            return Ok(attempt);
        } else {
            best = attempt;
        }
    }
}

/// Fits one body more closely, with the shapes that were too few to do so for all of them.
pub(crate) fn spend_the_rest(
    fit_body_at: impl Fn(f64) -> Result<Attempt, FitError>,
    attempt: &mut Attempt,
    body: usize,
    cap: usize,
    goal: f64,
) -> Result<(), FitError> {
    let allowed = cap - (attempt.shapes().count() - attempt.bodies[body].len());
    let finer = [0.88, 0.77, 0.67, 0.58, 0.5].map(|share| share * attempt.tolerance);
    for tolerance in finer.into_iter().filter(|&tolerance| tolerance > 0.88 * goal) {
        let shapes = fit_body_at(tolerance.max(goal))?.bodies.remove(0);
        if shapes.len() > allowed {
            break;
        }
        attempt.bodies[body] = shapes;
    }
    Ok(())
}

/// A tolerance that the attempt is known to meet, which may be well under the one that it was given.
fn reached(attempt: &Attempt, diagonal: f64) -> f64 {
    let errors = attempt.shapes().map(|shape| shape.excess.distance);
    errors
        .fold(pitcrew_convex_decomp::resolution(attempt.tolerance, diagonal), f64::max)
        .min(attempt.tolerance)
}
