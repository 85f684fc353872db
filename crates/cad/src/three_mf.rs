//! 3MF: the core format, colours, and the production extension's objects in other files, as slicers write.

use std::io::{BufReader, Cursor, Read};

use glam::{DAffine3, DVec3};
use pitcrew_base::Unit;
use pitcrew_geometry::Mesh;
use quick_xml::events::{BytesStart, Event};
use rustc_hash::FxHashMap;

use crate::error::{Result, Within, bail, fault, quoted};
use crate::limits::{self, MAX_FILE_BYTES, MAX_NODES, MAX_PARTS, MAX_TRIANGLES};
use crate::raw_model::{Instance, RawModel, Up};
use crate::{Colour, SignedAxis, text};

type Archive<'a> = zip::ZipArchive<Cursor<&'a [u8]>>;

/// Words in the namespaces of extensions that add no geometry, or that are handled here.
const HARMLESS_EXTENSIONS: [&str; 3] = ["/production/", "/material/", "/slice/"];

pub(crate) fn read(bytes: &[u8]) -> Result<RawModel> {
    let mut archive = Archive::new(Cursor::new(bytes))
        .map_err(|error| fault!("it is cut short, or is not a 3MF file: {error}"))?;
    let root = root_path(&mut archive)?;
    let mut package = Package {
        scene: RawModel::new(Some(Unit::Millimetre), Up::Stated(SignedAxis::Z)),
        objects: FxHashMap::default(),
        files: Vec::new(),
        triangles: 0,
    };
    let file = package.load(&mut archive, &root)?;
    package.scene.unit = Some(file.unit);

    let mut pending: Vec<(Reference, Option<String>, usize)> =
        file.build.into_iter().rev().map(|item| (item, None, 0)).collect();
    let mut visits = 0;
    while let Some((Reference { key, placement }, outer_name, depth)) = pending.pop() {
        visits += 1;
        limits::check(visits, MAX_NODES, "components")?;
        if !package.files.contains(&key.0) {
            package.load(&mut archive, &key.0)?;
        }
        let object = package
            .objects
            .get(&key)
            .ok_or_else(|| fault!("object {} is used, but does not exist", quoted(&key.1)))?;
        if depth > package.objects.len() {
            bail!("object {} contains itself: its components form a cycle", quoted(&key.1));
        }
        let name = object.name.clone().or(outer_name);
        for inner in object.components.iter().rev() {
            let inner = Reference { key: inner.key.clone(), placement: placement * inner.placement };
            pending.push((inner, name.clone(), depth + 1));
        }
        if let Some(mesh) = object.mesh {
            let instance = Instance {
                name,
                appearance: crate::appearance::Appearance::uniform(Some(
                    crate::PartMaterial::coloured(None, object.colour).into(),
                )),
                mesh,
                file_from_mesh: placement,
                ..Instance::default()
            };
            package.scene.instances.push(instance);
        }
        limits::check(package.scene.instances.len(), MAX_PARTS, "parts")?;
        limits::check(pending.len(), MAX_NODES, "components")?;
    }
    Ok(package.scene)
}

fn root_path(archive: &mut Archive) -> Result<String> {
    let mut root = "3D/3dmodel.model".to_owned();
    if archive.index_for_name("_rels/.rels").is_some() {
        each_element(archive, "_rels/.rels", |element| {
            if element.get("Type").is_some_and(|kind| kind.ends_with("/3dmodel")) {
                root = element.require("Target")?.trim_start_matches('/').to_owned();
            }
            Ok(())
        })?;
    }
    Ok(root)
}

struct Package {
    scene: RawModel,
    objects: FxHashMap<Key, Object>,
    files: Vec<String>,
    triangles: usize,
}

/// A model file's path, and an object's id in it.
type Key = (String, String);

#[derive(Default)]
struct Object {
    name: Option<String>,
    colour: Option<Colour>,
    /// Its type says that it is no part of the model, as a print support's does.
    is_helper: bool,
    mesh: Option<usize>,
    components: Vec<Reference>,
}

