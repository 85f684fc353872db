//! Words and bars over a picture. Lengths are in pixels of a 1280 by 720 one, and scale with it.

use glam::{Vec2, Vec4};
use pitcrew_base::Colour;
use pitcrew_render::{Frame, Label, Panel, Typesetter, display};
use pitcrew_typeset::Weight;

use crate::stage::ramp;

const WHITE: Colour = Colour([246, 247, 250]);
const GREY: Colour = Colour([186, 194, 208]);
const INK: Colour = Colour([8, 10, 15]);
const AMBER: Colour = Colour([250, 184, 28]);
const MARGIN: f32 = 44.0;
/// From one row of health bars to the next.
const ROW: f32 = 64.0;
/// How far a bar's top is ahead of its bottom, for each unit of its height. It matches the headline's slant.
const SLANT: f32 = 0.21;

pub struct Overlay<'a> {
    frame: &'a mut Frame,
    typesetter: &'a mut Typesetter,
    size: Vec2,
    unit: f32,
    /// How tall its captions are so far, in pixels.
    captions: f32,
}

/// One side of a fight.
pub struct HealthBar {
    pub name: String,
    pub colour: Colour,
    /// For each robot, its health now and a moment ago, as shares of the whole.
    pub robots: Vec<[f32; 2]>,
}

impl<'a> Overlay<'a> {
    pub fn on(frame: &'a mut Frame, typesetter: &'a mut Typesetter) -> Self {
        let size = frame.extent();
        Self { frame, typesetter, size, unit: (size.y / 720.0).min(size.x / 1000.0), captions: 0.0 }
    }

    fn label(&mut self, text: &str, weight: Weight, height: f32, share_of_width: f32) -> Label {
        self.typesetter.set(text, weight, height * self.unit, share_of_width * self.size.x)
    }

    /// With a drop shadow.
    fn write(&mut self, label: &Label, at: Vec2, anchor: [f32; 2], colour: Colour, opacity: f32) {
        let drop = Vec2::splat((0.028 * label.size().y).max(1.0));
        self.frame.panels.push(label.panel(at + drop, anchor.into(), display(INK, 0.75 * opacity)));
        self.frame.panels.push(label.panel(at, anchor.into(), display(colour, opacity)));
    }

    fn bar(&mut self, top_left: Vec2, size: Vec2, colour: Vec4, slant: f32) {
        let mut panel = Panel::rectangle(top_left, size, colour);
        let leans = [1.0, 1.0, -1.0, -1.0].map(|side| side * slant * size.y / 2.0);
        panel.corners.iter_mut().zip(leans).for_each(|(corner, lean)| corner.x += lean);
        self.frame.panels.push(panel);
    }

    /// At the bottom left, over any that it has had. It slides in as `presence` goes from 0 to 1.
    pub fn caption(&mut self, text: &str, presence: f32) {
        let (label, unit) = (self.label(text, Weight::Headline, 44.0, 0.82), self.unit);
        let size = label.size() + Vec2::new(44.0, 14.0) * unit;
        let at = Vec2::new(
            (MARGIN + 18.0 - 40.0 * (1.0 - presence)) * unit,
            self.size.y - MARGIN * unit - size.y - self.captions,
        );
        self.captions += presence * (size.y + 10.0 * unit);
        self.bar(at - Vec2::X * 14.0 * unit, size.with_x(9.0 * unit), display(AMBER, presence), SLANT);
        self.bar(at, size, display(INK, 0.8 * presence), SLANT);
        self.frame.panels.push(label.panel(at + size / 2.0, Vec2::splat(0.5), display(WHITE, presence)));
    }

    /// Large, on a band across the picture whose middle is a share of the way down.
    pub fn banner(&mut self, title: &str, below: Option<&str>, level: f32, presence: f32) {
        let (title, unit) = (self.label(&title.to_uppercase(), Weight::Headline, 116.0, 0.86), self.unit);
        let below = below.map(|text| self.label(text, Weight::Bold, 38.0, 0.86));
        let height = title.size().y + below.as_ref().map_or(0.0, |below| below.size().y + 16.0 * unit);
        let top = Vec2::new(0.5 * self.size.x, level * self.size.y - height / 2.0);
        for (side, y, thickness, colour) in [-1.0, 1.0].into_iter().flat_map(|side| {
            [
                (side, top.y, height, display(INK, 0.8 * presence)),
                (side, top.y + height, 3.0 * unit, display(AMBER, presence)),
            ]
        }) {
            let mut half = Panel::rectangle(top.with_y(y), Vec2::new(side * top.x, thickness), colour);
            half.colours[1..3].fill(colour.with_w(0.0));
            self.frame.panels.push(half);
        }
        let slide = Vec2::X * 70.0 * unit * (1.0 - presence);
        self.write(&title, top - slide, [0.5, 0.0], WHITE, presence);
        if let Some(below) = below {
            self.write(
                &below,
                top + slide + Vec2::Y * (title.size().y - 4.0 * unit),
                [0.5, 0.0],
                AMBER,
                presence,
            );
        }
    }

