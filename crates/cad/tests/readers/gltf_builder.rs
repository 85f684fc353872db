//! Builds glTF files, valid or not.

use pitcrew_geometry::Mesh;
use serde_json::{Value, json};

pub const U8: u32 = 5121;
pub const I16: u32 = 5122;
pub const U32: u32 = 5125;
pub const F32: u32 = 5126;

#[derive(Clone)]
pub struct Gltf {
    pub json: Value,
    pub binary: Vec<u8>,
}

pub fn floats(values: impl IntoIterator<Item = f64>) -> Vec<u8> {
    values.into_iter().flat_map(|value| (value as f32).to_le_bytes()).collect()
}

pub fn coordinates(mesh: &Mesh) -> Vec<u8> {
    floats(mesh.positions.iter().flat_map(|point| point.to_array()))
}

impl Gltf {
    pub fn new() -> Self {
        Self { json: json!({"asset": {"version": "2.0"}}), binary: Vec::new() }
    }

    /// One node with one mesh. Accessor 0 holds its positions, and accessor 1 its indices.
    pub fn of(mesh: &Mesh) -> Self {
        let mut file = Self::new();
        let primitive = file.primitive(mesh);
        file.part(vec![primitive]);
        file
    }

    pub fn push(&mut self, list: &str, item: Value) -> usize {
        let mut items = self.json[list].take().as_array().cloned().unwrap_or_default();
        items.push(item);
        self.json[list] = json!(items);
        items.len() - 1
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len()});
        self.binary.extend(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.json["buffers"] = json!([{"byteLength": self.binary.len()}]);
        self.push("bufferViews", view)
    }

    pub fn accessor(&mut self, bytes: &[u8], component: u32, shape: &str, count: usize) -> usize {
        let view = self.view(bytes);
        self.push(
            "accessors",
            json!({"bufferView": view, "componentType": component, "type": shape, "count": count}),
        )
    }

    pub fn primitive(&mut self, mesh: &Mesh) -> Value {
        let positions = self.accessor(&coordinates(mesh), F32, "VEC3", mesh.positions.len());
        let indices: Vec<u8> =
            mesh.triangles.iter().flatten().flat_map(|index| index.to_le_bytes()).collect();
        json!({"attributes": {"POSITION": positions}, "indices": self.accessor(&indices, U32, "SCALAR", indices.len() / 4)})
    }

    /// A mesh of these primitives, on a node of its own.
    pub fn part(&mut self, primitives: Vec<Value>) {
        let mesh = self.push("meshes", json!({"primitives": primitives}));
        self.push("nodes", json!({"mesh": mesh}));
    }

    /// A copy, with one value set. Its parent must exist.
    pub fn with(&self, pointer: &str, value: Value) -> Self {
        let (mut file, (parent, key)) = (self.clone(), pointer.rsplit_once('/').unwrap());
        file.json.pointer_mut(parent).unwrap()[key] = value;
        file
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut json = self.json.to_string().into_bytes();
        json.resize(json.len().next_multiple_of(4), b' ');
        let word = |value: usize| (value as u32).to_le_bytes();
        let total = 28 + json.len() + self.binary.len();
        [
            b"glTF",
            &word(2)[..],
            &word(total),
            &word(json.len()),
            b"JSON",
            &json,
            &word(self.binary.len()),
            b"BIN\0",
            &self.binary,
        ]
        .concat()
    }

    /// As a `.gltf`, with its buffer at this URI.
    pub fn text(&self, uri: &str) -> Vec<u8> {
        self.with("/buffers/0/uri", json!(uri)).json.to_string().into_bytes()
    }

    pub fn embedded(&self) -> Vec<u8> {
        use base64::Engine;
        self.text(&format!(
            "data:application/octet-stream;base64,{}",
            base64::engine::general_purpose::STANDARD.encode(&self.binary)
        ))
    }

    pub fn draco(mesh: &Mesh) -> Self {
        use draco_core::{
            DataType, EncoderBuffer, EncoderOptions, GeometryAttributeType, MeshEncoder, PointAttribute,
        };
        let mut positions = PointAttribute::new();
        positions.init(GeometryAttributeType::Position, 3, DataType::Float32, false, mesh.positions.len());
        positions.buffer_mut().write(0, &coordinates(mesh));
        let mut source = draco_core::Mesh::new();
        source.add_attribute(positions);
        source.set_num_faces(mesh.triangles.len());
        source.set_faces_from_flat_indices(mesh.triangles.as_flattened());
        let (mut encoder, mut packed) = (MeshEncoder::new(), EncoderBuffer::new());
        encoder.set_mesh(source);
        encoder.encode(&EncoderOptions::new(), &mut packed).unwrap();

        let mut file = Self::new();
        let extension = json!({"KHR_draco_mesh_compression": {"bufferView": file.view(packed.data()), "attributes": {"POSITION": 0}}});
        file.push("accessors", json!({"componentType": F32, "type": "VEC3", "count": mesh.positions.len()}));
        file.part(vec![json!({"attributes": {"POSITION": 0}, "extensions": extension})]);
        file.with("/extensionsRequired", json!(["KHR_draco_mesh_compression"]))
    }

    /// Version 0 of the vertex codec is `EXT_meshopt_compression`'s, and version 1 the `KHR_` one's.
    pub fn meshopt(mesh: &Mesh, version: i32) -> Self {
        let name = ["EXT_meshopt_compression", "KHR_meshopt_compression"][version as usize];
        let (points, indices) = (
            mesh.positions.iter().map(|point| point.as_vec3().to_array()).collect::<Vec<_>>(),
            mesh.triangles.as_flattened(),
        );
        let streams = [
            (
                meshopt::encode_vertex_buffer_level(&points, 2, Some(version)).unwrap(),
                "ATTRIBUTES",
                12,
                points.len(),
            ),
            (meshopt::encode_index_buffer(indices, points.len()).unwrap(), "TRIANGLES", 4, indices.len()),
        ];
        let mut file = Self::of(mesh);
        file.binary.clear();
        for (view, (bytes, mode, stride, count)) in streams.into_iter().enumerate() {
            let packed = json!({"buffer": 0, "byteOffset": file.binary.len(), "byteLength": bytes.len(), "mode": mode, "byteStride": stride, "count": count});
            file.view(&bytes);
            file.json["bufferViews"][view]["buffer"] = json!(1);
            file.json["bufferViews"][view]["extensions"] = json!({name: packed});
        }
        file.push("buffers", json!({"byteLength": 1000, "extensions": {name: {"fallback": true}}}));
        file.with("/extensionsRequired", json!([name]))
    }
}
