//! Meets a cap on shapes by searching for the least tolerance that needs no more.
//!
//! Every part is held to the same tolerance, so shapes go where the error would otherwise be worst.

use pitcrew_progress::Cancelled;

use crate::constraints::{FEWEST_VERTICES, FEWEST_VERTICES_APART};
use crate::excess::resolution;
use crate::{Error, FittedShape, Options};

/// Both are percentages of the diagonal. Under the finest, the rounding in a file's numbers would decide the cuts.
const DEFAULT_TOLERANCE: f64 = 1.0;
const FINEST_TOLERANCE: f64 = 0.01;

/// [`Options`] that have been checked, for a mesh of some size.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// The tolerance that was given, or the default.
    pub usual: f64,
    /// The same, unless only a cap on shapes was given.
    pub wanted: Option<f64>,
    /// The least tolerance that can be met.
    pub finest: f64,
    /// With only a cap on shapes, the search goes no finer than this. It starts as `finest`.
    pub close_enough: f64,
    max_hulls: Option<usize>,
    diagonal: f64,
}

/// One fit of some bodies, which share a cap on shapes.
pub struct Attempt {
    /// What they were fitted to.
    pub tolerance: f64,
    /// Each body's shapes.
    pub bodies: Vec<Vec<FittedShape>>,
}

impl Attempt {
    /// Every body's.
    pub fn shapes(&self) -> impl Iterator<Item = &FittedShape> {
        self.bodies.iter().flatten()
    }
}

/// The search ends when a tolerance that needs too many shapes is within this factor of one that does not.
const PRECISION: f64 = 1.03;

impl Budget {
    /// `diagonal` is that of the box round all that will be fitted.
    pub fn new(options: &Options, diagonal: f64) -> Result<Self, Error> {
        let fewest = if options.no_overlap { FEWEST_VERTICES_APART } else { FEWEST_VERTICES };
        if options.max_vertices < fewest {
            return Err(Error::TooFewVertices(fewest));
        }
        let [default, finest] =
            [DEFAULT_TOLERANCE, FINEST_TOLERANCE].map(|percent| percent / 100.0 * diagonal);
        let usual = options.tolerance.unwrap_or(default);
        if usual.is_nan() || usual < finest {
            return Err(Error::ToleranceTooFine(finest));
        }
        let wanted = (options.tolerance.is_some() || options.max_hulls.is_none()).then_some(usual);
        Ok(Self { usual, wanted, finest, close_enough: finest, max_hulls: options.max_hulls, diagonal })
    }

    /// The fit at the wanted tolerance, if that is within the cap. Otherwise it is the closest that is.
    pub fn closest(&self, fit_at: impl Fn(f64) -> Result<Attempt, Cancelled>) -> Result<Attempt, Error> {
        let Self { wanted, diagonal, .. } = *self;
        let Some(cap) = self.max_hulls else { return Ok(fit_at(self.usual)?) };
        // Nothing is further than the diagonal from the solid, so each part that needs a shape gets one.
        let mut best = fit_at(diagonal)?;
        if best.shapes().count() > cap {
            return Err(Error::TooFewHulls(best.shapes().count()));
        }
        let goal = wanted.unwrap_or(self.close_enough);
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
    pub fn spend_the_rest(
        &self,
        fit_body_at: impl Fn(f64) -> Result<Attempt, Cancelled>,
        attempt: &mut Attempt,
        body: usize,
    ) -> Result<(), Cancelled> {
        let Some(cap) = self.max_hulls else { return Ok(()) };
        let goal = self.wanted.unwrap_or(self.close_enough);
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
}

/// A tolerance that the attempt is known to meet, which may be well under the one that it was given.
fn reached(attempt: &Attempt, diagonal: f64) -> f64 {
    let errors = attempt.shapes().map(|shape| shape.excess.distance);
    errors.fold(resolution(attempt.tolerance, diagonal), f64::max).min(attempt.tolerance)
}
