use glam::{DAffine3, DMat3};
use pitcrew_base::Colour;
use pitcrew_geometry::{Aabb, Mesh};

/// A CAD file's parts, in metres, with +Y up and +Z forward.
#[derive(Clone, Debug)]
pub struct Model {
    name: String,
    parts: Vec<ModelPart>,
    meshes: Vec<Mesh>,
    output_from_file: DMat3,
    bounds: Aabb,
}

/// One placed copy of a mesh.
#[derive(Clone, Debug)]
pub struct ModelPart {
    /// Unique in its model.
    pub id: String,
    pub colour: Option<Colour>,
    /// An index into [`Model::meshes`]. Repeated parts share one.
    pub mesh: usize,
    /// It may rotate, mirror and move, but never scales.
    pub world_from_part: DAffine3,
}

impl ModelPart {
    fn in_place(id: String, mesh: usize) -> Self {
        Self { id, colour: None, mesh, world_from_part: DAffine3::IDENTITY }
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
        let mut model = Self { name, parts, meshes, output_from_file, bounds: Aabb::EMPTY };
        model.bounds = model.parts.iter().map(|part| model.bounds_of(part)).fold(Aabb::EMPTY, Aabb::union);
        model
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
        Self::new(self.name.clone(), parts, meshes, self.output_from_file)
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
                parts.push(ModelPart { colour: part.colour, ..ModelPart::in_place(id, meshes.len()) });
                meshes.push(mesh);
            }
        }
        let all: Vec<usize> = (0..parts.len()).collect();
        Self { parts, meshes, name: self.name.clone(), ..*self }.subset(&all)
    }

    pub fn add_part(&mut self, id: String, mesh: Mesh) {
        self.bounds = self.bounds.union(mesh.bounds());
        self.parts.push(ModelPart::in_place(id, self.meshes.len()));
        self.meshes.push(mesh);
    }

    pub fn rotated(&self, rotation: DMat3) -> Self {
        let rotated = |part: &ModelPart| ModelPart {
            world_from_part: DAffine3::from_mat3(rotation) * part.world_from_part,
            ..part.clone()
        };
        let parts = self.parts.iter().map(rotated).collect();
        Self::new(self.name.clone(), parts, self.meshes.clone(), rotation * self.output_from_file)
    }

    pub fn parts(&self) -> &[ModelPart] {
        &self.parts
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
