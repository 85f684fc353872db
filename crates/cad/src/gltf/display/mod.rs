//! glTF to be looked at: materials, textures, lights and a camera.

mod geometry;
mod read;
mod shading;

use std::collections::BTreeSet;

use glam::{DQuat, DVec2, DVec3};
use pitcrew_base::Colour;
use serde_json::{Value, json};

use super::write::{container, push};
use geometry::Geometry;
pub use shading::{add_shaded, shaded};

/// How vertices are stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Packing {
    /// As floats, which every engine reads.
    #[default]
    Plain,
    /// `KHR_mesh_quantization`. A mesh's node is then scaled, so it should have no children.
    Quantised,
    /// That, and `EXT_meshopt_compression`.
    Meshopt,
}

#[derive(Clone, Debug, Default)]
pub struct Scene {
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
    /// PNG files: colour, roughness and metalness, and normal.
    pub maps: [Option<Vec<u8>>; 3],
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

/// Colliders are written for `OMI_physics_body`. A light and a camera look along their node's -Z.
#[derive(Clone, Copy, Debug)]
pub enum Attachment {
    BoxCollider(DVec3),
    CylinderCollider {
        radius: f64,
        height: f64,
    },
    /// The hull of a mesh of the scene.
    HullCollider(usize),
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
        }
    }
}

impl Node {
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

impl Scene {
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

    /// Triangles and vertices are put in the order that a GPU's caches like. There must be at least one mesh.
    pub fn to_glb(&self, packing: Packing) -> Vec<u8> {
        let mut writer = Writer { geometry: Geometry::new(packing), ..Writer::default() };
        let (meshes, scales): (Vec<Value>, Vec<Option<f64>>) =
            self.meshes.iter().map(|mesh| writer.geometry.add_mesh(mesh)).unzip();
        let materials: Vec<Value> = self.materials.iter().map(|material| writer.material(material)).collect();
        let roots: Vec<usize> = self.roots.iter().map(|root| writer.node(root, &scales)).collect();

        let Writer { geometry, nodes, images, shapes, lights, cameras } = writer;
        let mut document = json!({"asset": {"version": "2.0", "generator": "Pitcrew"}, "scene": 0, "scenes": [{"nodes": roots}]});
        let textures = (0..images.len()).map(|image| json!({"source": image})).collect();
        let lists = [
            ("nodes", nodes),
            ("meshes", meshes),
            ("materials", materials),
            ("textures", textures),
            ("images", images),
            ("cameras", cameras),
        ];
        lists
            .into_iter()
            .filter(|(_, list)| !list.is_empty())
            .for_each(|(key, list)| document[key] = list.into());

        let mut used: BTreeSet<&str> = geometry.required_extensions().iter().copied().collect();
        if !used.is_empty() {
            document["extensionsRequired"] = json!(used);
        }
        if !shapes.is_empty() {
            used.extend(["OMI_physics_body", "OMI_physics_shape"]);
            document["extensions"]["OMI_physics_shape"]["shapes"] = shapes.into();
        }
        if !lights.is_empty() {
            used.insert("KHR_lights_punctual");
            document["extensions"]["KHR_lights_punctual"]["lights"] = lights.into();
        }
        if !used.is_empty() {
            document["extensionsUsed"] = json!(used);
        }
        let binary = geometry.finish(&mut document);
        container(&document, &binary)
    }
}

#[derive(Default)]
struct Writer {
    geometry: Geometry,
    nodes: Vec<Value>,
    images: Vec<Value>,
    shapes: Vec<Value>,
    lights: Vec<Value>,
    cameras: Vec<Value>,
}

impl Writer {
    fn material(&mut self, material: &Material) -> Value {
        let [red, green, blue] = material.colour.to_linear().map(|value| (value * 1e4).round() / 1e4);
        let factor = [red, green, blue, material.opacity.unwrap_or(1.0)];
        let mut metal = json!({"baseColorFactor": factor, "metallicFactor": material.metallic, "roughnessFactor": material.roughness});
        let mut written = json!({"name": material.name});
        let [colour, roughness, normal] = material.maps.each_ref().map(|png| {
            let image =
                json!({"bufferView": self.geometry.add_bytes(png.as_ref()?), "mimeType": "image/png"});
            Some(json!({"index": push(&mut self.images, image)}))
        });
        colour.into_iter().for_each(|map| metal["baseColorTexture"] = map);
        roughness.into_iter().for_each(|map| metal["metallicRoughnessTexture"] = map);
        normal.into_iter().for_each(|map| written["normalTexture"] = map);
        if material.glows {
            written["emissiveFactor"] = json!([red, green, blue]);
        }
        if material.opacity.is_some() {
            written["alphaMode"] = "BLEND".into();
        }
        written["pbrMetallicRoughness"] = metal;
        written
    }

    fn node(&mut self, node: &Node, scales: &[Option<f64>]) -> usize {
        let mut written = json!({"name": node.name});
        if node.translation != DVec3::ZERO {
            written["translation"] = json!(node.translation);
        }
        if node.rotation != DQuat::IDENTITY {
            written["rotation"] = json!(node.rotation.normalize());
        }
        if let Some(mesh) = node.mesh {
            written["mesh"] = mesh.into();
            scales[mesh].into_iter().for_each(|scale| written["scale"] = json!([scale, scale, scale]));
        }
        node.extras.iter().for_each(|extras| written["extras"] = extras.clone());
        node.attachment.into_iter().for_each(|attachment| self.attach(&mut written, attachment));
        if !node.children.is_empty() {
            written["children"] = node.children.iter().map(|child| self.node(child, scales)).collect();
        }
        push(&mut self.nodes, written)
    }

    fn attach(&mut self, node: &mut Value, attachment: Attachment) {
        let shape = match attachment {
            Attachment::BoxCollider(size) => json!({"type": "box", "box": {"size": size}}),
            Attachment::CylinderCollider { radius, height } => super::physics::cylinder(radius, height),
            Attachment::HullCollider(mesh) => json!({"type": "convex", "convex": {"mesh": mesh}}),
            Attachment::Sun(colour, intensity) | Attachment::Lamp(colour, intensity) => {
                let kind = if let Attachment::Sun(..) = attachment { "directional" } else { "point" };
                let light = json!({"type": kind, "color": colour.to_linear(), "intensity": intensity});
                return node["extensions"]["KHR_lights_punctual"]["light"] =
                    push(&mut self.lights, light).into();
            }
            Attachment::Camera(field) => {
                let camera = json!({"type": "perspective", "perspective": {"yfov": field, "znear": 0.05, "zfar": 200}});
                return node["camera"] = push(&mut self.cameras, camera).into();
            }
        };
        node["extensions"]["OMI_physics_body"]["collider"]["shape"] = push(&mut self.shapes, shape).into();
    }
}
