//! A team's own artwork.

mod css;
mod rewrite;

use glam::{DVec3, Vec2};
use pitcrew_base::{Colour, Invalid, decode_text, invalid};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::roxmltree::{Document, ParsingOptions};
use resvg::usvg::{ImageHrefResolver, Options, Resolvers, Tree};

use super::Texel;
use super::raster::PAGE;
use rewrite::{Undrawable, rewritten};

/// In pixels. It is enough to tell whether something can be seen.
const PROOF_SIDE: usize = 256;

pub(super) struct Svg(Tree);

impl Svg {
    /// Text would depend on a machine's fonts, and a picture may be another file, so neither is taken if it can be
    /// seen. That is found by drawing a box in its place, since CSS, clipping and `use` all bear on it.
    pub fn parse(bytes: &[u8]) -> Result<Self, Invalid> {
        let text = decode_text(bytes);
        let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
        let document = Document::parse_with_options(&text, options).map_err(unreadable)?;
        let (plain, _) = rewritten(&document, None)?;
        let svg = Self::of(&plain)?;
        for kind in [Undrawable::Text, Undrawable::Picture, Undrawable::Colour] {
            let (marked, refusal) = rewritten(&document, Some(kind))?;
            if marked != plain && Self::of(&marked)?.draw(PROOF_SIDE).0 != svg.draw(PROOF_SIDE).0 {
                return Err(refusal);
            }
        }
        Ok(svg)
    }

    fn of(text: &str) -> Result<Self, Invalid> {
        let image_href = ImageHrefResolver {
            resolve_data: Box::new(|_, _, _, _| None),
            resolve_string: Box::new(|_, _, _| None),
        };
        Tree::from_str(text, &Options::default(), &Resolvers { image_href }).map(Self).map_err(unreadable)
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
        let (size, whole) = (Vec2::new(self.0.size().width(), self.0.size().height()), side as f32);
        let scale = PAGE * whole / size.max_element();
        let margin = (whole - scale * size) / 2.0;
        let mut pixmap =
            Pixmap::new(side as u32, side as u32).expect("a picture's size is checked when it is read");
        let square_from_page = Transform::from_row(scale, 0.0, 0.0, scale, margin.x, margin.y);
        resvg::render(&self.0, square_from_page, &mut pixmap.as_mut());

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
