//! The binary chunk: vertices, indices and pictures, with their views and accessors.

use glam::DVec3;
use pitcrew_cad::display::Primitive;
use pitcrew_geometry::Aabb;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

const BYTE: u32 = 5120;
const SHORT: u32 = 5122;
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;
const QUANTISATION: &str = "KHR_mesh_quantization";
const MESHOPT: &str = "EXT_meshopt_compression";
/// Quantised positions have this many steps from a mesh's origin to its furthest reach.
const STEPS: f64 = 4095.0;

/// How vertices are stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Packing {
    /// As floats, which every engine reads.
    #[default]
    Plain,
    /// With `KHR_mesh_quantization`, which Godot and Bevy refuse.
    Quantised,
    /// With that and `EXT_meshopt_compression`.
    Meshopt,
    /// As floats and 32-bit indices, in the order given. The others take the order that a GPU's caches like.
    #[serde(skip)]
    Verbatim,
}

impl Packing {
    pub(super) fn required_extensions(self) -> &'static [&'static str] {
        match self {
            Self::Plain | Self::Verbatim => &[],
            Self::Quantised => &[QUANTISATION],
            Self::Meshopt => &[QUANTISATION, MESHOPT],
        }
    }
}

#[derive(Default)]
pub(super) struct Buffer {
    pub packing: Packing,
    pub accessors: Vec<Value>,
    pub views: Vec<Value>,
    pub binary: Vec<u8>,
    /// The length of the buffer that compressed views unpack into.
    unpacked: usize,
}

pub(super) fn push(list: &mut Vec<Value>, item: Value) -> usize {
    list.push(item);
    list.len() - 1
}

impl Buffer {
    /// Returns its view.
    pub fn add_bytes(&mut self, bytes: &[u8]) -> usize {
        let view = self.append(bytes);
        push(&mut self.views, view)
    }

    /// Its primitives, and if it is quantised, the scale that its node needs. That node should have no children.
    pub fn add_mesh(&mut self, primitives: &[Primitive]) -> (Value, Option<f64>) {
        let points = primitives.iter().flat_map(|primitive| &primitive.positions);
        let reach = points.map(|point| point.abs().max_element()).fold(1e-9, f64::max);
        let scale = matches!(self.packing, Packing::Quantised | Packing::Meshopt).then_some(reach / STEPS);
        (primitives.iter().map(|primitive| self.add_primitive(primitive, scale)).collect(), scale)
    }

    fn add_primitive(&mut self, primitive: &Primitive, scale: Option<f64>) -> Value {
        let mut indices = primitive.triangles.as_flattened().to_vec();
        let mut order = Vec::from_iter(0..primitive.positions.len());
        if self.packing != Packing::Verbatim {
            indices = meshopt::optimize_vertex_cache(&indices, order.len());
            order = meshopt::optimize_vertex_fetch(&mut indices, &order);
        }
        let stored = |point: DVec3| scale.map_or(point, |scale| (point / scale).round());
        let positions = order.iter().map(|&vertex| stored(primitive.positions[vertex]));
        let normals = order.iter().map(|&vertex| primitive.normals[vertex]);
        let Aabb { min, max } = Aabb::of(positions.clone());

        let (position, normal) = if scale.is_some() {
            let shorts = |point: DVec3| point.extend(0.0).to_array().map(|it| (it as i16).to_le_bytes());
            let bytes =
                |normal: DVec3| (normal * 127.0).round().extend(0.0).to_array().map(|it| [it as i8 as u8]);
            (self.add("VEC3", SHORT, positions.map(shorts)), self.add("VEC3", BYTE, normals.map(bytes)))
        } else {
            let floats = |vector: DVec3| vector.as_vec3().to_array().map(f32::to_le_bytes);
            (self.add("VEC3", FLOAT, positions.map(floats)), self.add("VEC3", FLOAT, normals.map(floats)))
        };
        self.accessors[position]["min"] = json!(min.as_vec3());
        self.accessors[position]["max"] = json!(max.as_vec3());
        if scale.is_some() {
            self.accessors[normal]["normalized"] = true.into();
        }
        let mut attributes = json!({"POSITION": position, "NORMAL": normal});
        if !primitive.uvs.is_empty() {
            let uvs =
                order.iter().map(|&vertex| primitive.uvs[vertex].as_vec2().to_array().map(f32::to_le_bytes));
            attributes["TEXCOORD_0"] = self.add("VEC2", FLOAT, uvs).into();
        }
        let indices = if order.len() < 0xffff && self.packing != Packing::Verbatim {
            self.add("SCALAR", UNSIGNED_SHORT, indices.iter().map(|&index| [(index as u16).to_le_bytes()]))
        } else {
            self.add("SCALAR", UNSIGNED_INT, indices.iter().map(|index| [index.to_le_bytes()]))
        };
        json!({"attributes": attributes, "indices": indices, "material": primitive.material})
    }

