//! `.pitcrew-outputs.json`: the hash of each file that Pitcrew wrote in a folder that has no manifest to say so.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{OutputFolder, WriteError, replace_file};
use crate::{JsonError, Warnings, from_json};

const NAME: &str = ".pitcrew-outputs.json";
const FORMAT: u32 = 1;

/// An output folder that keeps its own record of what is Pitcrew's.
pub struct Ledger {
    pub folder: OutputFolder,
    stored: Stored,
}

#[derive(Default, Serialize, Deserialize)]
struct Stored {
    format: u32,
    files: BTreeMap<String, String>,
}

impl Ledger {
    /// A record that is lost or damaged only makes the next commit more careful.
    pub fn open(folder: &Path) -> Result<Self, WriteError> {
        let (path, mut folder) = (folder.join(NAME), OutputFolder::lock(folder)?);
        let bytes = std::fs::read(&path).unwrap_or_default();
        let stored = match from_json(&bytes, FORMAT) {
            Err(error @ JsonError::Newer { .. }) => {
                return Err(WriteError::new(&path, io::Error::other(error)));
            }
            stored => Stored { format: FORMAT, ..stored.unwrap_or_default() },
        };
        stored.files.iter().for_each(|(name, hash)| folder.claim(name, Some(hash.clone())));
        Ok(Self { folder, stored })
    }

    /// Has the commit remove each recorded file in a subfolder, unless it is staged again or has been edited.
    pub fn discard_below(&mut self, subfolder: &str) {
        let names = self.stored.files.keys().filter(|name| Path::new(name).starts_with(subfolder));
        names.for_each(|name| self.folder.discard(name));
    }

    /// See [`OutputFolder::commit`].
    pub fn commit(mut self, warnings: &Warnings) -> Result<Vec<PathBuf>, WriteError> {
        self.stored.files.extend(self.folder.staged().map(|(name, hash)| (name.to_owned(), hash.to_owned())));
        let (paths, folder) = (self.folder.commit(warnings)?, self.folder.path());
        self.stored.files.retain(|name, _| folder.join(name).exists());
        replace_file(&folder.join(NAME), format!("{:#}\n", serde_json::json!(self.stored)).as_bytes())?;
        Ok(paths)
    }
}

/// Writes files whose names the user chose, or that come from the name of their input, and returns their paths.
///
/// A file of such a name that is not on record is most likely an earlier result, so it is backed up and not refused.
/// A subfolder loses the files that an earlier run wrote there, and this one does not.
pub fn write_outputs(
    folder: &Path,
    files: &[(String, Vec<u8>)],
    warnings: &Warnings,
) -> Result<Vec<PathBuf>, WriteError> {
    let mut ledger = Ledger::open(folder)?;
    for (name, bytes) in files {
        ledger.folder.claim(name, None);
        ledger.folder.stage(name, bytes)?;
    }
    let subfolders = files.iter().filter_map(|(name, _)| Some(name.split_once('/')?.0));
    std::collections::BTreeSet::from_iter(subfolders).into_iter().for_each(|it| ledger.discard_below(it));
    ledger.commit(warnings)
}
