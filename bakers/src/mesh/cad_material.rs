//! What a face of a CAD part is drawn with: what the robot file says, or else the CAD file, or else a guess.

use std::f64::consts::TAU;

use glam::DVec3;
use image::imageops::{self, FilterType};
use image::{ImageFormat, RgbaImage};
use pitcrew_base::{Colour, Random};
use pitcrew_cad::display::Material;
use pitcrew_cad::{PartMaterial, TextureSlot};
use pitcrew_hitbox::{Finish, Look, Material as Stuff};

use super::detail::Detail;
use crate::picture::{Image, Raster, Texel, png};

pub(super) const UNNAMED: &str = "unnamed";

const ALUMINIUM: Colour = Colour([196, 200, 206]);
const STEEL: Colour = Colour([168, 171, 176]);
const TITANIUM: Colour = Colour([160, 152, 143]);
const BLACK: Colour = Colour([32, 33, 35]);
const WHITE: Colour = Colour([255; 3]);

/// What the rig knows of a part.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Use {
    Tyre,
    Weapon,
    Screw,
    Other,
}

#[derive(Clone, PartialEq)]
pub(super) enum Surface<'a> {
    /// The CAD file's own, in another colour if one is stated.
    Own(&'a PartMaterial, Option<Colour>),
    Finished {
        finish: Finish,
        colour: Colour,
        name: Option<&'a str>,
    },
}

impl<'a> Surface<'a> {
    pub fn of(own: Option<&'a PartMaterial>, look: Look, purpose: Use) -> Self {
        let drawn = own.and_then(|own| own.colour);
        // CAD programs draw in grey whatever has been given no colour.
        let chosen = drawn.filter(|&colour| !is_grey(colour));
        let (finish, bare) = match (look.finish, look.material) {
            (Some(finish), Some(stuff)) => (finish, metal(stuff)),
            (Some(finish), None) => (finish, if purpose == Use::Weapon { STEEL } else { ALUMINIUM }),
            (None, Some(Stuff::Rubber)) => (Finish::Rubber, BLACK),
            (None, Some(Stuff::Plastic)) => (Finish::Plastic, WHITE),
            (None, Some(stuff)) => (
                if look.colour.or(chosen).is_some() { Finish::Anodised } else { Finish::Machined },
                metal(stuff),
            ),
            (None, None) => match own.filter(|own| states_a_finish(own)) {
                Some(own) => return Self::Own(own, look.colour),
                None => guess(look.colour.or(chosen).is_some(), purpose),
            },
        };
        let colour = look.colour.unwrap_or(match finish {
            Finish::Machined | Finish::Brushed => bare,
            Finish::BlackOxide | Finish::Carbon => BLACK,
            Finish::Rubber => chosen.unwrap_or(BLACK),
            Finish::Polycarbonate => chosen.unwrap_or(WHITE),
            Finish::Anodised | Finish::Paint | Finish::Plastic | Finish::Printed => drawn.unwrap_or(bare),
        });
        let is_stated = look.finish.is_some() || look.material.is_some();
        Self::Finished {
            finish,
            colour,
            name: own.and_then(|own| own.name.as_deref()).filter(|_| !is_stated),
        }
    }

    /// Whether it is drawn by the file's own UVs.
    pub fn is_mapped(&self) -> bool {
        matches!(self, Self::Own(own, colour) if own.textures.keys().any(|&slot| slot != TextureSlot::Colour || colour.is_none()))
    }

    /// Whether it has a pattern, which repeats.
    pub fn is_tiled(&self) -> bool {
        matches!(self, Self::Finished { finish: Finish::Brushed | Finish::Printed | Finish::Carbon, .. })
    }

    pub fn material(&self, detail: Detail) -> Material {
        match *self {
            Self::Own(own, colour) => as_in_the_file(own, colour, detail),
            Self::Finished { finish, colour, name } => {
                let label = || format!("{finish} {}", serde_json::json!(colour).as_str().unwrap_or_default());
                Material { name: name.map_or_else(label, str::to_owned), ..finished(finish, colour, detail) }
            }
        }
    }
}

fn states_a_finish(own: &PartMaterial) -> bool {
    own.metalness.or(own.roughness).is_some()
        || own.opacity.is_some_and(|it| it < 1.0)
        || !own.textures.is_empty()
}

fn is_grey(Colour(channels): Colour) -> bool {
    let [low, high] = [u8::min, u8::max].map(|pick| channels.into_iter().fold(channels[0], pick));
    high - low < 30 && (90..=225).contains(&high)
}

fn metal(stuff: Stuff) -> Colour {
    match stuff {
        Stuff::Steel => STEEL,
        Stuff::Titanium => TITANIUM,
        _ => ALUMINIUM,
    }
}

/// With the colour of its bare metal.
fn guess(has_colour: bool, purpose: Use) -> (Finish, Colour) {
    match purpose {
        Use::Tyre => (Finish::Rubber, BLACK),
        _ if has_colour => (Finish::Anodised, ALUMINIUM),
        Use::Weapon => (Finish::Machined, STEEL),
        Use::Screw => (Finish::BlackOxide, STEEL),
        Use::Other => (Finish::Machined, ALUMINIUM),
    }
}

