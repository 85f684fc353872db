//! The halo round what is nearly as bright as the picture can show.

use super::grid::Grid;
use super::{Pixel, SHARP, is_panel, levels, set_colour};

/// Lamps and sparks are over this level, and lit paint is under it.
const THRESHOLD: u8 = 242;
/// So many cells span the shorter side.
const CELLS: usize = 90;

pub(super) fn add(pixels: &mut [Pixel], width: usize) {
    let light = |pixel: Pixel| {
        let over =
            pixel[0].max(pixel[1]).max(pixel[2]).checked_sub(THRESHOLD).filter(|_| !is_panel(pixel))?;
        // Squared, so that the halo is of a deeper colour than its core.
        Some(
            (levels(pixel) * levels(pixel) / 255.0).with_w(0.0) * f32::from(over)
                / f32::from(u8::MAX - THRESHOLD),
        )
    };
    let cell = (width.min(pixels.len() / width) / CELLS).max(1);
    let mut near = Grid::of(pixels, width, cell, light).blurred(1).blurred(1);
    let far = near.clone().blurred(5).blurred(5);
    near.values.iter_mut().zip(far.values).for_each(|(near, far)| *near = 0.6 * *near + 1.1 * far);
    near.apply(pixels, width, 1.0, |pixel, halo| {
        let own = levels(*pixel);
        set_colour(pixel, own + halo * (1.0 - own / 255.0) * (own.w / f32::from(SHARP)).min(1.0));
    });
}
