//! A new project. It is made here because this is the first crate that knows every kind of file in one.

use std::path::{Path, PathBuf};

use pitcrew_base::{FileError, write_files};
use pitcrew_kit::Catalogue;
use pitcrew_project::{schema_files, starter_files};

use crate::CaptureError;
use crate::reel::reel_schema;

/// The folder may exist, but no file in it is overwritten. Returns what was written.
pub fn new_project(folder: &Path) -> Result<Vec<PathBuf>, CaptureError> {
    let whole_path = std::path::absolute(folder).unwrap_or_default();
    let files = project_files(&whole_path.file_name().unwrap_or_default().to_string_lossy())?;
    match files.iter().map(|(name, _)| folder.join(name)).find(|path| path.symlink_metadata().is_ok()) {
        Some(taken) => Err(CaptureError::Usage(format!(
            "{} already exists, so nothing was written; pick another folder",
            taken.display()
        ))),
        None => Ok(write_files(folder, &files)?),
    }
}

/// Each file's path in a new project, and its contents.
pub fn project_files(name: &str) -> Result<Vec<(String, Vec<u8>)>, FileError> {
    Ok([starter_files(name)?, schemas(Catalogue::built_in())].concat())
}

/// The same, of the JSON Schemas alone.
pub fn schemas(catalogue: &Catalogue) -> Vec<(String, Vec<u8>)> {
    schema_files(catalogue, [pitcrew_bakers::recipe_schemas(), vec![("reel", reel_schema())]].concat())
}
