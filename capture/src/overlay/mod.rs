//! Words and bars over a picture. Lengths are in pixels of a 1280 by 720 one, and scale with it.

mod notes;

use std::sync::Arc;

use glam::{Vec2, Vec4};
use pitcrew_base::Colour;
use pitcrew_render::{Frame, Label, Panel, Texture, Typesetter, display};
use pitcrew_typeset::Weight;
use schemars::JsonSchema;
use serde::Deserialize;

const GREY: Colour = Colour([186, 194, 208]);
const BLACK: Colour = Colour([0; 3]);
/// It keeps words inside the title-safe area.
const MARGIN: f32 = 64.0;
/// A phone puts its own buttons over these shares of a tall picture, at the top and at the bottom.
const COVERED: [f32; 2] = [0.09, 0.16];
/// From one line to the next, in heights of a line.
const LEADING: f32 = 0.85;
/// From one row of health bars to the next.
const ROW: f32 = 64.0;
/// How far a bar's top is ahead of its bottom, for each unit of its height. It matches the headline's slant.
const SLANT: f32 = 0.21;

/// Of words and bars.
#[derive(Clone, Copy, Deserialize, JsonSchema, smart_default::SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct Colours {
    #[default(Colour([246, 247, 250]))]
    text: Colour,
    /// Of rules, and of a title's second line.
    #[default(Colour([250, 184, 28]))]
    accent: Colour,
    /// Of what is behind the words.
    #[default(Colour([8, 10, 15]))]
    pub panel: Colour,
}

/// A team's lettering.
#[derive(Default)]
pub struct Brand {
    pub typesetter: Typesetter,
    pub colours: Colours,
    pub logo: Option<Arc<Texture>>,
}

pub struct Overlay<'a> {
    frame: &'a mut Frame,
    brand: &'a mut Brand,
    colours: Colours,
    /// The y of the top and of the bottom of what is not covered.
    top: f32,
    bottom: f32,
    size: Vec2,
    unit: f32,
    /// How tall its captions are so far, in pixels.
    captions: f32,
    /// The y of the foot of its health bars.
    bars: f32,
    /// How far a banner has come in, from 0 to 1.
    banner: f32,
}

/// One side of a fight.
pub struct HealthBar {
    pub name: String,
    pub colour: Colour,
    /// For each robot, its health now and a moment ago, as shares of the whole.
    pub robots: Vec<[f32; 2]>,
}

impl<'a> Overlay<'a> {
    pub fn on(frame: &'a mut Frame, brand: &'a mut Brand) -> Self {
        let (size, colours) = (frame.extent(), brand.colours);
        let [top, under] = COVERED.map(|share| if size.y > 1.3 * size.x { share * size.y } else { 0.0 });
        Self {
            frame,
            brand,
            colours,
            top,
            bottom: size.y - under,
            size,
            unit: (size.y / 720.0).min(size.x / 860.0),
            captions: 0.0,
            bars: 0.0,
            banner: 0.0,
        }
    }

    fn label(&mut self, text: &str, weight: Weight, height: f32, share_of_width: f32) -> Label {
        self.brand.typesetter.set(text, weight, height * self.unit, share_of_width * self.size.x)
    }

    /// On up to three lines, and the size of them all.
    fn paragraph(
        &mut self,
        text: &str,
        weight: Weight,
        height: f32,
        share_of_width: f32,
    ) -> (Vec<Label>, Vec2) {
        let lines =
            self.brand.typesetter.wrap(text, weight, [height * self.unit, share_of_width * self.size.x], 3);
        let widest = lines.iter().map(|line| line.size().x).fold(0.0, f32::max);
        let size = Vec2::new(widest, lines[0].size().y * (1.0 + LEADING * (lines.len() - 1) as f32));
        (lines, size)
    }

    /// From the top down. `across` is the share of each one's width that is left of `at`.
    fn write_lines(&mut self, lines: &[Label], at: Vec2, across: f32, colour: Colour, opacity: f32) {
        for (index, line) in lines.iter().enumerate() {
            self.write(
                line,
                at + Vec2::Y * LEADING * line.size().y * index as f32,
                [across, 0.0],
                colour,
                opacity,
            );
        }
    }

