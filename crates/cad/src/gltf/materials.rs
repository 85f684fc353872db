//! A glTF's materials. What cannot be read of one is not stated, since it has no bearing on the shape.

use std::sync::Arc;

use glam::{Affine2, Vec2};
use pitcrew_base::{Colour, Warnings};
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::buffers::{Buffers, load};
use super::document::label;
use crate::material::{PartMaterial, TextureSlot};
use crate::warning::ReadWarning;

/// A material, and where its textures' coordinates come from.
pub(super) struct Mapped {
    pub material: Arc<PartMaterial>,
    pub uv_set: u32,
    pub uv_transform: Affine2,
}

pub(super) fn read(buffers: &Buffers, warnings: &Warnings) -> Vec<Mapped> {
    let (root, mut images) = (&buffers.document.rest, FxHashMap::default());
    let mut image_of = |map: &Value| {
        let texture = &root["textures"][index(&map["index"])?];
        let in_extension = || texture["extensions"].as_object()?.values().find_map(|it| index(&it["source"]));
        let source = index(&texture["source"]).or_else(in_extension)?;
        images.entry(source).or_insert_with(|| image(buffers, source, warnings)).clone()
    };
    let materials = root["materials"].as_array().into_iter().flatten();
    materials.map(|source| mapped(source, &mut image_of)).collect()
}

fn mapped(source: &Value, image_of: &mut impl FnMut(&Value) -> Option<Arc<[u8]>>) -> Mapped {
    let pbr = &source["pbrMetallicRoughness"];
    let glossy = &source["extensions"]["KHR_materials_pbrSpecularGlossiness"];
    let either = |key: &str, other: &str| if pbr[key].is_null() { &glossy[other] } else { &pbr[key] };
    let factor = either("baseColorFactor", "diffuseFactor");
    let colour =
        || Some(Colour::from_linear([factor[0].as_f64()?, factor[1].as_f64()?, factor[2].as_f64()?]));
    let maps = [
        (TextureSlot::Colour, either("baseColorTexture", "diffuseTexture")),
        (TextureSlot::MetalnessRoughness, &pbr["metallicRoughnessTexture"]),
        (TextureSlot::Normal, &source["normalTexture"]),
    ];
    let material = PartMaterial {
        opacity: factor[3].as_f64().filter(|_| source["alphaMode"] == "BLEND"),
        metalness: pbr["metallicFactor"].as_f64(),
        roughness: pbr["roughnessFactor"].as_f64().or(glossy["glossinessFactor"].as_f64().map(|it| 1.0 - it)),
        textures: maps.iter().filter_map(|&(slot, map)| Some((slot, image_of(map)?))).collect(),
        ..PartMaterial::coloured(source["name"].as_str(), colour())
    };

    let map = maps.iter().map(|(_, map)| *map).find(|map| map.is_object()).unwrap_or(&Value::Null);
    let transform = &map["extensions"]["KHR_texture_transform"];
    let number = |value: &Value, usual: f64| value.as_f64().unwrap_or(usual) as f32;
    let pair = |key: &str, usual| Vec2::from([0, 1].map(|axis| number(&transform[key][axis], usual)));
    let angle = -number(&transform["rotation"], 0.0);
    Mapped {
        material: Arc::new(material),
        uv_set: index(&transform["texCoord"]).or(index(&map["texCoord"])).unwrap_or(0) as u32,
        uv_transform: Affine2::from_scale_angle_translation(pair("scale", 1.0), angle, pair("offset", 0.0)),
    }
}

fn image(buffers: &Buffers, source: usize, warnings: &Warnings) -> Option<Arc<[u8]>> {
    let image = &buffers.document.rest["images"][source];
    let embedded = match image["uri"].as_str() {
        Some(uri) if uri.starts_with("data:") => load(uri, buffers.neighbours).ok().map(Arc::from),
        Some(uri) => {
            let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
            return buffers.neighbours.texture(&name, warnings);
        }
        None => index(&image["bufferView"]).and_then(|view| buffers.view(view).ok()).map(Arc::from),
    };
    let file = label("image", source, image["name"].as_str());
    warnings.extend(embedded.is_none().then_some(ReadWarning::MissingTexture { file }));
    embedded
}

fn index(value: &Value) -> Option<usize> {
    value.as_u64().map(|index| index as usize)
}
