//! Reads a CAD file together with its robot file, and applies the corrections in that.

mod assembly;
pub mod edit;
mod editor;
mod keep_out;
mod robot_file;
mod schema;
mod select;
pub mod settle;
mod starter;

use std::collections::BTreeSet;
use std::path::Path;

use glam::DVec3;
use pitcrew_base::{Colour, FileError, Invalid, Length, Progress, TomlFile, Warnings, invalid, suggestion};
use pitcrew_cad::{Model, ReadOptions};
use pitcrew_colliders::Role;
use pitcrew_convex_decomp::advanced::KeepOut;
use pitcrew_geometry::{Axis, Band};
use pitcrew_kit::Catalogue;

use crate::mass::{Material, Total};
use crate::tyre::tyre;
use crate::{Finish, Look, RigOptions, Settings};
pub use editor::{Editor, RoundFace};
pub use robot_file::{RobotFile, corrections_path, corrections_schema};
pub(crate) use schema::FORMAT;
use schema::{BodyRole, File, PartRole, Text};
use select::{Selector, line, near};
pub use starter::starter_corrections;

/// A CAD model, and what its robot file says about it.
#[derive(Clone, Debug)]
pub struct Robot {
    pub(crate) model: Model,
    pub(crate) rules: Rules,
    pub(crate) file: RobotFile,
}

/// The corrections, with their parts found and their points in the model's frame.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rules {
    /// One for each of the model's parts.
    pub parts: Vec<PartRule>,
    pub bodies: Vec<BodyRule>,
    pub keep_outs: Vec<KeepOut>,
    pub mass: Option<Total>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct PartRule {
    pub body: Option<String>,
    /// Bodies for just the solids that hold these points.
    pub solid_bodies: Vec<(DVec3, String)>,
    pub tolerance: Option<Length>,
    pub material: Option<Material>,
    pub is_wedge: Option<bool>,
    pub colour: Option<Colour>,
    pub finish: Option<Finish>,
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
}

impl Robot {
    /// The parts, after any that the corrections ignore, split or add.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The settings that its robot file states, which every command obeys, and the defaults for the rest.
    pub fn options(&self) -> RigOptions {
        self.file.settings().options()
    }

    /// One for each part.
    #[doc(hidden)]
    pub fn looks(&self) -> Vec<Look> {
        let look =
            |rule: &PartRule| Look { colour: rule.colour, finish: rule.finish, material: rule.material };
        self.rules.parts.iter().map(look).collect()
    }

    /// Applies a file's rules to the model that it read.
    #[doc(hidden)]
    pub fn new(model: Model, file: &RobotFile, catalogue: &Catalogue) -> Result<Self, FileError> {
        let mut robot = Applying { file: &file.stated, text: &file.text }.to(model)?;
        let limit = file.class(catalogue)?.map(|class| Total::Limit(class.limit));
        robot.rules.mass = file.settings().mass.map(Total::Stated).or(limit);
        Ok(Self { file: file.clone(), ..robot })
    }
}

#[doc(hidden)]
impl From<Model> for Robot {
    fn from(model: Model) -> Self {
        Self {
            rules: Rules { parts: vec![PartRule::default(); model.parts().len()], ..Rules::default() },
            model,
            file: RobotFile::default(),
        }
    }
}

/// Reads a glTF, GLB, STEP, FBX, STL, OBJ, PLY, 3MF or zip file, or if the options allow it a folder of STL files, and the
/// robot file beside it if there is one. The options win over that.
pub fn read_robot(
    path: impl AsRef<Path>,
    options: &ReadOptions,
    warnings: &Warnings,
) -> Result<Robot, FileError> {
    let flags = Settings { read: options.clone(), ..Settings::default() };
    read_robot_with(path.as_ref(), &flags, Catalogue::built_in(), &Progress::default(), warnings)
}

/// The same, with any flags, a project's own weight classes, and a way to watch and cancel the conversion of a STEP file.
pub fn read_robot_with(
    path: &Path,
    flags: &Settings,
    catalogue: &Catalogue,
    progress: &Progress,
    warnings: &Warnings,
) -> Result<Robot, FileError> {
    let file = RobotFile::beside(path, flags)?;
    let model = file.read_model(path, progress, warnings)?;
    file.withdraw_accepted(warnings);
    Robot::new(model, &file, catalogue)
}

struct Applying<'a> {
    file: &'a File,
    text: &'a TomlFile,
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
                (known.colour, known.finish) = (rule.colour.or(known.colour), rule.finish.or(known.finish));
                known.is_wedge = rule.role.map(|role| role != PartRole::Plain).or(known.is_wedge);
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
    robot
        .model
        .add_part(wheel.name.clone(), tyre(axis, 0.0, Band { from: -width / 2.0, to: width / 2.0, radius }));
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
        role: body.role.map(BodyRole::role),
        parent: body.parent.clone(),
        axis: body
            .axis
            .as_ref()
            .map(|axis| near(model, line(model, axis.point.0, axis.direction.0)))
            .transpose()?,
        radius: body.radius.map(|Text(length)| length.resolve(model.bounds().diagonal())),
        range: body.range.map(|range| range.map(f64::to_radians)),
    })
}
