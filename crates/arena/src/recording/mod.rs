//! A fight as it is stored.

mod archive;
mod build;
mod inputs;
mod motion;

use std::path::Path;

use pitcrew_base::{FileError, Progress, TomlFile, Warnings};

use crate::{ArenaError, Contest, Track};
pub use archive::Archive;
use inputs::Inputs;

#[derive(Clone, Debug)]
pub enum Recording {
    Archive(Box<Archive>),
    Inputs(Inputs),
}

impl Recording {
    /// The file's ending tells its format.
    pub fn read(path: &Path, bytes: &[u8]) -> Result<Self, FileError> {
        match path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip")) {
            true => Archive::read(bytes)
                .map(|archive| Self::Archive(archive.into()))
                .map_err(|cause| FileError::new(path, cause)),
            false => Inputs::read(&TomlFile::new(path.display(), bytes)).map(Self::Inputs),
        }
    }

    /// Up to the verdict, or to where the player stopped.
    pub fn seconds(&self) -> f64 {
        match self {
            Self::Archive(archive) => archive.seconds(),
            Self::Inputs(inputs) => inputs.seconds(),
        }
    }

    /// The fight, and its [`AFTERMATH`](crate::AFTERMATH).
    pub fn play(
        &self,
        contest: Contest,
        progress: &Progress,
        warnings: &Warnings,
    ) -> Result<Track, ArenaError> {
        match self {
            Self::Archive(archive) => archive.track(contest.squads, warnings),
            Self::Inputs(inputs) => inputs.play(contest, progress, warnings),
        }
    }
}
