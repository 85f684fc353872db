//! What use does to a surface.

use std::sync::LazyLock;

use glam::{FloatExt, Vec2, Vec3};
use image::RgbImage;
use pitcrew_base::{Colour, Random};
use pitcrew_cad::display::Material;

use super::sheet::{Paint, USUAL};
use super::sky::Sky;
use super::texels::Texel;

/// How far from a crease it is rounded, and how far it is worn or dirty, as shares of the model's diagonal.
const BEVEL: f32 = 0.003_5;
const WEAR: f32 = 0.011;
/// What dirt multiplies a colour by.
const DIRT: Vec3 = Vec3::new(0.42, 0.37, 0.31);

pub(super) struct Weather {
    kind: Kind,
    size: f32,
}

enum Kind {
    /// Its edges are polished.
    Metal,
    /// Its edges chip.
    Coated,
    /// It only scuffs, to this shade: lighter if it is dark, and darker if it is light.
    Soft(f32),
    Tiled(Tiles),
}

/// A material's own maps, and the colour and metalness of what its chips lay bare.
pub(super) struct Tiles {
    maps: [RgbImage; 3],
    bare: (Vec3, f32),
}

impl Tiles {
    pub fn of(material: &Material, bare: &Material) -> Option<Self> {
        let [colour, finish, normal] = material
            .maps
            .each_ref()
            .map(|file| Some(image::load_from_memory(file.as_ref()?).ok()?.into_rgb8()));
        Some(Self {
            maps: [colour?, finish?, normal?],
            bare: (bare.colour.to_linear().map(|it| it as f32).into(), bare.metallic as f32),
        })
    }

    fn at(&self, uv: Vec2) -> [[u8; 3]; 3] {
        self.maps.each_ref().map(|map| {
            let [x, y] = (uv.fract_gl() * map.width() as f32).to_array().map(|it| it as u32 % map.width());
            map[(x, y)].0
        })
    }
}

impl Weather {
    /// `size` is the model's diagonal.
    pub fn of(material: &Material, tiles: Option<Tiles>, size: f32) -> Self {
        let kind = match tiles {
            Some(tiles) => Kind::Tiled(tiles),
            None if material.metallic > 0.85 => Kind::Metal,
            None if material.metallic < 0.1 && material.roughness >= 0.5 => {
                Kind::Soft(if material.colour.0.iter().all(|&it| it < 110) { 1.0 } else { 0.3 })
            }
            None => Kind::Coated,
        };
        Self { kind, size }
    }

    /// How far from a crease it shows, in metres.
    pub fn reach(&self) -> f32 {
        WEAR * self.size
    }

