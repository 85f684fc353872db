//! Vertices and indices as buffers. Each attribute of the whole file is one view, which compresses best.

use glam::DVec3;
use serde_json::{Value, json};

use super::super::write::{ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER, FLOAT, UNSIGNED_INT, push};
use super::{Packing, Primitive};

const BYTE: u32 = 5120;
const SHORT: u32 = 5122;
const UNSIGNED_SHORT: u32 = 5123;
const MESHOPT: &str = "EXT_meshopt_compression";
/// Quantised positions have this many steps from a mesh's origin to its furthest reach.
const STEPS: f64 = 4095.0;

/// The views that vertices and indices go into.
#[derive(Clone, Copy)]
enum Stream {
    Positions,
    Normals,
    Uvs,
    ShortIndices,
    LongIndices,
}

#[derive(Default)]
pub(super) struct Geometry {
    packing: Packing,
    /// For each stream that has been used, its view's index and its bytes.
    streams: [Option<(usize, Vec<u8>)>; 5],
    views: Vec<Value>,
    accessors: Vec<Value>,
    binary: Vec<u8>,
}

impl Geometry {
    pub fn new(packing: Packing) -> Self {
        Self { packing, ..Self::default() }
    }

    pub fn required_extensions(&self) -> &'static [&'static str] {
        &["KHR_mesh_quantization", MESHOPT][..self.packing as usize]
    }

    /// Returns its view.
    pub fn add_bytes(&mut self, bytes: &[u8]) -> usize {
        let view = self.append(bytes);
        push(&mut self.views, view)
    }

    /// The mesh, and if it is quantised, the scale that its node needs.
    pub fn add_mesh(&mut self, primitives: &[Primitive]) -> (Value, Option<f64>) {
        let points = primitives.iter().flat_map(|primitive| &primitive.positions);
        let reach = points.map(|point| point.abs().max_element()).fold(1e-9, f64::max);
        let scale = (self.packing != Packing::Plain).then_some(reach / STEPS);
        (
            json!({"primitives": primitives.iter().map(|primitive| self.add_primitive(primitive, scale)).collect::<Value>()}),
            scale,
        )
    }

    fn add_primitive(&mut self, primitive: &Primitive, scale: Option<f64>) -> Value {
        let mut indices =
            meshopt::optimize_vertex_cache(primitive.triangles.as_flattened(), primitive.positions.len());
        let order =
            meshopt::optimize_vertex_fetch(&mut indices, &(0..primitive.positions.len()).collect::<Vec<_>>());
        let positions = || {
            order
                .iter()
                .map(|&vertex| primitive.positions[vertex])
                .map(|point| scale.map_or(point, |scale| (point / scale).round()))
        };
        let normals = order.iter().map(|&vertex| primitive.normals[vertex]);
        let floats = |vector: DVec3| vector.as_vec3().to_array().map(f32::to_le_bytes);

        let bounds = pitcrew_geometry::Aabb::of(positions());
        let mut place = json!({"type": "VEC3", "componentType": FLOAT, "min": bounds.min.as_vec3(), "max": bounds.max.as_vec3()});
        let mut facing = json!({"type": "VEC3", "componentType": FLOAT});
        let (position_bytes, normal_bytes): (Vec<u8>, Vec<u8>) = if scale.is_some() {
            (place["componentType"], facing["componentType"], facing["normalized"]) =
                (SHORT.into(), BYTE.into(), true.into());
            (
                positions()
                    .flat_map(|point| point.extend(0.0).to_array())
                    .flat_map(|value| (value as i16).to_le_bytes())
                    .collect(),
                normals
                    .flat_map(|normal| (normal * 127.0).round().extend(0.0).to_array())
                    .map(|value| value as i8 as u8)
                    .collect(),
            )
        } else {
            (positions().flat_map(floats).flatten().collect(), normals.flat_map(floats).flatten().collect())
        };
        let mut attributes = json!({
            "POSITION": self.add_accessor(Stream::Positions, position_bytes, place),
            "NORMAL": self.add_accessor(Stream::Normals, normal_bytes, facing),
        });
        if !primitive.uvs.is_empty() {
            let bytes = order
                .iter()
                .flat_map(|&vertex| primitive.uvs[vertex].as_vec2().to_array())
                .flat_map(f32::to_le_bytes)
                .collect();
            attributes["TEXCOORD_0"] =
                self.add_accessor(Stream::Uvs, bytes, json!({"type": "VEC2", "componentType": FLOAT})).into();
        }
        let (stream, component) = if order.len() < 0xffff {
            (Stream::ShortIndices, UNSIGNED_SHORT)
        } else {
            (Stream::LongIndices, UNSIGNED_INT)
        };
        let bytes = indices
            .iter()
            .flat_map(|index| index.to_le_bytes().into_iter().take(self.stride(stream)))
            .collect();
        let indices = self.add_accessor(stream, bytes, json!({"type": "SCALAR", "componentType": component}));
        json!({"attributes": attributes, "indices": indices, "material": primitive.material})
    }

    fn stride(&self, stream: Stream) -> usize {
        (if self.packing == Packing::Plain { [12, 12, 8, 2, 4] } else { [8, 4, 8, 2, 4] })[stream as usize]
    }

    fn add_accessor(&mut self, stream: Stream, bytes: Vec<u8>, mut accessor: Value) -> usize {
        accessor["count"] = (bytes.len() / self.stride(stream)).into();
        let (view, all) = self.streams[stream as usize]
            .get_or_insert_with(|| (push(&mut self.views, Value::Null), Vec::new()));
        (accessor["bufferView"], accessor["byteOffset"]) = ((*view).into(), all.len().into());
        all.extend(bytes);
        push(&mut self.accessors, accessor)
    }

    fn append(&mut self, bytes: &[u8]) -> Value {
        let range = json!({"buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len()});
        self.binary.extend(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        range
    }

    /// Adds its lists to the document, and returns the binary chunk.
    pub fn finish(mut self, document: &mut Value) -> Vec<u8> {
        let mut unpacked: usize = 0;
        for stream in
            [Stream::Positions, Stream::Normals, Stream::Uvs, Stream::ShortIndices, Stream::LongIndices]
        {
            let Some((index, bytes)) = self.streams[stream as usize].take() else { continue };
            let (stride, is_indices) =
                (self.stride(stream), matches!(stream, Stream::ShortIndices | Stream::LongIndices));
            let mut view = if self.packing == Packing::Meshopt {
                let mut packed = self.append(&compressed(&bytes, stride, is_indices));
                (packed["byteStride"], packed["count"]) = (stride.into(), (bytes.len() / stride).into());
                packed["mode"] = if is_indices { "TRIANGLES" } else { "ATTRIBUTES" }.into();
                let offset = unpacked;
                unpacked = (unpacked + bytes.len()).next_multiple_of(4);
                json!({"buffer": 1, "byteOffset": offset, "byteLength": bytes.len(), "extensions": {MESHOPT: packed}})
            } else {
                self.append(&bytes)
            };
            view["target"] = if is_indices { ELEMENT_ARRAY_BUFFER } else { ARRAY_BUFFER }.into();
            if !is_indices {
                view["byteStride"] = stride.into();
            }
            self.views[index] = view;
        }
        let fallback = (unpacked > 0)
            .then(|| json!({"byteLength": unpacked, "extensions": {MESHOPT: {"fallback": true}}}));
        document["buffers"] =
            [json!({"byteLength": self.binary.len()})].into_iter().chain(fallback).collect();
        (document["accessors"], document["bufferViews"]) = (self.accessors.into(), self.views.into());
        self.binary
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
