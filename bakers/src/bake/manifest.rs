//! `manifest.json`: which job wrote which files, and from what. It lists a file only while that is whole.

use std::collections::BTreeMap;
use std::path::{Component, Path};

use pitcrew_base::{FileError, WriteError, write_files};
use serde::{Deserialize, Serialize};

use super::job::{Job, Outputs, hash};

const NAME: &str = "manifest.json";
const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Manifest {
    format: u32,
    pub jobs: BTreeMap<String, Entry>,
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
}

impl Entry {
    pub fn of(job: &Job, outputs: &Outputs) -> Self {
        let outputs = outputs.iter().map(|(path, bytes)| (path.clone(), hash(bytes))).collect();
        Self { key: job.key(), inputs: job.inputs.clone(), outputs }
    }
}

pub(crate) fn stays_inside(path: &str) -> bool {
    Path::new(path).components().all(|part| matches!(part, Component::Normal(_)))
}

/// Whether the library has this file, with this hash.
pub(crate) fn holds(folder: &Path, path: &str, expected: &str) -> bool {
    let file = folder.join(path);
    stays_inside(path) && file.is_file() && std::fs::read(file).is_ok_and(|bytes| hash(&bytes) == expected)
}

impl Manifest {
    /// A file there that is not ours is refused, and not overwritten.
    pub fn read(folder: &Path) -> Result<Self, FileError> {
        let path = folder.join(NAME);
        if !path.exists() {
            return Ok(Self { format: FORMAT, jobs: BTreeMap::new(), unfinished: Vec::new() });
        }
        let bytes = std::fs::read(&path)
            .map_err(|error| FileError::new(&path, format!("it could not be read: {error}")))?;
        let foreign = |error| {
            FileError::new(
                &path,
                format!(
                    "it is damaged, or is not Pitcrew's ({error}); remove it, or bake into another folder"
                ),
            )
        };
        let value: serde_json::Value = serde_json::from_slice(&bytes).map_err(foreign)?;
        if let Some(format) = value["format"].as_u64().filter(|&format| format > FORMAT.into()) {
            return Err(FileError::new(
                &path,
                format!("it is format {format}, and this Pitcrew reads format {FORMAT}; upgrade Pitcrew"),
            ));
        }
        serde_json::from_value(value).map_err(foreign)
    }

    pub fn write(&self, folder: &Path) -> Result<(), WriteError> {
        write_if_changed(
            folder,
            vec![(NAME.to_owned(), format!("{:#}\n", serde_json::json!(self)).into_bytes())],
        )
    }

    /// The files that a job wrote, if they can all be read.
    pub fn outputs(&self, job: &str, folder: &Path) -> Option<Outputs> {
        let read = |path: &String| Some((path.clone(), std::fs::read(folder.join(path)).ok()?));
        self.jobs.get(job)?.outputs.keys().map(read).collect()
    }

    /// Why a job must run, if it must.
    pub fn staleness(&self, job: &Job, folder: &Path) -> Option<String> {
        let Some(entry) = self.jobs.get(&job.name) else { return Some("it is new".to_owned()) };
        if entry.key != job.key() {
            let mut labels = job.inputs.keys().chain(entry.inputs.keys());
            let changed = labels.find(|&label| job.inputs.get(label) != entry.inputs.get(label));
            return Some(format!("{} changed", changed.map_or("its key", String::as_str)));
        }
        let (damaged, _) = entry.outputs.iter().find(|(path, hash)| !holds(folder, path, hash))?;
        Some(format!("{damaged} is missing or damaged"))
    }
}

/// A file that is already right is not touched, so that engines do not import it again.
pub(crate) fn write_if_changed(folder: &Path, mut files: Outputs) -> Result<(), WriteError> {
    files.retain(|(path, bytes)| !holds(folder, path, &hash(bytes)));
    write_files(folder, &files).map(drop)
}
