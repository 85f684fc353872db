//! Tests of the built program and of the supported API. They are one binary, to keep linking short.
#![expect(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod arena;
mod assemblies;
mod audit;
mod awkward;
mod bake;
mod capture;
mod checker;
mod command_line;
mod dir;
mod formats;
mod hard_meshes;
#[cfg(feature = "hub")]
mod hub;
mod install;
mod no_overlap;
mod openings;
mod ownership;
mod physics;
mod probe;
mod projects;
mod properties;
mod real_files;
mod rig;
mod roster;
mod runtimes;
mod solids;
mod step;
mod tutorial;

use std::fmt::Write;

use glam::DAffine3;
use pitcrew::{
    FitError, FitOptions, HitboxSet, Length, Progress, ReadOptions, Robot, Unit, Warning, Warnings,
};
use pitcrew_geometry::Mesh;

/// A fit whose promise has been checked.
struct Fitted {
    set: HitboxSet,
    warnings: Vec<Warning>,
}

impl Fitted {
    fn count(&self) -> usize {
        self.set.shapes().count()
    }

    fn kinds(&self) -> Vec<&str> {
        self.set.shapes().map(pitcrew::Shape::kind).collect()
    }
}

fn options(change: impl FnOnce(&mut FitOptions)) -> FitOptions {
    let mut options = FitOptions::default();
    change(&mut options);
    options
}

fn within(metres: f64) -> FitOptions {
    options(|options| options.tolerance = Some(Length::Metres(metres)))
}

/// The parts as an OBJ file, with every triangle's vertices apart, as CAD programs leave them.
fn obj_text(parts: &[(&str, Mesh)]) -> String {
    let mut text = String::new();
    for (name, mesh) in parts {
        writeln!(text, "o {name}").unwrap();
        for corners in mesh.iter_triangles() {
            corners
                .iter()
                .for_each(|corner| writeln!(text, "v {:e} {:e} {:e}", corner.x, corner.y, corner.z).unwrap());
            text += "f -3 -2 -1\n";
        }
    }
    text
}

fn read(parts: &[(&str, Mesh)], warnings: &Warnings) -> Result<Robot, pitcrew::FileError> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model.obj");
    std::fs::write(&path, obj_text(parts)).unwrap();
    let mut options = ReadOptions::default();
    options.unit = Some(Unit::Metre);
    pitcrew::read_robot(path, &options, warnings)
}

fn try_fit_parts(parts: &[(&str, Mesh)], options: &FitOptions) -> Result<Fitted, FitError> {
    let warnings = Warnings::default();
    let robot = read(parts, &warnings).unwrap();
    let set = pitcrew::fit_hitboxes(&robot, options, &Progress::default(), &warnings)?;
    let metal: Vec<_> = parts.iter().flat_map(|(_, mesh)| mesh.iter_triangles()).collect();
    checker::assert_promise(&metal, &set, options);
    Ok(Fitted { set, warnings: warnings.to_vec() })
}

fn fit_parts(parts: &[(&str, Mesh)], options: &FitOptions) -> Fitted {
    try_fit_parts(parts, options).unwrap()
}

fn fit(mesh: &Mesh, options: &FitOptions) -> Fitted {
    fit_parts(&[("part", mesh.clone())], options)
}

/// A turn about no particular axis, and a move.
fn askew() -> DAffine3 {
    let turn = glam::DQuat::from_axis_angle(glam::DVec3::new(0.3, -0.8, 0.5).normalize(), 1.1);
    DAffine3::from_rotation_translation(turn, glam::DVec3::new(0.4, -0.2, 0.7))
}
