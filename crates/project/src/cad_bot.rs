//! A robot from CAD, rigged on the spot and put in a weight class.

use pitcrew_base::{FileError, Progress, Warnings};
use pitcrew_cad::ReadOptions;
use pitcrew_colliders::Role;
use pitcrew_hitbox::{HitboxSet, RigOptions, Robot};
use pitcrew_kit::{Catalogue, Class, Report};

use crate::{File, ProjectWarning};

pub struct CadBot {
    pub set: HitboxSet,
    pub class: Class,
    /// In kilograms.
    pub mass: f64,
}

impl CadBot {
    pub fn rig(
        file: &File,
        read: &ReadOptions,
        options: &RigOptions,
        catalogue: &Catalogue,
        progress: &Progress,
        warnings: &Warnings,
    ) -> Result<Self, FileError> {
        let robot: Robot = match file.embedded {
            Some(bytes) => {
                let model = pitcrew_cad::parse_model(&file.path, bytes, read, warnings)?;
                match file.corrections() {
                    Some(corrections) => pitcrew_hitbox::corrected(model, &corrections.toml()?, catalogue)?,
                    None => model.into(),
                }
            }
            None => pitcrew_hitbox::read_robot_with(&file.path, read, catalogue, warnings)?,
        };
        let set = pitcrew_hitbox::rig(&robot, options, progress, warnings)
            .map_err(|error| error.of_file(&file.path))?;
        Ok(Self::of(&robot, set, catalogue, warnings))
    }

    /// For a robot that has been rigged already.
    pub fn of(robot: &Robot, set: HitboxSet, catalogue: &Catalogue, warnings: &Warnings) -> Self {
        let (mass, is_stated) = (set.mass, robot.states_mass());
        let class = robot.class().unwrap_or_else(|| likely_class(mass, is_stated, catalogue)).clone();
        if !is_stated && robot.class().is_none() {
            warnings.push(ProjectWarning::GuessedClass { class: class.id.clone() });
        }
        Self { set, class, mass }
    }

    pub fn wheels(&self) -> usize {
        self.set.bodies.iter().filter(|body| body.role == Role::Wheel).count()
    }

    pub fn check(&self) -> Report {
        Report::of_weight_and_wheels(self.mass, &self.class, self.wheels())
    }
}

/// The lightest that holds a mass which is known. One from guessed materials is rough, so it takes the nearest.
fn likely_class(mass: f64, is_known: bool, catalogue: &Catalogue) -> &Class {
    let mut classes = Vec::from_iter(&catalogue.classes);
    classes.sort_by(|a, b| a.limit.total_cmp(&b.limit));
    let fits = |pair: &&[&Class]| {
        if is_known { mass <= pair[0].limit } else { mass * mass <= pair[0].limit * pair[1].limit }
    };
    classes.windows(2).find(fits).map_or(classes[classes.len() - 1], |pair| pair[0])
}
