use std::sync::Arc;

use glam::{DAffine3, DMat3};
use pitcrew_base::Colour;
use pitcrew_geometry::{Aabb, Mesh};

use crate::appearance::{Appearance, coverage};
use crate::material::{Face, PartMaterial};
use crate::names::is_meaningful;
use crate::tree::Assembly;

/// A CAD file's parts, in metres, with +Y up and +Z forward.
#[derive(Clone, Debug)]
pub struct Model {
    name: String,
    parts: Vec<ModelPart>,
    meshes: Vec<Mesh>,
    output_from_file: DMat3,
    bounds: Aabb,
    assemblies: Arc<[Assembly]>,
    /// The ids of what the file holds that is no part of the model.
    omitted: Arc<[String]>,
}

/// One placed copy of a mesh.
#[derive(Clone, Debug, Default)]
pub struct ModelPart {
    /// Unique in its model.
    pub id: String,
    /// What the format itself calls it, if it has been given a better id. Corrections may use either.
    pub alias: Option<String>,
    /// An index into [`Model::assemblies`].
    pub assembly: Option<usize>,
    /// In the model's frame. [`Model::faces`] has it triangle by triangle.
    pub appearance: Appearance,
    /// An index into [`Model::meshes`]. Repeated parts share one.
    pub mesh: usize,
    /// It may rotate, mirror and move, but never scales.
    pub world_from_part: DAffine3,
}

impl ModelPart {
    fn in_place(id: String, mesh: usize) -> Self {
        Self { id, mesh, ..Self::default() }
    }

    /// The one that covers most of it.
    pub fn colour(&self) -> Option<Colour> {
        self.appearance.colour()
    }
}

impl Model {
    /// The file's name without its ending.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The id of each part, in the file's depth-first order.
    pub fn part_ids(&self) -> impl ExactSizeIterator<Item = &str> {
        self.parts.iter().map(|part| part.id.as_str())
    }

    /// The width, height and length of the model's box, in metres.
    pub fn size(&self) -> [f64; 3] {
        self.bounds.size().to_array()
    }
}

/// For Pitcrew's own crates.
#[doc(hidden)]
impl Model {
    /// The meshes must be welded, and each must have some area.
    pub fn new(name: String, parts: Vec<ModelPart>, meshes: Vec<Mesh>, output_from_file: DMat3) -> Self {
        let (assemblies, omitted) = Default::default();
        let mut model =
            Self { name, parts, meshes, output_from_file, bounds: Aabb::EMPTY, assemblies, omitted };
        model.bounds = model.parts.iter().map(|part| model.bounds_of(part)).fold(Aabb::EMPTY, Aabb::union);
        model
    }

    pub(crate) fn of_file(self, assemblies: Vec<Assembly>, omitted: Vec<String>) -> Self {
        Self { assemblies: assemblies.into(), omitted: omitted.into(), ..self }
    }

    /// Of the same file.
    fn remade(&self, parts: Vec<ModelPart>, meshes: Vec<Mesh>, output_from_file: DMat3) -> Self {
        let (assemblies, omitted) = (self.assemblies.clone(), self.omitted.clone());
        Self { assemblies, omitted, ..Self::new(self.name.clone(), parts, meshes, output_from_file) }
    }

    /// The same parts, with a new mesh for each old one.
    pub fn with_meshes(&self, meshes: Vec<Mesh>) -> Self {
        self.remade(self.parts.clone(), meshes, self.output_from_file)
    }

    /// Only these parts, and the meshes that they use.
    pub fn subset(&self, parts: &[usize]) -> Self {
        let (mut meshes, mut new_index) = (Vec::new(), vec![None; self.meshes.len()]);
        let parts = parts.iter().map(|&part| &self.parts[part]).map(|part| {
            let mesh = *new_index[part.mesh].get_or_insert_with(|| {
                meshes.push(self.meshes[part.mesh].clone());
                meshes.len() - 1
            });
            ModelPart { mesh, ..part.clone() }
        });
        let parts = parts.collect();
        self.remade(parts, meshes, self.output_from_file)
    }

