//! The sample rate, and levels.

use pitcrew_base::checked_number;

/// Samples a second.
pub(super) const RATE: f64 = 48_000.0;
/// Partials fade out from here up to a tenth higher, well short of where they would alias.
pub(super) const CEILING: f64 = 18_000.0;
checked_number!(pub(super) decibels, |it| (-60.0..=24.0).contains(&it), "is not from -60 to 24 decibels");

pub(super) fn amplitude(decibels: f64) -> f64 {
    libm::exp10(decibels / 20.0)
}
