//! Every bot on one floor, lit, with a camera that frames them.

use glam::{DMat3, DQuat, DVec3};
use pitcrew_base::{Colour, Warning};
use pitcrew_cad::display::{Attachment, GltfScene, Node, Primitive};
use pitcrew_export::Packing;
use pitcrew_geometry::Aabb;
use pitcrew_project::{BotEntry, BotKind, Project};

use super::bot::KitBot;
use super::cad_robot::CadRobot;
use super::detail::{Detail, levels};
use super::forms::{around, block};
use super::surfaces;
use crate::bake::{Inputs, Job};
use crate::picture::texture::Texture;
use crate::rigged::Unrigged;
use crate::warning::BakeWarning;

/// In radians.
const FIELD_OF_VIEW: f64 = 0.6;
/// Each bot is turned this far from facing the camera, so that its side shows.
const POSE: f64 = 0.55;
/// A bot that is under this share of the largest is enlarged.
const SMALL: f64 = 0.6;

/// A bot's root, its box, and the plane that it stands on: an upward normal, and a level along that.
type Exhibit = (Node, Aabb, (DVec3, f64));

/// A kit bot whose own file cannot be read is left out, with a warning.
pub(crate) fn job(project: &Project, bots: &[BotEntry]) -> Option<Job> {
    let job = Inputs::new().job("sets/showcase".to_owned(), |inputs| {
        inputs.add(
            "the list of bots",
            format!("{:?}", Vec::from_iter(bots.iter().map(|bot| &bot.name))).as_bytes(),
        );
        let finishes =
            [Texture::named("floor", project, inputs)?, Texture::named("bumper", project, inputs)?];
        let of_kind = |kind| bots.iter().filter(move |bot| bot.kind == kind);
        let (kit, unreadable): (Vec<_>, Vec<_>) =
            of_kind(BotKind::Kit).partition(|bot| project.layout(bot).is_some());
        let kit: Vec<KitBot> =
            kit.into_iter().map(|bot| KitBot::read(project, bot, inputs)).collect::<Result<_, _>>()?;
        let left_out = Vec::from_iter(
            unreadable
                .iter()
                .map(|bot| BakeWarning::NotInShowcase { bot: bot.name.clone() })
                .map(Warning::from),
        );
        let cad: Vec<Unrigged> = of_kind(BotKind::Cad)
            .map(|bot| Unrigged::read(bot, project, inputs))
            .collect::<Result<_, _>>()?;
        Ok(Box::new(move |progress, warnings| {
            warnings.extend(left_out.clone());
            let rigged = cad.iter().map(|it| Ok((it.bot.name.as_str(), it.rig(progress, warnings)?.1)));
            let rigged: Vec<(&str, CadRobot)> = rigged.collect::<Result<_, _>>()?;
            Ok(levels("sets/showcase", Packing::Plain, |detail| scene(&finishes, &kit, &rigged, detail)))
        }))
    });
    (!bots.is_empty()).then_some(Job { waits: true, ..job })
}

/// A square floor at zero, with a bumper round it.
fn platform(scene: &mut GltfScene, [floor, bumper]: &[Texture; 2], half: f64, detail: Detail) -> Node {
    let (edge, pixels) = (half + 0.15, detail.pixels());
    let (slab, side) =
        (block([-edge, -0.1, -edge], [edge, 0.0, edge]), block([-half, 0.0, half], [edge, 0.24, edge]));
    let primitives = vec![
        surfaces::tiled(scene, "floor", floor.maps(4 * pixels, None), &slab, 2.4),
        surfaces::tiled(scene, "bumper", bumper.maps(2 * pixels, None), &around(&side, 4, 0.0), 0.6),
    ];
    Node { mesh: scene.mesh(primitives), ..Node::named("floor and bumpers") }
}

