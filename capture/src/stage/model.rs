//! A baked GLB, as the renderer takes it.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use glam::{Affine3A, DAffine3, Vec2, Vec3};
use pitcrew_base::FileError;
use pitcrew_cad::display::{GltfScene, Node, Primitive};
use pitcrew_geometry::Aabb;
use pitcrew_render::{AlphaMode, Instance, Material, RenderMesh, Texture, Vertex};

use super::material::materials;

/// Baked files, by their paths in a library.
pub struct Files(pub BTreeMap<String, Vec<u8>>);

#[derive(Clone, Debug)]
pub struct Surface {
    pub mesh: Arc<RenderMesh>,
    pub material: Material,
}

/// A child of a model's root with all that is under it, in the model's frame.
#[derive(Clone, Debug)]
pub struct Group {
    pub name: String,
    pub surfaces: Vec<Surface>,
}

impl Surface {
    /// A part as it is in the CAD.
    pub fn of_cad(part: &pitcrew_geometry::Mesh, material: Material) -> Self {
        let shaded = mesh(&pitcrew_export::shaded(part), DAffine3::IDENTITY);
        Self::new(shaded, Material { is_two_sided: true, ..material })
    }

    pub fn new(mesh: RenderMesh, material: Material) -> Self {
        Self { mesh: Arc::new(mesh), material }
    }

    /// Takes away the triangles that are wholly in a region, and returns them.
    pub fn cut_out(&mut self, is_in: impl Fn(Vec3) -> bool) -> Self {
        let mesh = Arc::make_mut(&mut self.mesh);
        let inside: Vec<bool> = mesh.vertices.iter().map(|vertex| is_in(vertex.position)).collect();
        let taken =
            mesh.triangles.extract_if(.., |triangle| triangle.iter().all(|&vertex| inside[vertex as usize]));
        Self::new(
            RenderMesh { triangles: taken.collect(), vertices: mesh.vertices.clone() },
            self.material.clone(),
        )
    }

    pub fn at(&self, world_from_mesh: Affine3A, casts_shadow: bool) -> Instance {
        let casts_shadow = casts_shadow && self.material.alpha_mode == AlphaMode::Opaque;
        Instance { mesh: self.mesh.clone(), material: self.material.clone(), world_from_mesh, casts_shadow }
    }
}

pub fn bounds(surfaces: &[Surface]) -> Aabb {
    surfaces.iter().map(|surface| surface.mesh.bounds()).fold(Aabb::EMPTY, Aabb::union)
}

impl Files {
    pub fn get(&self, path: &str) -> Result<&[u8], FileError> {
        self.0.get(path).map(Vec::as_slice).ok_or_else(|| FileError::new(Path::new(path), "it was not baked"))
    }

    pub fn json<T: serde::de::DeserializeOwned>(&self, path: &str) -> Result<T, FileError> {
        serde_json::from_slice(self.get(path)?).map_err(|error| FileError::new(Path::new(path), error))
    }

    pub fn texture(&self, path: &str) -> Result<Texture, FileError> {
        Texture::decode(self.get(path)?).map_err(|error| FileError::new(Path::new(path), error))
    }

    pub fn model(&self, path: &str) -> Result<Vec<Group>, FileError> {
        let scene = GltfScene::from_glb(Path::new(path), self.get(path)?)?;
        let materials =
            materials(&scene.materials).map_err(|error| FileError::new(Path::new(path), error))?;
        let group = |(root, node): (&Node, &Node)| {
            let mut surfaces = Vec::new();
            let mut pending = vec![(node, parent_from(root))];
            while let Some((node, model_from_parent)) = pending.pop() {
                let model_from_node = model_from_parent * parent_from(node);
                let primitives = node.mesh.into_iter().flat_map(|mesh| &scene.meshes[mesh]);
                surfaces.extend(primitives.map(|primitive| {
                    Surface::new(mesh(primitive, model_from_node), materials[primitive.material].clone())
                }));
                pending.extend(node.children.iter().map(|child| (child, model_from_node)));
            }
            Group { name: node.name.clone(), surfaces }
        };
        Ok(scene
            .roots
            .iter()
            .flat_map(|root| root.children.iter().map(move |node| (root, node)))
            .map(group)
            .collect())
    }
}

fn parent_from(node: &Node) -> DAffine3 {
    DAffine3::from_rotation_translation(node.rotation, node.translation)
}

fn mesh(primitive: &Primitive, model_from_mesh: DAffine3) -> RenderMesh {
    let vertex = |(index, (position, normal)): (usize, (&glam::DVec3, &glam::DVec3))| Vertex {
        position: position.as_vec3(),
        normal: normal.as_vec3(),
        uv: primitive.uvs.get(index).map_or(Vec2::ZERO, |uv| uv.as_vec2()),
    };
    let vertices = primitive.positions.iter().zip(&primitive.normals).enumerate().map(vertex).collect();
    RenderMesh { vertices, triangles: primitive.triangles.clone() }
        .transformed(super::single(model_from_mesh))
}