    /// As large as fits in a room, if there is one. `anchor` is the point of it that goes `at` a pixel.
    pub fn logo(&mut self, at: Vec2, anchor: [f32; 2], room: Vec2, opacity: f32) {
        let Some(logo) = self.brand.logo.clone() else { return };
        let size = logo.size() * (room / logo.size()).min_element();
        let corner = (at - Vec2::from(anchor) * size).round();
        for (drop, colour) in
            [(0.015 * size.min_element(), Vec4::W * 0.6 * opacity), (0.0, Vec4::ONE.with_w(opacity))]
        {
            self.frame
                .panels
                .push(Panel { texture: Some(logo.clone()), ..Panel::rectangle(corner + drop, size, colour) });
        }
    }

    /// The logo, small, at the bottom right. It gives way to any banner so far.
    pub fn watermark(&mut self) {
        let corner = Vec2::new(self.size.x - MARGIN * self.unit, self.bottom - 0.6 * MARGIN * self.unit);
        self.logo(corner, [1.0, 1.0], Vec2::new(150.0, 64.0) * self.unit, 0.9 * (1.0 - self.banner));
    }

    /// For a store's capsule: the logo, or else a name, as large as it can be without hiding the middle.
    pub fn masthead(&mut self, name: &str) {
        let is_strip = self.size.x > 2.4 * self.size.y;
        let room = self.size * if is_strip { Vec2::new(0.86, 0.62) } else { Vec2::new(0.8, 0.3) };
        let mut scrim = Panel::rectangle(
            self.size * Vec2::Y,
            self.size * Vec2::new(1.0, -0.55),
            display(self.colours.panel, 0.85),
        );
        scrim.colours[2..].fill(display(self.colours.panel, 0.0));
        self.frame.panels.push(scrim);
        let foot = self.size * Vec2::new(0.5, 0.95);
        self.logo(foot, [0.5, 1.0], room, 1.0);
        if self.brand.logo.is_none() {
            let label = self.label(&name.to_uppercase(), Weight::Headline, room.y / self.unit, 0.88);
            self.write(&label, foot, [0.5, 0.9], self.colours.text, 1.0);
        }
    }

    /// With a drop shadow.
    fn write(&mut self, label: &Label, at: Vec2, anchor: [f32; 2], colour: Colour, opacity: f32) {
        let drop = Vec2::splat((0.028 * label.size().y).max(1.0));
        self.frame.panels.push(label.panel(at + drop, anchor.into(), display(BLACK, 0.75 * opacity)));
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
        let (unit, beside) = (self.unit, if self.brand.logo.is_some() { 170.0 } else { 0.0 });
        let (lines, size) = self.paragraph(
            text,
            Weight::Headline,
            44.0,
            1.0 - (2.0 * MARGIN + 80.0 + beside) * unit / self.size.x,
        );
        let (padding, slant) = (Vec2::new(22.0, 7.0) * unit, SLANT / lines.len() as f32);
        let size = size + 2.0 * padding;
        let at = Vec2::new(
            (MARGIN + 18.0 - 40.0 * (1.0 - presence)) * unit,
            self.bottom - 0.6 * MARGIN * unit - size.y - self.captions,
        );
        self.captions += presence * (size.y + 10.0 * unit);
        self.bar(
            at - Vec2::X * 14.0 * unit,
            size.with_x(9.0 * unit),
            display(self.colours.accent, presence),
            slant,
        );
        self.bar(at, size, display(self.colours.panel, 0.8 * presence), slant);
        self.write_lines(&lines, at + padding, 0.0, self.colours.text, presence);
    }

