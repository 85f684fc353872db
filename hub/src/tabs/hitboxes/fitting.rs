//! Reads a model and fits it again whenever its robot file changes.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use pitcrew_base::{FileError, TomlFile, counted, millimetres};
use pitcrew_hitbox::edit::{self, Correction};
use pitcrew_hitbox::{RobotFile, Settings};
use pitcrew_project::{CadSource, File, Project};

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

    pub fn update(&mut self, shared: &mut Shared) {
        self.read.want((self.corrections.text.clone(), self.modified), |_| {
            let opener = Opener::of(&self.path, &self.corrections, shared);
            shared.workers.start(move |status| {
                let robot = opener.source()?.robot(&status.progress, &status.warnings)?;
                Ok(Same::new(FitScene::new(robot.into(), None, status.warnings.to_vec())))
            })
        });
        let Some(read) = self.read.fresh().cloned() else { return };
        let (title, command) = (format!("Fit {}", self.name()), self.command(shared));
        self.fitted.want((read, self.is_rigged), |(read, is_rigged)| {
            let (read, opener) =
                (read.clone(), is_rigged.then(|| Opener::of(&self.path, &self.corrections, shared)));
            shared.jobs.list(title, command, shared.workers.start(move |status| fit(&read, opener, status)))
        });
    }

    /// Corrections that cannot be read are not saved, so that the good ones stay.
    pub fn save(&mut self, shared: &mut Shared) -> Result<(), Failure> {
        if !self.corrections.is_edited() {
            return Ok(());
        }
        RobotFile::parse(toml_of(&self.corrections), &Settings::default())
            .map_err(|error| format!("Not saved: {error}"))?;
        shared.save(&mut self.corrections)
    }

    /// The last that was made, with hitboxes if any has had them.
    pub fn scene(&self) -> Option<&Same<FitScene>> {
        self.fitted.value().or(self.read.value())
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

    /// What the robot file says, if it can be read.
    pub fn settings(&self) -> Option<Settings> {
        let file = RobotFile::parse(toml_of(&self.corrections), &Settings::default()).ok()?;
        Some(file.settings().clone())
    }

    /// Says the same of each of some parts of the scene.
    pub fn correct(&mut self, parts: &[usize], correction: Correction) -> Result<(), Failure> {
        let Some(scene) = self.scene() else { return Ok(()) };
        let add = |text: String, &part| {
            edit::corrected(&text, scene.robot.model(), scene.model(), part, correction)
        };
        let text = parts.iter().try_fold(self.corrections.text.clone(), add);
        self.corrections.text = text.ok_or("that could not be added to the corrections; check their text")?;
        Ok(())
    }
}

/// What another thread needs to read the model, with its robot file as it is in the editor.
pub struct Opener {
    file: File,
    text: TomlFile,
    project: Arc<Project>,
}

impl Opener {
    pub fn of(model: &Path, corrections: &Document, shared: &Shared) -> Self {
        let project = shared.workspace.project.clone();
        Self { file: File::on_disk(model.to_owned()), text: toml_of(corrections), project }
    }

    pub fn source(&self) -> Result<CadSource<'_>, FileError> {
        let mut flags = Settings::default();
        flags.read.assembly = self.file.is_folder();
        CadSource::new(&self.file, RobotFile::parse(self.text.clone(), &flags)?, &self.project.catalogue)
    }
}

fn toml_of(document: &Document) -> TomlFile {
    TomlFile::new(File::on_disk(document.path.clone()).name(), document.text.as_bytes())
}

/// It is rigged if there is an opener.
fn fit(read: &FitScene, opener: Option<Opener>, status: &TaskStatus) -> Result<Same<FitScene>, Failure> {
    let TaskStatus { progress, warnings, .. } = status;
    let set = match opener {
        Some(opener) => opener.source()?.rig(progress, warnings)?,
        None => {
            warnings.extend(read.warnings.clone());
            pitcrew_hitbox::fit_hitboxes(&read.robot, &read.robot.options().fit, progress, warnings)?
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
    Ok(Same::new(FitScene::new(read.robot.clone(), Some(set), warnings.to_vec())))
}
