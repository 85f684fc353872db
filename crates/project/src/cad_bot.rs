//! A robot from CAD, rigged and put in a weight class.

use std::collections::BTreeMap;
use std::fmt::Display;

use pitcrew_arena::Design;
use pitcrew_arena::design::CadPart;
use pitcrew_base::{FileError, Warnings, decode_text};
use pitcrew_colliders::{Hitboxes, Role};
use pitcrew_hitbox::RobotFile;
use pitcrew_kit::{Catalogue, Class, Report};
use serde::{Deserialize, Serialize};

use crate::ProjectWarning;

const FORMAT: u32 = 1;

/// A rigged robot as plain data.
pub struct CadBot {
    pub set: Hitboxes,
    pub class: Class,
    pub parts: Vec<CadPart>,
}

/// `NAME.parts.json`: what a fight needs, beside `NAME.hitbox.json`.
#[derive(Serialize, Deserialize)]
struct PartsFile {
    format: u32,
    class: String,
    mass: f64,
    has_seams: bool,
    parts: Vec<CadPart>,
}

impl CadBot {
    /// The set has what its robot file states.
    pub(crate) fn new(
        name: &str,
        (mut set, parts): (Hitboxes, Vec<CadPart>),
        file: &RobotFile,
        catalogue: &Catalogue,
        warnings: &Warnings,
    ) -> Result<Self, FileError> {
        let (stated, is_weighed) = (file.class(catalogue)?, file.settings().mass.is_some());
        let class = stated.unwrap_or_else(|| likely_class(set.mass, is_weighed, catalogue)).clone();
        if !is_weighed && stated.is_none() {
            warnings.push(ProjectWarning::GuessedClass { class: class.id.clone() });
        }
        set.rig.get_or_insert_default().title.get_or_insert_with(|| title_from(name));
        Ok(Self { set, class, parts })
    }

    /// What an audience calls it.
    pub fn title(&self) -> &str {
        self.set.rig.as_ref().and_then(|rig| rig.title.as_deref()).unwrap_or_default()
    }

    /// Its two files in a library, by their paths there.
    pub fn files(&self, name: &str) -> [(String, Vec<u8>); 2] {
        let Hitboxes { mass, has_seams, .. } = self.set;
        let parts = PartsFile {
            format: FORMAT,
            class: self.class.id.clone(),
            mass,
            has_seams,
            parts: self.parts.clone(),
        };
        let [set_path, parts_path] = paths(name);
        [
            (set_path, self.set.to_json().into()),
            (parts_path, format!("{}\n", serde_json::json!(parts)).into()),
        ]
    }

    /// From a library's files.
    pub fn baked(
        name: &str,
        files: &BTreeMap<String, Vec<u8>>,
        catalogue: &Catalogue,
    ) -> Result<Self, FileError> {
        let [set_path, parts_path] = paths(name);
        let text = |path: &String| decode_text(files.get(path).map_or(&[], Vec::as_slice));
        let blame = |path: &String, cause: &dyn Display| FileError::new(path.as_ref(), cause);
        let set = Hitboxes::from_json(&text(&set_path)).map_err(|cause| blame(&set_path, &cause))?;
        let PartsFile { class, mass, has_seams, parts, .. } =
            serde_json::from_str(&text(&parts_path)).map_err(|cause| blame(&parts_path, &cause))?;
        let class = catalogue.class(&class).map_err(|cause| blame(&parts_path, &cause))?.clone();
        Ok(Self { set: Hitboxes { mass, has_seams, ..set }, class, parts })
    }

    pub fn design(&self, name: &str, warnings: &Warnings) -> Design {
        Design::of_cad(name, &self.set, &self.parts, &self.class, warnings)
    }

    pub fn wheels(&self) -> usize {
        self.set.bodies.iter().filter(|body| body.role == Role::Wheel).count()
    }

    pub fn check(&self) -> Report {
        Report::of_weight_and_wheels(self.set.mass, &self.class, self.wheels())
    }
}

/// For a robot that is given none.
pub(crate) fn title_from(name: &str) -> String {
    name.replace('_', " ")
}

fn paths(name: &str) -> [String; 2] {
    ["hitbox", "parts"].map(|kind| format!("hitboxes/{name}.{kind}.json"))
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
