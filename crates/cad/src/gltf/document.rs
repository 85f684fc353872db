//! The parts of a glTF's JSON that bear on its shape. The rest is held to no schema, so it cannot fail us.

use std::borrow::Cow;

use gltf::json;
use pitcrew_base::{Warning, Warnings, decode_text};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;

use crate::error::{Result, bail, fault, quoted};
use crate::limits::{self, MAX_NODES};

/// Extensions that are handled, or that cannot change the shape, by how their names begin.
const UNDERSTOOD: [&str; 15] = [
    "KHR_draco_mesh_compression",
    "EXT_meshopt_compression",
    "KHR_meshopt_compression",
    "KHR_mesh_quantization",
    "EXT_mesh_gpu_instancing",
    "KHR_node_visibility",
    "KHR_materials_",
    "KHR_texture_",
    "EXT_texture_",
    "MSFT_texture_",
    "KHR_lights_",
    "EXT_lights_",
    "KHR_xmp",
    "PTC_onshape_metadata",
    "Solidworks_custom_properties",
];

pub(super) struct Document {
    pub accessors: List<json::Accessor>,
    pub buffers: List<json::Buffer>,
    pub views: List<json::buffer::View>,
    pub meshes: List<json::Mesh>,
    pub nodes: List<json::Node>,
    pub scenes: List<json::Scene>,
    pub default_scene: Option<usize>,
    pub skins: List<json::Skin>,
    /// Materials, textures, images and all else.
    pub rest: Value,
}

/// One of the document's arrays, whose look-ups are checked.
pub(super) struct List<T> {
    what: &'static str,
    pub items: Vec<T>,
}

impl<T: DeserializeOwned> List<T> {
    fn parse(root: &mut Value, key: &str, what: &'static str) -> Result<Self> {
        let values = match root[key].take() {
            Value::Null => Vec::new(),
            Value::Array(values) => values,
            _ => bail!("`{key}` is not a list"),
        };
        let items = values.into_iter().enumerate().map(|(index, value)| {
            let label = label(what, index, value["name"].as_str());
            serde_json::from_value(value).map_err(|error| fault!("{label}: {error}"))
        });
        Ok(Self { what, items: items.collect::<Result<_>>()? })
    }

    pub fn get(&self, index: usize) -> Result<&T> {
        let (what, count) = (self.what, self.items.len());
        self.items
            .get(index)
            .ok_or_else(|| fault!("{what} index {index} is out of range: the file has {count}"))
    }
}

/// "mesh 3 (`Drum`)".
pub(super) fn label(what: &str, index: usize, name: Option<&str>) -> String {
    name.map_or_else(|| format!("{what} {index}"), |name| format!("{what} {index} ({})", quoted(name)))
}

/// The document, and a GLB's binary chunk.
pub(super) fn parse<'a>(bytes: &'a [u8], warnings: &Warnings) -> Result<(Document, Option<Cow<'a, [u8]>>)> {
    let (json, binary_chunk) =
        if bytes.starts_with(b"glTF") { split_glb(bytes)? } else { (bytes.into(), None) };
    let json = decode_text(&json);
    if !json.trim_start().starts_with('{') {
        let first = quoted(json.lines().next().unwrap_or_default());
        bail!("it is not a glTF or GLB file: it begins with {first}");
    }
    let json = json.trim_end_matches(['\0', '\x1a']);
    limits::check(count_nodes(json), MAX_NODES, "nodes")?;
    let mut root: Value = serde_json::from_str(json).map_err(|error| match error.is_eof() {
        true => fault!("it is cut short: {error}"),
        false => fault!("its JSON is damaged: {error}"),
    })?;
    match root["asset"]["version"].as_str() {
        Some(version) if version.starts_with('2') => {}
        Some(version) => bail!("it is glTF version {}; export it as glTF 2", quoted(version)),
        None => bail!("it is not a glTF file: it has no `asset.version`"),
    }
    check_extensions(&root, warnings)?;
    tidy(&mut root);
    remove_lines_and_points(&mut root, warnings);
    remove_unused_references(&mut root);
    for scene in items_mut(&mut root, "scenes").filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(Value::Array(Vec::new()));
    }

    Ok((Document::of(root)?, binary_chunk))
}

/// It takes no memory, where each node that is parsed takes a kilobyte. It is 0 for JSON that is damaged.
fn count_nodes(json: &str) -> usize {
    #[derive(serde::Deserialize)]
    struct Outline {
        nodes: Vec<IgnoredAny>,
    }
    serde_json::from_str(json).map_or(0, |Outline { nodes }| nodes.len())
}

