//! The materials of an OBJ file. What cannot be read of one is not stated, since it has no bearing on the shape.

use std::sync::Arc;

use pitcrew_base::{Warnings, decode_text};

use crate::material::{PartMaterial, TextureSlot, srgb};
use crate::neighbours::{Neighbours, beside};
use crate::text;

/// `file` is the library's own name.
pub(crate) fn read(
    file: &str,
    bytes: &[u8],
    neighbours: &Neighbours,
    warnings: &Warnings,
) -> Vec<Arc<PartMaterial>> {
    let mut materials: Vec<PartMaterial> = Vec::new();
    for (_, line) in text::numbered_lines(&decode_text(bytes)) {
        let (keyword, rest) = text::keyword(line);
        materials.extend((keyword == "newmtl").then(|| PartMaterial::coloured(Some(rest), None)));
        let Some(material) = materials.last_mut() else { continue };
        let share = || text::number(rest).ok().map(|value| value.clamp(0.0, 1.0));
        let mut texture = |slot| {
            // Options come before the name, which may hold spaces only where there are none.
            let name = if rest.starts_with('-') { rest.rsplit(' ').next().unwrap_or(rest) } else { rest };
            material
                .textures
                .extend(neighbours.texture(&beside(file, name), warnings).map(|image| (slot, image)));
        };
        match keyword.to_ascii_lowercase().as_str() {
            "map_kd" => texture(TextureSlot::Colour),
            "map_pm" => texture(TextureSlot::Metalness),
            "map_pr" => texture(TextureSlot::Roughness),
            "norm" | "map_bump" => texture(TextureSlot::Normal),
            "kd" => material.colour = text::point(rest).ok().map(srgb),
            "d" => material.opacity = share(),
            "pm" => material.metalness = share(),
            "pr" => material.roughness = share(),
            // Blinn-Phong's exponent, from 0 to 1,000, as Blender makes it of roughness.
            "ns" if material.roughness.is_none() => {
                material.roughness =
                    text::number(rest).ok().map(|ns| 1.0 - (ns / 1000.0).clamp(0.0, 1.0).sqrt())
            }
            _ => {}
        }
    }
    materials.into_iter().map(Arc::new).collect()
}
