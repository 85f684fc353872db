//! A picture, and the few marks that are drawn on one.

use glam::{Vec2, Vec3};
use image::ImageEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use pitcrew_base::Colour;
use tiny_skia::{
    ColorU8, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, PixmapPaint, Stroke, StrokeDash, Transform,
};

use super::digits::digit_strokes;

pub(super) const PAPER: Vec3 = Vec3::new(244.0 / 255.0, 246.0 / 255.0, 249.0 / 255.0);
pub(super) const INK: Vec3 = Vec3::new(0.11, 0.13, 0.17);

pub(super) fn rgb(colour: Colour) -> Vec3 {
    Vec3::from(colour.0.map(f32::from)) / 255.0
}

fn bytes(colour: Vec3) -> [u8; 3] {
    colour.to_array().map(|value| (value * 255.0 + 0.5) as u8)
}

pub(super) struct Canvas(Pixmap);

impl Canvas {
    pub fn from_fn([width, height]: [usize; 2], colour_at: impl Fn(usize, usize) -> Vec3) -> Self {
        let mut pixmap = Pixmap::new(width as u32, height as u32).expect("a picture has some pixels");
        for (index, pixel) in pixmap.pixels_mut().iter_mut().enumerate() {
            let [red, green, blue] = bytes(colour_at(index % width, index / width));
            *pixel = ColorU8::from_rgba(red, green, blue, 255).premultiply();
        }
        Self(pixmap)
    }

    /// With its top left corner at a pixel.
    pub fn paste(&mut self, picture: &Self, [x, y]: [usize; 2]) {
        let paint = PixmapPaint::default();
        self.0.draw_pixmap(x as i32, y as i32, picture.0.as_ref(), &paint, Transform::identity(), None);
    }

    pub fn ring(&mut self, centre: Vec2, radius: f32, colour: Vec3) {
        for (colour, width) in [(Vec3::ONE, 6.0), (colour, 3.2)] {
            self.stroke(PathBuilder::from_circle(centre.x, centre.y, radius), colour, width, None);
        }
    }

    /// A thin line, in dashes and gaps of `dash` pixels if that is given.
    pub fn line(&mut self, from: Vec2, to: Vec2, colour: Vec3, dash: Option<f32>) {
        self.stroke(polyline([from, to]), colour, 1.2, dash);
    }

    /// A number in white on a dark pill.
    pub fn badge(&mut self, centre: Vec2, number: usize) {
        let digits = number.to_string();
        let half_run = Vec2::X * (3.0 * (digits.len() - 1) as f32).max(0.1);
        for (colour, width) in [(Vec3::ONE, 23.0), (INK, 20.4)] {
            self.stroke(polyline([centre - half_run, centre + half_run]), colour, width, None);
        }
        for stroke in digit_strokes(&digits) {
            let points = stroke.iter().map(|point| centre + point.as_vec2() * Vec2::new(10.8, -10.8));
            self.stroke(polyline(points), Vec3::ONE, 1.7, None);
        }
    }

    fn stroke(&mut self, path: Option<Path>, colour: Vec3, width: f32, dash: Option<f32>) {
        let Some(path) = path else { return };
        let ([red, green, blue], mut paint) = (bytes(colour), Paint::default());
        paint.set_color_rgba8(red, green, blue, 255);
        let dash = dash.and_then(|dash| StrokeDash::new(vec![dash; 2], 0.0));
        let stroke =
            Stroke { width, dash, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
        // The rasteriser has a pixel's centre at whole numbers.
        self.0.stroke_path(&path, &paint, &stroke, Transform::from_translate(0.5, 0.5), None);
    }

    pub fn png(&self) -> Vec<u8> {
        let bytes = Vec::from_iter(self.0.pixels().iter().flat_map(|it| [it.red(), it.green(), it.blue()]));
        let mut png = Vec::new();
        PngEncoder::new_with_quality(&mut png, CompressionType::Default, FilterType::Up)
            .write_image(&bytes, self.0.width(), self.0.height(), image::ExtendedColorType::Rgb8)
            .expect("a picture with some pixels can be encoded into memory");
        png
    }
}

fn polyline(points: impl IntoIterator<Item = Vec2>) -> Option<Path> {
    let mut path = PathBuilder::new();
    for Vec2 { x, y } in points {
        if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
    }
    path.finish()
}
