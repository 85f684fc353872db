//! A model as a cache holds it. What its parts and faces share is stored once, and is shared again when it is read.

use std::borrow::Cow;
use std::sync::Arc;

use glam::{DAffine3, DMat3, Vec2};
use pitcrew_geometry::Mesh;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_bytes::ByteBuf;

use crate::appearance::{Appearance, Written};
use crate::material::{Face, PartMaterial, TextureSlot};
use crate::model::{Model, ModelPart};
use crate::tree::Assembly;

#[derive(Serialize, Deserialize)]
struct Stored<'a> {
    name: String,
    parts: Vec<StoredPart>,
    meshes: Cow<'a, [Mesh]>,
    output_from_file: DMat3,
    assemblies: Vec<Assembly>,
    omitted: Vec<String>,
    written: Vec<(Cow<'a, Mesh>, Vec<StoredFace>)>,
    /// Each with its textures, as indices into `images`.
    materials: Vec<(PartMaterial, Vec<(TextureSlot, usize)>)>,
    images: Vec<ByteBuf>,
}

#[derive(Serialize, Deserialize)]
struct StoredPart {
    id: String,
    alias: Option<String>,
    assembly: Option<usize>,
    mesh: usize,
    world_from_part: DAffine3,
    material: Option<usize>,
    written: Option<usize>,
    written_from_placed: DAffine3,
}

/// Its material and its UVs.
type StoredFace = (Option<usize>, Option<[Vec2; 3]>);

/// Numbers shared values by their addresses.
struct Interner<'a, T: ?Sized> {
    indices: FxHashMap<*const T, usize>,
    values: Vec<&'a T>,
}

impl<'a, T: ?Sized> Interner<'a, T> {
    fn new() -> Self {
        Self { indices: FxHashMap::default(), values: Vec::new() }
    }

    fn index(&mut self, value: &'a Arc<T>) -> usize {
        *self.indices.entry(Arc::as_ptr(value)).or_insert_with(|| {
            self.values.push(value);
            self.values.len() - 1
        })
    }
}

impl<'a> From<&'a Model> for Stored<'a> {
    fn from(model: &'a Model) -> Self {
        let (mut written, mut materials, mut images) = (Interner::new(), Interner::new(), Interner::new());
        let part = |part: &'a ModelPart| StoredPart {
            id: part.id.clone(),
            alias: part.alias.clone(),
            assembly: part.assembly,
            mesh: part.mesh,
            world_from_part: part.world_from_part,
            material: part.appearance.main.as_ref().map(|it| materials.index(it)),
            written: part.appearance.written.as_ref().map(|it| written.index(it)),
            written_from_placed: part.appearance.written_from_placed,
        };
        let parts = model.parts().iter().map(part).collect();
        let mut face = |face: &'a Face| (face.material.as_ref().map(|it| materials.index(it)), face.uvs);
        let written = written.values.into_iter();
        let written =
            written.map(|it| (Cow::Borrowed(&it.mesh), it.faces.iter().map(&mut face).collect())).collect();
        let material = |material: &'a PartMaterial| {
            let textures = material.textures.iter().map(|(&slot, image)| (slot, images.index(image)));
            (material.clone(), textures.collect())
        };
        Self {
            name: model.name().to_owned(),
            parts,
            meshes: model.meshes().into(),
            output_from_file: model.output_from_file(),
            assemblies: model.assemblies().to_vec(),
            omitted: model.omitted().to_vec(),
            written,
            materials: materials.values.into_iter().map(material).collect(),
            images: images.values.into_iter().map(ByteBuf::from).collect(),
        }
    }
}

impl From<Stored<'_>> for Model {
    fn from(stored: Stored) -> Self {
        let images: Vec<Arc<[u8]>> = stored.images.into_iter().map(|image| image.into_vec().into()).collect();
        let materials = Vec::from_iter(stored.materials.into_iter().map(|(material, textures)| {
            let textures = textures.into_iter().map(|(slot, image)| (slot, images[image].clone())).collect();
            Arc::new(PartMaterial { textures, ..material })
        }));
        let material = |index: Option<usize>| index.map(|index| materials[index].clone());
        let written = Vec::from_iter(stored.written.into_iter().map(|(mesh, faces)| {
            let faces = faces.into_iter().map(|(index, uvs)| Face { material: material(index), uvs });
            Arc::new(Written::new(mesh.into_owned(), faces.collect()))
        }));
        let part = |part: StoredPart| ModelPart {
            id: part.id,
            alias: part.alias,
            assembly: part.assembly,
            mesh: part.mesh,
            world_from_part: part.world_from_part,
            appearance: Appearance {
                main: material(part.material),
                written: part.written.map(|index| written[index].clone()),
                written_from_placed: part.written_from_placed,
            },
        };
        let parts = stored.parts.into_iter().map(part).collect();
        Self::new(stored.name, parts, stored.meshes.into_owned(), stored.output_from_file)
            .of_file(stored.assemblies, stored.omitted)
    }
}

/// It is no stored format: only the same build may read it.
#[doc(hidden)]
impl Serialize for Model {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored::from(self).serialize(serializer)
    }
}

#[doc(hidden)]
impl<'de> Deserialize<'de> for Model {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Stored::deserialize(deserializer).map(Self::from)
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec3;
    use pitcrew_geometry::Aabb;

    use super::*;

    #[test]
    fn faces_come_back_as_they_were_and_a_shared_texture_is_stored_once() {
        let (mesh, image) =
            (Mesh::cuboid(Aabb::of([DVec3::ZERO, DVec3::ONE])), Arc::<[u8]>::from([7; 100_000]));
        let materials = ["paint", "rust"].map(|name| {
            let textures = [(TextureSlot::Colour, image.clone())].into();
            Arc::new(PartMaterial { textures, ..PartMaterial::coloured(Some(name), None) })
        });
        let uvs = Some([Vec2::ZERO, Vec2::X, Vec2::Y]);
        let faces = (0..12).map(|index| Face { material: Some(materials[index % 2].clone()), uvs });
        let part = ModelPart { appearance: Appearance::of(&mesh, faces.collect()), ..ModelPart::default() };
        let model = Model::new("cubes".into(), vec![part; 2], vec![mesh], DMat3::IDENTITY);
        let model = model.rotated(DMat3::from_rotation_y(1.0));

        let bytes = rmp_serde::to_vec_named(&model).unwrap();
        let read: Model = rmp_serde::from_slice(&bytes).unwrap();
        assert!(bytes.len() < 2 * image.len());
        assert!(read.faces(&read.parts()[1]) == model.faces(&model.parts()[1]));
        assert_eq!(read.materials(&read.parts()[0]).len(), 2);
    }
}
