//! How different two pictures look.
//!
//! Colours are compared in Ottosson's Oklab. A pixel counts only if the other picture has nothing like it close by,
//! so an edge that another adapter has smoothed in its own way does not.

use std::sync::LazyLock;

use glam::{Mat3, Vec3, Vec4};
use image::{Rgba, RgbaImage};
use pitcrew_base::Colour;

/// About twice the least that can be seen.
const NOTICEABLE: f32 = 0.04;

static LINEAR: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|value| Colour([value as u8; 3]).to_linear()[0] as f32));

pub struct Difference {
    /// The share of the pixels that have changed.
    pub share: f64,
    /// The new picture in grey, with those in magenta.
    pub picture: RgbaImage,
}

/// With its alpha last.
fn oklab(&Rgba([red, green, blue, alpha]): &Rgba<u8>) -> Vec4 {
    const CONES: [f32; 9] =
        [0.412_221, 0.211_904, 0.088_302, 0.536_333, 0.680_7, 0.281_719, 0.051_446, 0.107_397, 0.629_979];
    const LAB: [f32; 9] = [
        0.210_454, 1.977_998, 0.025_904, 0.793_618, -2.428_592, 0.782_772, -0.004_072, 0.450_594, -0.808_676,
    ];
    let alpha = f32::from(alpha) / 255.0;
    // A little stray light, as on any screen, keeps the darkest shades from counting for more than they show.
    let light = Vec3::from([red, green, blue].map(|value| LINEAR[usize::from(value)])) * alpha + 0.004;
    (Mat3::from_cols_array(&LAB) * (Mat3::from_cols_array(&CONES) * light).map(libm::cbrtf))
        .extend(0.5 * alpha)
}

/// They must be of one size.
pub fn between(expected: &RgbaImage, actual: &RgbaImage) -> Difference {
    let (width, height) = actual.dimensions();
    let [old, new] = [expected, actual].map(|picture| picture.pixels().map(oklab).collect::<Vec<_>>());
    let at = |x: u32, y: u32| (y * width + x) as usize;
    // A smoothed edge is a blend of its neighbours, so it lies within their range.
    let stands_out = |colour: Vec4, among: &[Vec4], x: u32, y: u32| {
        let near = |middle: u32, length: u32| middle.saturating_sub(1)..(middle + 2).min(length);
        let neighbours = near(y, height).flat_map(|y| near(x, width).map(move |x| among[at(x, y)]));
        let (low, high) =
            neighbours.fold((Vec4::MAX, Vec4::MIN), |(low, high), it| (low.min(it), high.max(it)));
        colour.distance(colour.clamp(low, high)) > NOTICEABLE
    };
    let mut changed = 0_u32;
    let picture = RgbaImage::from_fn(width, height, |x, y| {
        let (before, after) = (old[at(x, y)], new[at(x, y)]);
        let is_changed = before.distance(after) > NOTICEABLE
            && (stands_out(after, &old, x, y) || stands_out(before, &new, x, y));
        changed += u32::from(is_changed);
        let grey = (130.0 * after.x) as u8;
        Rgba(if is_changed { [255, 40, 200, 255] } else { [grey, grey, grey, 255] })
    });
    Difference { share: f64::from(changed) / f64::from(width * height), picture }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A patch of paint on grey, whose left edge covers a share of its column.
    fn patch(paint: [u8; 3], edge: f32, noise: u8) -> RgbaImage {
        RgbaImage::from_fn(40, 40, |x, y| {
            let cover = (x as f32 - 20.0 + edge).clamp(0.0, 1.0);
            let [red, green, blue] = paint
                .map(|value| (90.0 + cover * (f32::from(value) - 90.0)) as u8 + noise * ((x ^ y) % 2) as u8);
            Rgba([red, green, blue, 255])
        })
    }

    #[test]
    fn rounding_and_a_smoothed_edge_pass_and_another_paint_does_not() {
        let share = |other| between(&patch([200, 36, 43], 0.2, 0), &other).share;
        assert_eq!(share(patch([200, 36, 43], 0.7, 3)), 0.0);
        assert!(share(patch([215, 70, 30], 0.2, 0)) > 0.45);
    }
}
