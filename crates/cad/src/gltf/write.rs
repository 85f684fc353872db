use glam::DVec3;
use pitcrew_geometry::{Aabb, Mesh};
use serde_json::{Value, json};

use super::display::shaded;
use crate::Colour;

pub(super) const ARRAY_BUFFER: u32 = 34962;
pub(super) const ELEMENT_ARRAY_BUFFER: u32 = 34963;
pub(super) const UNSIGNED_INT: u32 = 5125;
pub(super) const FLOAT: u32 = 5126;

/// A node to write, with everything in the file's own frame.
#[derive(Debug, Default)]
pub struct GlbNode<'a> {
    pub name: String,
    /// It is given normals, since not every engine makes its own.
    pub mesh: Option<(&'a Mesh, Colour)>,
    pub children: Vec<GlbNode<'a>>,
}

/// A GLB whose one scene holds these nodes. There must be at least one mesh.
pub fn write_glb(roots: &[GlbNode]) -> Vec<u8> {
    let mut file = Contents::default();
    let roots: Vec<usize> = roots.iter().map(|root| file.add_node(root)).collect();
    file.into_glb(&roots, [])
}

#[derive(Default)]
pub(super) struct Contents {
    nodes: Vec<Value>,
    meshes: Vec<Value>,
    materials: Vec<Value>,
    accessors: Vec<Value>,
    views: Vec<Value>,
    binary: Vec<u8>,
}

/// The binary chunk's length must be a multiple of four.
pub(super) fn container(document: &Value, binary: &[u8]) -> Vec<u8> {
    let mut json = document.to_string().into_bytes();
    json.resize(json.len().next_multiple_of(4), b' ');
    let length = |bytes: usize| (bytes as u32).to_le_bytes();
    let header = [*b"glTF", 2_u32.to_le_bytes(), length(28 + json.len() + binary.len())];
    [header.as_flattened(), &length(json.len()), b"JSON", &json, &length(binary.len()), b"BIN\0", binary]
        .concat()
}

pub(super) fn push(list: &mut Vec<Value>, item: Value) -> usize {
    list.push(item);
    list.len() - 1
}

impl Contents {
    /// `more` are further fields for the document.
    pub fn into_glb<const N: usize>(self, roots: &[usize], more: [(&str, Value); N]) -> Vec<u8> {
        let mut document = json!({
            "asset": {"version": "2.0", "generator": "Pitcrew"},
            "scene": 0,
            "scenes": [{"nodes": roots}],
            "nodes": self.nodes,
            "meshes": self.meshes,
            "materials": self.materials,
            "accessors": self.accessors,
            "bufferViews": self.views,
            "buffers": [{"byteLength": self.binary.len()}],
        });
        more.into_iter().for_each(|(key, value)| document[key] = value);
        container(&document, &self.binary)
    }

    pub fn push_node(&mut self, node: Value) -> usize {
        push(&mut self.nodes, node)
    }

    fn add_node(&mut self, node: &GlbNode) -> usize {
        let index = self.push_node(json!({"name": node.name}));
        if let Some((mesh, colour)) = node.mesh {
            self.nodes[index]["mesh"] = self.add_mesh(&node.name, mesh, colour).into();
        }
        if !node.children.is_empty() {
            self.nodes[index]["children"] = node.children.iter().map(|child| self.add_node(child)).collect();
        }
        index
    }

    pub fn add_mesh(&mut self, name: &str, mesh: &Mesh, colour: Colour) -> usize {
        let mesh = shaded(mesh);
        let [positions, normals] = [&mesh.positions, &mesh.normals].map(|vectors| self.add_vectors(vectors));
        let Aabb { min, max } = Aabb::of(mesh.positions.iter().copied());
        (self.accessors[positions]["min"], self.accessors[positions]["max"]) =
            (json!(min.as_vec3()), json!(max.as_vec3()));

        let view = self
            .add_view(mesh.triangles.iter().flatten().map(|index| index.to_le_bytes()), ELEMENT_ARRAY_BUFFER);
        let accessor = json!({"bufferView": view, "componentType": UNSIGNED_INT, "type": "SCALAR", "count": 3 * mesh.triangles.len()});
        let indices = push(&mut self.accessors, accessor);

        let [red, green, blue] = colour.to_linear();
        let paint = json!({"baseColorFactor": [red, green, blue, 1.0], "metallicFactor": 0.0, "roughnessFactor": 0.7});
        let material = push(&mut self.materials, json!({"pbrMetallicRoughness": paint}));
        let primitive = json!({"attributes": {"POSITION": positions, "NORMAL": normals}, "indices": indices, "material": material});
        push(&mut self.meshes, json!({"name": name, "primitives": [primitive]}))
    }

    fn add_vectors(&mut self, vectors: &[DVec3]) -> usize {
        let coordinates = vectors.iter().flat_map(|vector| vector.as_vec3().to_array());
        let view = self.add_view(coordinates.map(f32::to_le_bytes), ARRAY_BUFFER);
        push(
            &mut self.accessors,
            json!({"bufferView": view, "componentType": FLOAT, "type": "VEC3", "count": vectors.len()}),
        )
    }

    fn add_view(&mut self, words: impl Iterator<Item = [u8; 4]>, target: u32) -> usize {
        let offset = self.binary.len();
        self.binary.extend(words.flatten());
        push(
            &mut self.views,
            json!({"buffer": 0, "byteOffset": offset, "byteLength": self.binary.len() - offset, "target": target}),
        )
    }
}
