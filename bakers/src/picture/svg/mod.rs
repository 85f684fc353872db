//! A team's own artwork.

mod css;
mod rewrite;

use std::collections::BTreeSet;
use std::io::Read;
use std::sync::atomic::{AtomicBool, Ordering};

use flate2::read::GzDecoder;
use glam::{DVec3, Vec2};
use image::ImageFormat;
use pitcrew_base::{Colour, Invalid, decode_text, invalid};
use pitcrew_typeset::{Fonts, Shortfall};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::roxmltree::{Document, ParsingOptions};
use resvg::usvg::{FontdbResolver, ImageHrefResolver, ImageKind, Options, Resolvers, Tree};

use super::raster::{LARGEST, PAGE};
use super::{Raster, Texel};
use rewrite::{Undrawable, rewritten};

/// In pixels. It is enough to tell whether something can be seen.
const PROOF_SIDE: usize = 256;
/// In bytes, once it has been inflated.
const LARGEST_FILE: u64 = 64 << 20;

pub(super) struct Svg {
    tree: Tree,
    /// The fonts that its text asks for, and that another stands in for.
    pub missing_families: BTreeSet<String>,
}

/// Of an SVG or an SVGZ file.
pub(super) fn text_of(bytes: &[u8]) -> Result<String, Invalid> {
    let mut inflated = Vec::new();
    let mut reader = GzDecoder::new(bytes);
    if reader.header().is_some() {
        reader.by_ref().take(LARGEST_FILE + 1).read_to_end(&mut inflated).map_err(unreadable)?;
    }
    match if inflated.is_empty() { bytes } else { &inflated } {
        bytes if bytes.len() as u64 > LARGEST_FILE => Err(invalid!("it is over {} MB", LARGEST_FILE >> 20)),
        bytes => Ok(decode_text(bytes).to_string()),
    }
}

impl Svg {
    /// What cannot be drawn is refused if it can be seen. That is found by drawing a box in its place, since CSS, clipping
    /// and `use` all bear on it.
    pub fn parse(text: &str, fonts: &Fonts) -> Result<Self, Invalid> {
        let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
        let document = Document::parse_with_options(text, options).map_err(unreadable)?;
        let ((plain, _), resolver) = (rewritten(&document, None)?, fonts.resolver());
        let svg = Self::of(&plain, &resolver)?;
        let looks_like = |other: Self| other.draw(PROOF_SIDE).0 == svg.draw(PROOF_SIDE).0;
        for kind in [Undrawable::FlowedText, Undrawable::LinkedPicture, Undrawable::Colour] {
            let (marked, refusal) = rewritten(&document, Some(kind))?;
            if marked != plain && !looks_like(Self::of(&marked, &resolver)?) {
                return Err(refusal);
            }
        }
        let Shortfall { letters, families } = fonts.shortfall(&svg.tree);
        if (letters.is_empty() && families.is_empty())
            || looks_like(Self::of(&plain, &FontdbResolver::default())?)
        {
            return Ok(svg);
        }
        if !letters.is_empty() {
            let letters = String::from_iter(letters);
            return Err(invalid!(
                "its text has `{letters}`, which no font of the project has; add one that does"
            ));
        }
        Ok(Self { missing_families: families, ..svg })
    }

    fn of(text: &str, font: &FontdbResolver) -> Result<Self, Invalid> {
        let is_broken = AtomicBool::new(false);
        let image_href = ImageHrefResolver {
            resolve_data: Box::new(|kind, bytes, options, resolvers| {
                let picture = match image::guess_format(&bytes) {
                    Ok(format) if Raster::decode(&bytes).is_ok() => Some(if format == ImageFormat::Png {
                        ImageKind::PNG(bytes)
                    } else {
                        ImageKind::JPEG(bytes)
                    }),
                    Err(_) if kind == "image/svg+xml" => {
                        ImageHrefResolver::default_data_resolver()(kind, bytes, options, resolvers)
                    }
                    _ => None,
                };
                is_broken.fetch_or(picture.is_none(), Ordering::Relaxed);
                picture
            }),
            resolve_string: Box::new(|_, _, _| None),
        };
        let options =
            Options { font_family: Fonts::BUILT_IN.to_owned(), font_size: 16.0, ..Options::default() };
        let tree = Tree::from_str(text, &options, &Resolvers { image_href, font }).map_err(unreadable)?;
        match is_broken.into_inner() {
            true => Err(invalid!(
                "a picture in it is not a whole PNG or JPEG of at most {LARGEST} pixels each way"
            )),
            false => Ok(Self { tree, missing_families: BTreeSet::new() }),
        }
    }

    /// Its page, centred in a square, with a clear border so that a clamped sampler does not smear it.
    pub fn texels(&self, side: usize) -> Vec<Texel> {
        let (pixmap, margin) = self.draw(side);
        let texel = |(index, pixel): (usize, resvg::tiny_skia::ColorU8)| {
            let colour = DVec3::from(Colour([pixel.red(), pixel.green(), pixel.blue()]).to_linear());
            let corner = Vec2::new((index % side) as f32, (index / side) as f32);
            let from_edge = (corner + 1.0).min(side as f32 - corner) - margin;
            let on_page = (255.0 * from_edge.clamp(Vec2::ZERO, Vec2::ONE).element_product()).ceil() as u8;
            Texel::of(colour, f64::from(pixel.alpha().min(on_page)) / 255.0)
        };
        pixmap.pixels().iter().map(|pixel| pixel.demultiply()).enumerate().map(texel).collect()
    }

    /// Only pixels that touch the page are drawn. Also returns the margins round the page, in pixels.
    fn draw(&self, side: usize) -> (Pixmap, Vec2) {
        let (size, whole) = (Vec2::new(self.tree.size().width(), self.tree.size().height()), side as f32);
        let scale = PAGE * whole / size.max_element();
        let margin = (whole - scale * size) / 2.0;
        let mut pixmap =
            Pixmap::new(side as u32, side as u32).expect("a picture's size is checked when it is read");
        let square_from_page = Transform::from_row(scale, 0.0, 0.0, scale, margin.x, margin.y);
        resvg::render(&self.tree, square_from_page, &mut pixmap.as_mut());

        let [columns, rows] = margin.to_array().map(|margin| margin as usize..side - margin as usize);
        for (index, pixel) in pixmap.data_mut().as_chunks_mut::<4>().0.iter_mut().enumerate() {
            if !columns.contains(&(index % side)) || !rows.contains(&(index / side)) {
                *pixel = [0; 4];
            }
        }
        (pixmap, margin)
    }
}

fn unreadable(error: impl std::fmt::Display) -> Invalid {
    invalid!("it is not an SVG file that can be read: {error}")
}
