//! A team's logo, to be put over a picture.

use image::{RgbaImage, imageops};
use pitcrew_base::{FileError, Warnings};
use pitcrew_project::File;
use pitcrew_typeset::Fonts;

use super::raster::LARGEST;
use super::svg::{self, Svg};
use super::{Image, Raster};
use crate::warning::BakeWarning;

/// In pixels.
const SIDE: usize = 1200;

/// From a PNG, a JPEG or an SVG, less its clear margins.
pub fn logo(file: &File, fonts: &Fonts, warnings: &Warnings) -> Result<RgbaImage, FileError> {
    let (bytes, fault) = (file.bytes()?, |cause: String| FileError::new(&file.path, cause));
    let texels = if file
        .path
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("svg") || it.eq_ignore_ascii_case("svgz"))
    {
        let svg =
            svg::text_of(&bytes).and_then(|text| Svg::parse(&text, fonts)).map_err(|it| fault(it.cause))?;
        warnings.extend(
            svg.missing_families
                .iter()
                .map(|it| BakeWarning::MissingFont { drawing: file.name(), family: it.clone() }),
        );
        svg.texels(SIDE)
    } else {
        let broken = |cause| {
            fault(format!(
                "it must be an SVG, or a whole PNG or JPEG of at most {LARGEST} pixels each way: {cause}"
            ))
        };
        Raster::decode(&bytes).map_err(broken)?.centred(SIDE, 1.0)
    };
    let square =
        RgbaImage::from_raw(SIDE as u32, SIDE as u32, Image { size: [SIDE; 2], texels }.colour_bytes())
            .unwrap_or_default();
    let inked = || {
        square.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 0).map(|(x, y, _)| glam::UVec2::new(x, y))
    };
    let (low, high) = inked()
        .reduce(glam::UVec2::min)
        .zip(inked().reduce(glam::UVec2::max))
        .ok_or_else(|| fault("it is wholly clear".to_owned()))?;
    Ok(imageops::crop_imm(&square, low.x, low.y, high.x + 1 - low.x, high.y + 1 - low.y).to_image())
}
