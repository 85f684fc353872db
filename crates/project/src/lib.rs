//! A project's folder, or the embedded default: its catalogue, bots, sets and matches, by name. Internal: the supported
//! API is the `pitcrew` crate's.

mod adding;
mod assets;
mod bots;
mod cached;
mod cad_bot;
mod cad_source;
mod contents;
mod editing;
mod files;
mod loaded;
mod matches;
mod parts;
mod pieces;
mod sets;
mod starter;
mod warning;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use pitcrew_base::{FileError, Format, PROJECT_FILE, suggestion};
use pitcrew_export::Packing;
use pitcrew_kit::{Catalogue, Feel, Sticker};
use pitcrew_typeset::Fonts;
use schemars::JsonSchema;
use serde::Deserialize;

pub use adding::{AddError, Added, Addition, Purpose};
pub use assets::AssetKind;
pub use bots::{BotEntry, BotKind};
pub use cad_bot::CadBot;
pub use cad_source::CadSource;
pub use editing::{Opened, stamp};
pub use files::{BLUEPRINTS, FONTS, File, MATCHES, PARTS, SETS, SHOTS};
use files::{CAD, FOLDERS, PIECES, Root};
pub use loaded::{LoadedBot, Origin, load_each_once, squads};
pub use matches::Fixture;
pub use parts::PartModel;
pub use pieces::CadPiece;
use pieces::add_models;
pub use sets::{ARENA, SetSource};
pub use starter::{SCHEMAS, schema_files, starter_files};
pub use warning::ProjectWarning;

pub const CATALOGUE: &str = "catalogue.toml";
const FORMAT: u32 = 1;
/// The size of a sticker that the catalogue does not name, in metres.
const STICKER: f64 = 0.15;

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
    /// Whether robots' models have occlusion, wear and dirt baked into maps. They do by default.
    baked_maps: Option<bool>,
    #[serde(default)]
    feel: Feel,
}

#[derive(Clone)]
pub struct Project {
    pub name: String,
    /// The built-in one, with the project's own added.
    pub catalogue: Catalogue,
    pub packing: Packing,
    pub baked_maps: bool,
    pub feel: Feel,
    /// By the part's id.
    pub part_models: BTreeMap<String, Arc<PartModel>>,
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
        let (mut catalogue, part_models) = match root.file(CATALOGUE) {
            file if file.exists() => parts::catalogue(&file.toml()?, &root)?,
            _ => (Catalogue::built_in().clone(), BTreeMap::new()),
        };
        add_models(&mut catalogue, &root)?;
        let Manifest { name, packing, baked_maps, feel, .. } = manifest;
        let mut project =
            Self { name, catalogue, packing, baked_maps: baked_maps != Some(false), feel, part_models, root };
        project.add_stickers()?;
        Ok(project)
    }

    /// A decal of the project's own that the catalogue does not name is a sticker all the same.
    fn add_stickers(&mut self) -> Result<(), FileError> {
        let built_in = Self::built_in_recipes("decals")?;
        for id in self.recipes("decals")?.iter().map(File::stem) {
            if self.catalogue.sticker(&id).is_err() && built_in.iter().all(|it| it.stem() != id) {
                self.catalogue.stickers.push(Sticker {
                    name: cad_bot::title_from(&id),
                    id,
                    size: STICKER,
                    mask: false,
                });
            }
        }
        Ok(())
    }

    /// Fails if it could not be opened with this file for its catalogue.
    pub fn check_catalogue(&self, file: &File) -> Result<(), FileError> {
        parts::catalogue(&file.toml()?, &self.root).map(drop)
    }

    /// The files in `fonts`.
    pub fn font_files(&self) -> Result<Vec<File>, FileError> {
        Ok(self.root.list(FONTS)?.into_iter().filter(|file| Fonts::is_font(&file.path)).collect())
    }

    /// Those, and the built-in one.
    pub fn fonts(&self) -> Result<Fonts, FileError> {
        let mut fonts = Fonts::default();
        self.font_files()?.iter().try_for_each(|file| fonts.add(&file.path, file.bytes()?.into_owned()))?;
        Ok(fonts)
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
        [PROJECT_FILE, CATALOGUE, CAD, FONTS, PARTS, PIECES, BLUEPRINTS, SHOTS]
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