    /// Along the top, two to a row, with a clock between the first two.
    pub fn health_bars(&mut self, bars: &[HealthBar], clock: &str) {
        let (unit, middle) = (self.unit, self.size.x / 2.0);
        let size = self.size.with_y((40.0 + ROW * bars.len().div_ceil(2) as f32) * unit);
        let mut scrim = Panel::rectangle(Vec2::ZERO, size, display(INK, 0.9));
        scrim.colours[2..].fill(display(INK, 0.0));
        self.frame.panels.push(scrim);
        let (top, height, length) = (62.0 * unit, 20.0 * unit, middle - (MARGIN + 78.0) * unit);
        for (index, bar) in bars.iter().enumerate() {
            let (side, top) = ([-1.0, 1.0][index % 2], top + ROW * unit * (index / 2) as f32);
            let (outer, gap) = (middle + side * (middle - MARGIN * unit), 10.0 * unit);
            let pitch = (length + gap) / bar.robots.len() as f32;
            for (place, &[health, lately]) in bar.robots.iter().enumerate() {
                let fills = [
                    (1.0, display(GREY, if health > 0.0 { 0.9 } else { 0.3 }), 2.5 * unit),
                    (1.0, display(INK, 1.0), 1.0 * unit),
                    (lately, display(WHITE, 0.95), 0.0),
                    (health, display(bar.colour, 1.0), 0.0),
                ];
                for (share, colour, rim) in fills {
                    let size = Vec2::new(-side * (share * (pitch - gap) + 2.0 * rim), height + 2.0 * rim);
                    let corner = Vec2::new(outer + side * (rim - pitch * place as f32), top - rim);
                    self.bar(corner, size, colour, -2.0 * side * SLANT);
                }
            }
            let name = self.label(&bar.name.to_uppercase(), Weight::Headline, 38.0, 0.36);
            self.write(&name, Vec2::new(outer, top - 4.0 * unit), [0.5 + side / 2.0, 1.0], WHITE, 1.0);
        }
        let clock = self.label(clock, Weight::Bold, 40.0, 0.2);
        let (centre, size) = (Vec2::new(middle, top + 2.0 * unit), Vec2::new(104.0, 44.0) * unit);
        self.bar(centre - size / 2.0, size, display(INK, 0.92), 0.0);
        self.frame.panels.push(clock.panel(centre, Vec2::splat(0.5), display(WHITE, 1.0)));
    }

    /// A heading at the top left, with a line under it.
    pub fn heading(&mut self, heading: &str, detail: &str) {
        let at = Vec2::new(MARGIN, 0.6 * MARGIN) * self.unit;
        let (heading, detail) =
            (self.label(heading, Weight::Bold, 36.0, 0.45), self.label(detail, Weight::Regular, 26.0, 0.45));
        self.write(&heading, at, [0.0, 0.0], WHITE, 1.0);
        self.write(&detail, at + Vec2::Y * heading.size().y, [0.0, 0.0], GREY, 1.0);
    }

    /// A key to some colours, at the top right.
    pub fn legend(&mut self, entries: &[(String, Colour)], presence: f32) {
        let mut at = Vec2::new(self.size.x - MARGIN * self.unit, MARGIN * self.unit);
        for (text, colour) in entries.iter().rev() {
            let (label, swatch) =
                (self.label(text, Weight::Regular, 26.0, 0.14), Vec2::splat(14.0 * self.unit));
            self.write(&label, at, [1.0, 0.5], WHITE, presence);
            at.x -= label.size().x + 1.3 * swatch.x;
            self.bar(at - Vec2::Y * swatch.y / 2.0, swatch, display(*colour, presence), 0.0);
            at.x -= 1.6 * swatch.x;
        }
    }

    /// Words near the top, a share of the way across, with a line down to a pixel.
    pub fn callout(&mut self, text: &str, across: f32, pixel: Vec2, presence: f32) {
        let (label, unit) = (self.label(text, Weight::Bold, 30.0, 0.185), self.unit);
        let (foot, colour) = (Vec2::new(across * self.size.x, 84.0 * unit), display(AMBER, presence));
        self.write(&label, foot, [0.5, 1.05], WHITE, presence);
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
        self.write(&label, pixel, [0.5, 0.5], WHITE, 1.0);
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

    /// Darkens it all, down to black at a `level` of 0.
    pub fn fade(&mut self, level: f32) {
        self.frame
            .panels
            .extend((level < 1.0).then(|| Panel::rectangle(Vec2::ZERO, self.size, Vec4::W * (1.0 - level))));
    }
}
