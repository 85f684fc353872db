//! A kit bot's model: its painted shell, its stickers, and each part on a node that turns as it does.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec3;
use pitcrew_base::{Colour, FileError, invalid};
use pitcrew_cad::display::{GltfScene, Material, Node};
use pitcrew_export::{Packing, write_glb};
use pitcrew_geometry::{Aabb, Mesh};
use pitcrew_kit::{Armour, Chassis, Kind, Layout};
use pitcrew_project::{BotEntry, PartModel, Project};
use serde_json::json;

use super::detail::{Detail, levels};
use super::finish::Finish;
use super::maps::{self, Request};
use super::surfaces::{self, Patch};
use super::{forms, part};
use crate::audio::{self, Resonator, Substance};
use crate::bake::{Inputs, Job, Outputs};
use crate::picture::decal::Decal;
use crate::picture::texture::Texture;

/// The armour's texture repeats this often, in metres.
const TILE: f64 = 0.45;

pub(super) struct KitBot {
    pub name: String,
    pub layout: Layout,
    armour: Texture,
    /// One for each sticker. A recipe that cannot be read fails its own job, and is left off.
    decals: Vec<Decal>,
    /// For each of its parts, the team's own model if it has one.
    models: Vec<Option<Arc<PartModel>>>,
    has_maps: bool,
}

pub(crate) fn job(project: &Project, entry: &BotEntry) -> Job {
    let name = format!("bots/{}", entry.name);
    Inputs::new().job(name.clone(), |inputs| {
        let bot = KitBot::read(project, entry, inputs)?;
        Ok(Box::new(move |_, _| {
            let scene = |detail| {
                let mut scene = GltfScene::default();
                scene.roots = vec![bot.add_to(&mut scene, detail)];
                bot.bake_maps(&mut scene, detail);
                scene
            };
            Ok([levels(&name, Packing::Plain, scene), bot.sounds()?].concat())
        }))
    })
}

/// A bot's painted shell and its stickers, with none of its parts, as a GLB. It is quick enough for an editor.
pub fn shell_glb(project: &Project, entry: &BotEntry) -> Result<Vec<u8>, FileError> {
    let (bot, mut scene) = (KitBot::read(project, entry, &mut Inputs::new())?, GltfScene::default());
    let children = bot.shell(&mut scene, Detail::Full, 0.0);
    scene.roots = vec![Node { children, ..Node::named(&bot.name) }];
    Ok(write_glb(&scene, Packing::Plain))
}

impl KitBot {
    pub fn read(project: &Project, entry: &BotEntry, inputs: &mut Inputs) -> Result<Self, FileError> {
        let text = entry.file.toml()?;
        let layout = Layout::load(&text, &project.catalogue)?;
        inputs.add(
            entry.file.label(),
            format!("{:?}", (&layout.bot, &layout.armour, &layout.paint, &layout.stickers)).as_bytes(),
        );
        let models = layout
            .parts
            .iter()
            .map(|placed| part::read(&placed.part, project, inputs))
            .collect::<Result<_, _>>()?;
        inputs.add("the project's `baked_maps`", &[project.baked_maps.into()]);

        let mut decals = Vec::new();
        for (index, (sticker, ..)) in layout.stickers.iter().enumerate() {
            let missing = || {
                text.blame(invalid!(format!("sticker.{index}") => "this sticker needs the recipe decals/{}.toml", sticker.id))
            };
            decals.push(Decal::read(
                &project.recipe("decals", &sticker.id).ok_or_else(missing)?,
                project,
                inputs,
            )?);
        }
        Ok(Self {
            name: entry.name.clone(),
            armour: Texture::named(&layout.armour.id, project, inputs)?,
            decals,
            models,
            has_maps: project.baked_maps,
            layout,
        })
    }

    pub fn bounds(&self) -> Aabb {
        let parts = self.layout.parts.iter().filter_map(|placed| placed.bounds()).map(|bounds| {
            let reach = DVec3::from(DVec3::AXES.map(|axis| bounds.reach(axis)));
            Aabb { min: bounds.centre - reach, max: bounds.centre + reach }
        });
        parts.fold(self.layout.bot.chassis.skin().bounds(), Aabb::union)
    }

    /// Into a scene that has only this bot, if the project wants them. It has fewer faces than a CAD robot, so they are smaller.
    pub fn bake_maps(&self, scene: &mut GltfScene, detail: Detail) {
        if self.has_maps {
            let Armour { id, colour, metallic, roughness, .. } = &self.layout.armour;
            let (side, tiled) = (
                detail.atlas() * 5 / 8,
                Some((id.as_str(), Material::plain(id, *colour, *metallic, *roughness))),
            );
            maps::bake(scene, Request { side, size: self.bounds().diagonal(), is_stated: &|_| false, tiled });
        }
    }

