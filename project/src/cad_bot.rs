//! A robot from CAD, rigged on the spot and put in a weight class.

use pitcrew_base::{FileError, Progress, Warning, Warnings};
use pitcrew_cad::ReadOptions;
use pitcrew_hitbox::{HitboxSet, Mass, RigOptions, Robot, Role};
use pitcrew_kit::{Catalogue, Class, Report};

use crate::File;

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
        progress: &Progress,
        warnings: &Warnings,
    ) -> Result<Self, FileError> {
        let robot: Robot = match file.embedded {
            Some(bytes) => pitcrew_cad::parse_model(&file.path, bytes, read, warnings)?.into(),
            None => pitcrew_hitbox::read_robot(&file.path, read, warnings)?,
        };
        let set = pitcrew_hitbox::rig(&robot, options, progress, warnings)
            .map_err(|error| FileError::new(&file.path, error))?;
        Ok(Self::of(&robot, set, warnings))
    }

    /// For a robot that has been rigged already.
    pub fn of(robot: &Robot, set: HitboxSet, warnings: &Warnings) -> Self {
        let (stated_mass, stated_class) = robot.weight();
        let weighed: f64 = set.bodies.iter().map(|body| body.mass).sum();
        let class = match stated_class.and_then(|id| Catalogue::built_in().class(id).ok()) {
            Some(class) => class,
            None => likely_class(weighed, stated_mass.is_some()),
        };
        if stated_mass.is_none() {
            warnings.push(Warning::GuessedClass { class: class.id.clone() });
        }
        Self {
            mass: stated_mass.map_or(weighed.min(class.limit), Mass::kilograms),
            class: class.clone(),
            set,
        }
    }

    /// With a project's own figures for its class.
    pub fn in_catalogue(self, catalogue: &Catalogue) -> Self {
        Self { class: catalogue.class(&self.class.id).cloned().unwrap_or(self.class), ..self }
    }

    pub fn wheels(&self) -> usize {
        self.set.bodies.iter().filter(|body| body.role == Role::Wheel).count()
    }

    pub fn check(&self) -> Report {
        Report::of_weight_and_wheels(self.mass, &self.class, self.wheels())
    }
}

/// The lightest that holds a mass which is known. One from guessed materials is rough, so it takes the nearest.
fn likely_class(mass: f64, is_known: bool) -> &'static Class {
    let classes = &Catalogue::built_in().classes;
    let fits = |pair: &&[Class]| {
        if is_known { mass <= pair[0].limit } else { mass * mass <= pair[0].limit * pair[1].limit }
    };
    classes.windows(2).find(fits).map_or(&classes[classes.len() - 1], |pair| &pair[0])
}