    /// Returns an accessor, with a view of its own. Scalars are indices, and four components are three and padding.
    fn add<const BYTES: usize, const COMPONENTS: usize>(
        &mut self,
        kind: &str,
        component: u32,
        elements: impl Iterator<Item = [[u8; BYTES]; COMPONENTS]>,
    ) -> usize {
        let bytes = Vec::from_iter(elements.flatten().flatten());
        let (stride, is_indices) = (BYTES * COMPONENTS, COMPONENTS == 1);
        let count = bytes.len() / stride;
        let mut view = if self.packing == Packing::Meshopt {
            let mut packed = self.append(&compressed(&bytes, stride, is_indices));
            packed["byteStride"] = stride.into();
            packed["count"] = count.into();
            packed["mode"] = if is_indices { "TRIANGLES" } else { "ATTRIBUTES" }.into();
            let offset = self.unpacked;
            self.unpacked = (offset + bytes.len()).next_multiple_of(4);
            json!({"buffer": 1, "byteOffset": offset, "byteLength": bytes.len(), "extensions": {MESHOPT: packed}})
        } else {
            self.append(&bytes)
        };
        view["target"] = if is_indices { ELEMENT_ARRAY_BUFFER } else { ARRAY_BUFFER }.into();
        if COMPONENTS == 4 {
            view["byteStride"] = stride.into();
        }
        let view = push(&mut self.views, view);
        let accessor = json!({"bufferView": view, "componentType": component, "type": kind, "count": count});
        push(&mut self.accessors, accessor)
    }

    fn append(&mut self, bytes: &[u8]) -> Value {
        let range = json!({"buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len()});
        self.binary.extend(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        range
    }

    /// The document's `buffers`.
    pub fn declared(&self) -> Vec<Value> {
        let fallback = json!({"byteLength": self.unpacked, "extensions": {MESHOPT: {"fallback": true}}});
        let own = json!({"byteLength": self.binary.len()});
        if self.unpacked > 0 { vec![own, fallback] } else { vec![own] }
    }
}

/// The extension takes version 0 of the vertex format, which is not the encoder's default.
fn compressed(bytes: &[u8], stride: usize, is_indices: bool) -> Vec<u8> {
    let encoded = if is_indices {
        let index = |bytes: &[u8]| bytes.iter().rev().fold(0, |index, &byte| index << 8 | u32::from(byte));
        let indices: Vec<u32> = bytes.chunks(stride).map(index).collect();
        meshopt::encode_index_buffer(&indices, indices.iter().max().map_or(0, |&last| last as usize + 1))
    } else if stride == 4 {
        meshopt::encode_vertex_buffer_level(bytes.as_chunks::<4>().0, 2, Some(0))
    } else {
        meshopt::encode_vertex_buffer_level(bytes.as_chunks::<8>().0, 2, Some(0))
    };
    encoded.expect("the encoder sizes its own buffer")
}
