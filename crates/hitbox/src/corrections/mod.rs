//! Reads a CAD file together with its corrections.

mod assembly;
pub mod edit;
mod keep_out;
mod schema;
mod select;
mod starter;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use glam::{DAffine3, DQuat, DVec3};
use pitcrew_base::{FileError, Invalid, Length, Progress, TomlFile, Warnings, invalid, suggestion};
use pitcrew_cad::{Model, ReadOptions};
use pitcrew_colliders::{Drive, Role};
use pitcrew_convex_decomp::advanced::KeepOut;
use pitcrew_geometry::{Axis, Mesh, weld};
use pitcrew_kit::{Catalogue, Class};

use crate::Mass;
use crate::mass::{Material, Total};
pub(crate) use schema::FORMAT;
use schema::{File, Text};
use select::{Selector, line, near};
pub use starter::starter_corrections;

/// A CAD model, and what its corrections file says about it.
#[derive(Clone, Debug)]
pub struct Robot {
    pub(crate) model: Model,
    pub(crate) rules: Rules,
}

/// The corrections, with their parts found and their points in the model's frame.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rules {
    /// The corrections file's name.
    pub file: String,
    /// One for each of the model's parts.
    pub parts: Vec<PartRule>,
    pub bodies: Vec<BodyRule>,
    pub keep_outs: Vec<KeepOut>,
    pub mass: Option<Mass>,
    pub class: Option<Class>,
    pub drive: Drive,
    pub health: Option<f64>,
    pub is_up_stated: bool,
    pub is_forward_stated: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct PartRule {
    pub body: Option<String>,
    /// Bodies for just the solids that hold these points.
    pub solid_bodies: Vec<(DVec3, String)>,
    pub tolerance: Option<Length>,
    pub material: Option<Material>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct BodyRule {
    pub name: String,
    pub role: Option<Role>,
    pub parent: Option<String>,
    pub axis: Option<Axis>,
    pub radius: Option<f64>,
    /// In radians.
    pub range: Option<[f64; 2]>,
    pub torque: Option<f64>,
    /// In radians a second.
    pub speed: Option<f64>,
}

impl Robot {
    /// The parts, after any that the corrections ignore, split or add.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The weight class that the corrections state.
    #[doc(hidden)]
    pub fn class(&self) -> Option<&Class> {
        self.rules.class.as_ref()
    }

    #[doc(hidden)]
    pub fn states_mass(&self) -> bool {
        self.rules.mass.is_some()
    }
}

impl Rules {
    pub fn total(&self) -> Option<Total> {
        self.mass.map(Total::Stated).or(self.class.as_ref().map(|class| Total::Limit(class.limit)))
    }
}

#[doc(hidden)]
impl From<Model> for Robot {
    fn from(model: Model) -> Self {
        Self {
            rules: Rules { parts: vec![PartRule::default(); model.parts().len()], ..Rules::default() },
            model,
        }
    }
}

/// For editors.
pub fn corrections_schema() -> schemars::Schema {
    pitcrew_base::schema_of::<File>()
}

/// Fails if some text is not a corrections file, whatever the model.
pub fn check_corrections(text: &TomlFile) -> Result<(), FileError> {
    text.parse::<File>(FORMAT).map(drop)
}

/// Where a CAD file's corrections are: `robot.pitcrew.toml`, beside `robot.glb` or a folder called `robot`.
pub fn corrections_path(model: &Path) -> PathBuf {
    let of_folder = || format!("{}.pitcrew.toml", pitcrew_cad::folder_name(model));
    match model.is_dir() {
        true if model.file_name().is_some() => model.with_file_name(of_folder()),
        true => model.join("..").join(of_folder()),
        false => model.with_extension("pitcrew.toml"),
    }
}

/// Reads a glTF, GLB, STEP, FBX, STL, OBJ, PLY, 3MF or zip file, or if the options allow it a folder of STL files, and the
/// corrections beside it if there are any. The options win over the corrections.
pub fn read_robot(
    path: impl AsRef<Path>,
    options: &ReadOptions,
    warnings: &Warnings,
) -> Result<Robot, FileError> {
    read_robot_with(path.as_ref(), options, Catalogue::built_in(), &Progress::default(), warnings)
}

/// The same, with a project's own weight classes, and a way to watch and cancel the conversion of a STEP file.
pub fn read_robot_with(
    path: &Path,
    options: &ReadOptions,
    catalogue: &Catalogue,
    progress: &Progress,
    warnings: &Warnings,
) -> Result<Robot, FileError> {
    let corrections = corrections_path(path);
    let text = match corrections.is_file() || corrections.is_symlink() {
        true => TomlFile::read(&corrections)?,
        false => TomlFile::new("", edit::blank_corrections().as_bytes()),
    };
    read_corrected(path, &text, options, catalogue, progress, warnings)
}

/// The same, with corrections that may not have been saved.
pub fn read_corrected(
    path: &Path,
    text: &TomlFile,
    options: &ReadOptions,
    catalogue: &Catalogue,
    progress: &Progress,
    warnings: &Warnings,
) -> Result<Robot, FileError> {
    let file: File = text.parse(FORMAT)?;

    let mut options = options.clone();
    options.unit = options.unit.or(file.units.map(|Text(unit)| unit));
    options.up = options.up.or(file.up.map(|Text(axis)| axis));
    options.forward = options.forward.or(file.forward.map(|Text(axis)| axis));
    let is_zip = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"));
    let model = match path.is_dir() || (is_zip && !file.place.is_empty()) {
        true => assembly::read(path, &file.place, text, &options, warnings)?,
        false if file.place.is_empty() => pitcrew_cad::read_model(path, &options, progress, warnings)?,
        false => {
            return Err(text
                .error("place", "`place` is for a folder that is read as an assembly")
                .mended_by("assembly"));
        }
    };

    let corrections = corrections_path(path);
    let name = corrections.file_name().unwrap_or_default().to_string_lossy();
    let mut robot = Applying { file: &file, text, name: &name, catalogue }.to(model)?;
    (robot.rules.is_up_stated, robot.rules.is_forward_stated) =
        (options.up.is_some(), options.forward.is_some());
    Ok(robot)
}

/// For a model that has been read already, and so has its units and its axes.
pub fn corrected(model: Model, text: &TomlFile, catalogue: &Catalogue) -> Result<Robot, FileError> {
    let name = format!("{}.pitcrew.toml", model.name());
    Applying { file: &text.parse(FORMAT)?, text, name: &name, catalogue }.to(model)
}

struct Applying<'a> {
    file: &'a File,
    text: &'a TomlFile,
    name: &'a str,
    catalogue: &'a Catalogue,
}

