//! What a diagram has: headings, a legend, call-outs and a ruler.

use glam::Vec2;
use pitcrew_base::Colour;
use pitcrew_render::{Panel, display};
use pitcrew_typeset::Weight;

use super::{GREY, MARGIN, Overlay};
use crate::stage::ramp;

impl Overlay<'_> {
    /// A heading at the top left, with a line under it.
    pub fn heading(&mut self, heading: &str, detail: &str) {
        let at = Vec2::new(MARGIN, 0.6 * MARGIN) * self.unit;
        let (heading, detail) =
            (self.label(heading, Weight::Bold, 36.0, 0.45), self.label(detail, Weight::Regular, 26.0, 0.45));
        self.write(&heading, at, [0.0, 0.0], self.colours.text, 1.0);
        self.write(&detail, at + Vec2::Y * heading.size().y, [0.0, 0.0], GREY, 1.0);
    }

    /// A key to some colours, at the top right.
    pub fn legend(&mut self, entries: &[(String, Colour)], presence: f32) {
        let mut at = Vec2::new(self.size.x - MARGIN * self.unit, MARGIN * self.unit);
        for (text, colour) in entries.iter().rev() {
            let (label, swatch) =
                (self.label(text, Weight::Regular, 26.0, 0.14), Vec2::splat(14.0 * self.unit));
            self.write(&label, at, [1.0, 0.5], self.colours.text, presence);
            at.x -= label.size().x + 1.3 * swatch.x;
            self.bar(at - Vec2::Y * swatch.y / 2.0, swatch, display(*colour, presence), 0.0);
            at.x -= 1.6 * swatch.x;
        }
    }

    /// Words near the top, a share of the way across, with a line down to a pixel.
    pub fn callout(&mut self, text: &str, across: f32, pixel: Vec2, presence: f32) {
        let (label, unit) = (self.label(text, Weight::Bold, 30.0, 0.185), self.unit);
        let (foot, colour) =
            (Vec2::new(across * self.size.x, self.top + 84.0 * unit), display(self.colours.accent, presence));
        self.write(&label, foot, [0.5, 1.05], self.colours.text, presence);
        self.bar(foot - Vec2::X * label.size().x / 2.0, Vec2::new(label.size().x, 2.0 * unit), colour, 0.0);
        let tip = foot.lerp(pixel, ramp(presence, 0.0, 1.0));
        let aside = (tip - foot).normalize_or_zero().perp() * 0.9 * unit.max(0.6);
        let corners = [foot - aside, foot + aside, tip + aside, tip - aside];
        self.frame.panels.push(Panel { corners, colours: [colour; 4], texture: None });
        self.bar(tip - 4.0 * unit, Vec2::splat(8.0 * unit), colour, 0.0);
    }

    /// Small words, centred on a pixel.
    pub fn note(&mut self, text: &str, pixel: Vec2) {
        let label = self.label(text, Weight::Bold, 30.0, 0.2);
        self.write(&label, pixel, [0.5, 0.5], self.colours.text, 1.0);
    }

    /// A ruler at the bottom right, of a round length. `scale` is in pixels to the metre.
    pub fn ruler(&mut self, scale: f32) {
        let most = 0.16 * self.size.x / scale * 1000.0;
        let decade = 10_f32.powf(most.log10().floor());
        let millimetres =
            [5.0, 2.0].map(|digit| digit * decade).into_iter().find(|&it| it <= most).unwrap_or(decade);
        let (end, length) = (self.size - MARGIN * self.unit, millimetres / 1000.0 * scale);
        self.bar(end, Vec2::new(-length, 3.0 * self.unit), display(GREY, 1.0), 0.0);
        let label = self.label(&format!("{millimetres} mm"), Weight::Regular, 26.0, 0.2);
        self.write(&label, end - Vec2::X * length / 2.0, [0.5, 1.0], GREY, 1.0);
    }
}
