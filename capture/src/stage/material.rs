//! glTF's materials, as the renderer takes them. Their four maps are packed into its two.

use std::sync::Arc;

use image::{ImageError, RgbaImage};
use pitcrew_cad::display;
use pitcrew_render::{AlphaMode, Material, Texture};

/// How many times its colour a lamp gives off.
const LAMP: f32 = 2.2;

#[derive(Clone)]
struct Packed {
    map: Option<Arc<Texture>>,
    relief: Option<Arc<Texture>>,
    /// The mean of the map of metalness.
    metallic: f32,
}

/// Those that have the same files share their textures.
pub fn materials(sources: &[display::Material]) -> Result<Vec<Material>, ImageError> {
    let mut packs: Vec<Packed> = Vec::new();
    for source in sources {
        let is_alike = |other: &display::Material| {
            (&other.maps, &other.occlusion, other.opacity.is_some())
                == (&source.maps, &source.occlusion, source.opacity.is_some())
        };
        let earlier = sources.iter().zip(&packs).find(|(other, _)| is_alike(other));
        packs.push(earlier.map_or_else(|| packed(source), |(_, pack)| Ok(pack.clone()))?);
    }
    Ok(sources.iter().zip(packs).map(|(source, pack)| material(source, pack)).collect())
}

fn material(source: &display::Material, Packed { map, relief, metallic }: Packed) -> Material {
    let plain = Material::plain(source.colour, metallic * source.metallic as f32, source.roughness as f32);
    Material {
        colour: plain.colour.with_w(source.opacity.unwrap_or(1.0) as f32),
        alpha_mode: match source.opacity {
            None => AlphaMode::Opaque,
            Some(opacity) if map.is_none() && opacity < 0.5 => AlphaMode::Glass,
            Some(_) => AlphaMode::Decal,
        },
        glow: if source.glows { LAMP } else { 0.0 },
        relief_metallic: source.metallic as f32,
        map,
        relief,
        ..plain
    }
}

fn packed(source: &display::Material) -> Result<Packed, ImageError> {
    let decoded = |file: &Option<Vec<u8>>| {
        file.as_deref().map(|it| Texture::decode(it).map(|Texture(image)| image)).transpose()
    };
    let [colour, finish, normal] = source.maps.each_ref().map(decoded);
    let [mut colour, finish, mut normal] = [colour?, finish?, normal?];
    // On an opaque surface the renderer takes alpha for roughness.
    if source.opacity.is_none() {
        blend(&mut colour, finish.as_ref(), |texel, finish| texel[3] = finish[1]);
    }
    blend(&mut normal, finish.as_ref(), |texel, finish| texel[2] = finish[2]);
    // The renderer has shadows of its own, so it takes only part of the occlusion.
    if let Some(occlusion) = decoded(&source.occlusion)? {
        blend(&mut colour, Some(&occlusion), |texel, [open, ..]| {
            texel[..3]
                .iter_mut()
                .for_each(|it| *it = ((u32::from(*it) * (513 + u32::from(open))) / 768) as u8);
        });
    }
    let mean = |map: RgbaImage| {
        map.pixels().map(|it| u64::from(it[2])).sum::<u64>() as f32 / (255 * map.pixels().len()) as f32
    };
    let [map, relief] = [colour, normal].map(|map| map.map(|image| Arc::new(Texture(image))));
    Ok(Packed { map, relief, metallic: finish.map_or(1.0, mean) })
}

/// Changes each texel by the one in its place in another map, which is white if there is none.
fn blend(map: &mut Option<RgbaImage>, other: Option<&RgbaImage>, change: impl Fn(&mut [u8; 4], [u8; 4])) {
    let Some(map) = map else { return };
    let (width, height) = map.dimensions();
    for (x, y, texel) in map.enumerate_pixels_mut() {
        change(
            &mut texel.0,
            other.map_or([255; 4], |it| it[(x * it.width() / width, y * it.height() / height)].0),
        );
    }
}
