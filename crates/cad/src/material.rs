use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec3, Vec2};
use pitcrew_base::Colour;
use serde::{Deserialize, Serialize};

/// A material as a file states it. Whatever it does not state is `None`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PartMaterial {
    pub name: Option<String>,
    pub colour: Option<Colour>,
    /// From 0 to 1, as are the next two.
    pub opacity: Option<f64>,
    pub metalness: Option<f64>,
    pub roughness: Option<f64>,
    /// Image files, not yet decoded.
    #[serde(skip)]
    pub textures: BTreeMap<TextureSlot, Arc<[u8]>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TextureSlot {
    Colour,
    Metalness,
    Roughness,
    /// As in glTF: roughness in green, and metalness in blue.
    MetalnessRoughness,
    Normal,
}

/// What one triangle looks like.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Face {
    pub material: Option<Arc<PartMaterial>>,
    /// For each of its vertices. As in glTF, (0, 0) is a texture's top left corner.
    pub uvs: Option<[Vec2; 3]>,
}

impl PartMaterial {
    pub(crate) fn coloured(name: Option<&str>, colour: Option<Colour>) -> Self {
        Self { name: name.filter(|name| !name.is_empty()).map(str::to_owned), colour, ..Self::default() }
    }
}

/// From a format whose (0, 0) is at the bottom left.
pub(crate) fn uv_from_bottom(u: f64, v: f64) -> Vec2 {
    Vec2::new(u as f32, 1.0 - v as f32)
}

/// From levels of 0 to 1.
pub(crate) fn srgb(levels: DVec3) -> Colour {
    Colour((levels * 255.0).round().as_u8vec3().into())
}
