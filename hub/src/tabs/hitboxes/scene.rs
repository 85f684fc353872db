//! A model and its hitboxes, ready to be drawn and picked from.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::{DAffine3, DVec3};
use pitcrew_base::{Colour, Warning};
use pitcrew_cad::Model;
use pitcrew_capture::stage::hitboxes::{Stage, role_colour};
use pitcrew_capture::stage::model::Surface;
use pitcrew_capture::stage::outline::Outline;
use pitcrew_colliders::{Body, Role};
use pitcrew_geometry::{Aabb, Axis, Convex, Mesh, Ray};
use pitcrew_hitbox::{HitboxSet, Robot};
use pitcrew_project::CadBot;
use pitcrew_render::Material;

use super::worst::Worst;

pub struct FitScene {
    pub robot: Arc<Robot>,
    pub set: Option<HitboxSet>,
    /// The same set with every figure that was left to its class, if it is rigged.
    pub bot: Option<CadBot>,
    pub warnings: Vec<Warning>,
    /// One for each of the model's.
    pub parts: Vec<DrawnPart>,
    /// The set's, in order, and then the weapons' bands.
    pub shapes: Vec<DrawnShape>,
    pub worst: Option<Worst>,
}

pub struct DrawnPart {
    pub id: String,
    /// Where it is in the file's tree, and the materials that the file gives it. Either may be empty.
    pub path: String,
    pub materials: String,
    pub body: usize,
    pub bounds: Aabb,
    pub surface: Surface,
}

pub struct DrawnShape {
    pub body: usize,
    /// A band has all of its body's.
    pub parts: Vec<usize>,
    /// `None` if it is there in both.
    pub stage: Option<Stage>,
    pub mesh: Mesh,
    pub colour: Colour,
    pub outline: Outline,
}

/// Where a ray meets a part, as that is drawn in the CAD.
#[derive(Clone, Copy)]
pub struct Hit {
    pub part: usize,
    pub point: DVec3,
    /// Toward the ray.
    pub normal: DVec3,
}

impl FitScene {
    pub fn new(robot: Arc<Robot>, set: Option<HitboxSet>, warnings: Vec<Warning>) -> Self {
        let worst = set.as_ref().and_then(Worst::of);
        let mut scene =
            Self { robot, set, bot: None, worst, warnings, parts: Vec::new(), shapes: Vec::new() };
        let (model, bodies) = (scene.model(), scene.bodies());
        let owners =
            bodies.iter().enumerate().flat_map(|(index, body)| body.parts.iter().map(move |id| (id, index)));
        let owners: BTreeMap<&String, usize> = owners.collect();
        let part = |part: &pitcrew_cad::ModelPart| DrawnPart {
            id: part.id.clone(),
            path: model.path_of(part).join(" / "),
            materials: material_names(model, part),
            body: owners.get(&part.id).copied().unwrap_or_default(),
            bounds: model.bounds_of(part),
            surface: Surface::of_cad(
                &model.placed_mesh(part),
                Material::plain(muted(part.colour()), 0.15, 0.55),
            ),
        };
        (scene.parts, scene.shapes) =
            (model.parts().iter().map(part).collect(), scene.set.iter().flat_map(shapes).collect());
        scene
    }

    pub fn model(&self) -> &Model {
        self.set.as_ref().map_or(self.robot.model(), HitboxSet::model)
    }

    pub fn bodies(&self) -> &[Body] {
        self.set.as_ref().map_or(&[], |set| &set.bodies)
    }

    /// The point on the floor under its middle.
    pub fn floor(&self) -> DVec3 {
        self.model().bounds().centre().with_y(self.model().bounds().min.y)
    }

