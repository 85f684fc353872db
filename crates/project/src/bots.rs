//! Turns a name or a path into a bot.

use std::path::Path;

use pitcrew_base::{FileError, TomlDocument, Warning, suggestion};
use pitcrew_kit::Layout;
use serde::Serialize;

use crate::files::{BOTS, CAD, PIECES};
use crate::{File, Project, ProjectWarning};

#[derive(Clone, Debug, PartialEq)]
pub struct BotEntry {
    /// Its file's name, without the ending.
    pub name: String,
    pub kind: BotKind,
    pub file: File,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum BotKind {
    Kit,
    Cad,
}

impl BotEntry {
    fn of(file: File) -> Option<Self> {
        // A model's corrections are TOML too.
        let is_toml = file.path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
        let kind = match is_toml {
            true => Some(BotKind::Kit).filter(|_| !file.stem().ends_with(".pitcrew")),
            false => Some(BotKind::Cad).filter(|_| pitcrew_cad::is_model(&file.path) || file.is_assembly()),
        };
        Some(Self { name: file.stem(), kind: kind?, file })
    }

    /// What its file calls it, if that can be read. The bot is not loaded.
    pub fn stated_title(&self) -> Option<String> {
        let (file, key) = self.title_key()?;
        let toml: TomlDocument = file.toml().ok()?.text().parse().ok()?;
        toml.text(key).filter(|title| !title.is_empty()).map(str::to_owned)
    }

    /// The file that has its title, and the key there.
    pub(crate) fn title_key(&self) -> Option<(File, &'static str)> {
        match self.kind {
            BotKind::Kit => Some((self.file.clone(), "name")),
            BotKind::Cad => Some((self.file.corrections()?, "title")),
        }
    }
}

impl Project {
    /// Those in `bots`, and then those in `cad`.
    pub fn bots(&self) -> Result<Vec<BotEntry>, FileError> {
        let files = [self.root.list(BOTS)?, self.root.list(CAD)?].concat();
        let bots: Vec<BotEntry> = files
            .iter()
            .filter(|file| !file.is_superseded(&files))
            .cloned()
            .filter_map(BotEntry::of)
            .collect();
        for (index, bot) in bots.iter().enumerate() {
            if let Some(first) =
                bots[..index].iter().find(|earlier| earlier.name.eq_ignore_ascii_case(&bot.name))
            {
                let cause =
                    format!("{} is also called `{}`; rename one", first.file.path.display(), bot.name);
                return Err(FileError::new(&bot.file.path, cause));
            }
        }
        Ok(bots)
    }

    /// One for each corrections file whose model has been renamed or removed.
    pub fn orphaned_corrections(&self) -> Result<Vec<Warning>, FileError> {
        let files = [self.root.list(BOTS)?, self.root.list(CAD)?, self.root.list(PIECES)?].concat();
        let models = files.iter().filter(|file| pitcrew_cad::is_model(&file.path));
        let used = Vec::from_iter(models.filter_map(File::corrections));
        let is_orphan = |file: &&File| {
            let name = file.name();
            let model = name.strip_suffix(".pitcrew.toml").map(|stem| file.path.with_file_name(stem));
            model.is_some_and(|folder| !folder.is_dir()) && !used.contains(file)
        };
        Ok(files
            .iter()
            .filter(is_orphan)
            .map(|file| ProjectWarning::OrphanedCorrections { file: file.label() }.into())
            .collect())
    }

    /// Whether a model that is written at this path would become one of the project's CAD robots.
    pub fn would_take_as_bot(&self, path: &Path) -> bool {
        let real = |folder: &Path| Path::new(".").join(folder).canonicalize().ok();
        let Some((root, folder)) = self.folder().and_then(real).zip(path.parent()) else { return false };
        pitcrew_cad::is_model(path)
            && [BOTS, CAD].iter().any(|own| folder.ends_with(own))
            && folder.parent().and_then(real) == Some(root)
    }

    /// A kit bot, laid out. `None` for a CAD robot, and for one that cannot be read.
    pub fn layout(&self, bot: &BotEntry) -> Option<Layout> {
        let file = Some(&bot.file).filter(|_| bot.kind == BotKind::Kit)?;
        Layout::load(&file.toml().ok()?, &self.catalogue).ok()
    }

    /// A bot of this project by its name, or any bot file, CAD file or folder of STL files by its path.
    pub fn bot(&self, wanted: &Path) -> Result<BotEntry, FileError> {
        if let Some(entry) = BotEntry::of(File::on_disk(wanted.to_owned())) {
            return Ok(entry);
        }
        let (name, bots) = (wanted.to_string_lossy(), self.bots()?);
        match bots.iter().find(|bot| bot.name.eq_ignore_ascii_case(&name)) {
            Some(bot) => Ok(bot.clone()),
            // The reader of CAD says best what is wrong with any other file.
            None if wanted.exists() => {
                let file = File::on_disk(wanted.to_owned());
                Ok(BotEntry { name: file.stem(), kind: BotKind::Cad, file })
            }
            None => {
                let others = suggestion(&name, bots.iter().map(|bot| bot.name.as_str()));
                Err(FileError::new(wanted, format!("the project has no such bot; {others}")))
            }
        }
    }
}