    /// How its lid rings when it is struck, and each of its spinners.
    pub fn sounds(&self) -> Result<Outputs, FileError> {
        let Layout { bot, armour, parts, .. } = &self.layout;
        let lid = Resonator {
            mesh: Chassis { height: armour.thickness, ..bot.chassis.clone() }.skin(),
            material: armour.into(),
        };
        let spinners = parts
            .iter()
            .zip(&self.models)
            .filter(|(placed, _)| placed.pose.is_some() && matches!(placed.part.kind, Kind::Spinner(_)));
        let spinners = spinners.map(|(placed, model)| Resonator {
            mesh: part::body(&placed.part, model.as_deref()),
            material: Substance::Steel,
        });
        audio::hits(&self.name, [lid].into_iter().chain(spinners).collect())
    }

    /// Returns its root.
    pub fn add_to(&self, scene: &mut GltfScene, detail: Detail) -> Node {
        let error = detail.error() * self.bounds().diagonal() / 2.0;
        let mut meshes = BTreeMap::new();
        let mut children = self.shell(scene, detail, error);
        for (index, placed) in self.layout.parts.iter().enumerate() {
            let Some(pose) = placed.pose else { continue };
            let mesh = *meshes.entry(&placed.part.id).or_insert_with(|| {
                part::add_mesh(scene, &placed.part, self.models[index].as_deref(), detail, error)
            });
            let node = Node {
                translation: pose.position,
                rotation: pose.rotation,
                mesh,
                ..Node::named(self.layout.name(index))
            };
            let id = &placed.part.id;
            children.push(match placed.part.kind {
                Kind::Actuated(actuator) => Node {
                    translation: pose.transform_point(actuator.hinge.point.0),
                    mesh: None,
                    extras: Some(json!({"part": id, "axis": actuator.hinge.direction.0, "stroke": actuator.stroke.to_radians()})),
                    children: vec![Node { translation: -actuator.hinge.point.0, mesh, ..Node::named("model") }],
                    ..node
                },
                Kind::Wheel { .. } | Kind::Spinner(_) | Kind::Extender | Kind::Ranged(_) => Node { extras: Some(json!({"part": id, "axis": DVec3::Y})), ..node },
                _ => Node { extras: Some(json!({"part": id})), ..node },
            });
        }
        Node { children, ..Node::named(&self.name) }
    }

    fn shell(&self, scene: &mut GltfScene, detail: Detail, error: f64) -> Vec<Node> {
        let (Layout { bot, armour, paint, stickers, .. }, skin) =
            (&self.layout, self.layout.bot.chassis.skin());
        let maps = self.armour.maps(detail.pixels(), paint.as_ref().map(|paint| paint.colour));
        let mut primitives = vec![surfaces::tiled(scene, &armour.id, maps, &skin, TILE)];
        for (index, (placement, &(ref sticker, centre, normal))) in
            bot.stickers.iter().zip(stickers).enumerate()
        {
            let decal = &self.decals[index];
            let (size, lift) =
                (sticker.size * placement.scale.unwrap_or(1.0), 0.000_4 + 0.000_05 * index as f64);
            let material = scene.material(surfaces::decal_material(decal, detail.pixels()));
            primitives.push(
                Patch { centre, normal, turn: placement.turn.to_radians(), size, lift }.on(&skin, material),
            );
        }
        let bolts = part::add_pieces(scene, vec![(Finish::Steel, self.bolts())], Colour([0; 3]), 1.5 * error);
        vec![
            Node { mesh: scene.mesh(primitives), ..Node::named("shell") },
            Node { mesh: bolts, ..Node::named("bolts") },
        ]
    }

    /// A row along the lid's edge, and two along each wall.
    fn bolts(&self) -> Mesh {
        const SPACING: f64 = 0.1;
        const MARGIN: f64 = 0.014;
        let (chassis, head) = (&self.layout.bot.chassis, forms::bolt(0.005, 0.0));
        let places = chassis.footprint.sides().flat_map(|[from, to]| {
            let count = (from.distance(to) / SPACING).round().clamp(1.0, 12.0);
            (0..count as u32).map(move |step| from.lerp(to, (f64::from(step) + 0.5) / count))
        });
        let three = |place: glam::DVec2| {
            let (point, outward) =
                chassis.nearest_surface(DVec3::new(place.x, chassis.height / 2.0, place.y));
            let on_wall =
                [0.18, 0.82].map(|share| forms::aimed(&head, outward, point.with_y(share * chassis.height)));
            on_wall.into_iter().chain([forms::aimed(
                &head,
                DVec3::Y,
                (point - outward * MARGIN).with_y(chassis.height),
            )])
        };
        forms::joined(places.flat_map(three))
    }
}
