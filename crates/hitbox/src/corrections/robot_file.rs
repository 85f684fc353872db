//! `MODEL.pitcrew.toml`, with one run's flags over it.

use std::f64::consts::TAU;
use std::path::{Path, PathBuf};

use pitcrew_base::{FileError, Progress, TomlFile, Warning, Warnings};
use pitcrew_cad::{Model, ReadOptions};
use pitcrew_colliders::{HingeAction, Hitboxes, Role};
use pitcrew_geometry::Mesh;
use pitcrew_kit::{Catalogue, Class};
use serde_json::{Value, json};

use super::schema::{Accept, Body, BodyRole, FORMAT, File, Part, Text};
use super::{assembly, keep_out};
use crate::{Settings, Sticker, WeaponChoice};

/// All that is stated of a robot.
#[derive(Clone, Debug, smart_default::SmartDefault)]
pub struct RobotFile {
    pub(super) stated: File,
    #[default(TomlFile::new("", b""))]
    pub(crate) text: TomlFile,
    settings: Settings,
}

/// For editors.
pub fn corrections_schema() -> schemars::Schema {
    pitcrew_base::schema_of::<File>()
}

/// Where a CAD file's robot file is: `robot.pitcrew.toml`, beside `robot.glb` or a folder called `robot`.
pub fn corrections_path(model: &Path) -> PathBuf {
    let of_folder = || format!("{}.pitcrew.toml", pitcrew_cad::folder_name(model));
    match model.is_dir() {
        true if model.file_name().is_some() => model.with_file_name(of_folder()),
        true => model.join("..").join(of_folder()),
        false => model.with_extension("pitcrew.toml"),
    }
}

impl RobotFile {
    /// For a model that has none.
    pub fn of_flags(flags: &Settings) -> Self {
        Self { settings: flags.clone(), ..Self::default() }
    }

    pub fn parse(text: TomlFile, flags: &Settings) -> Result<Self, FileError> {
        let stated: File = text.parse(FORMAT)?;
        Ok(Self { settings: flags.or(settings_of(&stated)), stated, text })
    }

    /// The one beside a model, if it has one. That is all it takes to make a folder an assembly.
    pub fn beside(model: &Path, flags: &Settings) -> Result<Self, FileError> {
        let path = corrections_path(model);
        if !path.is_file() && !path.is_symlink() {
            return Ok(Self::of_flags(flags));
        }
        let mut file = Self::parse(TomlFile::read(&path)?, flags)?;
        file.settings.read.assembly |= model.is_dir();
        Ok(file)
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn title(&self) -> Option<&str> {
        self.stated.title.as_deref()
    }

    /// Each with what `find` gives for its id. An error from that is given the sticker's line.
    pub fn stickers<T>(
        &self,
        mut find: impl FnMut(&str) -> Result<T, FileError>,
    ) -> Result<Vec<(Sticker, T)>, FileError> {
        let found = |(index, sticker): (usize, &Sticker)| {
            let found =
                find(&sticker.id).map_err(|error| self.text.error(&format!("sticker.{index}.id"), error))?;
            Ok((sticker.clone(), found))
        };
        self.stated.sticker.iter().enumerate().map(found).collect()
    }

    /// As they would lie in a model, whether they hold any of it or not.
    pub fn keep_outs(&self, model: &Model) -> Vec<Mesh> {
        self.stated.keep_out.iter().filter_map(|stated| keep_out::mesh(model, stated).ok()).collect()
    }

    pub fn class<'a>(&self, catalogue: &'a Catalogue) -> Result<Option<&'a Class>, FileError> {
        self.class_id()
            .map(|id| catalogue.class(&id))
            .transpose()
            .map_err(|error| self.text.error("class", error))
    }

    fn class_id(&self) -> Option<String> {
        self.stated.class.as_ref().map(|name| name.trim().to_lowercase())
    }

    /// In its units and axes, and for a folder with its files in their places. No other rule is applied.
    pub fn read_model(
        &self,
        path: &Path,
        progress: &Progress,
        warnings: &Warnings,
    ) -> Result<Model, FileError> {
        let (places, options) = (&self.stated.place, &self.settings.read);
        let is_zip = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"));
        match path.is_dir() || (is_zip && !places.is_empty()) {
            true => assembly::read(path, places, &self.text, options, warnings),
            false if places.is_empty() => pitcrew_cad::read_model(path, options, progress, warnings),
            false => {
                let cause = "`place` is for a folder that is read as an assembly";
                Err(self.text.error("place", cause).mended_by("assembly"))
            }
        }
    }

    /// Gives a rigged set what is stated of it that has no bearing on its shapes. Later rules win.
    pub fn describe<M>(&self, set: &mut Hitboxes<M>) {
        if let Some(rig) = &mut set.rig {
            (rig.title, rig.class) = (self.stated.title.clone(), self.class_id());
            (rig.drive, rig.health) = (self.stated.drive, self.stated.health);
        }
        for body in &mut set.bodies {
            let Some(joint) = &mut body.joint else { continue };
            let rules = || self.stated.body.iter().rev().filter(|rule| rule.name == body.name);
            joint.action = rules().find_map(|rule| rule.role).and_then(BodyRole::action);
            let is_driven = |_: &f64| joint.action != Some(HingeAction::Passive);
            joint.torque = rules().find_map(|rule| rule.torque).filter(is_driven);
            joint.speed = rules().find_map(|rule| rule.rpm).filter(is_driven).map(|rpm| rpm * TAU / 60.0);
            joint.launch_speed =
                rules().find_map(|rule| rule.launch_speed).filter(|_| body.role == Role::Hinge);
        }
    }

    /// Takes back each warning that an `[[accept]]` covers.
    pub fn withdraw_accepted(&self, warnings: &Warnings) {
        warnings.withdraw(|warning| self.stated.accept.iter().any(|accept| covers(accept, warning)));
    }
}

