//! The model files of a package: its objects, their meshes and their colours.

use std::sync::Arc;

use glam::{DAffine3, DVec3, Vec2};
use pitcrew_base::{Colour, Unit};
use pitcrew_geometry::Mesh;
use rustc_hash::FxHashMap;

use super::slicer::marks_a_cura_aid;
use super::xml::{Element, each_element, entry};
use crate::archive::Archive;
use crate::error::{Result, Within, bail, fault, quoted};
use crate::limits::{self, MAX_TRIANGLES};
use crate::material::{Face, PartMaterial, TextureSlot, uv_from_bottom};
use crate::text;

/// Words in the namespaces of extensions that add no geometry, or that are handled here.
const HARMLESS_EXTENSIONS: [&str; 3] = ["/production/", "/material/", "/slice/"];

/// A model file's path, and an object's id in it.
pub(super) type Key = (String, String);

#[derive(Default)]
pub(super) struct Package {
    pub objects: FxHashMap<Key, Object>,
    pub files: Vec<String>,
    triangles: usize,
}

#[derive(Default)]
pub(super) struct Object {
    pub name: Option<String>,
    /// Its type says that it is no part of the model, as a print support's does.
    pub is_support: bool,
    pub is_cura_aid: bool,
    pub mesh: Mesh,
    pub faces: Vec<Face>,
    pub components: Vec<Reference>,
    /// The group of properties, and the face, of a triangle that names none.
    group: Option<String>,
    usual: Face,
}

pub(super) struct Reference {
    pub key: Key,
    pub placement: DAffine3,
    pub is_cura_aid: bool,
}

pub(super) struct ModelFile {
    pub unit: Unit,
    pub build: Vec<Reference>,
}

/// A colour, or a point on a texture.
type Property = (Arc<PartMaterial>, Option<Vec2>);

/// A model file's groups of colours and of texture coordinates, by id.
#[derive(Default)]
struct Properties {
    groups: FxHashMap<String, Vec<Property>>,
    textures: FxHashMap<String, Arc<PartMaterial>>,
    /// The group that is being read, and its texture.
    open: (String, Option<Arc<PartMaterial>>),
}

impl Package {
    pub fn load(&mut self, archive: &Archive, path: &str) -> Result<ModelFile> {
        self.files.push(path.to_owned());
        let mut file = ModelFile { unit: Unit::Millimetre, build: Vec::new() };
        let (mut objects, mut properties) = (Vec::<(String, Object)>::new(), Properties::default());
        each_element(archive, path, |element| {
            match (element.name.as_str(), objects.last_mut()) {
                ("model", _) => file.unit = element.model_unit()?,
                ("object", _) => {
                    let object = Object {
                        name: element.get("name").filter(|name| !name.trim().is_empty()).map(str::to_owned),
                        is_support: matches!(element.get("type"), Some("other" | "support" | "solidsupport")),
                        group: element.get("pid").map(str::to_owned),
                        usual: properties.face(element.get("pid"), [element.index("pindex").unwrap_or(0); 3]),
                        ..Object::default()
                    };
                    objects.push((element.require("id")?.to_owned(), object));
                }
                // The items come after all the objects.
                ("metadata", Some((_, object))) => {
                    let owner =
                        file.build.last_mut().map_or(&mut object.is_cura_aid, |item| &mut item.is_cura_aid);
                    *owner |= marks_a_cura_aid(element);
                }
                ("vertex", Some((id, Object { mesh, .. }))) => {
                    let [x, y, z] = ["x", "y", "z"].map(|axis| {
                        text::number(element.require(axis)?).within(|| format!("object {}", quoted(id)))
                    });
                    mesh.positions.push(DVec3::new(x?, y?, z?));
                    limits::check(mesh.positions.len(), MAX_TRIANGLES, "vertices")?;
                }
                ("triangle", Some((id, object))) => {
                    let [a, b, c] = ["v1", "v2", "v3"].map(|corner| {
                        element.vertex(corner, &object.mesh).within(|| format!("object {}", quoted(id)))
                    });
                    object.mesh.triangles.push([a?, b?, c?]);
                    let indices = |first| ["p1", "p2", "p3"].map(|key| element.index(key).unwrap_or(first));
                    let group = element.get("pid").or(object.group.as_deref());
                    let own = element.index("p1").map(|first| properties.face(group, indices(first)));
                    object.faces.push(own.unwrap_or_else(|| object.usual.clone()));
                    self.triangles += 1;
                    limits::check(self.triangles, MAX_TRIANGLES, "triangles")?;
                }
                ("component", Some((_, object))) => object.components.push(element.reference(path)?),
                ("item", _) => file.build.push(element.reference(path)?),
                _ => properties.add(element, archive),
            }
            Ok(())
        })?;
        self.objects.extend(objects.into_iter().map(|(id, object)| ((path.to_owned(), id), object)));
        Ok(file)
    }
}

impl Properties {
    fn add(&mut self, element: &Element, archive: &Archive) {
        let id = || element.get("id").unwrap_or_default().to_owned();
        let mut push = |member| self.groups.entry(self.open.0.clone()).or_default().push(member);
        match element.name.as_str() {
            "base" | "color" => {
                let colour = element.get("displaycolor").or(element.get("color")).and_then(hex_colour);
                push((PartMaterial::coloured(element.get("name"), colour).into(), None));
            }
            "tex2coord" => {
                let [u, v] = ["u", "v"].map(|key| element.get(key).and_then(|it| text::number(it).ok()));
                let uv = uv_from_bottom(u.unwrap_or_default(), v.unwrap_or_default());
                push((self.open.1.clone().unwrap_or_default(), Some(uv)));
            }
            "basematerials" | "colorgroup" | "texture2dgroup" => {
                self.open = (id(), element.get("texid").and_then(|id| self.textures.get(id)).cloned());
            }
            "texture2d" => {
                let image = element.get("path").and_then(|path| archive.read(entry(archive, path)?).ok());
                let textures = image.map(|image| (TextureSlot::Colour, image.into())).into_iter().collect();
                self.textures.insert(id(), PartMaterial { textures, ..PartMaterial::default() }.into());
            }
            _ => {}
        }
    }

    /// Of the group's members at a triangle's vertices. The first gives the material.
    fn face(&self, group: Option<&str>, indices: [usize; 3]) -> Face {
        let members = indices.map(|index| self.groups.get(group?)?.get(index));
        let [a, b, c] = members.map(|member| member?.1);
        Face {
            material: members[0].map(|member| member.0.clone()),
            uvs: a.zip(b).zip(c).map(|((a, b), c)| [a, b, c]),
        }
    }
}

fn hex_colour(text: &str) -> Option<Colour> {
    let [_, red, green, blue] = u32::from_str_radix(text.get(1..7)?, 16).ok()?.to_be_bytes();
    Some(Colour([red, green, blue]))
}

impl Element {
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
        Ok(Reference {
            key: (path.to_owned(), self.require("objectid")?.to_owned()),
            placement,
            is_cura_aid: false,
        })
    }
}
