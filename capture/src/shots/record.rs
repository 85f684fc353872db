//! `shots.json`: which shots a folder holds, and what drew them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use pitcrew_base::output::{OutputFolder, file_hash};
use pitcrew_base::{FileError, Warnings, WriteError};
use pitcrew_render::Adapter;
use serde::{Deserialize, Serialize};

use pitcrew_base::{from_json, read_file};
use wildmatch::WildMatch;

use crate::{CaptureError, Quality, Size};

pub const REPORT: &str = "report.html";

pub const NAME: &str = "shots.json";
const FORMAT: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    format: u32,
    /// By name. Each is `NAME.png`.
    pub shots: BTreeMap<String, Conditions>,
    /// Of a run's own folder: the baseline that it was compared with, from the project's folder, and its `--only`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub baseline: Option<PathBuf>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub only: Vec<String>,
    /// Of each file that has been written in the folder, by its name. A run with `--only` keeps those of the rest.
    #[serde(default)]
    hashes: BTreeMap<String, String>,
}

/// All but the project that a shot's pixels depend on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Conditions {
    pub adapter: Adapter,
    pub size: Size,
    pub quality: Quality,
    pub transparent: bool,
}

pub fn file_name(shot: &str) -> String {
    format!("{shot}.png")
}

pub fn is_picked(shot: &str, only: &[String]) -> bool {
    only.is_empty() || only.iter().any(|glob| WildMatch::new(glob).matches(shot))
}

/// A folder of shots, while one run has it to itself. A file that its record lists is Pitcrew's, and no other is.
pub struct ShotFolder {
    pub files: OutputFolder,
    pub earlier: Option<Record>,
}

impl ShotFolder {
    pub fn open(path: &Path) -> Result<Self, CaptureError> {
        let (mut files, earlier) = (OutputFolder::lock(path)?, Record::read(path)?);
        if let Some(record) = &earlier {
            let report = record.baseline.as_ref().map(|_| REPORT.to_owned());
            for name in record.shots.keys().map(|shot| file_name(shot)).chain(report) {
                files.claim(&name, None);
            }
            files.claim(NAME, file_hash(&path.join(NAME)));
            record.hashes.iter().for_each(|(name, hash)| files.claim(name, Some(hash.clone())));
        }
        Ok(Self { files, earlier })
    }

    /// Writes some files and then their record, removes the `unwanted` ones, and returns the paths written.
    pub fn commit(
        mut self,
        files: &[(String, Vec<u8>)],
        mut record: Record,
        unwanted: impl Iterator<Item = String>,
        warnings: &Warnings,
    ) -> Result<Vec<PathBuf>, WriteError> {
        record.hashes = self.earlier.map(|earlier| earlier.hashes).unwrap_or_default();
        for name in unwanted {
            self.files.discard(&name);
            record.hashes.remove(&name);
        }
        files.iter().try_for_each(|(name, bytes)| self.files.stage(name, bytes))?;
        record.hashes.extend(self.files.staged().map(|(name, hash)| (name.to_owned(), hash.to_owned())));
        self.files.stage(NAME, &record.to_bytes())?;
        self.files.commit(warnings)
    }
}

impl Record {
    pub fn of(shots: BTreeMap<String, Conditions>) -> Self {
        Self { format: FORMAT, shots, baseline: None, only: Vec::new(), hashes: BTreeMap::new() }
    }

    /// The shots of an earlier record that this run would have taken, if the project still had them.
    pub fn lacks(&self, earlier: Option<&Self>) -> Vec<String> {
        let names = earlier.into_iter().flat_map(|earlier| earlier.shots.keys());
        names.filter(|&name| is_picked(name, &self.only) && !self.shots.contains_key(name)).cloned().collect()
    }

    /// `None` if the folder has none.
    pub fn read(folder: &Path) -> Result<Option<Self>, FileError> {
        let path = folder.join(NAME);
        if !path.exists() {
            return Ok(None);
        }
        let record: Self =
            from_json(&read_file(&path)?, FORMAT).map_err(|error| FileError::new(&path, error))?;
        // Names become paths that are read, written and removed.
        let is_path =
            |name: &&String| Path::new(&file_name(name)).file_name() != Some(file_name(name).as_ref());
        match record.shots.keys().find(is_path) {
            Some(name) => Err(FileError::new(&path, format!("it is damaged: `{name}` is not a shot's name"))),
            None => Ok(Some(record)),
        }
    }

    fn to_bytes(&self) -> Vec<u8> {
        let value = serde_json::to_value(self)
            .unwrap_or_else(|_| serde_json::json!(Self { baseline: None, ..self.clone() }));
        format!("{value:#}\n").into_bytes()
    }
}

impl Conditions {
    /// How these differ from those of the baseline, if they do.
    pub fn mismatch(&self, baseline: &Self) -> Option<String> {
        let [was, is] = [baseline, self].map(|Self { size, quality, transparent, .. }| {
            format!("at {size} in {quality} quality{}", if *transparent { ", transparent" } else { "" })
        });
        if was != is {
            return Some(format!("the baseline was taken {was}, and this run {is}"));
        }
        (self.adapter != baseline.adapter).then(|| {
            format!(
                "the baseline was drawn by {}, and this run by {}. Adapters differ slightly, so a small change may be \
                 theirs and not the project's; compare and accept on one kind of machine",
                baseline.adapter, self.adapter
            )
        })
    }
}