fn scene(finishes: &[Texture; 2], kit: &[KitBot], cad: &[(&str, CadRobot)], detail: Detail) -> GltfScene {
    let (mut scene, mut exhibits) = (GltfScene::default(), Vec::<Exhibit>::new());
    let sizes = kit.iter().map(KitBot::bounds).chain(cad.iter().map(|(_, it)| it.set.model().bounds()));
    let largest = sizes.map(Aabb::diagonal).fold(0.0, f64::max);
    for bot in kit {
        let first = scene.meshes.len();
        let ground =
            bot.layout.ground().map_or((DVec3::Y, bot.bounds().min.y), |ground| (ground.up, ground.level));
        let exhibit = (bot.add_to(&mut scene, detail), bot.bounds(), ground);
        exhibits.push(enlarged(exhibit, &mut scene.meshes[first..], largest));
    }
    for (name, robot @ CadRobot { set, .. }) in cad {
        let ground =
            set.rig.as_ref().map_or((DVec3::Y, 0.0), |rig| (rig.poses[0].up.into(), rig.poses[0].floor));
        let first = scene.meshes.len();
        let exhibit = (robot.add_to(&mut scene, name, &robot.parts(detail)), set.model().bounds(), ground);
        exhibits.push(enlarged(exhibit, &mut scene.meshes[first..], largest));
    }
    let (bots, bounds) = in_rows(exhibits);

    let from = DVec3::new(0.0, 0.62, 1.0).normalize();
    let aimed = |name: &str, from: DVec3, attachment| {
        let (back, right) = (from.normalize(), DVec3::Y.cross(from).normalize());
        Node {
            rotation: DQuat::from_mat3(&DMat3::from_cols(right, back.cross(right), back)),
            attachment: Some(attachment),
            ..Node::named(name)
        }
    };
    let stage = [
        platform(&mut scene, finishes, 0.5 * bounds.size().max_element() + 0.5, detail),
        Node {
            translation: from * distance_to_frame(bounds, from),
            ..aimed("camera", from, Attachment::Camera(FIELD_OF_VIEW))
        },
        aimed("key light", DVec3::new(-0.6, 1.0, 0.7), Attachment::Sun(Colour([255, 244, 226]), 2.2)),
        aimed("fill light", DVec3::new(1.0, 0.5, 0.6), Attachment::Sun(Colour([214, 228, 255]), 0.7)),
        aimed("rim light", DVec3::new(-1.0, 0.35, -0.7), Attachment::Sun(Colour([255; 3]), 1.0)),
    ];
    scene.roots = vec![Node { children: stage.into_iter().chain(bots).collect(), ..Node::named("showcase") }];
    scene
}

/// A small bot would be a speck beside the `largest` diagonal, so it is drawn larger. Their sizes stay in order, and its
/// node's `scale` extra says by how much.
fn enlarged(
    (mut root, bounds, (up, level)): Exhibit,
    meshes: &mut [Vec<Primitive>],
    largest: f64,
) -> Exhibit {
    let scale = libm::pow(SMALL * largest / bounds.diagonal(), 0.75).max(1.0);
    meshes.iter_mut().flatten().flat_map(|it| &mut it.positions).for_each(|point| *point *= scale);
    root.extras = Some(serde_json::json!({"scale": (scale * 100.0).round() / 100.0}));
    let mut pending = vec![&mut root];
    while let Some(node) = pending.pop() {
        node.translation *= scale;
        pending.extend(&mut node.children);
    }
    (root, Aabb { min: bounds.min * scale, max: bounds.max * scale }, (up, level * scale))
}

/// How far from the origin a camera must be to hold the box in a 16:9 picture.
fn distance_to_frame(bounds: Aabb, from: DVec3) -> f64 {
    let (slope, up) = (libm::tan(FIELD_OF_VIEW / 2.0), from.cross(DVec3::X));
    let needs =
        |corner: DVec3| corner.dot(from) + (corner.x.abs() * 9.0 / 16.0).max(corner.dot(up).abs()) / slope;
    bounds.corners().into_iter().map(needs).fold(0.5, f64::max)
}

/// Centred on the origin, with the largest at the back. Also returns the box round them.
fn in_rows(mut exhibits: Vec<Exhibit>) -> (Vec<Node>, Aabb) {
    exhibits.sort_by(|a, b| b.1.diagonal().total_cmp(&a.1.diagonal()));
    let room = |row: &[Exhibit]| {
        row.first().map_or(0.0, |(_, bounds, _)| 0.85 * bounds.size().with_y(0.0).length() + 0.05)
    };
    let width = 1.25 * exhibits.chunks(1).map(|one| room(one).powi(2)).sum::<f64>().sqrt();
    let mut rest = &exhibits[..];
    let rows: Vec<&[Exhibit]> =
        std::iter::from_fn(|| rest.split_off(..((width / room(rest)) as usize).clamp(1, rest.len().max(1))))
            .collect();
    let mut z = -rows.iter().copied().map(room).sum::<f64>() / 2.0;
    let (mut nodes, mut all) = (Vec::new(), Aabb::of([DVec3::ZERO]));
    for row in rows {
        for (column, (node, bounds, (up, level))) in row.iter().enumerate() {
            let spot = DVec3::new(
                (column as f64 - (row.len() - 1) as f64 / 2.0) * room(row),
                0.0,
                z + room(row) / 2.0,
            );
            let rotation = pitcrew_geometry::rotation(DVec3::Y, POSE)
                * DQuat::from_rotation_arc(up.normalize(), DVec3::Y);
            let translation = (spot - rotation * bounds.centre()).with_y(-level);
            nodes.push(Node { translation, rotation, ..node.clone() });
            all = all.union(Aabb::of([
                spot - DVec3::new(0.5, 0.0, 0.5) * room(row),
                (spot + 0.5 * room(row)).with_y(bounds.size().y),
            ]));
        }
        z += room(row);
    }
    (nodes, all)
}
