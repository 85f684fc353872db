//! A CAD robot's light display model, with one node for each moving body.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec2, DVec3};
use pitcrew_cad::display::{GltfScene, Node};
use pitcrew_cad::{Face, ModelPart};
use pitcrew_colliders::{Body, Role};
use pitcrew_export::{Packing, add_mapped, add_shaded};
use pitcrew_geometry::{Axis, Mesh};
use pitcrew_hitbox::{HitboxSet, Look};
use rayon::prelude::*;
use serde_json::json;

use super::cad_material::{Surface, Use};
use super::detail::{Detail, levels, simplified};
use super::finish::primitive_of;
use super::forms;
use crate::bake::Outputs;
use crate::picture::Raster;

/// A finish's pattern repeats at this share of the robot's diagonal.
const TILE: f64 = 0.12;
/// A part of a wheel that reaches this share of its radius is its tyre.
const RIM: f64 = 0.97;
/// A part that is under this share of the robot's diagonal, and has so many copies, is a screw.
const SMALL: f64 = 0.1;
const COPIES: usize = 4;

pub(crate) struct CadRobot {
    pub set: HitboxSet,
    /// One of each for each part.
    looks: Vec<Look>,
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
    robot: &'a CadRobot,
    detail: Detail,
    patches: Vec<Vec<Patch<'a>>>,
}

impl CadRobot {
    pub fn new(set: HitboxSet, looks: Vec<Look>) -> Self {
        let faces = set.model().parts().par_iter().map(|part| set.model().faces(part)).collect();
        Self { set, looks, faces }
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

    pub fn files(&self, name: &str, packing: Packing) -> Outputs {
        levels(&format!("bots/{name}"), packing, |detail| {
            let mut scene = GltfScene::default();
            scene.roots = vec![self.add_to(&mut scene, name, detail)];
            scene
        })
    }

    /// Each moving body's node is on its axis. Returns the root.
    pub(super) fn add_to(&self, scene: &mut GltfScene, name: &str, detail: Detail) -> Node {
        let parts = self.parts(detail);
        let node = |body: &Body| {
            let origin = body.joint.as_ref().map_or(DVec3::ZERO, |joint| joint.axis.point.into());
            let extras = body
                .joint
                .as_ref()
                .map(|joint| json!({"axis": joint.axis.direction, "parent": joint.parent}));
            let mesh = parts.add_mesh(scene, origin, |_, part| body.parts.contains(&part.id));
            Node { translation: origin, mesh, extras, ..Node::named(&body.name) }
        };
        Node { children: self.set.bodies.iter().map(node).collect(), ..Node::named(name) }
    }

    pub(super) fn parts(&self, detail: Detail) -> Parts<'_> {
        let (model, error) = (self.set.model(), detail.error() * self.set.model().bounds().diagonal());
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
        Parts { robot: self, detail, patches: model.parts().par_iter().enumerate().map(patches).collect() }
    }

    /// A vertex is split where its UVs differ. None has any triangles to draw yet.
    fn patches(&self, index: usize, part: &ModelPart) -> Vec<Patch<'_>> {
        let placed = self.set.model().placed_mesh(part);
        let purpose = self.use_of(part, &placed);
        let (mut patches, mut of_material, mut vertices) =
            (Vec::<Patch>::new(), BTreeMap::new(), BTreeMap::new());
        for (triangle, face) in placed.triangles.iter().zip(&self.faces[index]) {
            let own = face.material.as_deref();
            let at = *of_material.entry(own.map(std::ptr::from_ref)).or_insert_with(|| {
                let surface = Surface::of(own, self.looks[index], purpose);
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

    fn use_of(&self, part: &ModelPart, placed: &Mesh) -> Use {
        let (model, body) =
            (self.set.model(), self.set.bodies.iter().find(|body| body.parts.contains(&part.id)));
        let reaches_rim = body.and_then(|body| body.joint.as_ref()).is_some_and(|joint| {
            let axis = Axis::from(joint.axis);
            placed.positions.iter().any(|&point| axis.distance(point) >= RIM * joint.radius)
        });
        let is_screw = placed.bounds().diagonal() < SMALL * model.bounds().diagonal()
            && model.parts().iter().filter(|other| other.mesh == part.mesh).count() >= COPIES;
        match body.map(|body| body.role) {
            Some(Role::Wheel) if reaches_rim => Use::Tyre,
            Some(Role::Weapon) if reaches_rim || !is_screw => Use::Weapon,
            _ if is_screw => Use::Screw,
            _ => Use::Other,
        }
    }
}

impl Parts<'_> {
    /// One mesh of those that are wanted, about a point.
    pub fn add_mesh(
        &self,
        scene: &mut GltfScene,
        origin: DVec3,
        is_wanted: impl Fn(usize, &ModelPart) -> bool,
    ) -> Option<usize> {
        let (model, mut primitives) = (self.robot.set.model(), Vec::new());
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
        scene.mesh(primitives)
    }
}
