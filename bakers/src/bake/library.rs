//! The output folder, while one bake has it to itself.

use std::fs::File;
use std::path::{Path, PathBuf};

use pitcrew_base::{WriteError, remove_litter};

use super::BakeError;
use super::job::Outputs;
use super::manifest::{Entry, Manifest, holds, write_if_changed};

pub(super) struct Library {
    folder: PathBuf,
    pub manifest: Manifest,
    /// The system releases it however the process ends.
    _lock: File,
}

impl Library {
    /// Waits for any other bake into this folder, and clears up after one that was killed.
    pub fn open(folder: &Path) -> Result<Self, BakeError> {
        let lock = std::fs::create_dir_all(folder)
            .and_then(|()| File::options().create(true).append(true).open(folder.join(".lock")))
            .and_then(|file| file.lock().map(|()| file))
            .map_err(|source| WriteError::new(folder, source))?;
        let library = Self { folder: folder.to_owned(), manifest: Manifest::read(folder)?, _lock: lock };
        remove_litter(folder);
        let unfinished = library.manifest.unfinished.iter().filter_map(|(path, _)| Path::new(path).parent());
        unfinished
            .filter(|parent| parent.to_str().is_some_and(super::manifest::stays_inside))
            .for_each(|parent| remove_litter(&folder.join(parent)));
        Ok(library)
    }

    /// Records some jobs' outputs, or with `None` forgets a job. The manifest is true at every moment between.
    pub fn commit(&mut self, changes: Vec<(String, Option<(Entry, Outputs)>)>) -> Result<(), WriteError> {
        if changes.is_empty() {
            return Ok(());
        }
        for (name, change) in &changes {
            let entries = self
                .manifest
                .jobs
                .remove(name)
                .into_iter()
                .chain(change.iter().map(|(entry, _)| entry.clone()));
            self.manifest.unfinished.extend(entries.flat_map(|entry| entry.outputs));
        }
        self.manifest.write(&self.folder)?;
        for (name, (entry, outputs)) in changes.into_iter().filter_map(|(name, change)| Some((name, change?)))
        {
            write_if_changed(&self.folder, outputs)?;
            self.manifest.jobs.insert(name, entry);
        }
        self.sweep()
    }

    /// Removes what no job owns any more, unless someone has changed it since we wrote it.
    pub fn sweep(&mut self) -> Result<(), WriteError> {
        for (path, hash) in std::mem::take(&mut self.manifest.unfinished) {
            let is_owned = self.manifest.jobs.values().any(|entry| entry.outputs.contains_key(&path));
            if !is_owned && holds(&self.folder, &path, &hash) {
                let file = self.folder.join(&path);
                std::fs::remove_file(&file).map_err(|source| WriteError::new(&file, source))?;
            }
        }
        self.manifest.write(&self.folder)
    }
}
