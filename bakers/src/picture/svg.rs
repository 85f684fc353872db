//! A team's own artwork.

use glam::DVec3;
use pitcrew_base::{Colour, Invalid, decode_text, invalid};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{ImageHrefResolver, Options, Resolvers, Tree};

use super::Texel;

pub(super) struct Svg(Tree);

impl Svg {
    /// Text would depend on a machine's fonts, and a picture may be another file, so neither is taken.
    pub fn parse(bytes: &[u8]) -> Result<Self, Invalid> {
        let text = decode_text(bytes);
        let has = |tag: &str| {
            text.split('<').any(|rest| rest.split([' ', '>', '\t', '\r', '\n']).next() == Some(tag))
        };
        if has("text") {
            return Err(invalid!("it has text; convert that to outlines"));
        }
        if has("image") {
            return Err(invalid!("it has a bitmap or a linked picture; use only shapes"));
        }
        let image_href = ImageHrefResolver {
            resolve_data: Box::new(|_, _, _, _| None),
            resolve_string: Box::new(|_, _, _| None),
        };
        let tree = Tree::from_str(&text, &Options::default(), &Resolvers { image_href });
        tree.map(Self).map_err(|error| invalid!("it is not an SVG file that can be read: {error}"))
    }

    /// Centred in a square, with a clear border so that a clamped sampler does not smear it.
    pub fn texels(&self, side: usize) -> Vec<Texel> {
        let (size, whole) = (self.0.size(), side as f32);
        let scale = 0.96 * whole / size.width().max(size.height());
        let [x, y] = [size.width(), size.height()].map(|length| (whole - scale * length) / 2.0);
        let mut pixmap =
            Pixmap::new(side as u32, side as u32).expect("a picture's size is checked when it is read");
        resvg::render(&self.0, Transform::from_row(scale, 0.0, 0.0, scale, x, y), &mut pixmap.as_mut());
        let texel = |pixel: resvg::tiny_skia::ColorU8| {
            Texel::of(
                DVec3::from(Colour([pixel.red(), pixel.green(), pixel.blue()]).to_linear()),
                f64::from(pixel.alpha()) / 255.0,
            )
        };
        pixmap.pixels().iter().map(|pixel| texel(pixel.demultiply())).collect()
    }
}
