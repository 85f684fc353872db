//! Drawings for reports, made on the CPU so that they need no display and are the same everywhere.

mod canvas;
mod comparison;
mod parts;
mod raster;

use pitcrew_cad::Colour;

pub(crate) use comparison::{Comparison, comparisons};
pub use parts::numbered_parts_png;

/// Colours that differ most from those just before them: hues a golden angle apart, in three shades.
pub(crate) fn palette(index: usize) -> Colour {
    let hue = (0.58 + index as f64 * 0.381_966).fract() * 6.0;
    let (value, saturation) = [(0.93, 0.60), (0.80, 0.66), (0.97, 0.44)][index % 3];
    Colour([5.0, 3.0, 1.0].map(|channel: f64| {
        let turn = (channel + hue) % 6.0;
        (255.0 * value * (1.0 - saturation * turn.min(4.0 - turn).clamp(0.0, 1.0))).round() as u8
    }))
}
