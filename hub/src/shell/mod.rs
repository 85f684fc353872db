//! The window round the tabs: menus, the dock, notices, and what is remembered.

mod arrangement;
mod assets;
mod dialog;
mod dock;
mod guard;
mod menu;
mod notices;
mod palette;
mod prompt;
mod recovery;
mod requests;
pub(crate) mod screenshot;
mod settings;
mod status;
mod window;

use std::path::{Path, PathBuf};

use eframe::egui::{self, Ui, ViewportCommand};
use egui_dock::DockState;
use glam::DVec3;
use pitcrew_base::PROJECT_FILE;
use strum::VariantArray;

use crate::look::{self, Tone};
pub use crate::request::Dialog;
use crate::request::Request;
use crate::shared::Shared;
use crate::speaker::Speaker;
use crate::tabs::Tabs;
use crate::work::{Ending, Task, Workers, Workspace};
use crate::{Options, Tab};
pub use notices::Notices;
use recovery::Recovery;
use settings::Settings;
pub use settings::Theme;
pub use window::{open_window, window_system};

pub struct Hub {
    shared: Shared,
    tabs: Tabs,
    dock: DockState<Tab>,
    /// The hub's own folder.
    home: PathBuf,
    /// As they were last stored.
    stored: Settings,
    theme: Theme,
    recovery: Recovery,
    dialog: Option<Task<Option<Request>>>,
    /// It waits for an answer about the work that it would lose.
    held: Option<Request>,
    prompt: Option<prompt::Prompt>,
    palette: Option<palette::Palette>,
    title: String,
    is_closing: bool,
}

impl Hub {
    /// Call it before the first frame. Settings and unsaved work are kept in the folder `home`.
    pub fn new(egui: &egui::Context, options: Options, home: &Path) -> Self {
        look::install(egui);
        let (stored, scratch) = (Settings::read(home), home.join("scratch"));
        let workers = Workers::new(egui.clone(), scratch.clone());
        egui.set_zoom_factor(stored.zoom);
        let shared = Shared {
            egui: egui.clone(),
            workspace: Workspace::built_in(scratch.clone()),
            scratch: scratch.clone(),
            recent: stored.recent.clone(),
            speaker: Speaker::new(workers.clone(), stored.is_muted),
            workers,
            jobs: Default::default(),
            offscreen: Default::default(),
            notices: Default::default(),
            requests: Vec::new(),
            outbox: Default::default(),
            focus: stored.tab,
        };
        let mut hub = Self {
            shared,
            tabs: Tabs::default(),
            dock: stored.layout.to_dock(),
            home: home.to_owned(),
            theme: options.theme.unwrap_or(stored.theme),
            recovery: Recovery::open(home),
            dialog: None,
            held: None,
            prompt: None,
            palette: None,
            title: String::new(),
            is_closing: false,
            stored,
        };
        egui.set_theme(hub.theme);
        let mut earlier = hub.shared.recent.clone().into_iter().chain([scratch]);
        let last = earlier.find(|folder| folder.join(PROJECT_FILE).is_file());
        let folder =
            hub.shared.attempt(options.project).and_then(|project| project.folder().map(Path::to_owned));
        let project = folder.or(last).map(Request::OpenProject);
        let file = options.file.map(|file| Request::OpenAnything(std::path::absolute(&file).unwrap_or(file)));
        let tab = Request::Show(options.tab.unwrap_or(hub.stored.tab));
        hub.shared
            .requests
            .extend(project.into_iter().chain([tab]).chain(file).chain(options.tab.map(Request::Show)));
        hub.serve_requests();
        hub
    }

    pub fn ui(&mut self, ui: &mut Ui) {
        let typed_in = ui.memory(|memory| memory.focused()).filter(|_| ui.ctx().text_edit_focused());
        self.take_events(ui);
        self.announce_jobs();
        self.menu_bar(ui);
        // A number is taken when its field loses the keyboard, which must be before anything is saved or closed.
        let interrupted = typed_in.filter(|_| !self.shared.requests.is_empty());
        interrupted.inspect(|&field| ui.memory_mut(|memory| memory.surrender_focus(field)));
        status::bar(ui, &mut self.shared);
        self.dock_ui(ui);
        self.shared.notices.ui(ui);
        self.palette_ui(ui);
        self.prompt_ui(ui);
        self.guard_ui(ui);
        self.recovery_ui(ui);
        if let (Some(field), [Request::Save(_)]) = (interrupted, &self.shared.requests[..]) {
            ui.memory_mut(|memory| memory.request_focus(field));
        }
        self.serve_requests();
        self.remember(ui);
    }