    /// Replaces each part for which `pieces` gives new ones, whose meshes are already in place.
    pub fn with_pieces(&self, mut pieces: impl FnMut(usize) -> Option<Vec<(String, Mesh)>>) -> Self {
        let (mut parts, mut meshes) = (Vec::new(), self.meshes.clone());
        for (index, part) in self.parts.iter().enumerate() {
            let Some(pieces) = pieces(index) else {
                parts.push(part.clone());
                continue;
            };
            for (id, mesh) in pieces {
                let (assembly, appearance) = (part.assembly, part.appearance.clone());
                parts.push(ModelPart { assembly, appearance, ..ModelPart::in_place(id, meshes.len()) });
                meshes.push(mesh);
            }
        }
        let all: Vec<usize> = (0..parts.len()).collect();
        self.remade(parts, meshes, self.output_from_file).subset(&all)
    }

    pub fn add_part(&mut self, id: String, mesh: Mesh) {
        self.bounds = self.bounds.union(mesh.bounds());
        self.parts.push(ModelPart::in_place(id, self.meshes.len()));
        self.meshes.push(mesh);
    }

    pub fn rotated(&self, rotation: DMat3) -> Self {
        let rotated = |part: &ModelPart| ModelPart {
            world_from_part: DAffine3::from_mat3(rotation) * part.world_from_part,
            appearance: part.appearance.transformed(DAffine3::from_mat3(rotation)),
            ..part.clone()
        };
        let parts = self.parts.iter().map(rotated).collect();
        self.remade(parts, self.meshes.clone(), rotation * self.output_from_file)
    }

    pub fn parts(&self) -> &[ModelPart] {
        &self.parts
    }

    /// The tree that the parts hang from. A parent comes before its children.
    pub fn assemblies(&self) -> &[Assembly] {
        &self.assemblies
    }

    /// The names of the assemblies that hold a part, from the outermost.
    pub fn path_of(&self, part: &ModelPart) -> Vec<&str> {
        let get = |index: Option<usize>| self.assemblies.get(index?);
        let above = std::iter::successors(get(part.assembly), |assembly| get(assembly.parent));
        let mut names = Vec::from_iter(above.map(|it| it.name.as_str()).filter(|name| is_meaningful(name)));
        names.reverse();
        names
    }

    /// The ids of what the file holds that was left out on purpose.
    pub fn omitted(&self) -> &[String] {
        &self.omitted
    }

    /// One for each triangle of [`Self::placed_mesh`].
    pub fn faces(&self, part: &ModelPart) -> Vec<Face> {
        part.appearance.faces(&self.placed_mesh(part))
    }

    /// Each of a part's materials, with the share of its area that it covers.
    pub fn materials(&self, part: &ModelPart) -> Vec<(Arc<PartMaterial>, f64)> {
        coverage(&self.meshes[part.mesh], &self.faces(part))
    }

    /// Each distinct piece of geometry, in its own frame.
    pub fn meshes(&self) -> &[Mesh] {
        &self.meshes
    }

    /// The rotation and the scale to metres that were applied to the file's coordinates.
    pub fn output_from_file(&self) -> DMat3 {
        self.output_from_file
    }

    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    pub fn bounds_of(&self, part: &ModelPart) -> Aabb {
        let points = self.meshes[part.mesh].positions.iter();
        Aabb::of(points.map(|&point| part.world_from_part.transform_point3(point)))
    }

    /// The part's mesh, where it stands in the model.
    pub fn placed_mesh(&self, part: &ModelPart) -> Mesh {
        self.meshes[part.mesh].transformed(part.world_from_part)
    }

    /// The same, by the part's index.
    #[doc(hidden)]
    pub fn mesh_of(&self, part: usize) -> Mesh {
        self.placed_mesh(&self.parts[part])
    }
}