    /// Where each body is after its rotor has turned for some seconds. A hinge swings between its stops.
    pub fn spun(&self, seconds: f64) -> Vec<DAffine3> {
        let turn = |body: &Body| {
            body.joint.as_ref().map_or(DAffine3::IDENTITY, |joint| {
                let swing = (1.5 * seconds).sin();
                let angle = joint
                    .range
                    .map_or(2.0 * seconds, |[low, high]| swing * if swing > 0.0 { high } else { -low });
                Axis::from(joint.axis).rotation(angle)
            })
        };
        let parent = |body| self.set.as_ref()?.parent_of(body).map(|parent| turn(&self.bodies()[parent]));
        self.bodies().iter().map(|body| parent(body).unwrap_or_default() * turn(body)).collect()
    }

    pub fn body(&self, name: &str) -> Option<(usize, &Body)> {
        self.bodies().iter().enumerate().find(|(_, body)| body.name == name)
    }

    /// The first part on a ray, of some.
    pub fn pick(&self, ray: Ray, poses: &[DAffine3], is_wanted: impl Fn(&DrawnPart) -> bool) -> Option<Hit> {
        let hit = |(index, (part, placed)): (usize, (&DrawnPart, &pitcrew_cad::ModelPart))| {
            let ray = ray.transformed(poses.get(part.body).copied().unwrap_or_default().inverse());
            Mesh::cuboid(part.bounds.grown(1e-9)).first_hit(ray).filter(|_| is_wanted(part))?;
            let mesh = &self.model().meshes()[placed.mesh];
            let (triangle, _) = mesh.first_triangle(ray.transformed(placed.world_from_part.inverse()))?;
            let [a, b, c] =
                mesh.triangle(triangle).map(|vertex| placed.world_from_part.transform_point3(vertex));
            let normal = (b - a).cross(c - a).try_normalize()?;
            let (facing, height) = (normal.dot(ray.direction), normal.dot(a - ray.origin));
            Some((
                height / facing,
                Hit { part: index, point: ray.at(height / facing), normal: -normal * facing.signum() },
            ))
        };
        let hits = self.parts.iter().zip(self.model().parts()).enumerate().filter_map(hit);
        hits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, hit)| hit)
    }
}

/// Toward grey, so that the hitboxes' colours are the ones that are seen, and a black part has shading.
fn muted(colour: Option<Colour>) -> Colour {
    Colour(colour.map_or([112; 3], |Colour(channels)| channels.map(|value| 56 + value / 3)))
}

fn shapes(set: &HitboxSet) -> Vec<DrawnShape> {
    let indices: BTreeMap<&str, usize> = set.model().part_ids().zip(0..).collect();
    let parts = |ids: &[String]| ids.iter().filter_map(|id| indices.get(id.as_str()).copied()).collect();
    let (mut shapes, mut bands) = (Vec::new(), Vec::new());
    for (index, body) in set.bodies.iter().enumerate() {
        let swept = body.joint.as_ref().filter(|_| body.role == Role::Weapon);
        for shape in &body.shapes {
            let colour = if set.rig.is_some() {
                role_colour(body.role)
            } else {
                pitcrew_export::palette(shapes.len())
            };
            let mesh = shape.hull.to_mesh();
            shapes.push(DrawnShape {
                body: index,
                parts: parts(&shape.parts),
                stage: swept.map(|_| Stage::Sectors),
                outline: Outline::new(&mesh, colour),
                mesh,
                colour,
            });
        }
        for (joint, band) in
            swept.into_iter().flat_map(|joint| joint.bands.iter().map(move |band| (joint, band)))
        {
            let mesh = Convex::Cylinder(band.cylinder(joint.axis.into())).mesh();
            bands.push(DrawnShape {
                body: index,
                parts: parts(&body.parts),
                stage: Some(Stage::Bands),
                outline: Outline::new(&mesh, role_colour(body.role)),
                mesh,
                colour: role_colour(body.role),
            });
        }
    }
    shapes.extend(bands);
    shapes
}

fn material_names(model: &Model, part: &pitcrew_cad::ModelPart) -> String {
    let names = model.materials(part).into_iter().filter_map(|(material, _)| material.name.clone());
    Vec::from_iter(BTreeSet::from_iter(names)).join(", ")
}