    /// Whether no task is running.
    pub fn is_idle(&self) -> bool {
        self.shared.workers.are_idle()
    }

    pub fn tasks_started(&self) -> usize {
        self.shared.workers.started()
    }

    /// Where in the window a point of the set that is being built is.
    pub fn set_place(&self, point: DVec3) -> Option<egui::Pos2> {
        self.tabs.sets.place_of(point)
    }

    /// Where in the window a point of the workshop's bot is.
    pub fn workshop_place(&self, point: DVec3) -> Option<egui::Pos2> {
        self.tabs.workshop.place_of(point)
    }

    /// Where in the window a point of the model in the hitboxes tab is.
    pub fn model_place(&self, point: DVec3) -> Option<egui::Pos2> {
        self.tabs.hitboxes.place_of(point)
    }

    fn take_events(&mut self, ui: &Ui) {
        let (dropped, is_hovering, is_back, wants_to_close) = ui.input(|input| {
            let dropped = Vec::from_iter(input.raw.dropped_files.iter().map(|file| file.path().to_owned()));
            let is_back = input.events.contains(&egui::Event::WindowFocused(true));
            (dropped, !input.raw.hovered_files.is_empty(), is_back, input.viewport().close_requested())
        });
        self.shared.requests.extend(dropped.into_iter().map(Request::OpenAnything));
        if is_hovering {
            dialog::paint_drop_target(ui);
        }
        if is_back {
            self.shared.refresh();
            Tab::VARIANTS.iter().copied().for_each(|tab| self.tabs.get(tab).refresh(&mut self.shared));
        }
        if wants_to_close && !self.is_closing {
            ui.ctx().send_viewport_cmd(ViewportCommand::CancelClose);
            self.shared.ask(Request::Quit);
        }
        if let Some(answer) = self.dialog.as_ref().and_then(Task::poll) {
            let request = self.shared.attempt(answer).flatten();
            self.shared.requests.extend(request);
            self.dialog = None;
        }
    }

    fn announce_jobs(&mut self) {
        let (asked, before) = (self.shared.outbox.take(), self.shared.jobs.announced);
        while let Some(job) = self.shared.jobs.next_to_announce() {
            let (summary, output) = job.status.report.get().cloned().unwrap_or(("done".to_owned(), None));
            let (tone, text) = match job.status.ending.get() {
                Some(Ending::Failed(cause)) => (Tone::Bad, cause.lines().next().unwrap_or_default()),
                Some(Ending::Cancelled) => (Tone::Plain, "cancelled"),
                _ if job.status.warnings.to_vec().is_empty() => (Tone::Good, &*summary),
                // The warnings stay there, so this need not.
                _ => (Tone::Plain, &*format!("{summary}, with warnings in the Jobs tab")),
            };
            self.shared.notices.post(tone, format!("{}: {text}", job.title), output);
        }
        if !asked.is_empty() || self.shared.jobs.announced != before {
            self.shared.refresh();
        }
        self.shared.requests.extend(asked);
    }

    /// Stores the settings and any unsaved work when they change, but not in the middle of a drag.
    fn remember(&mut self, ui: &Ui) {
        let unsaved = if self.is_closing { Vec::new() } else { self.tabs.unsaved(Tab::VARIANTS) };
        let mark = if unsaved.is_empty() { "" } else { "• " };
        let title = format!("{}{} – Pitcrew", mark, self.shared.workspace.name());
        if std::mem::replace(&mut self.title, title) != self.title {
            ui.ctx().send_viewport_cmd(ViewportCommand::Title(self.title.clone()));
        }
        if ui.input(|input| input.pointer.any_down()) {
            return;
        }
        let kept = self.recovery.keep(&self.shared.workspace, unsaved);
        self.shared.attempt(kept);
        let zoom = ui.ctx().zoom_factor();
        let settings = Settings {
            theme: self.theme,
            zoom,
            is_muted: self.shared.speaker.is_muted,
            window: (ui.ctx().content_rect().size() * zoom).round().into(),
            tab: self.shared.focus,
            recent: self.shared.recent.clone(),
            layout: arrangement::Arrangement::of(&self.dock),
            ..self.stored
        };
        if settings != self.stored {
            // Losing them is too slight to interrupt anyone for.
            let _ = settings.write(&self.home);
            self.stored = settings;
        }
    }
}
