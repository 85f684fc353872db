//! Keeps a copy of unsaved work on disk, and offers it back after a crash.
//!
//! Each hub has a folder of its own, and holds a lock in it. A folder whose lock is free was left by one that died.

use std::fs::File;
use std::path::{Path, PathBuf};

use eframe::egui::Ui;
use pitcrew_base::output::replace_file;
use pitcrew_base::{Format, TomlFile};
use serde::{Deserialize, Serialize};

use crate::look::{self, Icon};
use crate::tabs::Unsaved;
use crate::work::{Failure, Workspace};

const FOLDER: &str = "recovery";
const NAME: &str = "unsaved.toml";
const FORMAT: u32 = 1;

pub struct Recovery {
    folder: PathBuf,
    /// This hub's, while it has unsaved work.
    own: Option<Claim>,
    kept: Vec<Unsaved>,
    /// Work that was left by hubs which died.
    left: Vec<(Claim, Stored)>,
}

/// A folder, and the lock in it.
pub struct Claim(pub PathBuf, File);

#[derive(Serialize, Deserialize)]
pub struct Stored {
    format: Format<FORMAT>,
    /// With none, it was the built-in one.
    pub project: Option<PathBuf>,
    pub work: Vec<Unsaved>,
}

impl Claim {
    fn of(folder: PathBuf) -> Result<Self, Failure> {
        let lock = File::create(folder.join("lock"))?;
        lock.try_lock()?;
        Ok(Self(folder, lock))
    }

    pub fn remove(self) {
        drop(self.1);
        // At worst the work is offered once more.
        let _ = std::fs::remove_dir_all(self.0);
    }
}

impl Recovery {
    pub fn open(home: &Path) -> Self {
        let folder = home.join(FOLDER);
        let read = |folder: PathBuf| {
            let stored = TomlFile::read(&folder.join(NAME)).ok()?.parse(FORMAT).ok()?;
            Some((Claim::of(folder).ok()?, stored))
        };
        let left =
            std::fs::read_dir(&folder).into_iter().flatten().flatten().filter_map(|entry| read(entry.path()));
        Self { left: left.collect(), folder, own: None, kept: Vec::new() }
    }

    /// A failure is returned once for each run of edits.
    pub fn keep(&mut self, workspace: &Workspace, work: Vec<Unsaved>) -> Result<(), Failure> {
        let before = std::mem::replace(&mut self.kept, work);
        if self.kept.is_empty() {
            self.own.take().into_iter().for_each(Claim::remove);
        } else if self.kept != before
            && let Err(error) = self.write(workspace)
            && before.is_empty()
        {
            return Err(format!("unsaved work would not survive a crash: {error}").into());
        }
        Ok(())
    }

    /// Asks about work that was left, and returns it with whether to restore it. It waits while there is
    /// unsaved work here, which restoring would replace.
    pub fn offer(&mut self, ui: &Ui) -> Option<(Claim, Stored, bool)> {
        let (_, stored) = self.left.last().filter(|_| self.kept.is_empty())?;
        let titles: Vec<String> = stored.work.iter().map(|work| work.title.clone()).collect();
        let (mut restores, mut discards) = (false, false);
        look::question(ui, "Pitcrew closed with work unsaved", &titles, |ui| {
            restores = look::primary(ui, Icon::RotateCcw, "Restore it").clicked();
            discards = ui.button("Discard it").clicked();
        });
        self.left.pop_if(|_| restores || discards).map(|(claim, stored)| (claim, stored, restores))
    }

    fn write(&mut self, workspace: &Workspace) -> Result<(), Failure> {
        let claim = match &mut self.own {
            Some(claim) => claim,
            own => {
                std::fs::create_dir_all(&self.folder)?;
                own.insert(Claim::of(
                    tempfile::Builder::new().prefix("hub-").tempdir_in(&self.folder)?.keep(),
                )?)
            }
        };
        let project = workspace.project.folder().map(Path::to_owned);
        let text = toml::to_string(&Stored { format: Format, project, work: self.kept.clone() })?;
        Ok(replace_file(&claim.0.join(NAME), text.as_bytes())?)
    }
}
