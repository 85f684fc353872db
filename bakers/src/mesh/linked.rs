//! A robot's model for a runtime, which moves its node `link N` with that link of its design.

use glam::DVec3;
use pitcrew_base::FileError;
use pitcrew_cad::display::{GltfScene, Node};
use pitcrew_combat::Design;
use pitcrew_combat::design::FRAME;
use pitcrew_export::{Packing, write_glb};
use pitcrew_kit::Layout;
use pitcrew_project::{BotEntry, Project};

use super::bot::KitBot;
use super::cad_robot::CadRobot;
use super::detail::Detail;
use super::thumbnail;
use crate::bake::{Inputs, Outputs};

pub(crate) struct KitModel(KitBot);

impl KitModel {
    pub fn read(project: &Project, entry: &BotEntry, inputs: &mut Inputs) -> Result<Self, FileError> {
        KitBot::read(project, entry, inputs).map(Self)
    }

    pub fn layout(&self) -> &Layout {
        &self.0.layout
    }

    pub fn sounds(&self) -> Result<Outputs, FileError> {
        self.0.sounds()
    }

    pub fn files(&self, design: &Design) -> Outputs {
        let (Self(bot), mut scene) = (self, GltfScene::default());
        let nodes = bot.add_to(&mut scene, Detail::Full).children;
        bot.bake_maps(&mut scene, Detail::Full);
        let placed = bot.layout.parts.iter().zip(&design.parts).filter(|(placed, _)| placed.pose.is_some());
        // The shell and its bolts come first.
        files(
            scene,
            nodes.into_iter().zip([FRAME; 2].into_iter().chain(placed.map(|(_, part)| part.link))),
            design,
        )
    }
}

pub(crate) fn of_cad(robot: &CadRobot, design: &Design) -> Outputs {
    let (mut scene, parts) = (GltfScene::default(), robot.parts(Detail::Full));
    let node = |link| {
        let mesh = robot.add_mesh(&mut scene, &parts, DVec3::ZERO, |part, _| design.parts[part].link == link);
        (Node { mesh, ..Node::default() }, link)
    };
    let nodes = Vec::from_iter((0..design.links.len()).map(node));
    robot.bake_maps(&mut scene, &parts);
    files(scene, nodes.into_iter(), design)
}

/// No node keeps a user's name, since an importer may take one such as `left_wheel` as an instruction.
fn files(mut scene: GltfScene, nodes: impl Iterator<Item = (Node, usize)>, design: &Design) -> Outputs {
    let mut children =
        Vec::from_iter((0..design.links.len()).map(|link| Node::named(format!("link {link}"))));
    for (index, (node, link)) in nodes.enumerate() {
        children[link].children.push(Node { name: format!("part {index}"), extras: None, ..node });
    }
    scene.roots = vec![Node { children, ..Node::named("robot") }];
    let stem = format!("robots/{}", design.name);
    vec![
        (format!("{stem}.glb"), write_glb(&scene, Packing::Plain)),
        (format!("{stem}.png"), thumbnail::png(&scene)),
    ]
}