    /// Large, on a band across the foot of the picture.
    pub fn banner(&mut self, title: &str, below: Option<&str>, presence: f32) {
        let ((title, size), unit) =
            (self.paragraph(&title.to_uppercase(), Weight::Headline, 104.0, 0.86), self.unit);
        let below = below.map(|text| self.paragraph(text, Weight::Bold, 38.0, 0.86));
        let height = size.y + below.as_ref().map_or(0.0, |(_, size)| size.y + 12.0 * unit);
        let top = Vec2::new(0.5 * self.size.x, self.bottom - 0.6 * MARGIN * unit - height);
        for (side, y, thickness, colour) in [-1.0, 1.0].into_iter().flat_map(|side| {
            [
                (side, top.y, height, display(self.colours.panel, 0.8 * presence)),
                (side, top.y + height, 3.0 * unit, display(self.colours.accent, presence)),
            ]
        }) {
            let mut half = Panel::rectangle(top.with_y(y), Vec2::new(side * top.x, thickness), colour);
            half.colours[1..3].fill(colour.with_w(0.0));
            self.frame.panels.push(half);
        }
        self.banner = self.banner.max(presence);
        let slide = Vec2::X * 70.0 * unit * (1.0 - presence);
        self.write_lines(&title, top - slide, 0.5, self.colours.text, presence);
        if let Some((lines, _)) = below {
            self.write_lines(
                &lines,
                top + slide + Vec2::Y * (size.y - 4.0 * unit),
                0.5,
                self.colours.accent,
                presence,
            );
        }
    }

    /// The logo, for a title. Only a tall picture has room for it above the robots, so in others it keeps to a corner.
    pub fn crest(&mut self, presence: f32) {
        let top = self.top.max(self.bars) + 0.6 * MARGIN * self.unit;
        let (x, anchor, room) = match self.size.y > self.size.x {
            true => (self.size.x / 2.0, 0.5, Vec2::new(440.0, 130.0)),
            false => (MARGIN * self.unit, 0.0, Vec2::new(250.0, 100.0)),
        };
        self.logo(Vec2::new(x, top), [anchor, 0.0], room * self.unit, presence);
    }

    /// Along the top, two to a row, with a clock between the first two.
    pub fn health_bars(&mut self, bars: &[HealthBar], clock: &str) {
        let (unit, middle) = (self.unit, self.size.x / 2.0);
        let size = self.size.with_y(self.top + (54.0 + ROW * bars.len().div_ceil(2) as f32) * unit);
        self.bars = size.y - 30.0 * unit;
        let mut scrim = Panel::rectangle(Vec2::ZERO, size, display(self.colours.panel, 0.9));
        scrim.colours[2..].fill(display(self.colours.panel, 0.0));
        self.frame.panels.push(scrim);
        let (top, height, length) = (self.top + 76.0 * unit, 20.0 * unit, middle - (MARGIN + 74.0) * unit);
        for (index, bar) in bars.iter().enumerate() {
            let (side, top) = ([-1.0, 1.0][index % 2], top + ROW * unit * (index / 2) as f32);
            let (outer, gap) = (middle + side * (middle - MARGIN * unit), 10.0 * unit);
            let pitch = (length + gap) / bar.robots.len() as f32;
            for (place, &[health, lately]) in bar.robots.iter().enumerate() {
                let fills = [
                    (1.0, display(GREY, 0.9), 2.5 * unit),
                    (1.0, display(self.colours.panel, 1.0), 1.0 * unit),
                    (1.0, display(bar.colour, 0.28), 0.0),
                    (lately, display(self.colours.text, 0.95), 0.0),
                    (health, display(bar.colour, 1.0), 0.0),
                ];
                for (share, colour, rim) in fills {
                    let size = Vec2::new(-side * (share * (pitch - gap) + 2.0 * rim), height + 2.0 * rim);
                    let corner = Vec2::new(outer + side * (rim - pitch * place as f32), top - rim);
                    self.bar(corner, size, colour, -2.0 * side * SLANT);
                }
            }
            let name = self.label(&bar.name.to_uppercase(), Weight::Headline, 38.0, 0.36);
            self.write(
                &name,
                Vec2::new(outer, top - 4.0 * unit),
                [0.5 + side / 2.0, 1.0],
                self.colours.text,
                1.0,
            );
        }
        let clock = self.label(clock, Weight::Bold, 40.0, 0.2);
        let (centre, size) = (Vec2::new(middle, top + 2.0 * unit), Vec2::new(104.0, 44.0) * unit);
        self.bar(centre - size / 2.0, size, display(self.colours.panel, 0.92), 0.0);
        self.frame.panels.push(clock.panel(centre, Vec2::splat(0.5), display(self.colours.text, 1.0)));
    }

    /// Darkens it all, down to black at a `level` of 0.
    pub fn fade(&mut self, level: f32) {
        self.frame
            .panels
            .extend((level < 1.0).then(|| Panel::rectangle(Vec2::ZERO, self.size, Vec4::W * (1.0 - level))));
    }
}
