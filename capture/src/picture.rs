//! How large a picture is, and how good.

use std::str::FromStr;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, RgbaImage};
use pitcrew_base::{Invalid, invalid};
use pitcrew_render::Look;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

const SIDES: std::ops::RangeInclusive<u32> = 16..=8192;

/// A width and a height in pixels, written `1280x720`.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    JsonSchema,
    derive_more::Display,
    smart_default::SmartDefault,
)]
#[serde(try_from = "String", into = "String")]
#[display("{}x{}", _0[0], _0[1])]
pub struct Size(#[default([1280, 720])] pub [u32; 2]);

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display, VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Quality {
    Draft,
    #[default]
    Standard,
    High,
}

impl Quality {
    pub(crate) fn of_stills(self) -> Look {
        match self {
            Self::Draft => Look::Smooth,
            Self::Standard => Look::Layered(12),
            Self::High => Look::Layered(48),
        }
    }

    pub(crate) fn of_films(self) -> Look {
        match self {
            Self::Draft => Look::Rough,
            Self::Standard => Look::Filtered,
            Self::High => Look::Layered(8),
        }
    }
}

impl Size {
    pub fn aspect(self) -> f32 {
        self.0[0] as f32 / self.0[1] as f32
    }
}

impl FromStr for Size {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let side = |text: &str| text.trim().parse().ok().filter(|pixels| SIDES.contains(pixels));
        let size =
            text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
        size.map(Self).ok_or_else(|| {
            invalid!(
                "`{text}` is not a size; write one like 1280x720, with each side from {} to {}",
                SIDES.start(),
                SIDES.end()
            )
        })
    }
}

impl TryFrom<String> for Size {
    type Error = Invalid;

    fn try_from(text: String) -> Result<Self, Invalid> {
        text.parse()
    }
}

impl From<Size> for String {
    fn from(size: Size) -> Self {
        size.to_string()
    }
}

/// It has an alpha channel only if it needs one.
pub fn png(image: RgbaImage, compression: CompressionType) -> Vec<u8> {
    let is_opaque = image.pixels().all(|pixel| pixel[3] == u8::MAX);
    let image = DynamicImage::from(image);
    let image = if is_opaque { image.into_rgb8().into() } else { image };
    let mut bytes = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut bytes, compression, FilterType::Adaptive);
    image.write_with_encoder(encoder).expect("a picture can be encoded into memory");
    bytes
}

/// What would draw pictures here, in words.
pub fn adapter() -> Result<String, pitcrew_render::RenderError> {
    Ok(pitcrew_render::Gpu::headless()?.adapter().to_string())
}
