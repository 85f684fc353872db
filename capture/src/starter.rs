//! A new project. It is made here because this is the first crate that knows every kind of file in one.

use std::path::{Path, PathBuf};

use pitcrew_base::output::{create_files, write_outputs};
use pitcrew_base::{FileError, Warnings, WriteError};
use pitcrew_kit::Catalogue;
use pitcrew_project::{SCHEMAS, schema_files, starter_files};

use crate::CaptureError;
use crate::reel::reel_schema;

/// The folder may exist, but no file in it is overwritten. Returns what was written.
pub fn new_project(folder: &Path) -> Result<Vec<PathBuf>, CaptureError> {
    let whole_path = std::path::absolute(folder).unwrap_or_default();
    let files = project_files(&whole_path.file_name().unwrap_or_default().to_string_lossy())?;
    let written = create_files(folder, &files)?;
    // This puts them on record, so that they can be brought up to date.
    write_schemas(folder, Catalogue::built_in(), &Warnings::default())?;
    Ok(written)
}

/// Each file's path in a new project, and its contents.
pub fn project_files(name: &str) -> Result<Vec<(String, Vec<u8>)>, FileError> {
    let schemas = schemas(Catalogue::built_in()).into_iter();
    let schemas = schemas.map(|(name, bytes)| (format!("{SCHEMAS}/{name}"), bytes));
    Ok(starter_files(name)?.into_iter().chain(schemas).collect())
}

/// Writes a JSON Schema for each kind of TOML file into a project's folder.
pub fn write_schemas(
    folder: &Path,
    catalogue: &Catalogue,
    warnings: &Warnings,
) -> Result<Vec<PathBuf>, WriteError> {
    write_outputs(&folder.join(SCHEMAS), &schemas(catalogue), warnings)
}

fn schemas(catalogue: &Catalogue) -> Vec<(String, Vec<u8>)> {
    schema_files(catalogue, [pitcrew_bakers::recipe_schemas(), vec![("reel", reel_schema())]].concat())
}
