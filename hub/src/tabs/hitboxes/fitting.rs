//! Reads a model and fits it again whenever its robot file changes.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use pitcrew_base::{FileError, Warnings, counted, millimetres};
use pitcrew_hitbox::{RobotFile, Settings};
use pitcrew_project::{BotEntry, BotKind, CadSource, File, Project};

use super::scene::FitScene;
use crate::shared::Shared;
use crate::view::Same;
use crate::work::{CommandLine, Document, Failure, Latest, TaskStatus};

pub struct Fitting {
    pub path: PathBuf,
    /// What commands call it, in place of a path that is only temporary.
    pub alias: Option<String>,
    pub corrections: Document,
    /// Whether it is for `pitcrew rig`, or `pitcrew hitbox`.
    pub is_rigged: bool,
    /// When the model was last saved.
    modified: Option<SystemTime>,
    /// The model alone.
    pub read: Latest<(String, Option<SystemTime>), Same<FitScene>>,
    pub fitted: Latest<(Same<FitScene>, bool), Same<FitScene>>,
}

impl Fitting {
    pub fn new(path: PathBuf, corrections: Document) -> Self {
        let (alias, modified, read, fitted) = Default::default();
        let mut fitting = Self { path, corrections, alias, is_rigged: true, modified, read, fitted };
        fitting.refresh();
        fitting
    }

    pub fn name(&self) -> String {
        File::on_disk(self.path.clone()).name()
    }

    pub fn refresh(&mut self) {
        // A folder's own time does not change when a file in it is written over.
        let inside = self.path.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let paths = inside.chain([self.path.clone()]);
        self.modified = paths.filter_map(|path| path.metadata().ok()?.modified().ok()).max();
        self.corrections.refresh();
    }

    /// With its robot file as it is in the editor.
    pub fn entry(&self) -> BotEntry {
        let file = File::on_disk(self.path.clone()).corrected(&self.corrections.text);
        BotEntry { name: file.stem(), kind: BotKind::Cad, file }
    }

    pub fn opener(&self, shared: &Shared) -> Opener {
        Opener { file: self.entry().file, project: shared.workspace.project.clone() }
    }

    pub fn update(&mut self, shared: &mut Shared) {
        let opener = self.opener(shared);
        self.read.want((self.corrections.text.clone(), self.modified), |_| {
            let opener = opener.clone();
            shared.workers.start(move |status| {
                let robot = opener.source()?.robot(&status.progress, &status.warnings)?;
                Ok(Same::new(FitScene::new(robot.into(), None, status.warnings.to_vec())))
            })
        });
        let Some(read) = self.read.fresh().cloned() else { return };
        let (title, command) = (format!("Fit {}", self.name()), self.command(shared));
        self.fitted.want((read, self.is_rigged), |(read, is_rigged)| {
            let (read, opener) = (read.clone(), is_rigged.then_some(opener));
            shared.jobs.list(title, command, shared.workers.start(move |status| fit(&read, opener, status)))
        });
    }

    /// Corrections that cannot be read are not saved, so that the good ones stay.
    pub fn save(&mut self, shared: &mut Shared) -> Result<(), Failure> {
        if !self.corrections.is_edited() {
            return Ok(());
        }
        self.robot_file().map_err(|error| format!("Not saved: {error}"))?;
        shared.save(&mut self.corrections)
    }

    /// The last fit. The model alone stands in until there is one, and at once when it is turned or scaled.
    pub fn scene(&self) -> Option<&Same<FitScene>> {
        let (read, frame) = (self.read.value()?, |scene: &FitScene| scene.robot.model().output_from_file());
        self.fitted.value().filter(|fitted| frame(fitted) == frame(read)).or(Some(read))
    }

    /// The one for the robot file as it is now.
    pub fn finished(&self) -> Option<&Same<FitScene>> {
        self.read.fresh().and(self.fitted.fresh())
    }

    pub fn error(&self) -> Option<&str> {
        self.read.error().or(self.fitted.error())
    }

    pub fn running(&self) -> Option<&TaskStatus> {
        self.read.running().or(self.fitted.running().filter(|_| self.read.error().is_none()))
    }

    pub fn command(&self, shared: &Shared) -> CommandLine {
        self.command_as(if self.is_rigged { "rig" } else { "hitbox" }, shared)
    }

    /// Another subcommand that takes the same model and flags.
    pub fn command_as(&self, subcommand: &str, shared: &Shared) -> CommandLine {
        CommandLine::of(subcommand)
            .word(self.alias.clone().unwrap_or_else(|| shared.workspace.short(&self.path)))
            .switch("--assembly", self.path.is_dir())
    }

    pub fn robot_file(&self) -> Result<RobotFile, FileError> {
        RobotFile::parse(self.corrections.file().toml()?, &Settings::default())
    }
}

/// What another thread needs to read the model.
#[derive(Clone)]
pub struct Opener {
    file: File,
    project: Arc<Project>,
}

impl Opener {
    pub fn source(&self) -> Result<CadSource<'_>, FileError> {
        CadSource::open(&self.file, &Settings::default(), &self.project.catalogue)
    }
}

/// It is rigged if there is an opener.
fn fit(read: &FitScene, opener: Option<Opener>, status: &TaskStatus) -> Result<Same<FitScene>, Failure> {
    let TaskStatus { progress, warnings, .. } = status;
    let (set, bot) = match opener {
        Some(opener) => {
            let source = opener.source()?;
            (source.rig(progress, warnings)?, Some(source.bot(progress, &Warnings::default())?))
        }
        None => {
            warnings.extend(read.warnings.clone());
            (pitcrew_hitbox::fit_hitboxes(&read.robot, &read.robot.options().fit, progress, warnings)?, None)
        }
    };
    status.tell(
        format!(
            "{}, within {} mm",
            counted(set.shapes().count(), "shape", "shapes"),
            millimetres(set.fit.error)
        ),
        None,
    );
    Ok(Same::new(FitScene { bot, ..FitScene::new(read.robot.clone(), Some(set), warnings.to_vec()) }))
}