/// What each stage of a rig depends on, besides the stage before it. Only equality means anything.
impl RobotFile {
    pub fn reading_inputs(&self) -> String {
        format!("{:?}", (&self.settings.read, &self.stated.place))
    }

    pub fn segmenting_inputs(&self) -> String {
        let File { split, wheel, part, body, .. } = &self.stated;
        let moves = |part: &&Part| part.body.is_some() || part.ignore;
        let parts = part.iter().filter(moves).map(|it| (&it.id, &it.glob, it.at, &it.body, it.ignore));
        let bodies = body.iter().map(|it| {
            let Body { name, role, parent, axis, radius, range, torque: _, rpm: _, launch_speed: _ } = it;
            (name, role.map(BodyRole::role), parent, axis, radius, range)
        });
        format!("{:?}", (split, wheel, Vec::from_iter(parts), Vec::from_iter(bodies), &self.settings.weapon))
    }

    /// And the limit of its class.
    pub fn fitting_inputs(&self) -> String {
        let parts = self.stated.part.iter().filter_map(|it| {
            let Part { id, glob, at, body, ignore, tolerance, material, role, colour: _, finish: _ } = it;
            let bears =
                body.is_some() || *ignore || tolerance.is_some() || material.is_some() || role.is_some();
            bears.then_some((id, glob, at, body, ignore, tolerance, material, role))
        });
        format!("{:?}", (Vec::from_iter(parts), &self.stated.keep_out, self.settings.options()))
    }
}

fn settings_of(file: &File) -> Settings {
    let mut read = ReadOptions::default();
    read.unit = file.units.map(|Text(unit)| unit);
    [read.up, read.forward] = [file.up, file.forward].map(|axis| axis.map(|Text(axis)| axis));
    Settings {
        read,
        tolerance: file.tolerance.map(|Text(length)| length),
        max_hulls: file.max_hulls.map(|count| count.0 as usize),
        max_vertices: file.max_vertices.map(|count| count.0 as usize),
        merge: file.merge,
        no_overlap: file.no_overlap,
        fill_holes: file.fill_holes.map(|Text(length)| length),
        probe: file.probe.map(|Text(length)| length),
        crevice: file.crevice.map(|Text(length)| length),
        weapon: file.weapon.as_deref().map(WeaponChoice::from),
        mass: file.mass.map(|Text(mass)| mass),
        step_rate: file.step_rate,
    }
}

/// A list covers any that it holds all of, so that only a new entry brings the warning back.
fn covers(Accept { kind, fields }: &Accept, warning: &Warning) -> bool {
    let given = json!(warning);
    let is_covered = |(key, accepted): (&String, &Value)| match (accepted, &given[key]) {
        (Value::Array(accepted), Value::Array(given)) => given.iter().all(|it| accepted.contains(it)),
        (accepted, given) => accepted == given,
    };
    given["kind"] == *kind && fields.iter().all(is_covered)
}
