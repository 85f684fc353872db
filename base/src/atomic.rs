use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// A file or folder could not be written.
#[derive(Debug, thiserror::Error)]
#[error("could not write {}: {source}", path.display())]
pub struct WriteError {
    path: PathBuf,
    source: io::Error,
}

impl WriteError {
    pub fn new(path: &Path, source: io::Error) -> Self {
        Self { path: path.to_owned(), source }
    }
}

/// How the name of a file that is still being written begins.
const STAGED: &str = ".pitcrew-";

/// Removes the half-written files that a killed run left in a folder. Nothing may be writing there.
pub fn remove_litter(folder: &Path) {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    for entry in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(STAGED)) {
        // Litter that will not go does no harm.
        let _ = std::fs::remove_file(entry.path());
    }
}

/// Writes named files into `folder`, which is made if need be, and returns their paths.
///
/// All are written beside their targets before any is renamed, so a full disk or a killed run leaves
/// earlier files whole.
pub fn write_files(folder: &Path, files: &[(String, Vec<u8>)]) -> Result<Vec<PathBuf>, WriteError> {
    let mut staged = Vec::new();
    for (name, bytes) in files {
        let path = folder.join(name);
        let written = if path.is_dir() {
            Err(io::ErrorKind::IsADirectory.into())
        } else {
            stage(path.parent().unwrap_or(folder), bytes)
        };
        staged.push((written.map_err(|source| WriteError { path: path.clone(), source })?, path));
    }
    let renamed = staged.into_iter().map(|(file, path)| match file.persist(&path) {
        Ok(_) => Ok(path),
        Err(failure) => Err(WriteError { path, source: failure.error }),
    });
    renamed.collect()
}

fn stage(folder: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    std::fs::create_dir_all(folder)?;
    // tempfile's own files are private to their owner; these get the usual permissions.
    let create = |path: &Path| std::fs::File::create_new(path);
    let mut file = tempfile::Builder::new().prefix(STAGED).make_in(folder, create)?;
    file.write_all(bytes)?;
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_failure_leaves_every_earlier_file_and_no_litter() {
        let folder = tempfile::tempdir().unwrap();
        write_files(folder.path(), &[("a".into(), b"old".to_vec())]).unwrap();
        std::fs::create_dir(folder.path().join("b")).unwrap();

        let error =
            write_files(folder.path(), &[("a".into(), b"new".to_vec()), ("b".into(), vec![])]).unwrap_err();
        assert_eq!(error.path, folder.path().join("b"));
        assert_eq!(std::fs::read(folder.path().join("a")).unwrap(), b"old");
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
