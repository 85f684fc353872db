//! A CAD robot's light display model, with one node for each moving body.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::DVec3;
use pitcrew_cad::ModelPart;
use pitcrew_cad::display::{GltfScene, Node};
use pitcrew_colliders::{Body, Role};
use pitcrew_export::Packing;
use pitcrew_geometry::{Axis, Mesh, Ray, closest_point};
use pitcrew_hitbox::{HitboxSet, Look, Sticker};
use serde_json::json;

use super::cad_material::Use;
use super::cad_model::{CadModel, Parts};
use super::detail::{Detail, levels};
use super::maps::{self, Request};
use super::surfaces::{self, Patch};
use crate::bake::Outputs;
use crate::picture::decal::Decal;

/// A part of a wheel that reaches this share of its radius is its tyre.
const RIM: f64 = 0.97;
/// A part that is under this share of the robot's diagonal, and has so many copies, is a screw.
const SMALL: f64 = 0.1;
const COPIES: usize = 4;
/// A sticker's usual width, and how far it stands off, as shares of that diagonal.
const STICKER: f64 = 0.2;
const LIFT: f64 = 0.000_5;
/// So many of the triangles that are nearest to a sticker are tried for one that faces the open.
const TRIES: usize = 400;

pub(crate) struct CadRobot {
    pub set: HitboxSet,
    pub looks: Vec<Look>,
    model: CadModel,
    /// Each with the part that its middle is on.
    stickers: Vec<(Patch, usize, Arc<Decal>)>,
    has_maps: bool,
}

impl CadRobot {
    pub fn new(set: HitboxSet, looks: Vec<Look>, stickers: &[(Sticker, Arc<Decal>)], has_maps: bool) -> Self {
        let model = CadModel::new(set.model(), &looks, |part| use_of(&set, part));
        let placed = stickers.iter().enumerate().filter_map(|(layer, (sticker, decal))| {
            place(&set, sticker, layer).map(|(patch, part)| (patch, part, decal.clone()))
        });
        Self { stickers: placed.collect(), set, looks, model, has_maps }
    }

    /// The names of the materials that have a texture which cannot be drawn.
    pub fn unreadable_textures(&self) -> BTreeSet<String> {
        self.model.unreadable_textures()
    }

    pub fn files(&self, name: &str, packing: Packing) -> Outputs {
        levels(&format!("bots/{name}"), packing, |detail| {
            let (mut scene, parts) = (GltfScene::default(), self.parts(detail));
            scene.roots = vec![self.add_to(&mut scene, name, &parts)];
            self.bake_maps(&mut scene, &parts);
            scene
        })
    }

    pub(super) fn parts(&self, detail: Detail) -> Parts<'_> {
        self.model.parts(detail)
    }

    /// Into a scene that has only this robot, if the project wants them.
    pub(super) fn bake_maps(&self, scene: &mut GltfScene, parts: &Parts) {
        if self.has_maps {
            let (side, size) = (parts.detail.atlas(), self.set.model().bounds().diagonal());
            maps::bake(
                scene,
                Request { side, size, is_stated: &|material| parts.states(material), tiled: None },
            );
        }
    }

    /// Each moving body's node is on its axis. Returns the root.
    pub(super) fn add_to(&self, scene: &mut GltfScene, name: &str, parts: &Parts) -> Node {
        let node = |body: &Body| {
            let origin = body.joint.as_ref().map_or(DVec3::ZERO, |joint| joint.axis.point.into());
            let extras = body
                .joint
                .as_ref()
                .map(|joint| json!({"axis": joint.axis.direction, "parent": joint.parent}));
            let mesh = self.add_mesh(scene, parts, origin, |_, part| body.parts.contains(&part.id));
            Node { translation: origin, mesh, extras, ..Node::named(&body.name) }
        };
        Node { children: self.set.bodies.iter().map(node).collect(), ..Node::named(name) }
    }

    /// One mesh of the parts that are wanted and their stickers, about a point.
    pub(super) fn add_mesh(
        &self,
        scene: &mut GltfScene,
        parts: &Parts,
        origin: DVec3,
        is_wanted: impl Fn(usize, &ModelPart) -> bool,
    ) -> Option<usize> {
        let (mut primitives, mut skin) = (parts.primitives(scene, origin, &is_wanted), Mesh::default());
        primitives.iter().for_each(|it| {
            skin.append(&Mesh { positions: it.positions.clone(), triangles: it.triangles.clone() })
        });
        let own =
            self.stickers.iter().filter(|&&(_, part, _)| is_wanted(part, &self.set.model().parts()[part]));
        for (patch, _, decal) in own {
            let material = scene.material(surfaces::decal_material(decal, 2 * parts.detail.pixels()));
            primitives.push(Patch { centre: patch.centre - origin, ..*patch }.on(&skin, material));
        }
        scene.mesh(primitives)
    }
}

