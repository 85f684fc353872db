//! Reads back a baked model.

use std::path::Path;

use glam::{DQuat, DVec2, DVec3};
use gltf::json;
use gltf::json::mesh::Semantic;
use gltf::json::validation::Checked;
use pitcrew_base::{Colour, FileError};
use serde_json::Value;

use super::super::buffers::Buffers;
use super::super::document;
use super::{GltfScene, Material, Node, Primitive};
use crate::error::{Result, bail, fault};
use crate::gltf::accessor::read_any;
use crate::neighbours::Neighbours;

/// Our models are nowhere near this deep, so it only stops a cycle.
const DEEPEST: usize = 32;

impl GltfScene {
    /// What is drawn of a baked model, without its attachments and extras. `path` is for errors.
    pub fn from_glb(path: &Path, bytes: &[u8]) -> Result<Self, FileError> {
        read(bytes).map_err(|fault| FileError::new(path, fault))
    }
}

fn read(bytes: &[u8]) -> Result<GltfScene> {
    let (json, binary_chunk) = document::split_glb(bytes)?;
    let root: Value = serde_json::from_slice(&json).map_err(|error| fault!("{error}"))?;
    let document = document::Document::of(root.clone())?;
    let neighbours = Neighbours::of(Path::new(""));
    let buffers = Buffers::new(&document, binary_chunk, &neighbours);
    let materials = root["materials"].as_array().into_iter().flatten();
    let materials: Vec<Material> =
        materials.map(|it| material(it, &root, &buffers)).collect::<Result<_>>()?;

    let mut scales = vec![1.0; document.meshes.items.len()];
    let roots = document.scenes.get(0)?.nodes.iter();
    let roots = roots.map(|root| node(&buffers, root.value(), 0, &mut scales)).collect::<Result<_>>()?;
    let mesh = |(mesh, scale): (&json::Mesh, f64)| {
        mesh.primitives.iter().map(|it| primitive(it, scale, materials.len(), &buffers)).collect()
    };
    let meshes = document.meshes.items.iter().zip(scales).map(mesh).collect::<Result<_>>()?;
    Ok(GltfScene { materials, meshes, roots })
}

/// It notes the scale of each quantised mesh.
fn node(buffers: &Buffers, index: usize, depth: usize, scales: &mut [f64]) -> Result<Node> {
    if depth > DEEPEST {
        bail!("its nodes are over {DEEPEST} deep");
    }
    let source = buffers.document.nodes.get(index)?;
    let mesh = source.mesh.map(|mesh| mesh.value());
    if let Some(mesh) = mesh {
        buffers.document.meshes.get(mesh)?;
        scales[mesh] = source.scale.map_or(1.0, |[scale, ..]| scale.into());
    }
    let children =
        source.children.iter().flatten().map(|child| node(buffers, child.value(), depth + 1, scales));
    Ok(Node {
        translation: source.translation.unwrap_or_default().map(f64::from).into(),
        rotation: DQuat::from_array(source.rotation.unwrap_or_default().0.map(f64::from)).normalize(),
        mesh,
        children: children.collect::<Result<_>>()?,
        ..Node::named(source.name.clone().unwrap_or_default())
    })
}

fn primitive(
    source: &json::mesh::Primitive,
    scale: f64,
    materials: usize,
    buffers: &Buffers,
) -> Result<Primitive> {
    let attribute = |semantic| source.attributes.get(&Checked::Valid(semantic)).map(|index| index.value());
    let vectors =
        |semantic| read_any(buffers, attribute(semantic)).map(|all| all.into_iter().map(DVec3::from));
    let indices: Vec<u32> = read_any(buffers, source.indices.map(|index| index.value()))?
        .into_iter()
        .map(|[index]| index as u32)
        .collect();
    let primitive = Primitive {
        material: source.material.map_or(materials, |material| material.value()),
        positions: vectors(Semantic::Positions)?.map(|point| point * scale).collect(),
        normals: vectors(Semantic::Normals)?.map(|normal| normal.normalize_or(DVec3::Y)).collect(),
        uvs: read_any(buffers, attribute(Semantic::TexCoords(0)))?.into_iter().map(DVec2::from).collect(),
        triangles: indices.as_chunks().0.to_vec(),
    };
    let vertices = primitive.positions.len().min(primitive.normals.len());
    if primitive.material >= materials || indices.iter().any(|&index| index as usize >= vertices) {
        bail!("a primitive lacks its material, or some of its vertices");
    }
    Ok(primitive)
}

fn material(source: &Value, root: &Value, buffers: &Buffers) -> Result<Material> {
    let (pbr, index) =
        (&source["pbrMetallicRoughness"], |value: &Value| value.as_u64().map(|it| it as usize));
    let number = |value: &Value| value.as_f64().unwrap_or(1.0);
    let png = |map: &Value| {
        let image = index(&map["index"]).and_then(|texture| index(&root["textures"][texture]["source"]));
        let view = image.and_then(|image| index(&root["images"][image]["bufferView"]));
        view.map(|view| buffers.view(view).map(<[u8]>::to_vec)).transpose()
    };
    let [red, green, blue, opacity] = [0, 1, 2, 3].map(|channel| number(&pbr["baseColorFactor"][channel]));
    Ok(Material {
        name: source["name"].as_str().unwrap_or_default().to_owned(),
        colour: Colour::from_linear([red, green, blue]),
        metallic: number(&pbr["metallicFactor"]),
        roughness: number(&pbr["roughnessFactor"]),
        glows: source["emissiveFactor"].is_array(),
        opacity: (source["alphaMode"] == "BLEND").then_some(opacity),
        maps: [
            png(&pbr["baseColorTexture"])?,
            png(&pbr["metallicRoughnessTexture"])?,
            png(&source["normalTexture"])?,
        ],
        occlusion: png(&source["occlusionTexture"])?,
    })
}
