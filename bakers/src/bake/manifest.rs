//! `manifest.json`: which job wrote which files, and from what. It lists a file only while that is whole.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use pitcrew_base::output::{content_hash, file_hash, replace_file, stays_inside};
use pitcrew_base::{FileError, Warning, WriteError, from_json, read_file};
use serde::{Deserialize, Serialize};

use super::job::{Baked, Job};

pub(super) const CONTACT_SHEET: &str = "index.html";

const NAME: &str = "manifest.json";
const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Default)]
pub(crate) struct Manifest {
    format: u32,
    pub jobs: BTreeMap<String, Entry>,
    /// The hash of `index.html`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub contact_sheet: Option<String>,
    /// Files that a bake was about to write or remove, each with its hash, so that none is orphaned by a kill.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unfinished: Vec<(String, String)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub key: String,
    pub inputs: BTreeMap<String, String>,
    /// Each file's hash, by its path.
    pub outputs: BTreeMap<String, String>,
    /// They stay as JSON, since another release's entry may have kinds that this one lacks.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<serde_json::Value>,
}

impl Entry {
    pub fn of(job: &Job, Baked { outputs, warnings }: &Baked) -> Self {
        let outputs = outputs.iter().map(|(path, bytes)| (path.clone(), content_hash(bytes))).collect();
        let warnings = warnings.iter().map(|warning| serde_json::json!(warning)).collect();
        Self { key: job.key(), inputs: job.inputs.clone(), outputs, warnings }
    }

    pub fn warnings(&self) -> impl Iterator<Item = Warning> {
        self.warnings.iter().filter_map(|warning| Warning::deserialize(warning).ok())
    }
}

/// Whether the library has this file, with this hash.
pub(super) fn holds(folder: &Path, path: &str, expected: &str) -> bool {
    stays_inside(path) && file_hash(&folder.join(path)).is_some_and(|hash| hash == expected)
}

impl Manifest {
    /// A file there that is not ours is refused, and not overwritten.
    pub fn read(folder: &Path) -> Result<Self, FileError> {
        let path = folder.join(NAME);
        if !path.exists() {
            return Ok(Self { format: FORMAT, ..Self::default() });
        }
        from_json(&read_file(&path)?, FORMAT).map_err(|error| FileError::new(&path, error))
    }

    /// It is not touched if it would not change.
    pub fn write(&self, folder: &Path) -> Result<(), WriteError> {
        let bytes = format!("{:#}\n", serde_json::json!(self)).into_bytes();
        if holds(folder, NAME, &content_hash(&bytes)) {
            Ok(())
        } else {
            replace_file(&folder.join(NAME), &bytes)
        }
    }

    /// The path and the hash of each file that a bake has written, or may have.
    pub fn files(&self) -> BTreeSet<(String, String)> {
        let page = self.contact_sheet.clone().map(|hash| (CONTACT_SHEET.to_owned(), hash));
        let outputs = self.jobs.values().flat_map(|entry| entry.outputs.clone());
        outputs.chain(page).chain(self.unfinished.clone()).collect()
    }

    /// What a job gave, if its files can all be read.
    pub fn baked(&self, job: &str, folder: &Path) -> Option<Baked> {
        let read = |path: &String| Some((path.clone(), std::fs::read(folder.join(path)).ok()?));
        let entry = self.jobs.get(job)?;
        let outputs = entry.outputs.keys().map(read).collect::<Option<_>>()?;
        Some(Baked { outputs, warnings: entry.warnings().collect() })
    }

    /// Why a job must run, if it must.
    pub fn staleness(&self, job: &Job, folder: &Path) -> Option<String> {
        let Some(entry) = self.jobs.get(&job.name) else { return Some("it is new".to_owned()) };
        if entry.key != job.key() {
            let mut labels = job.inputs.keys().chain(entry.inputs.keys());
            let changed = labels.find(|&label| job.inputs.get(label) != entry.inputs.get(label));
            return Some(format!("{} changed", changed.map_or("its key", String::as_str)));
        }
        let (path, _) = entry.outputs.iter().find(|(path, hash)| !holds(folder, path, hash))?;
        Some(format!("{path} {}", if folder.join(path).exists() { "has been changed" } else { "is missing" }))
    }
}
