//! A model for each part of the catalogue, made to the size of its collider.

use std::sync::Arc;

use glam::{DQuat, DVec3};
use pitcrew_base::{Colour, FileError};
use pitcrew_cad::ModelPart;
use pitcrew_cad::display::{Attachment, GltfScene, Node, Primitive};
use pitcrew_export::{Packing, add_shaded};
use pitcrew_geometry::Mesh;
use pitcrew_kit::{Actuator, Kind, Part, Spinner};
use pitcrew_project::{PartModel, Project};
use serde_json::json;

use super::cad_material::Use;
use super::cad_model::CadModel;
use super::detail::{Detail, levels, simplified};
use super::finish::{Pieces, primitive_of};
use super::{machinery, turrets, weapons};
use crate::bake::{Inputs, Job};
use crate::rigged;

pub(crate) fn job(part: &Arc<Part>, project: &Project) -> Job {
    let (name, part) = (format!("parts/{}", part.id), part.clone());
    Inputs::new().job(name.clone(), |inputs| {
        let model = read(&part, project, inputs)?;
        Ok(Box::new(move |_, _| {
            Ok(levels(&name, Packing::Plain, |detail| scene(&part, model.as_deref(), detail)))
        }))
    })
}

/// Adds it to a job's inputs. Returns the team's own model of it, if there is one.
pub(super) fn read(
    part: &Part,
    project: &Project,
    inputs: &mut Inputs,
) -> Result<Option<Arc<PartModel>>, FileError> {
    inputs.add(format!("the part {}", part.id), format!("{part:?}").as_bytes());
    let model = project.part_models.get(&part.id).cloned();
    model.iter().try_for_each(|model| rigged::add_inputs(&model.file, &project.catalogue, inputs))?;
    Ok(model)
}

/// Its root has the one collider. The mesh and each socket are nodes under that.
fn scene(part: &Part, model: Option<&PartModel>, detail: Detail) -> GltfScene {
    let (mut scene, half) = (GltfScene::default(), part.collider.half_extents());
    let mesh = add_mesh(&mut scene, part, model, detail, detail.error() * 2.0 * half.length());
    let sockets = part.sockets.iter().map(|socket| Node {
        translation: socket.position.0,
        rotation: DQuat::from_rotation_arc(DVec3::Y, socket.direction.0),
        extras: Some(json!({"socket": socket.kind})),
        ..Node::named(&socket.name)
    });
    scene.roots.push(Node {
        attachment: Some(Attachment::Collider(part.collider.convex())),
        extras: Some(json!({"mass": part.mass, "hit_points": part.hit_points})),
        children: [Node { mesh, ..Node::named("model") }].into_iter().chain(sockets).collect(),
        ..Node::named(&part.id)
    });
    scene
}

/// `error` is how far its surface may stray, in metres.
pub(super) fn add_mesh(
    scene: &mut GltfScene,
    part: &Part,
    model: Option<&PartModel>,
    detail: Detail,
    error: f64,
) -> Option<usize> {
    let Some(own) = model else { return add_pieces(scene, pieces(part), part.colour, error) };
    let purpose = if part.bite().is_some() { Use::Weapon } else { Use::Other };
    let is_tyre = |piece: &ModelPart| {
        matches!(part.kind, Kind::Wheel { .. })
            && own.model.bounds_of(piece).size().x >= 0.97 * own.model.bounds().size().x
    };
    let model =
        CadModel::new(&own.model, &own.looks, |piece| if is_tyre(piece) { Use::Tyre } else { purpose });
    let primitives = model.parts(detail).primitives(scene, own.origin, |_, _| true);
    scene.mesh(primitives)
}

/// Its largest piece, which is what rings.
pub(super) fn body(part: &Part, model: Option<&PartModel>) -> Mesh {
    let meshes = || pieces(part).into_iter().map(|(_, mesh)| mesh);
    model
        .map(PartModel::mesh)
        .or_else(|| meshes().max_by(|a, b| a.volume().total_cmp(&b.volume())))
        .unwrap_or_default()
}

fn pieces(part: &Part) -> Pieces {
    let half = part.collider.half_extents();
    match part.kind {
        Kind::Board { .. } => machinery::board(half),
        Kind::Battery(_) => machinery::battery(half),
        Kind::DriveMotor(_) => machinery::drive_motor(half, &part.sockets),
        Kind::Wheel { .. } => machinery::wheel(half),
        Kind::WeaponMotor(_) => machinery::weapon_motor(half, &part.sockets[0]),
        Kind::Extender => machinery::extender(half),
        Kind::Bracket => machinery::bracket(half),
        Kind::Ballast => machinery::ballast(half),
        Kind::Spinner(Spinner { form, teeth, .. }) => weapons::of(form, half, teeth.0),
        Kind::Fixed { form, .. } | Kind::Actuated(Actuator { form, .. }) => weapons::of(form, half, 2),
        Kind::Ranged(gun) => turrets::of(gun.shot, half),
    }
}

/// One primitive for each finish. A piece that is no larger than the error is left out.
pub(super) fn add_pieces(scene: &mut GltfScene, pieces: Pieces, own: Colour, error: f64) -> Option<usize> {
    let mut primitives: Vec<Primitive> = Vec::new();
    for (finish, mesh) in pieces.into_iter().flat_map(|(finish, mesh)| {
        pitcrew_cad::split_into_solids(mesh).into_iter().map(move |solid| (finish, solid))
    }) {
        if mesh.bounds().diagonal() > 2.0 * error {
            let material = scene.material(finish.material(own));
            add_shaded(primitive_of(&mut primitives, material), &mesh, &simplified(&mesh, error), None);
        }
    }
    scene.mesh(primitives)
}
