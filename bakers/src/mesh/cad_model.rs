//! A CAD model, simplified, with a material for each face.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec2, DVec3};
use pitcrew_cad::display::{GltfScene, Material, Primitive};
use pitcrew_cad::{Face, Model, ModelPart};
use pitcrew_export::{add_mapped, add_shaded};
use pitcrew_geometry::Mesh;
use pitcrew_hitbox::Look;
use rayon::prelude::*;

use super::cad_material::{Surface, UNNAMED, Use};
use super::detail::{Detail, simplified};
use super::finish::primitive_of;
use super::forms;
use crate::picture::Raster;

/// A finish's pattern repeats at this share of the model's diagonal.
const TILE: f64 = 0.12;

pub(super) struct CadModel {
    model: Model,
    /// One of each for each part.
    looks: Vec<Look>,
    uses: Vec<Use>,
    faces: Vec<Vec<Face>>,
}

/// The faces of a part that have one surface.
struct Patch<'a> {
    surface: Surface<'a>,
    mesh: Mesh,
    /// For each vertex, if the surface is mapped.
    uvs: Vec<DVec2>,
    /// Those that are drawn.
    triangles: Vec<[u32; 3]>,
}

/// Its parts, simplified to one level of detail.
pub(super) struct Parts<'a> {
    source: &'a CadModel,
    pub detail: Detail,
    patches: Vec<Vec<Patch<'a>>>,
}

impl CadModel {
    pub fn new(model: &Model, looks: &[Look], use_of: impl Fn(&ModelPart) -> Use + Sync) -> Self {
        let (uses, faces) = model.parts().par_iter().map(|part| (use_of(part), model.faces(part))).unzip();
        Self { model: model.clone(), looks: looks.to_vec(), uses, faces }
    }

    /// The names of the materials that have a texture which cannot be drawn.
    pub fn unreadable_textures(&self) -> BTreeSet<String> {
        let materials = self.faces.iter().flatten().filter_map(|face| face.material.as_ref());
        let distinct = BTreeMap::from_iter(materials.map(|it| (std::sync::Arc::as_ptr(it), it)));
        let broken = distinct
            .into_values()
            .filter(|it| it.textures.values().any(|file| Raster::decode(file).is_err()));
        broken.map(|it| it.name.clone().unwrap_or_default()).collect()
    }

    pub fn parts(&self, detail: Detail) -> Parts<'_> {
        let (model, error) = (&self.model, detail.error() * self.model.bounds().diagonal());
        let simple: Vec<_> = model.meshes().par_iter().map(|mesh| simplified(mesh, error)).collect();
        let patches = |(index, part): (usize, &ModelPart)| {
            let mut patches = self.patches(index, part);
            for patch in &mut patches {
                // Copies of a part that is all alike share their simplifying.
                if patch.uvs.is_empty() && patch.mesh.triangles.len() == self.faces[index].len() {
                    (patch.mesh, patch.triangles) = (model.placed_mesh(part), simple[part.mesh].clone());
                    if part.world_from_part.matrix3.determinant() < 0.0 {
                        patch.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
                    }
                } else {
                    patch.triangles = simplified(&patch.mesh, error);
                }
            }
            patches
        };
        Parts { source: self, detail, patches: model.parts().par_iter().enumerate().map(patches).collect() }
    }

    /// A vertex is split where its UVs differ. None has any triangles to draw yet.
    fn patches(&self, index: usize, part: &ModelPart) -> Vec<Patch<'_>> {
        let placed = self.model.placed_mesh(part);
        let (mut patches, mut of_material, mut vertices) =
            (Vec::<Patch>::new(), BTreeMap::new(), BTreeMap::new());
        for (triangle, face) in placed.triangles.iter().zip(&self.faces[index]) {
            let own = face.material.as_deref();
            let at = *of_material.entry(own.map(std::ptr::from_ref)).or_insert_with(|| {
                let surface = Surface::of(own, self.looks[index], self.uses[index]);
                patches.iter().position(|patch| patch.surface == surface).unwrap_or_else(|| {
                    patches.push(Patch {
                        surface,
                        mesh: Mesh::default(),
                        uvs: Vec::new(),
                        triangles: Vec::new(),
                    });
                    patches.len() - 1
                })
            });
            let Patch { surface, mesh, uvs, .. } = &mut patches[at];
            let corners = [0, 1, 2].map(|corner| {
                let uv = surface.is_mapped().then(|| face.uvs.unwrap_or_default()[corner]);
                let key = (at, triangle[corner], uv.map(|uv| (uv * 65536.0).round().as_i64vec2().to_array()));
                *vertices.entry(key).or_insert_with(|| {
                    mesh.positions.push(placed.positions[triangle[corner] as usize]);
                    uvs.extend(uv.map(|uv| uv.as_dvec2()));
                    mesh.positions.len() as u32 - 1
                })
            });
            mesh.triangles.push(corners);
        }
        patches
    }
}

impl Parts<'_> {
    /// Whether a material is the file's own.
    pub fn states(&self, material: &Material) -> bool {
        let is_it = |patch: &Patch| matches!(patch.surface, Surface::Own(own, _) if own.name.as_deref().unwrap_or(UNNAMED) == material.name);
        self.patches.iter().flatten().any(is_it)
    }

    /// Of those that are wanted, about a point. Their materials are added to the scene.
    pub fn primitives(
        &self,
        scene: &mut GltfScene,
        origin: DVec3,
        is_wanted: impl Fn(usize, &ModelPart) -> bool,
    ) -> Vec<Primitive> {
        let (model, mut primitives) = (&self.source.model, Vec::new());
        let mut known: Vec<(&Surface, usize)> = Vec::new();
        let wanted = model.parts().iter().enumerate().filter(|&(index, part)| is_wanted(index, part));
        for Patch { surface, mesh, uvs, triangles } in wanted.flat_map(|(index, _)| &self.patches[index]) {
            let material = known.iter().find(|(other, _)| *other == surface).map(|&(_, material)| material);
            let material = material.unwrap_or_else(|| {
                known.push((surface, scene.material(surface.material(self.detail))));
                known[known.len() - 1].1
            });
            let (primitive, mesh) =
                (primitive_of(&mut primitives, material), forms::moved(mesh, (-origin).into()));
            match scene.materials[material].maps.iter().any(Option::is_some) {
                true if surface.is_tiled() => {
                    add_shaded(primitive, &mesh, triangles, Some(TILE * model.bounds().diagonal()))
                }
                true => add_mapped(primitive, &mesh, triangles, uvs),
                false => add_shaded(primitive, &mesh, triangles, None),
            }
        }
        primitives
    }
}
