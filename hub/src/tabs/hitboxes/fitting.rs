//! Reads a model and fits it again whenever its corrections or the settings change.

use std::path::PathBuf;
use std::time::SystemTime;

use pitcrew_base::{TomlFile, counted, millimetres};
use pitcrew_cad::ReadOptions;
use pitcrew_hitbox::edit::{self, Correction};
use pitcrew_hitbox::{FitOptions, RigOptions};
use pitcrew_project::File;

use super::scene::FitScene;
use crate::shared::Shared;
use crate::view::Same;
use crate::work::{CommandLine, Document, Failure, Latest, TaskStatus};

pub struct Fitting {
    pub path: PathBuf,
    /// What commands call it, in place of a path that is only temporary.
    pub alias: Option<String>,
    pub corrections: Document,
    pub settings: FitSettings,
    /// When the model was last saved.
    modified: Option<SystemTime>,
    /// The model alone.
    pub read: Latest<(String, Option<SystemTime>), Same<FitScene>>,
    pub fitted: Latest<(Same<FitScene>, FitSettings), Same<FitScene>>,
}

/// The flags of `pitcrew rig` or `pitcrew hitbox`.
#[derive(Clone, Copy, PartialEq, smart_default::SmartDefault)]
pub struct FitSettings {
    #[default(true)]
    pub is_rigged: bool,
    pub tolerance_mm: Option<f64>,
    pub max_hulls: Option<usize>,
    pub merges: bool,
    pub no_overlap: bool,
}

impl Fitting {
    pub fn new(path: PathBuf, corrections: Document) -> Self {
        let (alias, settings, modified, read, fitted) = Default::default();
        let mut fitting = Self { path, corrections, alias, settings, modified, read, fitted };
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
            let (path, text) = (self.path.clone(), toml_of(&self.corrections));
            let project = shared.workspace.project.clone();
            shared.workers.start(move |status| {
                status.progress.begin("reading", 0);
                let mut options = ReadOptions::default();
                options.assembly = true;
                let robot = pitcrew_hitbox::read_corrected(
                    &path,
                    &text,
                    &options,
                    &project.catalogue,
                    &status.progress,
                    &status.warnings,
                )?;
                Ok(Same::new(FitScene::new(robot.into(), None, status.warnings.to_vec())))
            })
        });
        let Some(read) = self.read.fresh().cloned() else { return };
        let (title, command) = (format!("Fit {}", self.name()), self.command(shared));
        self.fitted.want((read, self.settings), |(read, settings)| {
            let (read, settings) = (read.clone(), *settings);
            shared.jobs.list(title, command, shared.workers.start(move |status| fit(&read, settings, status)))
        });
    }

    /// Corrections that cannot be read are not saved, so that the good ones stay.
    pub fn save(&mut self, shared: &mut Shared) -> Result<(), Failure> {
        if !self.corrections.is_edited() {
            return Ok(());
        }
        pitcrew_hitbox::check_corrections(&toml_of(&self.corrections))
            .map_err(|error| format!("Not saved: {error}"))?;
        shared.save(&mut self.corrections)
    }

    /// The last that was made, with hitboxes if any has had them.
    pub fn scene(&self) -> Option<&Same<FitScene>> {
        self.fitted.value().or(self.read.value())
    }

    /// The one for the corrections and the settings as they are now.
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
        self.command_as(if self.settings.is_rigged { "rig" } else { "hitbox" }, shared)
    }

    /// Another subcommand that takes the same model and flags.
    pub fn command_as(&self, subcommand: &str, shared: &Shared) -> CommandLine {
        CommandLine::of(subcommand)
            .word(self.alias.clone().unwrap_or_else(|| shared.workspace.short(&self.path)))
            .switch("--assembly", self.path.is_dir())
            .flag("--tolerance", self.settings.tolerance())
            .flag("--max-hulls", self.settings.max_hulls)
            .switch("--merge", self.settings.merges)
            .switch("--no-overlap", self.settings.no_overlap)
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

impl FitSettings {
    fn tolerance(self) -> Option<String> {
        self.tolerance_mm.map(|millimetres| format!("{millimetres}mm"))
    }
}

fn toml_of(document: &Document) -> TomlFile {
    TomlFile::new(File::on_disk(document.path.clone()).name(), document.text.as_bytes())
}

fn fit(read: &FitScene, settings: FitSettings, status: &TaskStatus) -> Result<Same<FitScene>, Failure> {
    let (TaskStatus { progress, warnings, .. }, mut fit) = (status, FitOptions::default());
    warnings.extend(read.warnings.clone());
    fit.tolerance = settings.tolerance().map(|text| text.parse()).transpose()?;
    (fit.max_hulls, fit.merge, fit.no_overlap) = (settings.max_hulls, settings.merges, settings.no_overlap);
    let set = if settings.is_rigged {
        let mut options = RigOptions::default();
        options.fit = fit;
        pitcrew_hitbox::rig(&read.robot, &options, progress, warnings)?
    } else {
        pitcrew_hitbox::fit_hitboxes(&read.robot, &fit, progress, warnings)?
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