fn finished(finish: Finish, colour: Colour, detail: Detail) -> Material {
    let (metallic, roughness) = match finish {
        Finish::Machined => (0.92, 0.36),
        Finish::Brushed => (0.92, 0.44),
        Finish::Anodised => (0.5, 0.42),
        Finish::BlackOxide => (0.8, 0.4),
        Finish::Paint => (0.0, 0.3),
        Finish::Plastic | Finish::Printed => (0.0, 0.55),
        Finish::Polycarbonate => (0.0, 0.08),
        Finish::Carbon => (0.0, 0.25),
        Finish::Rubber => (0.0, 0.88),
    };
    let plain = Material {
        opacity: (finish == Finish::Polycarbonate).then_some(0.25),
        ..Material::plain("", colour, metallic, roughness)
    };
    // Each gives a shade and a height, from a point of the unit square.
    let pattern: fn(f64, f64) -> [f64; 2] = match finish {
        Finish::Brushed => |_, v| [0.75 + 0.25 * Random::new([(v * 256.0) as u64]).unit(), 0.0],
        Finish::Printed => {
            |_, v| [0.95 + 0.05 * libm::sin(32.0 * TAU * v), 0.002 * libm::sin(32.0 * TAU * v)]
        }
        Finish::Carbon => twill,
        _ => return plain,
    };
    let (side, light) = (detail.pixels(), DVec3::from(colour.to_linear()));
    let image = Image::from_fn([side; 2], |x, y| {
        let [shade, height] = pattern((x as f64 + 0.5) / side as f64, (y as f64 + 0.5) / side as f64);
        Texel { height, ..Texel::of((light * shade).min(DVec3::ONE), 1.0) }
    });
    let relief = (finish != Finish::Brushed).then(|| image.normal_png());
    Material { colour: WHITE, maps: [Some(image.colour_png()), None, relief], ..plain }
}

/// Eight tows each way, two over and two under.
fn twill(u: f64, v: f64) -> [f64; 2] {
    let (u, v) = (8.0 * u, 8.0 * v);
    let is_warp = (u as u32 + v as u32) % 4 < 2;
    let crown = libm::sin(TAU / 2.0 * if is_warp { u } else { v }.fract());
    [crown * if is_warp { 3.0 } else { 1.0 }, 0.004 * crown]
}

fn as_in_the_file(own: &PartMaterial, colour: Option<Colour>, detail: Detail) -> Material {
    let has = |slots: &[TextureSlot]| slots.iter().any(|slot| own.textures.contains_key(slot));
    let unstated = |slot, usual| if has(&[slot, TextureSlot::MetalnessRoughness]) { 1.0 } else { usual };
    let file = |slot| sized(own.textures.get(&slot)?, detail);
    let packed = || file(TextureSlot::MetalnessRoughness).or_else(|| sized(&packed(own)?, detail));
    let usual = if has(&[TextureSlot::Colour]) { WHITE } else { ALUMINIUM };
    Material {
        opacity: own.opacity.filter(|&it| it < 1.0 || has(&[TextureSlot::Colour])),
        maps: [file(TextureSlot::Colour).filter(|_| colour.is_none()), packed(), file(TextureSlot::Normal)],
        ..Material::plain(
            own.name.as_deref().unwrap_or(UNNAMED),
            colour.or(own.colour).unwrap_or(usual),
            own.metalness.unwrap_or(unstated(TextureSlot::Metalness, 0.0)),
            own.roughness.unwrap_or(unstated(TextureSlot::Roughness, 0.5)),
        )
    }
}

/// The file itself at full detail, and otherwise a smaller copy. `None` if it cannot be read.
fn sized(file: &[u8], detail: Detail) -> Option<Vec<u8>> {
    let (Raster(image), most) = (Raster::decode(file).ok()?, 4 * detail.pixels() as u32);
    if detail == Detail::Full || image.width().max(image.height()) <= most {
        return matches!(image::guess_format(file), Ok(ImageFormat::Png | ImageFormat::Jpeg))
            .then(|| file.to_vec());
    }
    Some(encoded(&imageops::resize(
        &image,
        image.width().min(most),
        image.height().min(most),
        FilterType::Triangle,
    )))
}

/// Separate maps of roughness and metalness, as glTF has them.
fn packed(own: &PartMaterial) -> Option<Vec<u8>> {
    let maps = [TextureSlot::Roughness, TextureSlot::Metalness]
        .map(|slot| Raster::decode(own.textures.get(&slot)?).ok());
    let (width, height) = maps.iter().flatten().map(|Raster(map)| map.dimensions()).max()?;
    let level = |map: &Option<Raster>, x: u32, y: u32| {
        map.as_ref().map_or(255, |Raster(map)| map[(x * map.width() / width, y * map.height() / height)][0])
    };
    Some(encoded(&RgbaImage::from_fn(width, height, |x, y| {
        [255, level(&maps[0], x, y), level(&maps[1], x, y), 255].into()
    })))
}

fn encoded(image: &RgbaImage) -> Vec<u8> {
    png(image, [image.width() as usize, image.height() as usize])
}
