//! Sets a line of text as a texture, in Noto Sans.

use std::collections::VecDeque;
use std::sync::Arc;

use ab_glyph_rasterizer::{Point, Rasterizer, point};
use glam::{Vec2, Vec4};
use image::{Rgba, RgbaImage};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::pen::PathElement;
use skrifa::{FontRef, GlyphId, MetadataProvider};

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
        let font = FontRef::new(match weight {
            Weight::Regular => notosans::REGULAR_TTF,
            Weight::Bold => notosans::BOLD_TTF,
            Weight::Headline => notosans::BOLD_ITALIC_TTF,
        });
        let font = font.expect("the fonts are built in");
        let width: f32 = glyphs(&font, text, height).map(|(_, advance)| advance).sum();
        let height = (height * (room.min(WIDEST) / width).min(1.0)).max(2.0) as u32;

        let key = (text.to_owned(), weight, height);
        let known = self.0.iter().position(|(known, _)| *known == key).and_then(|index| self.0.remove(index));
        let (key, label) = known.unwrap_or_else(|| (key, Label(Arc::new(drawn(&font, text, height)))));
        self.0.truncate(REMEMBERED - 1);
        self.0.push_front((key, label.clone()));
        label
    }
}

/// The size at which a line is `height` pixels tall.
fn size(font: &FontRef, height: f32) -> Size {
    let metrics = font.metrics(Size::new(1.0), LocationRef::default());
    Size::new(height / (metrics.ascent - metrics.descent))
}

/// Each with its advance, in pixels.
fn glyphs(font: &FontRef, text: &str, height: f32) -> impl Iterator<Item = (GlyphId, f32)> {
    let metrics = font.glyph_metrics(size(font, height), LocationRef::default());
    let letters = text.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    let glyphs = letters.map(|letter| font.charmap().map(letter).unwrap_or_default());
    glyphs.map(move |glyph| (glyph, metrics.advance_width(glyph).unwrap_or(0.0)))
}

fn drawn(font: &FontRef, text: &str, height: u32) -> Texture {
    // A slanted letter overhangs its place.
    let (size, margin) = (size(font, height as f32), 0.08 * height as f32);
    let length: f32 = glyphs(font, text, height as f32).map(|(_, advance)| advance).sum();
    let width = (length + 2.0 * margin).min(WIDEST) as u32 + 1;
    let mut raster = Rasterizer::new(width as usize, height as usize);
    let mut origin = point(margin, font.metrics(size, LocationRef::default()).ascent.round());
    for (glyph, advance) in glyphs(font, text, height as f32) {
        let (mut path, mut ends) = (Vec::new(), [Point::default(); 2]);
        font.outline_glyphs().get(glyph).and_then(|outline| outline.draw(size, &mut path).ok());
        let at = |x: f32, y: f32| point((origin.x + x).clamp(0.0, width as f32 - 1.0), origin.y - y);
        // A TrueType outline has no cubic curves.
        for element in path {
            let [start, last] = ends;
            let (control, next) = match element {
                PathElement::MoveTo { x, y } => {
                    ends = [at(x, y); 2];
                    continue;
                }
                PathElement::LineTo { x, y } => (last, at(x, y)),
                PathElement::QuadTo { cx0, cy0, x, y } => (at(cx0, cy0), at(x, y)),
                _ => (last, start),
            };
            if control == last {
                raster.draw_line(last, next)
            } else {
                raster.draw_quad(last, control, next)
            }
            ends = [start, next];
        }
        origin.x += advance;
    }
    let mut image = RgbaImage::new(width, height);
    raster.for_each_pixel_2d(|x, y, coverage| {
        image[(x, y)] = Rgba([255, 255, 255, (255.0 * coverage).round() as u8])
    });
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
