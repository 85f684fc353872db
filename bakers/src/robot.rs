//! What a CAD robot adds to the library: its hitboxes, its display model, and a whir for each weapon.

use std::f64::consts::TAU;

use glam::DVec3;
use pitcrew_base::{FileError, Line, Progress, Warnings};
use pitcrew_cad::ReadOptions;
use pitcrew_cad::display::Packing;
use pitcrew_hitbox::{Body, Format, HitboxSet, Joint, RigOptions, Role};
use pitcrew_project::{BotEntry, CadBot, File};

use crate::bake::{Inputs, Job, Outputs};
use crate::{audio, mesh};

pub(crate) fn job(BotEntry { name, file, .. }: BotEntry, packing: Packing) -> Job {
    Inputs::new().job(format!("cad/{name}"), |inputs| {
        add_inputs(&file, inputs)?;
        inputs.add("the project's `packing`", &[packing as u8]);
        Ok(Box::new(move || {
            let warnings = Warnings::default();
            let CadBot { set, class, .. } = CadBot::rig(
                &file,
                &ReadOptions::default(),
                &RigOptions::default(),
                &Progress::default(),
                &warnings,
            )?;
            let hitboxes = [Format::Json, Format::Glb, Format::Html]
                .into_iter()
                .flat_map(|format| pitcrew_hitbox::export(&set, format, &warnings.to_vec()));
            let hitboxes = hitboxes.map(|(path, bytes)| (format!("hitboxes/{path}"), bytes));
            Ok(hitboxes
                .chain(mesh::cad_robot::files(&name, &set, packing))
                .chain(whirs(&name, &set, class.tip_speed)?)
                .collect())
        }))
    })
}

/// The model, the files that it names, and its corrections.
pub(crate) fn add_inputs(file: &File, inputs: &mut Inputs) -> Result<(), FileError> {
    let bytes = file.bytes()?;
    inputs.add(file.label(), &bytes);
    let corrections = pitcrew_hitbox::corrections_path(file.name().as_ref()).to_string_lossy().into_owned();
    // One that is missing is the reader's to report.
    let companions = pitcrew_cad::companions(&file.path, &bytes)
        .into_iter()
        .chain([corrections])
        .filter_map(|name| file.beside(&name).ok());
    companions.for_each(|file| file.bytes().iter().for_each(|bytes| inputs.add(file.label(), bytes)));
    Ok(())
}

/// `tip_speed` is for a weapon with no `rpm` in its corrections.
fn whirs(name: &str, set: &HitboxSet, tip_speed: f64) -> Result<Outputs, FileError> {
    let weapons = set
        .bodies
        .iter()
        .filter(|body| body.role == Role::Weapon)
        .filter_map(|body| Some((body, body.joint.as_ref()?)));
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
    let (axis, model) = (Line::from(joint.axis), set.model());
    let (across, up) = axis.direction.any_orthonormal_pair();
    let meshes: Vec<_> = model
        .parts()
        .iter()
        .filter(|part| body.parts.contains(&part.id))
        .map(|part| model.placed_mesh(part))
        .collect();
    let edges =
        || meshes.iter().flat_map(|mesh| mesh.all_corners()).flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]);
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
