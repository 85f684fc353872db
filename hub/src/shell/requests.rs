//! Carries out what the tabs and the menus ask for.

use std::path::{Path, PathBuf};

use eframe::egui::ViewportCommand;
use pitcrew_base::PROJECT_FILE;
use pitcrew_cad::Folder;
use pitcrew_project::{BotKind, File, MATCHES, SETS};

use super::Hub;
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
            Request::OpenAnything(path) => {
                let request = self.to_open(path);
                self.shared.requests.insert(0, request);
            }
            Request::OpenModel(file) => tabs.hitboxes.open(&file, shared)?,
            Request::ExportTo(folder) => tabs.hitboxes.export.folder = Some(folder),
            Request::NewBot => tabs.workshop = Default::default(),
            Request::EditBot(file) => tabs.workshop.open(&file, false, shared)?,
            Request::CopyBot(file) => tabs.workshop.open(&file, true, shared)?,
            Request::Drive(bot) => tabs.garage.drive(bot),
            Request::EditSet(file) => tabs.sets.open(file.as_ref(), shared)?,
            Request::FightIn(set) => tabs.garage.fight_in(set),
            Request::PlayMatch(file) => tabs.garage.play(file),
            Request::ShowReel(name) => tabs.capture.show_reel(name),
            Request::TakeShots => tabs.capture.take_shots(shared),
            Request::Save(tab) => tabs.get(tab).save(shared)?,
            Request::Quit => {
                self.is_closing = true;
                shared.jobs.running().for_each(|job| job.watch.progress.cancel());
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

    /// What is not known is taken for CAD, whose reader says best what is wrong with it.
    fn to_open(&self, path: PathBuf) -> Request {
        match self.shared.workspace.project.bot(&path) {
            _ if path.is_dir() && (path.join(PROJECT_FILE).is_file() || !Folder::has_stl(&path)) => {
                Request::OpenProject(path)
            }
            _ if path.is_dir() => Request::OpenModel(File::on_disk(path)),
            _ if path.ends_with(PROJECT_FILE) => Request::OpenProject(path.with_file_name("")),
            Ok(toml) if toml.kind == BotKind::Kit && is_one_of(&toml.file, SETS, "piece") => {
                Request::EditSet(Some(toml.file))
            }
            Ok(toml) if toml.kind == BotKind::Kit && is_one_of(&toml.file, MATCHES, "team") => {
                Request::PlayMatch(toml.file)
            }
            Ok(bot) if self.shared.focus == Tab::Garage => Request::Drive(bot),
            Ok(bot) if bot.kind == BotKind::Kit => Request::EditBot(bot.file),
            Ok(bot) => Request::OpenModel(bot.file),
            Err(_) => Request::OpenModel(File::on_disk(path)),
        }
    }
}

/// Whether it is in a folder of that name, or has a list of that name.
fn is_one_of(file: &File, folder: &str, list: &str) -> bool {
    let is_in_folder = file.path.parent().is_some_and(|parent| parent.ends_with(folder));
    is_in_folder || file.toml().is_ok_and(|text| !text.lines_of_entries(list).is_empty())
}
