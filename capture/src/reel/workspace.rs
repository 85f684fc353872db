//! A hidden folder beside a reel's files, which they are made in. An earlier reel is whole until the new one is.

use std::fs::File;
use std::path::{Path, PathBuf};

use pitcrew_base::WriteError;
use tempfile::TempDir;

const PREFIX: &str = ".pitcrew-reel-";
const LOCK: &str = "lock";

pub struct Workspace {
    /// The system releases it however the process ends. It comes first, so that it is closed before its folder goes.
    _lock: File,
    folder: TempDir,
}

impl Workspace {
    /// It also clears away any that a killed run left.
    pub fn new(output: &Path) -> Result<Self, WriteError> {
        let entries = std::fs::read_dir(output).into_iter().flatten().flatten();
        for entry in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX)) {
            if File::open(entry.path().join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok()) {
                // Litter that will not go does no harm.
                let _ = std::fs::remove_dir_all(entry.path());
            }
        }
        let make = || {
            std::fs::create_dir_all(output)?;
            let folder = tempfile::Builder::new().prefix(PREFIX).tempdir_in(output)?;
            let lock = File::create(folder.path().join(LOCK))?;
            lock.lock().map(|()| Self { _lock: lock, folder })
        };
        make().map_err(|source| WriteError::new(output, source))
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Moves one of its files or folders into place, over the one of that kind which is there.
    pub fn publish(&self, name: &str, target: PathBuf) -> Result<PathBuf, WriteError> {
        let made = self.path().join(name);
        let replace = || {
            if made.is_dir() && target.is_dir() {
                std::fs::rename(&target, self.path().join("earlier"))?;
            }
            std::fs::rename(&made, &target)
        };
        replace().map_err(|source| WriteError::new(&target, source)).map(|()| target)
    }
}
