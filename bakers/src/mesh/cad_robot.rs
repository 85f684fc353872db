//! A CAD robot's light display model, with one node for each moving body.

use glam::DVec3;
use pitcrew_base::Colour;
use pitcrew_cad::display::{GltfScene, Material, Node};
use pitcrew_colliders::{Body, Role};
use pitcrew_export::{Packing, add_shaded};
use pitcrew_hitbox::HitboxSet;
use rayon::prelude::*;
use serde_json::json;

use super::detail::{Detail, levels, simplified};
use super::finish::primitive_of;
use super::forms;
use crate::bake::Outputs;

pub(crate) fn files(name: &str, set: &HitboxSet, packing: Packing) -> Outputs {
    levels(&format!("bots/{name}"), packing, |detail| {
        let mut scene = GltfScene::default();
        scene.roots = vec![add_to(&mut scene, name, set, detail)];
        scene
    })
}

/// CAD gives only a colour, and builders draw bare metal grey.
pub(super) fn material(colour: Option<Colour>, role: Role) -> Material {
    let colour @ Colour(channels) = colour.unwrap_or(Colour([176, 183, 193]));
    let [low, high] = [u8::min, u8::max].map(|pick| channels.into_iter().fold(channels[0], pick));
    let (metallic, roughness) = match role {
        _ if high - low < 30 && (90..=225).contains(&high) => (0.92, 0.38),
        Role::Wheel => (0.0, 0.75),
        _ => (0.5, 0.42),
    };
    Material::plain("part", colour, metallic, roughness)
}

/// Each moving body's node is on its axis. Returns the root.
pub(super) fn add_to(scene: &mut GltfScene, name: &str, set: &HitboxSet, detail: Detail) -> Node {
    let (model, error) = (set.model(), detail.error() * set.model().bounds().diagonal());
    let simple: Vec<_> = model.meshes().par_iter().map(|mesh| simplified(mesh, error)).collect();
    let node = |body: &Body| {
        let origin = body.joint.as_ref().map_or(DVec3::ZERO, |joint| joint.axis.point.into());
        let mut primitives = Vec::new();
        for part in model.parts().iter().filter(|part| body.parts.contains(&part.id)) {
            let mut triangles = simple[part.mesh].clone();
            if part.world_from_part.matrix3.determinant() < 0.0 {
                triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
            }
            let material = scene.material(material(part.colour(), body.role));
            add_shaded(
                primitive_of(&mut primitives, material),
                &forms::moved(&model.placed_mesh(part), (-origin).into()),
                &triangles,
                None,
            );
        }
        let extras =
            body.joint.as_ref().map(|joint| json!({"axis": joint.axis.direction, "parent": joint.parent}));
        Node { translation: origin, mesh: scene.mesh(primitives), extras, ..Node::named(&body.name) }
    };
    Node { children: set.bodies.iter().map(node).collect(), ..Node::named(name) }
}