struct Reference {
    key: Key,
    placement: DAffine3,
}

struct ModelFile {
    unit: Unit,
    build: Vec<Reference>,
}

impl Package {
    fn load(&mut self, archive: &mut Archive, path: &str) -> Result<ModelFile> {
        self.files.push(path.to_owned());
        let mut file = ModelFile { unit: Unit::Millimetre, build: Vec::new() };
        let mut objects: Vec<(String, Object, Mesh)> = Vec::new();
        let mut palettes: Vec<(String, Vec<Option<Colour>>)> = Vec::new();
        let colour_at =
            |palettes: &[(String, Vec<Option<Colour>>)], id: Option<&str>, index: Option<&str>| {
                let (_, palette) = palettes.iter().find(|(known, _)| Some(known.as_str()) == id)?;
                *palette.get(index.map_or(Ok(0), str::parse::<usize>).ok()?)?
            };
        each_element(archive, path, |element| {
            match (element.name.as_str(), objects.last_mut()) {
                ("model", _) => file.unit = element.model_unit()?,
                ("basematerials" | "colorgroup", _) => {
                    palettes.push((element.require("id")?.to_owned(), Vec::new()))
                }
                ("base" | "color", _) => {
                    let colour = element.get("displaycolor").or(element.get("color")).and_then(hex_colour);
                    palettes.last_mut().into_iter().for_each(|(_, palette)| palette.push(colour));
                }
                ("object", _) => {
                    let name = element.get("name").filter(|name| !name.trim().is_empty()).map(str::to_owned);
                    let colour = colour_at(&palettes, element.get("pid"), element.get("pindex"));
                    let is_helper = matches!(element.get("type"), Some("other" | "support" | "solidsupport"));
                    objects.push((
                        element.require("id")?.to_owned(),
                        Object { name, colour, is_helper, ..Object::default() },
                        Mesh::default(),
                    ));
                }
                ("vertex", Some((id, _, mesh))) => {
                    let [x, y, z] = ["x", "y", "z"].map(|axis| {
                        text::number(element.require(axis)?).within(|| format!("object {}", quoted(id)))
                    });
                    mesh.positions.push(DVec3::new(x?, y?, z?));
                    limits::check(mesh.positions.len(), MAX_TRIANGLES, "vertices")?;
                }
                ("triangle", Some((id, object, mesh))) => {
                    let [a, b, c] = ["v1", "v2", "v3"].map(|corner| {
                        element.vertex(corner, mesh).within(|| format!("object {}", quoted(id)))
                    });
                    mesh.triangles.push([a?, b?, c?]);
                    object.colour =
                        object.colour.or_else(|| colour_at(&palettes, element.get("pid"), element.get("p1")));
                    self.triangles += 1;
                    limits::check(self.triangles, MAX_TRIANGLES, "triangles")?;
                }
                ("component", Some((_, object, _))) => object.components.push(element.reference(path)?),
                ("item", _) => file.build.push(element.reference(path)?),
                _ => {}
            }
            Ok(())
        })?;
        for (id, mut object, mesh) in objects {
            if !mesh.triangles.is_empty() && !object.is_helper {
                object.mesh = Some(self.scene.meshes.len());
                self.scene.meshes.push(mesh);
            }
            self.objects.insert((path.to_owned(), id), object);
        }
        Ok(file)
    }
}

fn hex_colour(text: &str) -> Option<Colour> {
    let [_, red, green, blue] = u32::from_str_radix(text.get(1..7)?, 16).ok()?.to_be_bytes();
    Some(Colour([red, green, blue]))
}

/// An opening tag. Names have no namespace prefix.
struct Element {
    name: String,
    attributes: Vec<(String, String)>,
}

