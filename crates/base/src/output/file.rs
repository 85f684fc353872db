//! What writing any one file takes.

use std::io;
use std::path::{Component, Path, PathBuf};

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

/// Whether a stored name is a path below the folder that it is joined to.
pub fn stays_inside(name: &str) -> bool {
    Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
}

/// A link counts, even if it leads nowhere.
pub(super) fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Copies a file to the first `NAME.N.bak` beside it that is free, and returns that path.
pub fn back_up(path: &Path) -> Result<PathBuf, WriteError> {
    let spare = spare_for(path);
    std::fs::copy(path, &spare).map_err(|source| WriteError::new(&spare, source))?;
    Ok(spare)
}

/// The same, for a file or a folder, which is moved.
pub fn set_aside(path: &Path) -> Result<PathBuf, WriteError> {
    let spare = spare_for(path);
    rename(path, &spare).map(|()| spare)
}

/// It replaces nothing.
pub fn rename(from: &Path, to: &Path) -> Result<(), WriteError> {
    if is_taken(to) {
        return Err(WriteError::InTheWay(vec![to.to_owned()]));
    }
    std::fs::rename(from, to).map_err(|source| WriteError::new(to, source))
}

fn spare_for(path: &Path) -> PathBuf {
    let mut spares = (1_u64..).map(|number| path.with_added_extension(format!("{number}.bak")));
    spares.find(|spare| !is_taken(spare)).unwrap_or_default()
}

fn short_hex(hash: blake3::Hash) -> String {
    hash.to_hex()[..32].to_owned()
}
