//! What every tab is given.

use std::collections::BTreeSet;
use std::path::PathBuf;

use eframe::egui;
use pitcrew_bakers::{BakeOptions, Engine, State};
use pitcrew_base::counted;

use crate::Tab;
use crate::look::Tone;
use crate::request::{Outbox, Request};
use crate::shell::Notices;
use crate::speaker::Speaker;
use crate::view::OffscreenRenderer;
use crate::work::{CommandLine, Document, Failure, Jobs, TaskStatus, Workers, Workspace};

pub struct Shared {
    pub egui: egui::Context,
    pub workspace: Workspace,
    /// Where work goes when no project is open.
    pub scratch: PathBuf,
    /// Projects' folders, the latest first.
    pub recent: Vec<PathBuf>,
    pub workers: Workers,
    pub jobs: Jobs,
    pub offscreen: OffscreenRenderer,
    pub speaker: Speaker,
    pub notices: Notices,
    pub requests: Vec<Request>,
    pub outbox: Outbox,
    /// The tab that the keyboard goes to.
    pub focus: Tab,
}

/// The seconds between the frames of an animation. One that was not ticked on the last frame goes on from where it was.
#[derive(Default)]
pub struct Clock(Option<(u64, f64)>);

impl Clock {
    /// No step is longer, so that a stall does not become a leap.
    const LONGEST: f64 = 0.25;

    /// It asks for the next frame too.
    pub fn tick(&mut self, shared: &Shared) -> f64 {
        // With no GPU, drawing the window more often would only slow the pictures in it, and any job.
        let pause = if shared.jobs.running().next().is_some() { Self::LONGEST as f32 } else { 0.08 };
        shared.egui.request_repaint_after_secs(if shared.offscreen.is_slow() { pause } else { 0.0 });
        let (frame, now) = (shared.egui.cumulative_frame_nr(), shared.egui.time());
        let last = self.0.replace((frame, now)).filter(|(last, _)| frame <= last + 1);
        last.map_or(0.0, |(_, then)| (now - then).min(Self::LONGEST))
    }
}

impl Shared {
    pub const BAKE: &str = "Bake the library";

    pub fn ask(&mut self, request: Request) {
        self.requests.push(request);
    }

    /// Whether a tab may take keys as its own.
    pub fn has_keys(&self, tab: Tab) -> bool {
        let is_modal = self.egui.memory(|memory| memory.top_modal_layer().is_some());
        self.focus == tab && !is_modal && !self.egui.text_edit_focused() && !self.egui.any_popup_open()
    }

    /// A failure becomes a notice.
    pub fn attempt<T>(&mut self, result: Result<T, impl ToString>) -> Option<T> {
        result.map_err(|error| self.notices.post(Tone::Bad, error.to_string(), None)).ok()
    }

    /// Starts a job whose end is announced.
    pub fn run(
        &mut self,
        title: impl Into<String>,
        command: CommandLine,
        work: impl FnOnce(&Workspace, &TaskStatus) -> Result<(), Failure> + Send + 'static,
    ) {
        let workspace = self.workspace.clone();
        self.jobs.keep(title.into(), command, self.workers.start(move |status| work(&workspace, status)));
    }

    /// One asset, by the name of its job, or else all.
    pub fn bake(&mut self, only: Option<String>) {
        let title = only.as_ref().map_or(Self::BAKE.to_owned(), |name| {
            format!(
                "Bake {}",
                crate::look::in_words(name.trim_end_matches("/*").rsplit('/').next().unwrap_or_default())
            )
        });
        let command = CommandLine::of("bake").flag("--only", only.as_ref());
        self.bake_with(title, command, BakeOptions { only: Vec::from_iter(only), ..BakeOptions::default() });
    }

    pub fn bake_for(&mut self, engine: Engine) {
        let command = CommandLine::of("bake").flag("--engine", Some(engine));
        self.bake_with(
            Self::BAKE.to_owned(),
            command,
            BakeOptions { engines: vec![engine], ..BakeOptions::default() },
        );
    }

    fn bake_with(&mut self, title: String, command: CommandLine, options: BakeOptions) {
        self.run(title, command, move |workspace, status| {
            let outcomes = pitcrew_bakers::bake(workspace.loader(status), &options)?;
            let that_are = |state| outcomes.iter().filter(move |outcome| outcome.state == state);
            let (baked, cached) =
                (counted(that_are(State::Baked).count(), "asset", "assets"), that_are(State::Cached).count());
            let folder =
                options.engines.iter().fold(workspace.library.clone(), |path, it| path.join(it.to_string()));
            status.tell(format!("{baked} baked, {cached} up to date"), Some(folder));
            let failures = BTreeSet::from_iter(that_are(State::Failed).filter_map(|it| it.reason.as_deref()));
            if failures.is_empty() { Ok(()) } else { Err(Vec::from_iter(failures).join("\n").into()) }
        });
    }

    /// Call it before writing in the project.
    pub fn make_writable(&mut self) -> Result<(), Failure> {
        if self.workspace.is_built_in() {
            self.workspace.make_writable()?;
            let text = "No project was open, so your work is kept in a scratch project.";
            self.notices.post(Tone::Caution, text, Some(self.workspace.folder.clone()));
        }
        Ok(())
    }

    pub fn save(&mut self, document: &mut Document) -> Result<(), Failure> {
        if document.path.starts_with(&self.workspace.folder) {
            self.make_writable()?;
        }
        let kept = document.save()?;
        let name = self.workspace.short(&document.path);
        match kept.map(|path| self.workspace.short(&path)) {
            Some(kept) => {
                let text =
                    format!("Saved {name}. The version that was on disk differed, and is kept as {kept}.");
                self.notices.post(Tone::Caution, text, None);
            }
            None => self.notices.post(Tone::Good, format!("Saved {name}"), None),
        }
        self.refresh();
        Ok(())
    }

    /// Takes in any change to the project's files.
    pub fn refresh(&mut self) {
        let refreshed = self.workspace.refresh();
        self.attempt(refreshed);
    }
}
