//! A closed arena: a steel floor, bumpers, clear walls and a roof.

use glam::DVec3;
use pitcrew_base::{Aabb, Colour, FileError, Mesh};
use pitcrew_cad::display::{Attachment, Material, Node, Packing, Primitive, Scene};
use pitcrew_project::Project;

use super::detail::{Detail, add_shaded};
use super::forms::{around, block, joined};
use super::part::{Finish, add_pieces};
use super::{VERSION, levels, surfaces};
use crate::bake::{Inputs, Job};
use crate::picture::texture::Texture;

/// From the middle to a bumper, in metres.
const HALF: f64 = 3.0;
const BUMPER: [f64; 2] = [0.15, 0.24];
const WALL: f64 = HALF + BUMPER[0];
const HEIGHT: f64 = 2.4;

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
        let edge = half + BUMPER[0];
        let (floor, bumper) = (
            block([-edge, -0.1, -edge], [edge, 0.0, edge]),
            block([-half, 0.0, half], [edge, BUMPER[1], edge]),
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

pub(super) fn job(project: &Project) -> Job {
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
            .chain([-0.1, BUMPER[1], HEIGHT].map(rail)),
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
        finishes.ring(&mut scene, HALF, detail),
        Node { mesh: frame, ..Node::named("frame") },
        Node { mesh: scene.mesh(vec![glass]), ..Node::named("walls") },
    ];
    scene.roots =
        vec![Node { children: drawn.into_iter().chain(colliders()).collect(), ..Node::named("arena") }];
    scene
}

/// They are a metre thick, so that nothing fast passes through.
fn colliders() -> impl Iterator<Item = Node> {
    let far = WALL + 1.0;
    let sides = |name: &'static str, mesh: Mesh| {
        (0..4).map(move |side| (format!("{name} {}", side + 1), around(&mesh, 1, f64::from(side) / 4.0)))
    };
    let level = [("floor", -1.0), ("roof", HEIGHT)]
        .map(|(name, y)| (name.to_owned(), block([-far, y, -far], [far, y + 1.0, far])));
    let (bumper, wall) =
        (block([-far, 0.0, HALF], [far, BUMPER[1], far]), block([-far, 0.0, WALL], [far, HEIGHT, far]));
    level.into_iter().chain(sides("bumper", bumper)).chain(sides("wall", wall)).map(|(name, mesh)| {
        let rounded = |point: DVec3| (point * 1e6).round() / 1e6 + 0.0;
        let bounds = Aabb::of(mesh.positions.into_iter().map(rounded));
        Node {
            translation: bounds.centre(),
            attachment: Some(Attachment::BoxCollider(bounds.size())),
            ..Node::named(name)
        }
    })
}
