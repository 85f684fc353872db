//! Sets text as textures.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::{Vec2, Vec4};
use image::{Rgba, RgbaImage};
use pitcrew_typeset::{Coverage, Fonts, Weight};

use crate::{Panel, Texture};

/// This many of the latest texts are kept.
const REMEMBERED: usize = 64;
/// In pixels, so that any adapter can hold it.
const WIDEST: f32 = 8000.0;
/// Text is made smaller by this much at a time, until it fits in its lines.
const SHRINKING: f32 = 0.88;

/// White text. Its box is as tall as a line.
#[derive(Clone, Debug)]
pub struct Label(Arc<Texture>);

/// A text, its weight, its height and room in pixels, and the most lines that it may take.
type Request = (String, Weight, [f32; 2], usize);

#[derive(Default)]
pub struct Typesetter {
    fonts: Fonts,
    latest: VecDeque<(Request, Vec<Label>)>,
}

impl Typesetter {
    pub fn new(fonts: Fonts) -> Self {
        Self { fonts, latest: VecDeque::new() }
    }

    /// A line is `height` pixels tall, or less if it would be wider than `room`.
    pub fn set(&mut self, text: &str, weight: Weight, height: f32, room: f32) -> Label {
        self.wrap(text, weight, [height, room], 1).swap_remove(0)
    }

    /// The same, on at least one line and up to `most`, before it is made smaller.
    pub fn wrap(&mut self, text: &str, weight: Weight, size: [f32; 2], most: usize) -> Vec<Label> {
        let request = (text.to_owned(), weight, size, most);
        let known =
            self.latest.iter().position(|(known, _)| *known == request).and_then(|it| self.latest.remove(it));
        let labels = known.map_or_else(|| self.draw(&request), |(_, labels)| labels);
        self.latest.truncate(REMEMBERED - 1);
        self.latest.push_front((request, labels.clone()));
        labels
    }

    fn draw(&self, &(ref text, weight, [height, room], most): &Request) -> Vec<Label> {
        let room = room.min(WIDEST);
        let heights = std::iter::successors(Some(height), |it| Some(it * SHRINKING)).take(if most > 1 {
            12
        } else {
            0
        });
        let wrapped = heights
            .map(|height| self.fonts.wrap(text, weight, room / height))
            .find(|it| (1..=most).contains(&it.len()));
        let lines = wrapped.unwrap_or_else(|| vec![text.clone()]);
        let widest = lines.iter().map(|line| self.fonts.width(line, weight)).fold(0.0, f32::max);
        let label = |line: &String| {
            let Coverage { size: [width, height], alphas } =
                self.fonts.draw(line, weight, height.min(room / widest).max(2.0) as u32);
            let image = RgbaImage::from_fn(width, height, |x, y| {
                Rgba([255, 255, 255, alphas[(y * width + x) as usize]])
            });
            Label(Arc::new(Texture(image)))
        };
        lines.iter().map(label).collect()
    }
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