impl Document {
    pub fn of(mut root: Value) -> Result<Self> {
        Ok(Self {
            accessors: List::parse(&mut root, "accessors", "accessor")?,
            buffers: List::parse(&mut root, "buffers", "buffer")?,
            views: List::parse(&mut root, "bufferViews", "buffer view")?,
            meshes: List::parse(&mut root, "meshes", "mesh")?,
            nodes: List::parse(&mut root, "nodes", "node")?,
            scenes: List::parse(&mut root, "scenes", "scene")?,
            default_scene: root["scene"].as_u64().map(|scene| scene as usize),
            skins: List::parse(&mut root, "skins", "skin")?,
            rest: root,
        })
    }
}

type Chunks<'a> = (Cow<'a, [u8]>, Option<Cow<'a, [u8]>>);

pub(super) fn split_glb(bytes: &[u8]) -> Result<Chunks<'_>> {
    const HEADER_BYTES: usize = 12;
    let word = bytes.get(8..).and_then(<[u8]>::first_chunk);
    let Some(length) = word.map(|word| u32::from_le_bytes(*word) as usize) else {
        bail!("it is cut short: {} bytes cannot hold a GLB header", bytes.len());
    };
    if !(HEADER_BYTES..=bytes.len()).contains(&length) {
        bail!("it is cut short or damaged: the header says {length} bytes, but there are {}", bytes.len());
    }
    let glb = gltf::Glb::from_slice(&bytes[..length])
        .map_err(|error| fault!("its GLB container is damaged: {error}"))?;
    Ok((glb.json, glb.bin))
}

fn check_extensions(root: &Value, warnings: &Warnings) -> Result<()> {
    let unknown = |key: &str| {
        let names = root[key].as_array().into_iter().flatten().filter_map(Value::as_str);
        names.filter(|name| !UNDERSTOOD.iter().any(|start| name.starts_with(start))).map(quoted)
    };
    if let Some(name) = unknown("extensionsRequired").next() {
        bail!("it requires the extension {name}, which is not supported; export it without");
    }
    unknown("extensionsUsed").for_each(|name| warnings.push(Warning::IgnoredExtension { name }));
    Ok(())
}

fn items_mut<'a>(value: &'a mut Value, key: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    value.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten()
}

/// `extras` may hold anything, and the schema's types take only some things. Nor do they take `8.0` as a count.
fn tidy(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.remove("extras");
            fields.values_mut().for_each(tidy);
        }
        Value::Array(items) => items.iter_mut().for_each(tidy),
        Value::Number(number) if number.is_f64() => {
            let whole = number.as_f64().filter(|&value| value != 0.0 || value.is_sign_positive());
            if let Some(whole) = whole.filter(|&value| f64::from(value as u32) == value) {
                *number = (whole as u32).into();
            }
        }
        _ => {}
    }
}

/// This comes before the schema, because OpenCASCADE can give an edge primitive accessors of -1.
fn remove_lines_and_points(root: &mut Value, warnings: &Warnings) {
    let mut count = 0;
    for (index, mesh) in items_mut(root, "meshes").enumerate() {
        let mesh_label = label("mesh", index, mesh["name"].as_str());
        let Some(primitives) = mesh.get_mut("primitives").and_then(Value::as_array_mut) else { continue };
        for skipped in primitives.extract_if(.., |it| it["mode"].as_u64().is_some_and(|mode| mode < 4)) {
            count += 1;
            let accessors = [&skipped["indices"], &skipped["attributes"]["POSITION"]];
            if accessors.iter().any(|index| index.as_i64().is_some_and(i64::is_negative)) {
                warnings.push(Warning::BrokenLines { mesh: mesh_label.clone() });
            }
        }
    }
    if count > 0 {
        warnings.push(Warning::SkippedLinesAndPoints { count });
    }
}

/// Exporters write -1 for a normal or a material that is missing, and neither bears on the shape.
fn remove_unused_references(root: &mut Value) {
    let primitives = items_mut(root, "meshes").flat_map(|mesh| items_mut(mesh, "primitives"));
    for primitive in primitives.filter_map(Value::as_object_mut) {
        primitive.retain(|key, value| key != "material" || value.is_u64());
        if let Value::Object(attributes) = primitive.entry("attributes").or_insert(serde_json::json!({})) {
            let is_set = |key: &str| {
                let (kind, set) = key.split_once('_').unwrap_or_default();
                ["TEXCOORD", "JOINTS", "WEIGHTS"].contains(&kind) && set.parse::<u32>().is_ok()
            };
            attributes.retain(|key, value| key == "POSITION" || (is_set(key) && value.is_u64()));
        }
    }
}

/// Reads the first of the named extensions that an object has.
pub(super) fn extension<T: DeserializeOwned>(
    extensions: Option<&serde_json::Map<String, Value>>,
    names: &[&str],
) -> Result<Option<T>> {
    let found = names.iter().find_map(|name| Some((name, extensions?.get(*name)?)));
    found.map(|(name, value)| T::deserialize(value).map_err(|error| fault!("{name}: {error}"))).transpose()
}