impl Element {
    fn parse(tag: &BytesStart) -> Result<Self, quick_xml::Error> {
        let name = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let attributes = tag.attributes().map(|attribute| {
            let attribute = attribute?;
            let value = attribute.normalized_value(quick_xml::XmlVersion::Implicit1_0)?;
            Ok((name(attribute.key.local_name().as_ref()), value.into_owned()))
        });
        Ok(Self {
            name: name(tag.local_name().as_ref()),
            attributes: attributes.collect::<Result<_, quick_xml::Error>>()?,
        })
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    fn require(&self, name: &str) -> Result<&str> {
        self.get(name).ok_or_else(|| fault!("a <{}> has no `{name}`", self.name))
    }

    /// Also refuses a model that needs an extension which would change its shape.
    fn model_unit(&self) -> Result<Unit> {
        for prefix in self.get("requiredextensions").unwrap_or_default().split_whitespace() {
            let namespace = self.get(prefix).unwrap_or(prefix);
            if !HARMLESS_EXTENSIONS.iter().any(|word| namespace.contains(word)) {
                bail!(
                    "it requires the extension {}, which is not supported; export a plain mesh",
                    quoted(namespace.trim_start_matches("http://schemas."))
                );
            }
        }
        Ok(match self.get("unit").unwrap_or("millimeter") {
            "micron" => Unit::Micrometre,
            "millimeter" => Unit::Millimetre,
            "centimeter" => Unit::Centimetre,
            "inch" => Unit::Inch,
            "foot" => Unit::Foot,
            "meter" => Unit::Metre,
            other => bail!("{} is not a 3MF unit", quoted(other)),
        })
    }

    fn vertex(&self, corner: &str, mesh: &Mesh) -> Result<u32> {
        let (word, count) = (self.require(corner)?, mesh.positions.len());
        let index = word.trim().parse().ok().filter(|&index: &u32| (index as usize) < count);
        index.ok_or_else(|| {
            fault!("vertex index {} is out of range: there are {count} vertices", quoted(word))
        })
    }

    fn reference(&self, own_path: &str) -> Result<Reference> {
        let numbers = self.get("transform").unwrap_or_default().split_whitespace().map(text::number);
        let placement = match numbers.collect::<Result<Vec<f64>>>()? {
            numbers if numbers.is_empty() => DAffine3::IDENTITY,
            numbers if numbers.len() == 12 => DAffine3::from_cols_slice(&numbers),
            numbers => bail!("a transform has {} numbers, and needs 12", numbers.len()),
        };
        let path = self.get("path").unwrap_or(own_path).trim_start_matches('/');
        Ok(Reference { key: (path.to_owned(), self.require("objectid")?.to_owned()), placement })
    }
}

/// Streams one XML file of the archive.
fn each_element(
    archive: &mut Archive,
    path: &str,
    mut visit: impl FnMut(&Element) -> Result<()>,
) -> Result<()> {
    let decoded = percent_encoding::percent_decode_str(path).decode_utf8_lossy();
    let name = archive.file_names().find(|name| name.eq_ignore_ascii_case(path) || *name == decoded);
    let name = name.map(str::to_owned);
    let name =
        name.ok_or_else(|| fault!("the archive has no {}, so it is not a whole 3MF file", quoted(path)))?;
    let damaged =
        |error: &dyn std::fmt::Display| fault!("{} in the archive is damaged: {error}", quoted(path));
    let entry = archive.by_name(&name).map_err(|error| damaged(&error))?;
    if entry.size() > MAX_FILE_BYTES {
        bail!(
            "{} unpacks to {} bytes, and the most that can be read is {MAX_FILE_BYTES}",
            quoted(path),
            entry.size()
        );
    }
    let size = entry.size();
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(entry.take(size + 1)));
    let (mut buffer, mut depth) = (Vec::new(), 0);
    loop {
        let event = reader.read_event_into(&mut buffer).map_err(|error| damaged(&error))?;
        match &event {
            Event::Start(tag) | Event::Empty(tag) => {
                depth += i64::from(matches!(event, Event::Start(_)));
                visit(&Element::parse(tag).map_err(|error| damaged(&error))?)?;
            }
            Event::End(_) => depth -= 1,
            Event::Eof if depth == 0 => return Ok(()),
            Event::Eof => return Err(damaged(&"it is cut short")),
            _ => {}
        }
        buffer.clear();
    }
}
