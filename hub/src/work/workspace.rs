//! The open project, and the folder that its work goes in.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use pitcrew_bakers::AssetLoader;
use pitcrew_base::output::create_files;
use pitcrew_base::{FileError, snake_case};
use pitcrew_project::{AssetKind, BLUEPRINTS, BotEntry, BotKind, File, MATCHES, Project, SETS, stamp};

use super::{Failure, TaskStatus};
use crate::look::in_words;

#[derive(Clone)]
pub struct Workspace {
    pub project: Arc<Project>,
    /// It is empty if they cannot be listed, which a bake reports.
    pub bots: Arc<[BotEntry]>,
    /// Of the bots that state one, by name.
    titles: Arc<HashMap<String, String>>,
    pub sets: Arc<[File]>,
    pub blueprints: Arc<[File]>,
    pub matches: Arc<[File]>,
    pub reels: Arc<[File]>,
    /// In full. For the built-in project it is a scratch folder, which becomes a project when something is saved.
    pub folder: PathBuf,
    pub library: PathBuf,
    /// It changes when a file of the project does.
    pub stamp: u64,
}

impl PartialEq for Workspace {
    fn eq(&self, other: &Self) -> bool {
        (&self.folder, self.stamp) == (&other.folder, other.stamp)
    }
}

impl Workspace {
    pub fn open(folder: &Path) -> Result<Self, FileError> {
        // On Windows a canonical path has a prefix that people do not know.
        let whole = if cfg!(windows) {
            std::path::absolute(folder)
        } else {
            Path::new(".").join(folder).canonicalize()
        };
        let folder = whole.unwrap_or_else(|_| folder.to_owned());
        Ok(Self::of(stamp(&folder), Project::open(Some(&folder))?, folder))
    }

    pub fn built_in(scratch: PathBuf) -> Self {
        Self::of(0, Project::built_in(), scratch)
    }

    fn of(stamp: u64, project: Project, folder: PathBuf) -> Self {
        let [sets, blueprints, matches, reels] = [SETS, BLUEPRINTS, MATCHES, AssetKind::Reel.folder()]
            .map(|it| project.all_recipes(it).unwrap_or_default().into());
        let bots = project.bots().unwrap_or_default();
        let titles = bots.iter().filter_map(|bot| Some((bot.name.clone(), bot.stated_title()?)));
        Self {
            titles: Arc::new(titles.collect()),
            bots: bots.into(),
            sets,
            blueprints,
            matches,
            reels,
            project: Arc::new(project),
            library: folder.join("baked"),
            folder,
            stamp,
        }
    }

    pub fn is_built_in(&self) -> bool {
        self.project.folder().is_none()
    }

    pub fn name(&self) -> String {
        match &self.project.name {
            _ if self.is_built_in() => "Built-in project".to_owned(),
            name if name.is_empty() => {
                self.folder.file_name().unwrap_or_default().to_string_lossy().into_owned()
            }
            name => name.clone(),
        }
    }

    /// What an audience calls the bot with a name.
    pub fn title(&self, bot: &str) -> String {
        self.titles.get(bot).cloned().unwrap_or_else(|| in_words(bot))
    }

    /// Whether a file is in the project's folder for a kind of asset.
    pub fn holds(&self, kind: AssetKind, file: &File) -> bool {
        file.is_at(&self.folder.join(kind.folder()).join(file.name()))
    }

    pub fn loader<'a>(&'a self, TaskStatus { progress, warnings, .. }: &'a TaskStatus) -> AssetLoader<'a> {
        AssetLoader { project: &self.project, library: &self.library, progress, warnings }
    }

    pub fn screenshots(&self) -> PathBuf {
        self.folder.join("screenshots")
    }

    /// From the project's folder, if it is in that.
    pub fn short(&self, path: &Path) -> String {
        path.strip_prefix(&self.folder).unwrap_or(path).display().to_string()
    }

    /// For a new TOML file in one of the project's folders. It is made from a name, and is none of the `taken` stems.
    pub fn new_path(&self, folder: &str, name: &str, taken: impl Iterator<Item = String>) -> PathBuf {
        let stem = Some(snake_case(name)).filter(|stem| !stem.is_empty());
        let (stem, taken) = (stem.unwrap_or(folder.trim_end_matches('s').to_owned()), Vec::from_iter(taken));
        let path = |stem: &str| self.folder.join(folder).join(format!("{stem}.toml"));
        let is_free =
            |stem: &String| !path(stem).exists() && taken.iter().all(|it| !it.eq_ignore_ascii_case(stem));
        let mut stems = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}_{number}")));
        path(&stems.find(is_free).unwrap_or_default())
    }

    /// Reads the project again if its files have changed. If they are now broken, it stays as it was.
    pub fn refresh(&mut self) -> Result<(), FileError> {
        let now = stamp(&self.folder);
        if !self.is_built_in() && std::mem::replace(&mut self.stamp, now) != now {
            *self = Self::open(&self.folder)?;
        }
        Ok(())
    }

    /// Turns the built-in project into one that can be saved in. No file in the scratch folder is overwritten.
    pub fn make_writable(&mut self) -> Result<(), Failure> {
        if self.is_built_in() {
            let mut files = pitcrew_scaffold::project_files("Scratch project")?;
            for bot in self.bots.iter().filter(|bot| bot.kind == BotKind::Cad) {
                files.extend(bot.file.copies()?);
            }
            files.retain(|(name, _)| !self.folder.join(name).exists());
            create_files(&self.folder, &files)?;
            *self = Self::open(&self.folder)?;
        }
        Ok(())
    }
}
