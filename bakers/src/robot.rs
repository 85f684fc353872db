//! What a CAD robot adds to the library: its hitboxes, its display model, and its sounds.

use std::f64::consts::TAU;

use glam::DVec3;
use pitcrew_base::FileError;
use pitcrew_colliders::{Body, Joint, Role};
use pitcrew_export::Format;
use pitcrew_geometry::Axis;
use pitcrew_hitbox::{HitboxSet, Material};
use pitcrew_project::{BotEntry, Project};

use crate::audio::{self, Resonator};
use crate::bake::{Inputs, Job, Outputs};
use crate::mesh::cad_robot::CadRobot;
use crate::rigged::Unrigged;

pub(crate) fn job(bot: BotEntry, project: &Project) -> Job {
    let packing = project.packing;
    Inputs::new().job(format!("cad/{}", bot.name), |inputs| {
        let unrigged = Unrigged::read(&bot, project, inputs)?;
        inputs.add("the project's `packing`", &[packing as u8]);
        Ok(Box::new(move |progress, warnings| {
            let (name, (rigged, robot, found)) = (&bot.name, unrigged.rig(progress, warnings)?);
            let views = [Format::Glb, Format::Html]
                .into_iter()
                .flat_map(|format| pitcrew_export::export(&robot.set, format, &found));
            Ok(views
                .map(|(path, bytes)| (format!("hitboxes/{path}"), bytes))
                .chain(rigged.files(name))
                .chain(robot.files(name, packing))
                .chain(sounds(name, &robot)?)
                .collect())
        }))
    })
}

/// A whir for each weapon, and how it and the frame ring when they are struck.
pub(crate) fn sounds(name: &str, CadRobot { set, looks, .. }: &CadRobot) -> Result<Outputs, FileError> {
    // The part that spans the most is the one that is heard.
    let resonator = |body: &Body| {
        let model = set.model();
        let span = |part: usize| {
            let size = model.bounds_of(&model.parts()[part]).size();
            size.element_product() / size.min_element().max(1e-9)
        };
        let own = (0..looks.len()).filter(|&part| body.parts.contains(&model.parts()[part].id));
        let part = own.max_by(|&a, &b| span(a).total_cmp(&span(b))).unwrap_or_default();
        let material = looks[part].material.unwrap_or(Material::usual(body.role));
        Resonator { mesh: model.mesh_of(part), material: material.into() }
    };
    let of_role = |role| set.bodies.iter().filter(move |body| body.role == role).map(resonator);
    let hits = audio::hits(name, of_role(Role::Frame).take(1).chain(of_role(Role::Weapon)).collect())?;
    Ok([whirs(name, set)?, hits].concat())
}

fn whirs(name: &str, set: &HitboxSet) -> Result<Outputs, FileError> {
    let weapons = set.bodies.iter().filter(|body| body.role == Role::Weapon);
    let weapons = weapons.filter_map(|body| Some((body, body.joint.as_ref()?)));
    let whir = |(number, (body, joint)): (u32, (&Body, &Joint))| {
        let rpm = (joint.speed.unwrap_or_default() * 60.0 / TAU).clamp(60.0, 60_000.0);
        let wav = audio::whir(teeth(set, body, joint), rpm, joint.radius.max(0.001))?;
        Ok((format!("audio/whir/{name}.{number}.wav"), wav))
    };
    (1..).zip(weapons).map(whir).collect()
}

/// How many separate arcs of the weapon come near its full reach.
fn teeth(set: &HitboxSet, body: &Body, joint: &Joint) -> u32 {
    const BINS: usize = 180;
    const NEAR: f64 = 0.93;
    let (axis, model) = (Axis::from(joint.axis), set.model());
    let (across, up) = axis.direction.any_orthonormal_pair();
    let own = model.parts().iter().filter(|part| body.parts.contains(&part.id));
    let meshes: Vec<_> = own.map(|part| model.placed_mesh(part)).collect();
    let edges = || {
        meshes.iter().flat_map(|mesh| mesh.iter_triangles()).flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]])
    };
    let reach = edges().map(|[a, _]| axis.distance(a)).fold(0.0, f64::max);
    let is_out = |point: &DVec3| axis.distance(*point) > NEAR * reach;

    let mut is_tooth = [false; BINS];
    for [a, b] in edges().filter(|edge| edge.iter().any(is_out)) {
        let samples = (0..=32).map(|step| a.lerp(b, f64::from(step) / 32.0));
        for point in samples.filter(is_out).map(|point| point - axis.point) {
            let angle = libm::atan2(point.dot(up), point.dot(across)).rem_euclid(TAU);
            is_tooth[(angle / TAU * BINS as f64) as usize % BINS] = true;
        }
    }
    ((0..BINS).filter(|&bin| is_tooth[bin] && !is_tooth[(bin + 1) % BINS]).count() as u32).max(1)
}
