use std::cmp::Ordering;
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::listed;

/// Something that the user should know, but that did not stop the work.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, thiserror::Error)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Warning {
    #[error("the file states no unit, so {unit} was guessed; `units` in the robot file sets it")]
    GuessedUnit { unit: String },
    #[error("the file states no up axis, so {axis} was guessed; `up` in the robot file sets it")]
    GuessedUp { axis: String },
    #[error("the model is {diagonal_mm} mm across, which is unlikely for a robot; {advice}")]
    ImplausibleSize { diagonal_mm: String, advice: String },
    #[error("skipped {count} line or point primitive(s), which have no surface")]
    SkippedLinesAndPoints { count: usize },
    #[error("{mesh} has lines with a negative accessor index, which were skipped")]
    BrokenLines { mesh: String },
    #[error("the file has {scenes} scenes, and only scene {used} was read")]
    SeveralScenes { scenes: usize, used: usize },
    #[error("ignored the optional extension {name}")]
    IgnoredExtension { name: String },
    #[error("morph targets are ignored: meshes are read at rest")]
    IgnoredDeformation,
    #[error("could not read the material library {file}, so its colours are missing")]
    MissingMaterials { file: String },
    #[error("dropped {count} repeated or zero-area triangle(s)")]
    DroppedTriangles { count: usize },
    #[error("{} no area, and no hitbox", listed(parts, "has", "have"))]
    EmptyParts { parts: Vec<String> },
    #[error("{} letters that are not UTF-8; export the file as UTF-8", listed(parts, "has", "have"))]
    GarbledNames { parts: Vec<String> },
    #[error("{} open surfaces, which are fitted as thin sheets", listed(parts, "has", "have"))]
    Sheets { parts: Vec<String> },
    #[error("{count} parts are only faces that close up together, so they were joined into solids")]
    JoinedFaces { count: usize },
    #[error("no sealed insides of this model are filled at a tolerance under {finest_mm} mm")]
    NotFilled { finest_mm: String },
    #[error(
        "the shapes of `{body}` do not overlap, but at {count} seam(s) their faces differ, so something sliding there could catch; a higher cap on vertices leaves fewer"
    )]
    UnmatchedSeams { body: String, count: usize },
    #[error(
        "{} at the origin, as if each were exported alone; `[[place]]` in the robot file says where each goes",
        listed(files, "lies", "all lie")
    )]
    OwnOrigins { files: Vec<String> },
    #[error("from its wheels and shape, the file's up was taken to be {up} and its forward {forward}")]
    GuessedAxes { up: String, forward: String },

    #[error(
        "found no wheels, so up and forward are the file's; `up` and `forward` in the robot file set them"
    )]
    NoWheels,
    #[error("{} contact with more than one body, and went to `{body}`", listed(parts, "has", "have"))]
    UnsureParts { body: String, parts: Vec<String> },
    #[error("it is unsure, and it may be that {runner_up}; if so, put `{}` in the robot file", lines.replace('\n', "`, `"))]
    UnsureChoice { runner_up: String, lines: String },
    #[error("the bore of `{part}` is {offset_mm} mm off its shaft, whose axis was used")]
    OffCentreBore { part: String, offset_mm: String },
    #[error("{} in the path of `{body}`, and stayed fixed", listed(parts, "is", "are"))]
    InRotorsPath { body: String, parts: Vec<String> },
    #[error(
        "`{body}` clashes with the frame: {} drawn through it, and stayed fixed; move one in the CAD",
        listed(parts, "is", "are")
    )]
    Clash { body: String, parts: Vec<String> },
    #[error("`{part}` seems to swing on its pins, so it was made the hinge `{body}`")]
    SuggestedHinge { body: String, part: String },
    #[error(
        "the shapes of `{body}` are hulls, as a cylinder would fill openings wider than the tolerance; its widest band is the true cylinder"
    )]
    OpenWheel { body: String },
    #[error("parts of known material leave too little of the mass for the rest, so all were scaled alike")]
    MassTooLow,
    #[error("{file} has been edited, or is not on record as Pitcrew's, so it was set aside as {backup}")]
    SetAside { file: String, backup: String },
    /// From a crate that the supported API does not reach.
    #[doc(hidden)]
    #[error("{}", .0.message)]
    #[serde(untagged)]
    Other(Erased),
}

/// A crate's own kind of warning. It serialises as an object with a `kind`.
pub trait Diagnostic: std::fmt::Display + Serialize {}

/// A [`Diagnostic`] as plain data.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Erased {
    #[serde(flatten)]
    fields: Map<String, Value>,
    message: String,
}

impl Ord for Erased {
    fn cmp(&self, other: &Self) -> Ordering {
        self.message.cmp(&other.message)
    }
}

impl PartialOrd for Erased {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T: Diagnostic> From<T> for Warning {
    fn from(own: T) -> Self {
        Self::Other(Erased {
            fields: json!(own).as_object().cloned().unwrap_or_default(),
            message: own.to_string(),
        })
    }
}

impl Warning {
    /// Its name in JSON, such as `guessed_unit`.
    pub fn kind(&self) -> String {
        json!(self)["kind"].as_str().unwrap_or_default().to_owned()
    }
}

/// Collects warnings from any thread.
#[derive(Debug, Default)]
pub struct Warnings(Mutex<Vec<Warning>>);

impl Warnings {
    #[doc(hidden)]
    pub fn push(&self, warning: impl Into<Warning>) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(warning.into());
    }

    #[doc(hidden)]
    pub fn extend(&self, warnings: impl IntoIterator<Item: Into<Warning>>) {
        warnings.into_iter().for_each(|warning| self.push(warning));
    }

    /// Takes back warnings that later work has settled.
    #[doc(hidden)]
    pub fn withdraw(&self, is_settled: impl Fn(&Warning) -> bool) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).retain(|warning| !is_settled(warning));
    }

    /// Each warning so far, once, in an order that does not depend on threads.
    pub fn to_vec(&self) -> Vec<Warning> {
        let mut warnings = self.0.lock().unwrap_or_else(PoisonError::into_inner).clone();
        warnings.sort();
        warnings.dedup();
        warnings
    }
}
