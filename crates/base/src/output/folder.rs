//! Changes an output folder's files together, after checking whose each one is.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

use super::file::is_taken;
use super::lock::Lock;
use super::{Staging, WriteError, back_up, content_hash, file_hash, stays_inside};
use crate::{Warning, Warnings};

/// A folder that this run has to itself. Nothing in it changes before [`Self::commit`].
///
/// Files are named by their paths from the folder, with `/` between the parts.
pub struct OutputFolder {
    path: PathBuf,
    /// The hashes that each of Pitcrew's files may have. Names are in lower case, which some file systems ignore.
    claims: BTreeMap<String, BTreeSet<String>>,
    staged: Vec<Staged>,
    unwanted: Vec<String>,
    staging: Staging,
    _lock: Lock,
}

struct Staged {
    name: String,
    file: PathBuf,
    hash: String,
}

/// What is at a path that is to be written.
#[derive(Clone, Copy, PartialEq)]
enum Occupant {
    Nothing,
    /// It has the new contents already.
    Same,
    Ours,
    /// Pitcrew has written there, but not these bytes.
    Edited,
    Foreign,
}

impl OutputFolder {
    /// Waits for any other run that is writing there.
    pub fn lock(path: &Path) -> Result<Self, WriteError> {
        let lock = Lock::of(path).map_err(|source| WriteError::new(path, source))?;
        let (claims, staged, unwanted) = Default::default();
        Ok(Self {
            path: path.to_owned(),
            claims,
            staged,
            unwanted,
            staging: Staging::new(path)?,
            _lock: lock,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Says that Pitcrew wrote this file, with this hash if it is known. Any other contents are someone's edit.
    pub fn claim(&mut self, name: &str, hash: Option<String>) {
        self.claims.entry(name.to_lowercase()).or_default().extend(hash);
    }

    pub fn stage(&mut self, name: &str, bytes: &[u8]) -> Result<(), WriteError> {
        let file = self.staging.path().join(self.staged.len().to_string());
        std::fs::write(&file, bytes).map_err(|source| WriteError::new(&self.path.join(name), source))?;
        self.staged.push(Staged { name: name.to_owned(), file, hash: content_hash(bytes) });
        Ok(())
    }

    /// The same, for a file that was made in a [`Staging`] of this folder.
    pub fn stage_file(&mut self, name: &str, file: PathBuf) -> Result<(), WriteError> {
        let lost = || WriteError::new(&self.path.join(name), io::ErrorKind::NotFound.into());
        self.staged.push(Staged { name: name.to_owned(), hash: file_hash(&file).ok_or_else(lost)?, file });
        Ok(())
    }

    /// The name and the hash of each file that is staged.
    pub fn staged(&self) -> impl Iterator<Item = (&str, &str)> {
        self.staged.iter().map(|file| (file.name.as_str(), file.hash.as_str()))
    }

    /// Has the commit remove a file, unless it is staged, or is not as Pitcrew wrote it. One that is claimed with no
    /// hash is backed up first.
    pub fn discard(&mut self, name: &str) {
        self.unwanted.push(name.to_owned());
    }

    /// Fails if a commit would be refused.
    pub fn check(&self) -> Result<(), WriteError> {
        let mut foreign = Vec::new();
        for file in &self.staged {
            let path = self.path.join(&file.name);
            if path.is_dir() {
                return Err(WriteError::new(&path, io::ErrorKind::IsADirectory.into()));
            }
            let is_claimed = self.claims.contains_key(&file.name.to_lowercase());
            foreign.extend((!is_claimed && self.occupant(file) == Occupant::Foreign).then_some(path));
        }
        if foreign.is_empty() { Ok(()) } else { Err(WriteError::InTheWay(foreign)) }
    }

    /// Moves the staged files into place, and returns their paths.
    ///
    /// If one would replace a file that is not Pitcrew's, nothing changes. An edited file is backed up first. One
    /// that is already right is not touched, so that engines do not import it again.
    pub fn commit(&mut self, warnings: &Warnings) -> Result<Vec<PathBuf>, WriteError> {
        self.check()?;
        let wanted = BTreeSet::from_iter(self.staged.iter().map(|file| &file.name));
        for name in self.unwanted.iter().filter(|name| !wanted.contains(name) && stays_inside(name)) {
            let path = self.path.join(name);
            match (file_hash(&path), self.claims.get(&name.to_lowercase())) {
                (Some(hash), Some(hashes)) if hashes.contains(&hash) => {}
                (Some(_), Some(hashes)) if hashes.is_empty() => set_aside(&path, warnings)?,
                _ => continue,
            }
            std::fs::remove_file(&path).map_err(|source| WriteError::new(&path, source))?;
        }
        let paths = self.staged.iter().map(|file| self.move_in(file, warnings)).collect();
        (self.staged, self.unwanted) = Default::default();
        paths
    }

    fn move_in(&self, file: &Staged, warnings: &Warnings) -> Result<PathBuf, WriteError> {
        let path = self.path.join(&file.name);
        match self.occupant(file) {
            Occupant::Same => return Ok(path),
            Occupant::Nothing | Occupant::Ours => {}
            Occupant::Edited | Occupant::Foreign => set_aside(&path, warnings)?,
        }
        std::fs::create_dir_all(path.parent().unwrap_or(&self.path))
            .and_then(|()| std::fs::rename(&file.file, &path))
            .map_err(|source| WriteError::new(&path, source))?;
        Ok(path)
    }

    fn occupant(&self, file: &Staged) -> Occupant {
        let path = self.path.join(&file.name);
        match (file_hash(&path), self.claims.get(&file.name.to_lowercase())) {
            (None, _) if !is_taken(&path) => Occupant::Nothing,
            (Some(hash), _) if hash == file.hash => Occupant::Same,
            // Pitcrew makes no links.
            (Some(hash), Some(hashes)) if hashes.contains(&hash) && !path.is_symlink() => Occupant::Ours,
            (_, Some(_)) => Occupant::Edited,
            (_, None) => Occupant::Foreign,
        }
    }
}

fn set_aside(path: &Path, warnings: &Warnings) -> Result<(), WriteError> {
    let [file, backup] = [path, &back_up(path)?].map(|it| it.display().to_string());
    warnings.push(Warning::SetAside { file, backup });
    Ok(())
}
