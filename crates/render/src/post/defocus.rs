//! Depth of field.

use super::grid::Grid;
use super::{Pixel, SHARP, levels, set_colour};

/// So many cells span the shorter side. The widest blur is about four cells across.
const CELLS: usize = 240;

pub(super) fn blur(pixels: &mut [Pixel], width: usize) {
    let blur = |pixel: Pixel| f32::from(pixel[3].saturating_sub(SHARP)) / f32::from(u8::MAX - SHARP);
    // Each pixel counts by how blurred it is, so that what is sharp leaves no halo.
    let weighted = |pixel: Pixel| (pixel[3] > SHARP).then(|| levels(pixel).with_w(1.0) * blur(pixel));
    let cell = (width.min(pixels.len() / width) / CELLS).max(1);
    Grid::of(pixels, width, cell, weighted).blurred(1).apply(pixels, width, 0.0, |pixel, sum| {
        if pixel[3] > SHARP && sum.w > 1e-3 {
            set_colour(pixel, levels(*pixel).lerp(sum / sum.w, blur(*pixel)));
        }
    });
}
