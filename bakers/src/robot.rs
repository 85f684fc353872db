//! What a CAD robot adds to the library: its hitboxes, its display model, and a whir for each weapon.

use std::f64::consts::TAU;

use glam::DVec3;
use pitcrew_base::FileError;
use pitcrew_colliders::{Body, Joint, Role};
use pitcrew_export::Format;
use pitcrew_geometry::Axis;
use pitcrew_hitbox::HitboxSet;
use pitcrew_project::{BotEntry, Project};

use crate::bake::{Inputs, Job, Outputs};
use crate::{audio, rigged};

pub(crate) fn job(bot: BotEntry, project: &Project) -> Job {
    let (catalogue, packing) = (project.catalogue.clone(), project.packing);
    Inputs::new().job(format!("cad/{}", bot.name), |inputs| {
        rigged::add_inputs(&bot.file, &catalogue, inputs)?;
        inputs.add("the project's `packing`", &[packing as u8]);
        Ok(Box::new(move |progress, warnings| {
            let (name, (rigged, robot, found)) =
                (&bot.name, rigged::of(&bot, &catalogue, progress, warnings)?);
            let views = [Format::Glb, Format::Html]
                .into_iter()
                .flat_map(|format| pitcrew_export::export(&robot.set, format, &found));
            Ok(views
                .map(|(path, bytes)| (format!("hitboxes/{path}"), bytes))
                .chain(rigged.files(name))
                .chain(robot.files(name, packing))
                .chain(whirs(name, &robot.set)?)
                .collect())
        }))
    })
}

pub(crate) fn whirs(name: &str, set: &HitboxSet) -> Result<Outputs, FileError> {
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