    /// `density` is in pixels a metre.
    pub fn paint(&self, texel: &Texel, sky: &Sky, density: f32) -> Paint {
        let &Texel { position, normal, axes, ridge: (ridge, bisector), valley, .. } = texel;
        let open = sky.openness(position, normal);
        let depth = position.dot(axes[0].cross(axes[1]));
        let at = (Vec2::from(axes.map(|axis| axis.dot(position))) + depth) / self.size;
        let (fine, pixels) = (noise(at * 210.0), density * self.size);
        let cloud = 0.55 * noise(at * 9.0) + 0.3 * noise(at * 27.0) + 0.15 * noise(at * 70.0);
        let near = |distance: f32| (1.0 - distance / self.reach()).max(0.0);

        let edge =
            ramp(near(ridge) * (0.35 + cloud) + 0.4 * (fine - 0.5), [0.62, 0.8]) * ramp(open, [0.3, 0.7]);
        let scratch = scratches(at, pixels) * ramp(open, [0.5, 0.9]);
        let dirt = (ramp(1.0 - open, [0.12, 0.85]) * (0.45 + cloud)
            + 0.6 * near(valley) * cloud
            + 0.4 * ramp(cloud + 0.1 * fine, [0.5, 0.9]))
        .min(1.0);
        let mut paint = Paint {
            colour: Vec3::splat(USUAL * (0.9 + 0.12 * cloud + 0.06 * fine)),
            open,
            roughness: 0.72 + 0.36 * cloud,
            metallic: 1.0,
            slope: Vec2::ZERO,
        };
        match &self.kind {
            Kind::Metal => {
                let grain = noise(at * Vec2::new(6.0, 0.4 * pixels)) - 0.5;
                paint.colour =
                    (paint.colour * (0.82 + 0.09 * grain)).lerp(Vec3::ONE, edge.max(0.7 * scratch));
                paint.roughness = (paint.roughness + 0.14 * grain).lerp(0.6, edge);
            }
            Kind::Coated => {
                paint.colour = paint.colour.lerp(Vec3::ONE, near(ridge) * near(ridge))
                    * 1.0.lerp(0.3, (edge * fine.sqrt()).max(0.6 * scratch));
                paint.roughness = paint.roughness.lerp(1.0, edge.max(scratch));
            }
            &Kind::Soft(scuffed) => {
                paint.colour =
                    paint.colour.lerp(Vec3::splat(scuffed), (0.8 * edge * fine.sqrt()).max(0.8 * scratch));
                paint.roughness = paint.roughness.midpoint(1.0);
            }
            Kind::Tiled(tiles) => {
                let ([colour, finish, relief], (bare, metallic)) = (tiles.at(texel.uv), tiles.bare);
                let (bared, share) = (edge.max(0.55 * scratch), |level: u8| f32::from(level) / 255.0);
                paint.colour = (paint.colour / USUAL * Vec3::from(colour.map(|it| LIGHT[usize::from(it)])))
                    .lerp(bare, bared);
                paint.roughness *= share(finish[1]);
                paint.metallic = share(finish[2]).lerp(metallic, bared);
                // Its tiles run along the positive axes.
                paint.slope = (Vec2::new(share(relief[0]), share(relief[1])) * 2.0 - 1.0)
                    * Vec2::new(axes[0].element_sum(), 1.0);
            }
        }
        let rounding = (1.0 - ridge / (BEVEL * self.size).max(1.5 / density)).max(0.0);
        let (rounded, tangent) = (
            normal.lerp(bisector, rounding).normalize_or(normal),
            axes[0].reject_from(normal).normalize_or_zero(),
        );
        Paint {
            colour: paint.colour * Vec3::ONE.lerp(DIRT, dirt),
            roughness: paint.roughness.lerp(1.0, dirt),
            slope: paint.slope + Vec2::new(rounded.dot(tangent), rounded.dot(normal.cross(tangent))),
            ..paint
        }
    }
}

/// For each level of sRGB.
static LIGHT: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|level| Colour([level as u8; 3]).to_linear()[0] as f32));

fn ramp(value: f32, [from, to]: [f32; 2]) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

fn hashed(x: i32, y: i32, salt: u64) -> u64 {
    Random::mix((x as u64) << 40 ^ u64::from(y as u32) << 8 ^ salt)
}

/// Value noise, from 0 to 1.
fn noise(at: Vec2) -> f32 {
    // Above zero, truncating is the floor, and is quicker.
    let at = at + 4096.0;
    let (cell, value) = (at.as_ivec2(), |x, y| (hashed(x, y, 1) >> 48) as f32 / 65_536.0);
    let within = at - cell.as_vec2();
    let ease = within * within * (3.0 - 2.0 * within);
    let row = |y| value(cell.x, y).lerp(value(cell.x + 1, y), ease.x);
    row(cell.y).lerp(row(cell.y + 1), ease.y)
}

/// From 0 to 1. Each cell of a few grids may have a line across it, about a pixel wide. `pixels` is how many span a unit.
fn scratches(at: Vec2, pixels: f32) -> f32 {
    let on_grid = |(salt, cells): (u64, f32)| {
        let at = at * cells + 64.37 * salt as f32;
        let cell = at.as_ivec2();
        let [x, y, depth, ..] =
            hashed(cell.x, cell.y, salt).to_le_bytes().map(|it| f32::from(it) / 127.5 - 1.0);
        let (offset, way) = (at - cell.as_vec2() - 0.5, Vec2::new(x, y).normalize_or(Vec2::X));
        let aside = (offset.perp_dot(way) + 0.1 * x * offset.length_squared()).abs() * pixels / cells;
        (1.0 - aside).max(0.0) * (1.0 - 4.0 * offset.length_squared()).max(0.0) * depth.max(0.0)
    };
    [(2, 5.0), (3, 9.0), (4, 14.0), (5, 23.0)].map(on_grid).into_iter().fold(0.0, f32::max)
}