fn body_of<'a>(set: &'a HitboxSet, part: &ModelPart) -> Option<&'a Body> {
    set.bodies.iter().find(|body| body.parts.contains(&part.id))
}

fn use_of(set: &HitboxSet, part: &ModelPart) -> Use {
    let (model, body) = (set.model(), body_of(set, part));
    let reaches_rim = body.and_then(|body| body.joint.as_ref()).is_some_and(|joint| {
        let axis = Axis::from(joint.axis);
        model.placed_mesh(part).positions.iter().any(|&point| axis.distance(point) >= RIM * joint.radius)
    });
    let is_screw = model.bounds_of(part).diagonal() < SMALL * model.bounds().diagonal()
        && model.parts().iter().filter(|other| other.mesh == part.mesh).count() >= COPIES;
    match body.map(|body| body.role) {
        Some(Role::Wheel) if reaches_rim => Use::Tyre,
        Some(Role::Weapon) if reaches_rim || !is_screw => Use::Weapon,
        _ if is_screw => Use::Screw,
        _ => Use::Other,
    }
}

/// On the nearest face that its own body does not cover, and that face's part. A later `layer` lies over an earlier.
fn place(set: &HitboxSet, sticker: &Sticker, layer: usize) -> Option<(Patch, usize)> {
    let (model, size) = (set.model(), set.model().bounds().diagonal());
    let (at, meshes) = (
        model.output_from_file() * sticker.at.0,
        Vec::from_iter(model.parts().iter().map(|it| model.placed_mesh(it))),
    );
    let spots = meshes.iter().enumerate().flat_map(|(part, mesh)| {
        mesh.iter_triangles().filter_map(move |[a, b, c]| {
            let (origin, direction) = (closest_point([a, b, c], at), (b - a).cross(c - a).try_normalize()?);
            // Of the faces that meet at an edge, it takes the one that is turned to it.
            Some((origin.distance(at) - 0.01 * direction.dot(at - origin), Ray { origin, direction }, part))
        })
    });
    let mut spots = Vec::from_iter(spots);
    spots.sort_by(|a, b| a.0.total_cmp(&b.0));
    let is_open = |&&(_, ray, part): &&(f64, Ray, usize)| {
        let (body, ray) = (body_of(set, &model.parts()[part]), Ray { origin: ray.at(LIFT * size), ..ray });
        let mut own = model
            .parts()
            .iter()
            .zip(&meshes)
            .filter(|(it, _)| body.is_some_and(|body| body.parts.contains(&it.id)));
        own.all(|(_, mesh)| mesh.first_hit(ray).is_none())
    };
    let &(_, Ray { origin: centre, direction: normal }, part) =
        spots.iter().take(TRIES).find(is_open).or(spots.first())?;
    let (turn, lift) = (sticker.turn.to_radians(), LIFT * size * (1.0 + 0.15 * layer as f64));
    Some((Patch { centre, normal, turn, size: STICKER * size * sticker.scale.unwrap_or(1.0), lift }, part))
}
