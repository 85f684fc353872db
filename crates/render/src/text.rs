//! Sets a line of text as a texture, in Noto Sans.

use std::collections::VecDeque;
use std::sync::Arc;

use ab_glyph::{Font, FontRef, ScaleFont, point};
use glam::{Vec2, Vec4};
use image::{Rgba, RgbaImage};

use crate::{Panel, Texture};

/// This many of the latest lines are kept.
const REMEMBERED: usize = 64;
/// In pixels, so that any adapter can hold it.
const WIDEST: f32 = 8192.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    Regular,
    Bold,
    /// Bold and slanted.
    Headline,
}

/// White text. Its box is as tall as a line.
#[derive(Clone, Debug)]
pub struct Label(Arc<Texture>);

#[derive(Default)]
pub struct Typesetter(VecDeque<((String, Weight, u32), Label)>);

impl Typesetter {
    /// A line is `height` pixels tall, or less if it would be wider than `room`.
    pub fn set(&mut self, text: &str, weight: Weight, height: f32, room: f32) -> Label {
        let bytes = [notosans::REGULAR_TTF, notosans::BOLD_TTF, notosans::BOLD_ITALIC_TTF][weight as usize];
        let font = FontRef::try_from_slice(bytes).expect("the fonts are built in");
        let width = places(&font, text, height).last().map_or(0.0, |&(_, _, end)| end);
        let height = (height * (room.min(WIDEST) / width).min(1.0)).max(2.0) as u32;

        let key = (text.to_owned(), weight, height);
        let known = self.0.iter().position(|(known, _)| *known == key).and_then(|index| self.0.remove(index));
        let (key, label) = known.unwrap_or_else(|| (key, Label(Arc::new(drawn(&font, text, height)))));
        self.0.truncate(REMEMBERED - 1);
        self.0.push_front((key, label.clone()));
        label
    }
}

/// Each glyph, with where it starts and ends.
fn places(font: &FontRef, text: &str, height: f32) -> Vec<(ab_glyph::GlyphId, f32, f32)> {
    let font = font.as_scaled(height);
    let glyphs = text.chars().map(|letter| font.glyph_id(if letter.is_control() { ' ' } else { letter }));
    let place = |(last, pen): &mut (Option<_>, f32), glyph| {
        let start = *pen + last.replace(glyph).map_or(0.0, |last| font.kern(last, glyph));
        *pen = start + font.h_advance(glyph);
        Some((glyph, start, *pen))
    };
    glyphs.scan((None, 0.0), place).collect()
}

fn drawn(font: &FontRef, text: &str, height: u32) -> Texture {
    let (scale, places) = (height as f32, places(font, text, height as f32));
    // A slanted letter overhangs its place.
    let margin = 0.08 * scale;
    let width = (places.last().map_or(0.0, |&(_, _, end)| end) + 2.0 * margin).min(WIDEST) as u32 + 1;
    let mut image = RgbaImage::from_pixel(width, height, Rgba([255, 255, 255, 0]));
    let baseline = font.as_scaled(scale).ascent().round();
    let outline = |(glyph, start, _): (ab_glyph::GlyphId, f32, f32)| {
        font.outline_glyph(glyph.with_scale_and_position(scale, point(margin + start, baseline)))
    };
    for glyph in places.into_iter().filter_map(outline) {
        let corner = glyph.px_bounds().min;
        glyph.draw(|x, y, cover| {
            let [x, y] = [(x, corner.x), (y, corner.y)].map(|(at, from)| at.wrapping_add_signed(from as i32));
            if let Some(Rgba([.., alpha])) = image.get_pixel_mut_checked(x, y) {
                *alpha = alpha.saturating_add((cover * 255.0).round() as u8);
            }
        });
    }
    Texture(image)
}

impl Label {
    /// In pixels.
    pub fn size(&self) -> Vec2 {
        self.0.size()
    }

    /// `anchor` is the point of its box that goes `at` a pixel, from (0, 0) for the top left to (1, 1).
    pub fn panel(&self, at: Vec2, anchor: Vec2, colour: Vec4) -> Panel {
        let top_left = (at - anchor * self.size()).round();
        Panel { texture: Some(self.0.clone()), ..Panel::rectangle(top_left, self.size(), colour) }
    }
}