impl Applying<'_> {
    /// Splits come first and added wheels next, so that part rules can name what they make.
    fn to(&self, mut model: Model) -> Result<Robot, FileError> {
        let at = |list: &'static str, index| move |it: Invalid| self.text.blame(it.under(index).under(list));
        for (index, split) in self.file.split.iter().enumerate() {
            model = self.split(model, split).map_err(at("split", index))?;
        }
        let mut robot = Robot::from(model);
        for (index, wheel) in self.file.wheel.iter().enumerate() {
            add_wheel(&mut robot, wheel).map_err(at("wheel", index))?;
        }
        let mut is_kept = vec![true; robot.rules.parts.len()];
        for (index, rule) in self.file.part.iter().enumerate() {
            self.part_rule(&mut robot, rule, &mut is_kept).map_err(at("part", index))?;
        }
        for (index, body) in self.file.body.iter().enumerate() {
            check_body_name(&robot, &body.name).map_err(at("body", index))?;
            robot.rules.bodies.push(body_rule(&robot.model, body).map_err(at("body", index))?);
        }

        let kept: Vec<usize> = (0..is_kept.len()).filter(|&part| is_kept[part]).collect();
        if kept.is_empty() {
            return Err(self.text.error("part", "it ignores every part"));
        }
        if kept.len() < is_kept.len() {
            robot.rules.parts = kept.iter().map(|&part| robot.rules.parts[part].clone()).collect();
            robot.model = robot.model.subset(&kept);
        }
        for (index, stated) in self.file.keep_out.iter().enumerate() {
            robot
                .rules
                .keep_outs
                .push(keep_out::placed(&robot.model, stated).map_err(at("keep_out", index))?);
        }
        let class = self.file.class.as_ref().map(|name| self.catalogue.class(&name.trim().to_lowercase()));
        robot.rules.class = class.transpose().map_err(|error| self.text.error("class", error))?.cloned();
        robot.rules.mass = self.file.mass.map(|Text(mass)| mass);
        robot.rules.health = self.file.health;
        (robot.rules.drive, robot.rules.file) = (self.file.drive, self.name.to_owned());
        Ok(robot)
    }

    fn split(&self, model: Model, split: &schema::Split) -> Result<Model, Invalid> {
        let [selector] = &Selector::all_of(split.id.as_ref(), split.glob.as_ref(), split.at)?[..] else {
            return Err(invalid!("it splits one part; give it one `id`"));
        };
        let [part] = selector.at_most_one(&model, selector.parts(&model)?)?[..] else {
            return Err(invalid!("{selector} is left out of the model, so it cannot be split"));
        };
        let Axis { point, direction } = line(&model, split.point.0, split.normal.0);
        let halves = pitcrew_cad::slice(&model.mesh_of(part), point, direction);
        if halves.iter().any(|half| half.triangles.is_empty()) {
            return Err(invalid!("the plane misses `{}`", model.parts()[part].id));
        }
        let names = [&split.below, &split.above];
        let is_used =
            |name: &&String| model.part_ids().enumerate().any(|(other, id)| other != part && id == *name);
        if let Some(name) = names.into_iter().find(is_used).or((names[0] == names[1]).then_some(names[0])) {
            return Err(invalid!("there is already a part called `{name}`"));
        }
        let mut pieces = Some(names.into_iter().cloned().zip(halves).collect());
        Ok(model.with_pieces(|index| if index == part { pieces.take() } else { None }))
    }

    /// Later rules win over earlier ones.
    fn part_rule(&self, robot: &mut Robot, rule: &schema::Part, is_kept: &mut [bool]) -> Result<(), Invalid> {
        for selector in Selector::all_of(rule.id.as_ref(), rule.glob.as_ref(), rule.at)? {
            for part in selector.parts(&robot.model)? {
                let known = &mut robot.rules.parts[part];
                is_kept[part] &= !rule.ignore;
                known.tolerance = rule.tolerance.map(|Text(length)| length).or(known.tolerance);
                known.material = rule.material.or(known.material);
                match (&selector, rule.body.clone()) {
                    (Selector::At(point), Some(body)) => {
                        known.solid_bodies.push((robot.model.output_from_file() * *point, body))
                    }
                    (_, Some(body)) => (known.body, known.solid_bodies) = (Some(body), Vec::new()),
                    (_, None) => {}
                }
            }
        }
        Ok(())
    }
}

