//! Checks what was asked for, fits it, and measures the result.

use pitcrew_base::{Cancelled, Length, Progress, Warnings, millimetres};
use pitcrew_cad::Model;
use pitcrew_convex_decomp::{FEWEST_VERTICES, SolidError};

use crate::assembly::Assembly;
use crate::{Body, Fit, HitboxSet, budget};

const DEFAULT_TOLERANCE: Length = Length::PercentOfDiagonal(1.0);
/// Closer than this, the rounding in a CAD file's own numbers would decide the cuts.
const FINEST_TOLERANCE: Length = Length::PercentOfDiagonal(0.01);

/// How closely, and with how much, to fit a model.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FitOptions {
    /// The furthest that the hitboxes may reach into air. `None` means 1% of the model's box diagonal,
    /// or with `max_hulls`, as close as that many shapes allow.
    pub tolerance: Option<Length>,
    /// A cap on the number of shapes. It wins over the tolerance.
    pub max_hulls: Option<usize>,
    /// A cap on each hull's corners: 8 or more, and 32 by default.
    pub max_vertices: usize,
    /// Lets a shape span parts and fill sealed insides, for the fewest shapes.
    pub merge: bool,
}

impl Default for FitOptions {
    fn default() -> Self {
        Self { tolerance: None, max_hulls: None, max_vertices: 32, merge: false }
    }
}

/// Why no hitboxes were made.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum FitError {
    #[error("--max-vertices {given} is too few; a hull needs room for {FEWEST_VERTICES}")]
    #[non_exhaustive]
    TooFewVertices { given: usize },
    #[error("--max-hulls {given} is too few; the least that would do is {least}{}", if *least > 1 { ", or 1 with --merge" } else { "" })]
    #[non_exhaustive]
    TooFewHulls { given: usize, least: usize },
    /// Both lengths are in metres.
    #[error("a tolerance of {} mm is too fine; the finest for this model is {} mm, 0.01% of its diagonal", millimetres(*given), millimetres(*finest))]
    #[non_exhaustive]
    ToleranceTooFine { given: f64, finest: f64 },
    #[error("`{part}` cannot be fitted: {cause}")]
    #[non_exhaustive]
    BadPart { part: String, cause: String },
    #[error("cancelled")]
    Cancelled,
}

impl FitError {
    pub(crate) fn bad_part(part: &str, cause: &SolidError) -> Self {
        Self::BadPart { part: part.to_owned(), cause: cause.to_string() }
    }
}

impl From<Cancelled> for FitError {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

/// Covers a model with convex shapes, all in one body.
///
/// The shapes contain all of the metal, pass its box by at most 0.1% of the diagonal, and meet both caps.
/// They stay within the tolerance unless `max_hulls` forbids it; [`Fit::is_within_tolerance`] tells.
/// The work runs on the current rayon pool, and its result does not depend on the number of threads.
pub fn fit_hitboxes(
    model: &Model,
    options: &FitOptions,
    progress: &Progress,
    warnings: &Warnings,
) -> Result<HitboxSet, FitError> {
    if options.max_vertices < FEWEST_VERTICES {
        return Err(FitError::TooFewVertices { given: options.max_vertices });
    }
    let diagonal = model.bounds().diagonal();
    let finest = FINEST_TOLERANCE.resolve(diagonal);
    let usual = options.tolerance.unwrap_or(DEFAULT_TOLERANCE).resolve(diagonal);
    if usual.is_nan() || usual < finest {
        return Err(FitError::ToleranceTooFine { given: usual, finest });
    }
    let tolerance = (options.tolerance.is_some() || options.max_hulls.is_none()).then_some(usual);

    progress.begin("preparing", 0);
    let assembly = Assembly::new(model, options, usual, warnings)?;
    let attempt = match options.max_hulls {
        None => assembly.fit(usual, progress)?,
        Some(cap) => budget::closest_within(&assembly, cap, tolerance, finest, progress)?,
    };

    progress.begin("measuring", 0);
    let worst = assembly.union_excess(&attempt)?;
    let fit = Fit { tolerance, error: worst.distance, worst_point: worst.at.to_array() };
    Ok(HitboxSet::new(model, fit, vec![Body::frame(model, &attempt, assembly.volume())]))
}
