//! A project's folder, or the embedded default: its catalogue, bots, sets and matches, by name. Internal: the supported
//! API is the `pitcrew` crate's.

mod adding;
mod bots;
mod cached;
mod cad_bot;
mod cad_source;
mod contents;
mod editing;
mod files;
mod loaded;
mod matches;
mod pieces;
mod sets;
mod starter;
mod warning;

use std::path::Path;

use pitcrew_base::{FileError, Format, PROJECT_FILE, suggestion};
use pitcrew_export::Packing;
use pitcrew_kit::{Catalogue, Feel};
use schemars::JsonSchema;
use serde::Deserialize;

pub use adding::{AddError, Added, Addition};
pub use bots::{BotEntry, BotKind};
pub use cad_bot::CadBot;
pub use cad_source::CadSource;
pub use editing::{Opened, stamp};
pub use files::{BLUEPRINTS, File, MATCHES, SETS};
use files::{CAD, FOLDERS, PIECES, Root};
pub use loaded::{LoadedBot, Origin, load_each_once, squads};
pub use matches::Fixture;
pub use pieces::CadPiece;
use pieces::add_models;
pub use sets::{ARENA, SetSource};
pub use starter::{SCHEMAS, schema_files, starter_files};
pub use warning::ProjectWarning;

const CATALOGUE: &str = "catalogue.toml";
const FORMAT: u32 = 1;

/// It marks a folder as a Pitcrew project.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Manifest {
    #[serde(rename = "format")]
    _format: Format<FORMAT>,
    /// The game's name.
    #[serde(default)]
    name: String,
    /// How the display models of CAD robots are stored.
    #[serde(default)]
    packing: Packing,
    #[serde(default)]
    feel: Feel,
}

#[derive(Clone)]
pub struct Project {
    pub name: String,
    /// The built-in one, with the project's own added.
    pub catalogue: Catalogue,
    pub packing: Packing,
    pub feel: Feel,
    root: Root,
}

impl Project {
    /// The project in `folder`; without one, that in or above the current folder, or else the default.
    pub fn open(folder: Option<&Path>) -> Result<Self, FileError> {
        let here = std::env::current_dir().unwrap_or_default();
        let root = match folder {
            Some(folder) if !folder.join(PROJECT_FILE).is_file() => {
                return Err(FileError::new(
                    folder,
                    format!("it has no {PROJECT_FILE}; `pitcrew new` makes a project"),
                ));
            }
            Some(folder) => Root::Folder(folder.to_owned()),
            None => match here.ancestors().position(|folder| folder.join(PROJECT_FILE).is_file()) {
                Some(levels_up) => Root::Folder(std::iter::repeat_n("..", levels_up).collect()),
                None => Root::Embedded,
            },
        };
        Self::of(root)
    }

    /// The default project, wherever the current folder is.
    pub fn built_in() -> Self {
        Self::of(Root::Embedded).expect("a test reads the default project")
    }

    fn of(root: Root) -> Result<Self, FileError> {
        let manifest: Manifest = root.file(PROJECT_FILE).toml()?.parse(FORMAT)?;
        let mut catalogue = match root.file(CATALOGUE) {
            file if file.exists() => Catalogue::built_in().with(&file.toml()?)?,
            _ => Catalogue::built_in().clone(),
        };
        add_models(&mut catalogue, &root)?;
        Ok(Self { name: manifest.name, catalogue, packing: manifest.packing, feel: manifest.feel, root })
    }

    /// The TOML files in one of its folders, in order.
    pub fn recipes(&self, folder: &str) -> Result<Vec<File>, FileError> {
        let mut files = self.root.list(folder)?;
        files.retain(|file| file.path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml")));
        Ok(files)
    }

    /// The other files there, but for notes and backups.
    pub fn loose_files(&self, folder: &str) -> Result<Vec<File>, FileError> {
        let mut files = self.root.list(folder)?;
        let is_ours = |ending: &std::ffi::OsStr| {
            ["toml", "md", "txt", "bak"].iter().any(|it| ending.eq_ignore_ascii_case(it))
        };
        files.retain(|file| file.path.extension().is_some_and(|ending| !is_ours(ending)));
        Ok(files)
    }

    /// As [`Self::recipes`], of the default project.
    pub fn built_in_recipes(folder: &str) -> Result<Vec<File>, FileError> {
        Root::Embedded.list(folder)
    }

    /// The project's own, and then the built-in ones that it has no namesake for.
    pub fn all_recipes(&self, folder: &str) -> Result<Vec<File>, FileError> {
        let (own, mut built_in) = (self.recipes(folder)?, Self::built_in_recipes(folder)?);
        built_in.retain(|recipe| own.iter().all(|own| !own.stem().eq_ignore_ascii_case(&recipe.stem())));
        Ok([own, built_in].concat())
    }

    /// One of those by its name, or any TOML file by its path. `kind` is what an error calls it.
    pub fn find_recipe(&self, folder: &str, kind: &str, wanted: &Path) -> Result<File, FileError> {
        if wanted.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml")) {
            return Ok(File::on_disk(wanted.to_owned()));
        }
        let (name, files) = (wanted.to_string_lossy(), self.all_recipes(folder)?);
        let stems: std::collections::BTreeSet<String> = files.iter().map(File::stem).collect();
        files.into_iter().find(|file| file.stem().eq_ignore_ascii_case(&name)).ok_or_else(|| {
            let others = suggestion(&name, stems.iter().map(String::as_str));
            FileError::new(wanted, format!("the project has no such {kind}; {others}"))
        })
    }

    /// One recipe by its name: the project's own, or else the default project's.
    pub fn recipe(&self, folder: &str, name: &str) -> Option<File> {
        [&self.root, &Root::Embedded]
            .map(|root| root.file(format!("{folder}/{name}.toml")))
            .into_iter()
            .find(File::exists)
    }

    /// Whether a path in a project's folder is one that recipes or bots come from.
    pub fn may_read(path: &Path) -> bool {
        [PROJECT_FILE, CATALOGUE, CAD, PIECES, BLUEPRINTS]
            .into_iter()
            .chain(FOLDERS.map(|(folder, _)| folder))
            .any(|own| path.starts_with(own))
    }

    /// `None` for the embedded default. It is empty for the current folder.
    pub fn folder(&self) -> Option<&Path> {
        match &self.root {
            Root::Folder(folder) => Some(folder),
            Root::Embedded => None,
        }
    }
}
