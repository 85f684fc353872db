//! A team's own PNG or JPEG.

use std::io::Cursor;

use glam::DVec3;
use image::imageops::{self, FilterType};
use image::{DynamicImage, ImageDecoder, ImageReader, ImageResult, Limits, Rgba, Rgba32FImage, RgbaImage};
use pitcrew_base::{Colour, FileError, TomlFile};
use pitcrew_project::File;

use super::Texel;
use crate::bake::Inputs;

/// In pixels, each way.
pub(super) const LARGEST: u32 = 8192;
/// The share of a decal's side that its artwork takes. The rest is clear, so that a clamped sampler does not smear it.
pub(super) const PAGE: f32 = 0.96;

#[derive(Clone, Debug)]
pub(crate) struct Raster(pub RgbaImage);

impl Raster {
    /// The one that a recipe names under a key, as one of a job's inputs.
    pub fn named(
        name: &str,
        key: &str,
        recipe: &File,
        text: &TomlFile,
        inputs: &mut Inputs,
    ) -> Result<Self, FileError> {
        let bytes =
            recipe.beside(name).and_then(|file| file.bytes()).map_err(|error| text.error(key, error))?;
        inputs.add(name, &bytes);
        Self::decode(&bytes).map_err(|cause| {
            text.error(
                key,
                format!("{name} must be a whole PNG or JPEG of at most {LARGEST} pixels each way: {cause}"),
            )
        })
    }

    /// Upright, as its camera noted.
    pub fn decode(bytes: &[u8]) -> ImageResult<Self> {
        let (mut reader, mut limits) =
            (ImageReader::new(Cursor::new(bytes)).with_guessed_format()?, Limits::default());
        (limits.max_image_width, limits.max_image_height) = (Some(LARGEST), Some(LARGEST));
        reader.limits(limits);
        let mut decoder = reader.into_decoder()?;
        let orientation = decoder.orientation()?;
        let mut picture = DynamicImage::from_decoder(decoder)?;
        picture.apply_orientation(orientation);
        Ok(Self(picture.into_rgba8()))
    }

    /// Centred in a square, in its own proportions, and taking a share of its side.
    pub fn centred(&self, side: usize, share: f32) -> Vec<Texel> {
        let scale = share * side as f32 / self.0.width().max(self.0.height()) as f32;
        self.in_square(
            side,
            [self.0.width(), self.0.height()].map(|it| ((it as f32 * scale).round() as u32).max(1)),
        )
    }

    /// Stretched to fill a square.
    pub fn filling(&self, side: usize) -> Vec<Texel> {
        self.in_square(side, [side as u32; 2])
    }

    /// It is resized in linear light with its alpha multiplied in, so that no hidden colour comes to an edge.
    fn in_square(&self, side: usize, [width, height]: [u32; 2]) -> Vec<Texel> {
        let light: [f64; 256] = std::array::from_fn(|level| Colour([level as u8; 3]).to_linear()[0]);
        let linear = Rgba32FImage::from_fn(self.0.width(), self.0.height(), |x, y| {
            let Rgba([red, green, blue, alpha]) = self.0[(x, y)];
            let colour = DVec3::from([red, green, blue].map(|level| light[usize::from(level)]));
            Rgba(Texel::of(colour, f64::from(alpha) / 255.0).colour.as_vec4().into())
        });
        let mut square = Rgba32FImage::new(side as u32, side as u32);
        let [left, top] = [width, height].map(|length| (side as i64 - i64::from(length)) / 2);
        imageops::replace(
            &mut square,
            &imageops::resize(&linear, width, height, FilterType::Triangle),
            left,
            top,
        );
        square
            .pixels()
            .map(|pixel| Texel { colour: pixel.0.map(f64::from).into(), ..Texel::default() })
            .collect()
    }
}
