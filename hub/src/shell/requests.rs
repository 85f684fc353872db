//! Carries out what the tabs and the menus ask for.

use std::path::{Path, PathBuf};

use eframe::egui::ViewportCommand;
use pitcrew_project::{BotEntry, BotKind, Opened};

use super::Hub;
use super::assets::is_only_for_importing;
use super::prompt::Prompt;
use crate::Tab;
use crate::look::Tone;
use crate::request::Request;
use crate::tabs::Tabs;
use crate::work::{Failure, Workspace};

const MOST_RECENT: usize = 8;

impl Hub {
    pub(super) fn serve_requests(&mut self) {
        while !self.shared.requests.is_empty() {
            let request = self.shared.requests.remove(0);
            self.shared.egui.request_repaint();
            if self.losses(&request).is_empty() { self.serve(request) } else { self.held = Some(request) }
        }
    }

    /// It does not ask about unsaved work.
    pub(super) fn serve(&mut self, request: Request) {
        let tab = match request {
            Request::Show(tab) => Some(tab),
            Request::OpenModel(_) => Some(Tab::Hitboxes),
            Request::NewBot | Request::EditBot(_) | Request::CopyBot(_) => Some(Tab::Workshop),
            Request::EditSet(_) => Some(Tab::Sets),
            Request::Drive(_) | Request::FightIn(_) | Request::PlayMatch(_) => Some(Tab::Garage),
            Request::ShowReel(_) | Request::TakeShots => Some(Tab::Capture),
            _ => None,
        };
        let served = self.try_to_serve(request);
        if let Some(tab) = self.shared.attempt(served).and(tab) {
            self.show(tab);
        }
    }

    fn try_to_serve(&mut self, request: Request) -> Result<(), Failure> {
        let (shared, tabs) = (&mut self.shared, &mut self.tabs);
        match request {
            Request::Show(_) => {}
            Request::Ask(dialog) => {
                let folder =
                    Some(shared.workspace.folder.clone()).filter(|_| !shared.workspace.is_built_in());
                self.dialog.get_or_insert_with(|| shared.workers.start_alone(move |_| dialog.show(folder)));
            }
            Request::NewProject(picked) => {
                let folder = pitcrew_scaffold::place_for_project(&picked);
                pitcrew_scaffold::new_project(&folder)?;
                self.open_project(&folder)?;
                let text = format!("Made a project in {}", folder.display());
                self.shared.notices.post(Tone::Good, text, Some(folder));
            }
            Request::OpenProject(folder) => self.open_project(&folder)?,
            Request::OpenAnything(path) if tabs.get(shared.focus).take_file(&path, shared)? => {}
            Request::OpenAnything(path) if is_only_for_importing(&path) => self.import(path, None)?,
            Request::OpenAnything(path) => {
                let request = match shared.workspace.project.identify(path) {
                    Opened::Project(folder) => Request::OpenProject(folder),
                    Opened::Set(file) => Request::EditSet(Some(file)),
                    Opened::Match(file) => Request::PlayMatch(file),
                    Opened::Bot(bot) if shared.focus == Tab::Garage => Request::Drive(bot),
                    Opened::Bot(bot) if bot.kind == BotKind::Kit => Request::EditBot(bot.file),
                    Opened::Bot(BotEntry { file, .. }) | Opened::Model(file) => Request::OpenModel(file),
                };
                shared.requests.insert(0, request);
            }
            Request::OpenModel(file) => tabs.hitboxes.open(&file, shared)?,
            Request::ExportTo(folder) => tabs.hitboxes.export.folder = Some(folder),
            Request::Added(source, text, copy) => {
                tabs.hitboxes.go_on_with(&copy, (&source, &text), shared)?
            }
            Request::PatchNotes(earlier) => crate::tabs::patch_notes(earlier, shared),
            Request::Import(path, kind) => self.import(path, kind)?,
            Request::ShowAsset(kind, name) => self.show_asset(kind, name),
            Request::AskName(naming) => self.prompt = Some(self.name_prompt(naming)),
            Request::Named(naming, words) => self.carry_out_naming(naming, &words)?,
            Request::AskToDelete(kind, name) => {
                let users = shared.workspace.project.users_of(kind, &name);
                self.prompt = Some(Prompt::Delete(kind, name, users));
            }
            Request::Delete(kind, name) => self.delete(kind, &name)?,
            Request::NewBot => tabs.workshop = Default::default(),
            Request::EditBot(file) => tabs.workshop.open(&file, false, shared)?,
            Request::CopyBot(file) => tabs.workshop.open(&file, true, shared)?,
            Request::Drive(bot) => tabs.garage.drive(bot, shared),
            Request::EditSet(file) => tabs.sets.open(file.as_ref(), shared)?,
            Request::FightIn(set) => tabs.garage.fight_in(set),
            Request::PlayMatch(file) => tabs.garage.play(file),
            Request::ShowReel(name) => tabs.capture.show_reel(name),
            Request::TakeShots => tabs.capture.take_shots(shared),
            Request::Save(tab) => tabs.get(tab).save(shared)?,
            Request::Quit => {
                self.is_closing = true;
                shared.jobs.running().for_each(|job| job.status.progress.cancel());
                shared.egui.send_viewport_cmd(ViewportCommand::Close);
            }
        }
        Ok(())
    }

    pub(super) fn open_project(&mut self, folder: &Path) -> Result<(), Failure> {
        (self.shared.workspace, self.tabs) = (Workspace::open(folder)?, Tabs::default());
        self.shared.jobs.leave_behind();
        let (recent, folder) = (&mut self.shared.recent, &self.shared.workspace.folder);
        self.shared.workers.folder.clone_from(folder);
        recent.retain(|other| other != folder);
        // The settings are text.
        recent.splice(..0, folder.to_str().map(PathBuf::from));
        recent.truncate(MOST_RECENT);
        Ok(())
    }
}