fn add_wheel(robot: &mut Robot, wheel: &schema::Wheel) -> Result<(), Invalid> {
    if robot.model.part_ids().any(|id| id == wheel.name) {
        return Err(invalid!("there is already a part of that name"));
    }
    let axis = near(&robot.model, line(&robot.model, wheel.centre.0, wheel.axis.0))?;
    let [radius, width] =
        [wheel.radius, wheel.width].map(|Text(length)| length.resolve(robot.model.bounds().diagonal()));
    let profile = [[0.0, -width / 2.0], [radius, -width / 2.0], [radius, width / 2.0], [0.0, width / 2.0]];
    let mesh = weld(&Mesh::lathe(&profile, 96));
    let placing =
        DAffine3::from_rotation_translation(DQuat::from_rotation_arc(DVec3::Y, axis.direction), axis.point);
    robot.model.add_part(wheel.name.clone(), mesh.transformed(placing));
    robot.rules.parts.push(PartRule { body: Some(wheel.name.clone()), ..PartRule::default() });
    robot.rules.bodies.push(BodyRule {
        name: wheel.name.clone(),
        role: Some(Role::Wheel),
        axis: Some(axis),
        ..BodyRule::default()
    });
    Ok(())
}

/// Which bodies there are is known only once a robot is rigged, but a name that no rig could give is wrong anywhere.
fn check_body_name(robot: &Robot, name: &str) -> Result<(), Invalid> {
    let of_parts = robot
        .rules
        .parts
        .iter()
        .flat_map(|rule| rule.body.iter().chain(rule.solid_bodies.iter().map(|(_, body)| body)));
    let known = BTreeSet::from_iter(of_parts.map(String::as_str));
    let may_be_found =
        ["wheel", "weapon", "hinge"].contains(&name.trim_end_matches(|letter: char| letter.is_ascii_digit()));
    if may_be_found || known.contains(name) {
        return Ok(());
    }
    let advice = suggestion(name, known.into_iter().chain(["wheel1", "weapon", "hinge"]));
    Err(invalid!("name = {name:?} matches nothing; {advice}"))
}

fn body_rule(model: &Model, body: &schema::Body) -> Result<BodyRule, Invalid> {
    if body.range.is_some_and(|[from, to]| !(-360.0..=to).contains(&from) || !(from..=360.0).contains(&to)) {
        return Err(invalid!("`range` must be two angles from -360 to 360 degrees, the lower first"));
    }
    Ok(BodyRule {
        name: body.name.clone(),
        role: body.role,
        parent: body.parent.clone(),
        axis: body
            .axis
            .as_ref()
            .map(|axis| near(model, line(model, axis.point.0, axis.direction.0)))
            .transpose()?,
        radius: body.radius.map(|Text(length)| length.resolve(model.bounds().diagonal())),
        range: body.range.map(|range| range.map(f64::to_radians)),
        torque: body.torque,
        speed: body.rpm.map(|rpm| rpm * std::f64::consts::TAU / 60.0),
    })
}
