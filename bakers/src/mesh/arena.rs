//! A closed arena: a steel floor, bumpers, clear walls and a roof.

use glam::DVec3;
use pitcrew_base::{Colour, FileError};
use pitcrew_cad::display::{Attachment, Material, Node, Packing, Primitive, Scene};
use pitcrew_kit::Ring;
use pitcrew_project::Project;

use super::detail::{Detail, add_shaded};
use super::forms::{around, block, joined};
use super::part::{Finish, add_pieces};
use super::{VERSION, dressing, levels, surfaces};
use crate::bake::{Inputs, Job};
use crate::picture::texture::Texture;

const RING: Ring = Ring::LIGHTWEIGHT;
const WALL: f64 = RING.wall;
const HEIGHT: f64 = RING.height;

/// The floor's and the bumpers' textures.
pub(super) struct Finishes([Texture; 2]);

impl Finishes {
    pub fn read(project: &Project, inputs: &mut Inputs) -> Result<Self, FileError> {
        Ok(Self([
            Texture::or_plain("floor", project, inputs)?,
            Texture::or_plain("bumper", project, inputs)?,
        ]))
    }

    /// A square floor at zero, with a bumper round it.
    pub fn ring(&self, scene: &mut Scene, half: f64, detail: Detail) -> Node {
        let edge = half + (WALL - RING.half);
        let (floor, bumper) = (
            block([-edge, -0.1, -edge], [edge, 0.0, edge]),
            block([-half, 0.0, half], [edge, RING.bumper_height, edge]),
        );
        let primitives = vec![
            surfaces::tiled(scene, "floor", self.0[0].maps(4 * detail.pixels(), None), &floor, 2.4),
            surfaces::tiled(
                scene,
                "bumper",
                self.0[1].maps(2 * detail.pixels(), None),
                &around(&bumper, 4, 0.0),
                0.6,
            ),
        ];
        Node { mesh: scene.mesh(primitives), ..Node::named("floor and bumpers") }
    }
}

pub(crate) fn job(project: &Project) -> Job {
    Inputs::of_baker(VERSION).job("sets/arena".to_owned(), |inputs| {
        let finishes = Finishes::read(project, inputs)?;
        Ok(Box::new(move || Ok(levels("sets/arena", Packing::Plain, |detail| scene(&finishes, detail)))))
    })
}

fn scene(finishes: &Finishes, detail: Detail) -> Scene {
    let mut scene = Scene::default();
    let post = |x: f64| block([x - 0.05, -0.1, WALL], [x + 0.05, HEIGHT, WALL + 0.1]);
    let rail = |y: f64| block([-WALL, y, WALL], [WALL + 0.1, y + 0.1, WALL + 0.1]);
    let side = joined(
        [WALL + 0.05, WALL / 2.0, 0.0, -WALL / 2.0]
            .map(post)
            .into_iter()
            .chain([-0.1, RING.bumper_height, HEIGHT].map(rail)),
    );
    let beams = [-WALL / 2.0, 0.0, WALL / 2.0]
        .map(|x| block([x - 0.04, HEIGHT + 0.02, -WALL], [x + 0.04, HEIGHT + 0.1, WALL]));
    let frame = add_pieces(
        &mut scene,
        vec![(Finish::DarkSteel, joined([around(&side, 4, 0.0), joined(beams)]))],
        Colour([0; 3]),
        0.0,
    );

    let material = scene.material(Material {
        opacity: Some(0.1),
        ..Material::plain("polycarbonate", Colour([200, 222, 235]), 0.0, 0.08)
    });
    let panes = joined([
        around(&block([-WALL, 0.0, WALL + 0.02], [WALL, HEIGHT, WALL + 0.04]), 4, 0.0),
        block([-WALL, HEIGHT, -WALL], [WALL, HEIGHT + 0.02, WALL]),
    ]);
    let mut glass = Primitive { material, ..Primitive::default() };
    add_shaded(&mut glass, &panes, &panes.triangles, None);

    let drawn = [
        finishes.ring(&mut scene, RING.half, detail),
        Node { mesh: frame, ..Node::named("frame") },
        Node { mesh: scene.mesh(vec![glass]), ..Node::named("walls") },
    ];
    let children = drawn.into_iter().chain(dressing::nodes(&mut scene)).chain(colliders()).collect();
    scene.roots = vec![Node { children, ..Node::named("arena") }];
    scene
}

fn colliders() -> impl Iterator<Item = Node> {
    let rounded = |lengths: DVec3| (lengths * 1e6).round() / 1e6 + 0.0;
    RING.blocks().into_iter().map(move |block| Node {
        translation: rounded(block.bounds.centre()),
        attachment: Some(Attachment::BoxCollider(rounded(block.bounds.size()))),
        ..Node::named(block.name)
    })
}
