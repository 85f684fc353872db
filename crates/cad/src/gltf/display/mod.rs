//! glTF to be looked at: materials, textures, lights and a camera.

mod read;

use glam::{DQuat, DVec2, DVec3};
use pitcrew_base::Colour;
use pitcrew_geometry::Convex;
use serde_json::Value;

#[derive(Clone, Debug, Default)]
pub struct GltfScene {
    pub materials: Vec<Material>,
    pub meshes: Vec<Vec<Primitive>>,
    pub roots: Vec<Node>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    pub name: String,
    pub colour: Colour,
    pub metallic: f64,
    pub roughness: f64,
    /// It gives off its colour as light.
    pub glows: bool,
    /// With a number, it is blended, by that times its colour map's alpha.
    pub opacity: Option<f64>,
    /// PNG or JPEG files: colour, roughness and metalness, and normal.
    pub maps: [Option<Vec<u8>>; 3],
    /// A file whose red is the share of the ambient light that gets there.
    pub occlusion: Option<Vec<u8>>,
}

#[derive(Clone, Debug, Default)]
pub struct Primitive {
    pub material: usize,
    pub positions: Vec<DVec3>,
    pub normals: Vec<DVec3>,
    /// Empty if its material has no map.
    pub uvs: Vec<DVec2>,
    pub triangles: Vec<[u32; 3]>,
}

#[derive(Clone, Debug, Default)]
pub struct Node {
    pub name: String,
    pub translation: DVec3,
    pub rotation: DQuat,
    pub mesh: Option<usize>,
    pub attachment: Option<Attachment>,
    pub extras: Option<Value>,
    pub children: Vec<Node>,
}

/// A light and a camera look along their node's -Z.
#[derive(Clone, Debug)]
pub enum Attachment {
    /// It places its node.
    Collider(Convex),
    /// In lux.
    Sun(Colour, f64),
    /// A point, in candela.
    Lamp(Colour, f64),
    /// Its vertical field of view, in radians.
    Camera(f64),
}

impl Material {
    pub fn plain(name: &str, colour: Colour, metallic: f64, roughness: f64) -> Self {
        Self {
            name: name.to_owned(),
            colour,
            metallic,
            roughness,
            glows: false,
            opacity: None,
            maps: Default::default(),
            occlusion: None,
        }
    }
}

impl Node {
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

impl GltfScene {
    /// The index of a material, which is added if no equal one is there.
    pub fn material(&mut self, material: Material) -> usize {
        self.materials.iter().position(|known| *known == material).unwrap_or_else(|| {
            self.materials.push(material);
            self.materials.len() - 1
        })
    }

    /// The index of a new mesh, unless it has no triangles.
    pub fn mesh(&mut self, mut primitives: Vec<Primitive>) -> Option<usize> {
        primitives.retain(|primitive| !primitive.triangles.is_empty());
        (!primitives.is_empty()).then(|| {
            self.meshes.push(primitives);
            self.meshes.len() - 1
        })
    }
}
