//! Everything that Pitcrew writes goes through here, so that it replaces or removes only what it wrote.
//!
//! A file is made under another name and then renamed, so a full disk or a killed run leaves earlier files whole.

mod file;
mod folder;
mod ledger;
mod lock;
mod staging;

use std::io::Write;
use std::path::{Path, PathBuf};

pub use file::{WriteError, back_up, content_hash, file_hash, rename, set_aside, stays_inside};
pub use folder::OutputFolder;
pub use ledger::{Ledger, write_outputs};
pub use staging::Staging;

/// Writes files that are the user's from then on, and returns their paths. If one is there already, none is written.
pub fn create_files(folder: &Path, files: &[(String, Vec<u8>)]) -> Result<Vec<PathBuf>, WriteError> {
    let mut output = OutputFolder::lock(folder)?;
    files.iter().try_for_each(|(name, bytes)| output.stage(name, bytes))?;
    output.commit(&crate::Warnings::default())
}

/// Writes one file over whatever is there. The caller must know it for its own, or have kept a [`back_up`].
pub fn replace_file(path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    let write = || {
        let folder = path.parent().unwrap_or(Path::new(""));
        std::fs::create_dir_all(folder)?;
        // tempfile's own files are private to their owner; this gets the usual permissions.
        let create = |path: &Path| std::fs::File::create_new(path);
        let mut file = tempfile::Builder::new().prefix(".pitcrew-").make_in(folder, create)?;
        file.write_all(bytes)?;
        file.persist(path).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|source| WriteError::new(path, source))
}

#[cfg(test)]
mod tests;
