//! Everything that Pitcrew writes goes through here, so that it replaces or removes only what it wrote.
//!
//! A file is made under another name and then renamed, so a full disk or a killed run leaves earlier files whole.

mod folder;
mod ledger;
mod lock;
mod staging;

use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

pub use folder::OutputFolder;
pub use ledger::{Ledger, write_outputs};
pub use staging::Staging;

/// A file or folder was not written.
#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error("could not write {}: {source}", path.display())]
    Io { path: PathBuf, source: io::Error },
    #[error(
        "nothing was written, since it would replace what is already there: {}; pick another folder, or move what is in the way",
        Vec::from_iter(.0.iter().map(|path| path.to_string_lossy())).join(", ")
    )]
    InTheWay(Vec<PathBuf>),
}

impl WriteError {
    pub fn new(path: &Path, source: io::Error) -> Self {
        Self::Io { path: path.to_owned(), source }
    }
}

/// 128 bits of BLAKE3, in hexadecimal.
pub fn content_hash(bytes: &[u8]) -> String {
    short_hex(blake3::hash(bytes))
}

/// The [`content_hash`] of a file, if it is one and can be read.
pub fn file_hash(path: &Path) -> Option<String> {
    let file = path.is_file().then(|| std::fs::File::open(path))?.ok()?;
    Some(short_hex(blake3::Hasher::new().update_reader(file).ok()?.finalize()))
}

fn short_hex(hash: blake3::Hash) -> String {
    hash.to_hex()[..32].to_owned()
}

/// Whether a stored name is a path below the folder that it is joined to.
pub fn stays_inside(name: &str) -> bool {
    Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
}

/// A link counts, even if it leads nowhere.
fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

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

/// Copies a file to the first `NAME.N.bak` beside it that is free, and returns that path.
pub fn back_up(path: &Path) -> Result<PathBuf, WriteError> {
    let mut spares = (1_u64..).map(|number| path.with_added_extension(format!("{number}.bak")));
    let spare = spares.find(|spare| !is_taken(spare)).unwrap_or_default();
    std::fs::copy(path, &spare).map_err(|source| WriteError::new(&spare, source))?;
    Ok(spare)
}

#[cfg(test)]
mod tests;
