//! Morphological antialiasing, after Lottes's FXAA: each step of an edge is blended along its length.

use super::{Pixel, is_panel, levels, set_colour};

/// The least contrast of an edge, in levels of luma.
const CONTRAST: i16 = 20;
/// A step is followed for this many pixels each way.
const REACH: usize = 10;

pub(super) fn smooth(pixels: &mut [Pixel], width: usize) {
    let luma = Vec::from_iter(
        pixels.iter().map(|it| (i16::from(it[0]) + 2 * i16::from(it[1]) + i16::from(it[2])) / 4),
    );
    let (height, mut changes, mut contrasts) = (pixels.len() / width, Vec::new(), vec![0; width]);
    for y in 1..height.saturating_sub(1) {
        let [above, row, below] = [y - 1, y, y + 1].map(|y| &luma[y * width..][..width]);
        // On its own, this loop is vectorised.
        for (((contrast, &[left, own, right]), &up), &down) in
            contrasts.iter_mut().zip(row.array_windows()).zip(&above[1..]).zip(&below[1..])
        {
            *contrast =
                own.max(left).max(right).max(up).max(down) - own.min(left).min(right).min(up).min(down);
        }
        for (x, &contrast) in (1..).zip(&contrasts).filter(|(_, it)| **it >= CONTRAST) {
            let at = y * width + x;
            let (other, share) = blend(&luma, [x, y], [width, height], contrast);
            if !is_panel(pixels[at]) && !is_panel(pixels[other]) {
                changes.push((at, levels(pixels[at]).lerp(levels(pixels[other]), share)));
            }
        }
    }
    changes.into_iter().for_each(|(at, colour)| set_colour(&mut pixels[at], colour));
}

/// The pixel across the edge, and how much of it this one takes.
fn blend(luma: &[i16], [x, y]: [usize; 2], [width, height]: [usize; 2], contrast: i16) -> (usize, f32) {
    let (at, own) = (y * width + x, luma[y * width + x]);
    let bend = |at: usize, step: usize| (luma[at - step] + luma[at + step] - 2 * luma[at]).abs();
    let curvature = |across: usize, along: usize| {
        bend(at - along, across) + 2 * bend(at, across) + bend(at + along, across)
    };
    let is_level = curvature(width, 1) >= curvature(1, width);
    let (across, along, place, length) = if is_level { (width, 1, x, width) } else { (1, width, y, height) };
    let other = if (luma[at - across] - own).abs() >= (luma[at + across] - own).abs() {
        at - across
    } else {
        at + across
    };

    // Each end is where the two sides stop adding up as they do here.
    let (sum, slack) = (own + luma[other], (own - luma[other]).abs() / 2);
    let end = |room: usize, way: isize| {
        let change = |step: usize| {
            let offset = way * (step * along) as isize;
            luma[at.wrapping_add_signed(offset)] + luma[other.wrapping_add_signed(offset)] - sum
        };
        (1..=room.min(REACH))
            .map(|step| (step, change(step)))
            .find(|(_, change)| change.abs() > slack)
            .unwrap_or((REACH + 1, 0))
    };
    let (before, after) = (end(place, -1), end(length - 1 - place, 1));
    let (distance, change) = if before.0 < after.0 { before } else { after };
    let leaves_own_side = change != 0 && (change < 0) == (own > luma[other]);
    let of_step =
        if leaves_own_side { 0.5 - (distance as f32 - 0.5) / (before.0 + after.0 - 1) as f32 } else { 0.0 };
    // A speck or a thin line has no steps.
    let around = luma[at - 1] + luma[at + 1] + luma[at - width] + luma[at + width];
    let apart = f32::from((around - 4 * own).abs()) / f32::from(4 * contrast);
    (other, of_step.max(0.6 * apart * apart))
}
