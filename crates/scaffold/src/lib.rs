//! A new project, with a schema for every kind of file in one. Internal: the supported API is the `pitcrew` crate's.

use std::path::{Path, PathBuf};

use pitcrew_base::output::{create_files, write_outputs};
use pitcrew_base::{FileError, Warnings, WriteError};
use pitcrew_capture::{CaptureError, reel_schema};
use pitcrew_kit::Catalogue;
use pitcrew_project::{SCHEMAS, schema_files, starter_files};

const ATTRIBUTES: &str = ".gitattributes";
/// All that a bake hashes.
const HASHED: &str = "pitcrew.toml catalogue.toml baked/** bots/** cad/** decals/** effects/** fonts/** parts/** pieces/** \
    sets/** sounds/** textures/**";

/// The folder may exist, but no file in it is overwritten, and its own Git attributes stay. Returns what was written.
pub fn new_project(folder: &Path) -> Result<Vec<PathBuf>, CaptureError> {
    let whole_path = std::path::absolute(folder).unwrap_or_default();
    let mut files = project_files(&whole_path.file_name().unwrap_or_default().to_string_lossy())?;
    files.retain(|(name, _)| name != ATTRIBUTES || !folder.join(name).exists());
    let written = create_files(folder, &files)?;
    // This puts them on record, so that they can be brought up to date.
    write_schemas(folder, Catalogue::built_in(), &Warnings::default())?;
    Ok(written)
}

/// Where to put a new project, given a folder that someone picked: there if it shows nothing, or else in a new folder.
pub fn place_for_project(picked: &Path) -> PathBuf {
    let mut entries = picked.read_dir().into_iter().flatten().flatten();
    if entries.all(|entry| entry.file_name().to_string_lossy().starts_with('.')) {
        return picked.to_owned();
    }
    let names = ["my_game".to_owned()].into_iter().chain((2..).map(|number| format!("my_game_{number}")));
    names.map(|name| picked.join(name)).find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}

/// Each file's path in a new project, and its contents.
pub fn project_files(name: &str) -> Result<Vec<(String, Vec<u8>)>, FileError> {
    let schemas = schemas(Catalogue::built_in()).into_iter();
    let schemas = schemas.map(|(name, bytes)| (format!("{SCHEMAS}/{name}"), bytes));
    Ok(starter_files(name)?.into_iter().chain(schemas).chain([workflow(), attributes()]).collect())
}

fn attributes() -> (String, Vec<u8>) {
    let reason =
        "# Git must not change these files' line endings, or a committed bake is stale on another system.\n";
    let rules = String::from_iter(HASHED.split(' ').map(|pattern| format!("/{pattern} -text\n")));
    (ATTRIBUTES.to_owned(), format!("{reason}{rules}").into_bytes())
}

/// Pitcrew's own, changed to build this very revision in place of the repository that it runs in.
fn workflow() -> (String, Vec<u8>) {
    let text = include_str!("../../../.github/workflows/capture.yml")
        .replace("|| github.repository", concat!("|| '", env!("PITCREW_REPOSITORY"), "'"))
        .replace("ref: ${{ github.sha }}", concat!("ref: '", env!("PITCREW_REVISION"), "'"));
    (".github/workflows/capture.yml".to_owned(), text.into_bytes())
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
