//! A robot from CAD, rigged and put in a weight class.

use std::collections::BTreeMap;
use std::fmt::Display;

use pitcrew_arena::Design;
use pitcrew_arena::design::{CadPart, Guesses};
use pitcrew_base::{FileError, Warning, Warnings, decode_text};
use pitcrew_colliders::{Hitboxes, Role};
use pitcrew_hitbox::RobotFile;
use pitcrew_kit::{Catalogue, Class, Report};
use serde::{Deserialize, Serialize};

use crate::ProjectWarning;

const FORMAT: u32 = 1;

/// A rigged robot as plain data.
pub struct CadBot {
    /// It has every figure that a fight uses.
    pub set: Hitboxes,
    pub class: Class,
    pub parts: Vec<CadPart>,
    /// In words, all that its robot file does not state.
    pub guessed: Vec<String>,
    /// Those that matter only if it fights.
    fight_warnings: Vec<Warning>,
}

/// `NAME.parts.json`: what Pitcrew's own fights need, beside `NAME.hitbox.json`.
#[derive(Serialize, Deserialize)]
struct PartsFile {
    format: u32,
    mass: f64,
    has_seams: bool,
    guessed: Vec<String>,
    fight_warnings: Vec<Warning>,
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
        let (design, Guesses { figures, actions }) = Design::of_cad(name, &set, &parts, &class);
        design.complete(&mut set);

        let mut guessed = Vec::from_iter(stated.is_none().then(|| format!("class {}", class.id)));
        guessed.extend((!is_weighed).then(|| format!("mass {:.3} kg", set.mass)));
        guessed.extend(actions.iter().map(|(body, action)| format!("role of {body}: {action}")));
        guessed.extend(figures.clone());
        guessed.extend(
            set.bodies
                .iter()
                .filter_map(|it| Some(format!("material of {}: {}", it.name, it.guessed_material.as_ref()?))),
        );

        warnings.extend(actions.into_iter().map(|(body, role)| ProjectWarning::GuessedRole { body, role }));
        let fight_warnings = Warnings::default();
        if !figures.is_empty() {
            fight_warnings.push(ProjectWarning::ClassDefaults { class: class.id.clone(), taken: figures });
        }
        file.withdraw_accepted(&fight_warnings);
        Ok(Self { set, class, parts, guessed, fight_warnings: fight_warnings.to_vec() })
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
            mass,
            has_seams,
            guessed: self.guessed.clone(),
            fight_warnings: self.fight_warnings.clone(),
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
        let PartsFile { mass, has_seams, guessed, fight_warnings, parts, .. } =
            serde_json::from_str(&text(&parts_path)).map_err(|cause| blame(&parts_path, &cause))?;
        let class = set.rig.as_ref().and_then(|rig| rig.class.as_deref()).unwrap_or_default();
        let class = catalogue.class(class).map_err(|cause| blame(&set_path, &cause))?.clone();
        Ok(Self { set: Hitboxes { mass, has_seams, ..set }, class, parts, guessed, fight_warnings })
    }

    pub fn design(&self, name: &str, warnings: &Warnings) -> Design {
        warnings.extend(self.fight_warnings.clone());
        Design::of_cad(name, &self.set, &self.parts, &self.class).0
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
