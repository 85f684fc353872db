//! A picture, and the few marks that are drawn on one.

use glam::{Vec2, Vec3};
use image::ImageEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use pitcrew_base::Colour;

pub(super) const PAPER: Vec3 = Vec3::new(244.0 / 255.0, 246.0 / 255.0, 249.0 / 255.0);
pub(super) const INK: Vec3 = Vec3::new(0.11, 0.13, 0.17);

/// Each digit as one pen stroke, in pairs of x and y on a grid 4 wide and 8 high.
const DIGITS: [&[u8]; 10] = [
    b"103041473818070110",
    b"022028",
    b"01103041430848",
    b"01103041433414344547381807",
    b"38300646",
    b"400003334447381807",
    b"3010020718384744331304",
    b"004018",
    b"14030110304143341405071838474534",
    b"1838464130100104153544",
];

pub(super) fn rgb(colour: Colour) -> Vec3 {
    Vec3::from(colour.0.map(f32::from)) / 255.0
}

pub(super) struct Canvas {
    size: [usize; 2],
    pixels: Vec<Vec3>,
}

impl Canvas {
    pub fn from_fn(size: [usize; 2], colour_at: impl Fn(usize, usize) -> Vec3) -> Self {
        let places = (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| (x, y)));
        Self { size, pixels: places.map(|(x, y)| colour_at(x, y)).collect() }
    }

    /// Copies in a picture that fits, with its top left corner at `at`.
    pub fn paste(&mut self, picture: &Self, at: [usize; 2]) {
        for (y, row) in picture.pixels.chunks(picture.size[0]).enumerate() {
            self.pixels[(at[1] + y) * self.size[0] + at[0]..][..row.len()].copy_from_slice(row);
        }
    }

    pub fn ring(&mut self, centre: Vec2, radius: f32, colour: Vec3) {
        for (colour, half_width) in [(Vec3::ONE, 3.0), (colour, 1.6)] {
            self.fill(centre, radius + 5.0, colour, |offset| (offset.length() - radius).abs() - half_width);
        }
    }

    /// A thin line, in dashes and gaps of `dash` pixels if that is given.
    pub fn line(&mut self, from: Vec2, to: Vec2, colour: Vec3, dash: Option<f32>) {
        let step = dash.unwrap_or(8.0);
        let length = from.distance(to).min(4000.0);
        for piece in (0..(length / step).ceil() as usize).step_by(1 + usize::from(dash.is_some())) {
            let [a, b] = [piece, piece + 1].map(|end| from.move_towards(to, end as f32 * step));
            self.fill(a, step + 2.0, colour, |offset| to_segment(offset, Vec2::ZERO, b - a) - 0.6);
        }
    }

    /// A number in white on a dark pill.
    pub fn badge(&mut self, centre: Vec2, number: usize) {
        const STEP: f32 = 1.35;
        const ADVANCE: f32 = 6.4 * STEP;
        let digits = number.to_string();
        let half_run = Vec2::X * ADVANCE * (digits.len() - 1) as f32 / 2.0;
        for (colour, radius) in [(Vec3::ONE, 11.5), (INK, 10.2)] {
            self.fill(centre, half_run.x + 13.0, colour, |offset| {
                to_segment(offset, -half_run * 0.7, half_run * 0.7) - radius
            });
        }
        for (place, digit) in digits.bytes().enumerate() {
            let point = |&[x, y]: &[u8; 2]| {
                (Vec2::new(f32::from(x - b'0'), f32::from(y - b'0')) - Vec2::new(2.0, 4.0)) * STEP
            };
            let stroke: Vec<Vec2> =
                DIGITS[usize::from(digit - b'0')].as_chunks().0.iter().map(point).collect();
            let to_stroke = |offset| {
                stroke.windows(2).map(|ends| to_segment(offset, ends[0], ends[1])).fold(f32::MAX, f32::min)
            };
            self.fill(centre - half_run + Vec2::X * ADVANCE * place as f32, 8.0, Vec3::ONE, |offset| {
                to_stroke(offset) - 0.85
            });
        }
    }

    /// Paints, with smooth edges, wherever a distance function of the offset from `centre` is negative.
    fn fill(&mut self, centre: Vec2, reach: f32, colour: Vec3, distance: impl Fn(Vec2) -> f32) {
        let span = |axis: usize| {
            (centre[axis] - reach) as usize..((centre[axis] + reach + 1.0) as usize).min(self.size[axis])
        };
        for (x, y) in span(1).flat_map(|y| span(0).map(move |x| (x, y))).collect::<Vec<_>>() {
            let cover = (0.5 - distance(Vec2::new(x as f32, y as f32) - centre)).clamp(0.0, 1.0);
            let pixel = &mut self.pixels[y * self.size[0] + x];
            *pixel = pixel.lerp(colour, cover);
        }
    }

    pub fn png(&self) -> Vec<u8> {
        let bytes: Vec<u8> = self
            .pixels
            .iter()
            .flat_map(|pixel| pixel.to_array().map(|value| (value * 255.0 + 0.5) as u8))
            .collect();
        let mut png = Vec::new();
        PngEncoder::new_with_quality(&mut png, CompressionType::Default, FilterType::Up)
            .write_image(&bytes, self.size[0] as u32, self.size[1] as u32, image::ExtendedColorType::Rgb8)
            .expect("a picture with some pixels can be encoded into memory");
        png
    }
}

fn to_segment(point: Vec2, from: Vec2, to: Vec2) -> f32 {
    let along = (point - from).dot(to - from) / from.distance_squared(to).max(f32::MIN_POSITIVE);
    point.distance(from.lerp(to, along.clamp(0.0, 1.0)))
}
