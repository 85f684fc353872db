//! A hidden folder in an output folder, where files are made before they are moved into place.

use std::fs::File;
use std::path::Path;

use tempfile::TempDir;

use super::WriteError;

const PREFIX: &str = ".pitcrew-staging-";
const LOCK: &str = "in-use";

/// It is removed when it is dropped.
pub struct Staging {
    /// The system releases it however the process ends. It comes first, so that it is closed before its folder goes.
    _lock: File,
    folder: TempDir,
}

impl Staging {
    /// It also clears away any that a killed run left.
    pub fn new(output: &Path) -> Result<Self, WriteError> {
        let entries = std::fs::read_dir(Path::new(".").join(output)).into_iter().flatten().flatten();
        for entry in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX)) {
            if File::open(entry.path().join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok()) {
                // Litter that will not go does no harm.
                let _ = std::fs::remove_dir_all(entry.path());
            }
        }
        let make = || {
            std::fs::create_dir_all(output)?;
            let folder = tempfile::Builder::new().prefix(PREFIX).tempdir_in(output)?;
            // It is locked before it has its name, so that no other run takes the folder for litter.
            let lock = tempfile::NamedTempFile::new_in(&folder)?;
            lock.as_file().lock()?;
            Ok(Self { _lock: lock.persist(folder.path().join(LOCK))?, folder })
        };
        make().map_err(|source| WriteError::new(output, source))
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}
