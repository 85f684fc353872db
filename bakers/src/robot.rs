//! What a CAD robot adds to the library: its hitboxes, its display model, and a whir for each weapon.

use std::f64::consts::TAU;

use glam::DVec3;
use pitcrew_base::{FileError, Progress, Warning, Warnings};
use pitcrew_cad::ReadOptions;
use pitcrew_colliders::{Body, Joint, Role};
use pitcrew_export::Format;
use pitcrew_geometry::Axis;
use pitcrew_hitbox::{HitboxSet, RigOptions};
use pitcrew_kit::Catalogue;
use pitcrew_project::{BotEntry, CadBot, File, Project, ProjectWarning};

use crate::bake::{Inputs, Job, Outputs};
use crate::{audio, mesh};

pub(crate) fn job(bot: BotEntry, project: &Project) -> Job {
    let (catalogue, packing) = (project.catalogue.clone(), project.packing);
    Inputs::new().job(format!("cad/{}", bot.name), |inputs| {
        add_inputs(&bot.file, &catalogue, inputs)?;
        inputs.add("the project's `packing`", &[packing as u8]);
        Ok(Box::new(move |warnings| {
            let (name, (rigged, set, found)) = (&bot.name, rigged(&bot, &catalogue, warnings)?);
            let views = [Format::Glb, Format::Html]
                .into_iter()
                .flat_map(|format| pitcrew_export::export(&set, format, &found));
            Ok(views
                .map(|(path, bytes)| (format!("hitboxes/{path}"), bytes))
                .chain(rigged.files(name))
                .chain(mesh::cad_robot::files(name, &set, packing))
                .chain(whirs(name, &set, rigged.class.tip_speed)?)
                .collect())
        }))
    })
}

/// As the library has it. Its warnings are passed on under its name, and returned as they are for its own report.
pub(crate) fn rigged(
    bot: &BotEntry,
    catalogue: &Catalogue,
    warnings: &Warnings,
) -> Result<(CadBot, HitboxSet, Vec<Warning>), FileError> {
    let (read, options, own) = (ReadOptions::default(), RigOptions::default(), Warnings::default());
    let (rigged, model) = CadBot::rig(&bot.file, &read, &options, catalogue, &Progress::default(), &own)?;
    warnings.extend(ProjectWarning::of_bot(&bot.name, &own.to_vec()));
    let set = rigged.set.clone().with_model(model);
    Ok((rigged, set, own.to_vec()))
}

/// The model, the files that it names, its corrections, and the weight classes.
pub(crate) fn add_inputs(file: &File, catalogue: &Catalogue, inputs: &mut Inputs) -> Result<(), FileError> {
    inputs.add("the catalogue's classes", format!("{:?}", catalogue.classes).as_bytes());
    let bytes = file.bytes()?;
    inputs.add(file.label(), &bytes);
    // One that is missing is the reader's to report.
    let companions =
        pitcrew_cad::companions(&file.path, &bytes).into_iter().filter_map(|name| file.beside(&name).ok());
    for file in companions.chain(file.corrections()) {
        file.bytes().iter().for_each(|bytes| inputs.add(file.label(), bytes));
    }
    Ok(())
}

/// `tip_speed` is for a weapon with no `rpm` in its corrections.
fn whirs(name: &str, set: &HitboxSet, tip_speed: f64) -> Result<Outputs, FileError> {
    let weapons = set.bodies.iter().filter(|body| body.role == Role::Weapon);
    let weapons = weapons.filter_map(|body| Some((body, body.joint.as_ref()?)));
    let whir = |(number, (body, joint)): (u32, (&Body, &Joint))| {
        let rpm = (joint.speed.unwrap_or(tip_speed / joint.radius) * 60.0 / TAU).clamp(60.0, 60_000.0);
        Ok((
            format!("audio/whir/{name}.{number}.wav"),
            audio::whir(teeth(set, body, joint), rpm, joint.radius.max(0.001))?,
        ))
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
        for point in (0..=32)
            .map(|step| a.lerp(b, f64::from(step) / 32.0))
            .filter(is_out)
            .map(|point| point - axis.point)
        {
            is_tooth[(libm::atan2(point.dot(up), point.dot(across)).rem_euclid(TAU) / TAU * BINS as f64)
                as usize
                % BINS] = true;
        }
    }
    ((0..BINS).filter(|&bin| is_tooth[bin] && !is_tooth[(bin + 1) % BINS]).count() as u32).max(1)
}
