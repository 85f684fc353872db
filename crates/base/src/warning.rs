use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

pub const FFMPEG_ADVICE: &str = "`apt-get install ffmpeg`, `brew install ffmpeg` or `winget install ffmpeg`";

/// Something that the user should know, but that did not stop the work.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, thiserror::Error)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Warning {
    #[error(
        "the file states no unit, so {unit} was guessed from its size; --units sets it, as does `units` in the corrections"
    )]
    GuessedUnit { unit: String },
    #[error(
        "the file states no up axis, so {axis} was guessed; --up sets it, as does `up` in the corrections"
    )]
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
    #[error("skins and morph targets are ignored: meshes are read at rest")]
    IgnoredDeformation,
    #[error("could not read the material library {file}, so its colours are missing")]
    MissingMaterials { file: String },
    #[error("dropped {count} repeated or zero-area triangle(s)")]
    DroppedTriangles { count: usize },
    #[error("{} no area, and no hitbox", list(parts, "has", "have"))]
    EmptyParts { parts: Vec<String> },
    #[error("{} open surfaces, which are fitted as thin sheets", list(parts, "has", "have"))]
    Sheets { parts: Vec<String> },
    #[error("{count} parts are only faces that close up together, so they were joined into solids")]
    JoinedFaces { count: usize },
    #[error("--merge fills no sealed insides of this model at a tolerance under {finest_mm} mm")]
    NotFilled { finest_mm: String },
    #[error(
        "the shapes of `{body}` do not overlap, but at {count} seam(s) their faces differ, so something sliding there could catch; a higher --max-vertices leaves fewer"
    )]
    UnmatchedSeams { body: String, count: usize },
    #[error(
        "{} at the origin, as if each were exported alone; `[[place]]` in the corrections says where each goes",
        list(files, "lies", "all lie")
    )]
    OwnOrigins { files: Vec<String> },
    #[error("{file} is beside no model of its name, so its corrections are not applied")]
    OrphanedCorrections { file: String },
    #[error("from its wheels and shape, the file's up was taken to be {up} and its forward {forward}")]
    GuessedAxes { up: String, forward: String },
    #[error(
        "it could stand either way up, so check the report; --up sets it, as does `up` in the corrections"
    )]
    UnsureUp,
    #[error(
        "found no wheels, so up and forward are the file's; --up and --forward set them, as do the corrections"
    )]
    NoWheels,
    #[error("{} ties to more than one body, and went to `{body}`", list(parts, "has", "have"))]
    UnsureParts { body: String, parts: Vec<String> },
    #[error("the bore of `{part}` is {offset_mm} mm off its shaft, whose axis was used")]
    OffCentreBore { part: String, offset_mm: String },
    #[error("{} in the path of `{body}`, and stayed fixed", list(parts, "is", "are"))]
    InRotorsPath { body: String, parts: Vec<String> },
    #[error("`{part}` seems to swing on its pins, so it was made the hinge `{body}`")]
    SuggestedHinge { body: String, part: String },
    #[error(
        "{} not convex, so the hull round each was measured, as an engine would use it",
        list(parts, "is", "are")
    )]
    NotConvex { parts: Vec<String> },
    #[error("{file} was taken to be in the model file's own units and axes, where it fits best")]
    HitboxesInFileFrame { file: String },
    #[error(
        "the shapes of `{body}` are hulls, as a cylinder would fill openings wider than the tolerance; its widest band is the true cylinder"
    )]
    OpenWheel { body: String },
    #[error("{file} is {percent}% of the model's size; hitboxes are in metres, or in the model file's unit")]
    HitboxesOutOfScale { file: String, percent: String },
    #[error(
        "its corrections give no `mass` or `class`, so from its size it was taken to be in the {class} class"
    )]
    GuessedClass { class: String },
    #[error("parts of known material leave too little of the mass for the rest, so all were scaled alike")]
    MassTooLow,
    #[error("its corrections leave out some figures, so it takes the {class} class's: {}", taken.join(", "))]
    ClassDefaults { class: String, taken: Vec<String> },
    #[error("{bot}: {warning}")]
    OfBot { bot: String, warning: Box<Warning> },
    #[error("the piece {piece}: {warning}")]
    OfPiece { piece: String, warning: Box<Warning> },
    #[error("{bot} is not legal: {reason}; see `pitcrew bot check`")]
    NotLegal { bot: String, reason: String },
    #[error("{bot} is outmatched: its class is {class}, and the fight's is {fight}")]
    Outmatched { bot: String, class: String, fight: String },
    #[error(
        "{robot} stops {stop_m} m from its target, and {}, so it will not land a blow; lower its role's `stop_within`",
        range_m.as_ref().map_or("has no ranged weapon".to_owned(), |range| format!("shoots only {range} m"))
    )]
    StopsOutOfRange { robot: String, stop_m: String, range_m: Option<String> },
    #[error("{bot} cannot be read, so it is left out of the showcase; see `pitcrew bot check`")]
    NotInShowcase { bot: String },
    #[error(
        "the project has no bot `{wanted}`, so `{used}` stands in; name another in the project's own copy of the reel"
    )]
    StandIn { wanted: String, used: String },
    #[error("ffmpeg was not found, so the reel is PNG frames and a WAV; install it with {FFMPEG_ADVICE}")]
    NoFfmpeg,
    #[error(
        "the fight does not go as it did when it was recorded; a bot, the project's `feel` or Pitcrew has changed since"
    )]
    RecordingStrays,
    #[error("{robot} has other parts than when the fight was recorded; each moves as its namesake did")]
    RobotChanged { robot: String },
    #[error("{file} has been edited, or is not on record as Pitcrew's, so it was set aside as {backup}")]
    SetAside { file: String, backup: String },
}

#[doc(hidden)]
impl Warning {
    pub fn of_bot(self, bot: &str) -> Self {
        Self::OfBot { bot: bot.to_owned(), warning: self.into() }
    }
}

/// "`a`, `b`, `c` and 4 more have".
fn list(names: &[String], singular: &str, plural: &str) -> String {
    const SHOWN: usize = 3;
    let shown: Vec<String> =
        names.iter().take(SHOWN).map(|name| format!("`{}`", name.escape_debug())).collect();
    let more = if names.len() > SHOWN { format!(" and {} more", names.len() - SHOWN) } else { String::new() };
    format!("{}{more} {}", shown.join(", "), if names.len() == 1 { singular } else { plural })
}

/// Collects warnings from any thread.
#[derive(Debug, Default)]
pub struct Warnings(Mutex<Vec<Warning>>);

impl Warnings {
    #[doc(hidden)]
    pub fn push(&self, warning: Warning) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(warning);
    }

    #[doc(hidden)]
    pub fn extend(&self, warnings: impl IntoIterator<Item = Warning>) {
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
