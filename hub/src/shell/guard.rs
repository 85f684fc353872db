//! Asks before a request loses work.

use eframe::egui::Ui;
use strum::VariantArray;

use super::Hub;
use super::recovery::Stored;
use crate::Tab;
use crate::look::{self, Icon};
use crate::request::{Naming, Request};
use crate::work::Failure;

/// The tabs whose unsaved work a request would lose.
fn at_stake(request: &Request) -> &'static [Tab] {
    match request {
        Request::Quit | Request::NewProject(_) | Request::OpenProject(_) => Tab::VARIANTS,
        Request::Named(Naming::Rename(..), _) | Request::Delete(..) => Tab::VARIANTS,
        Request::Named(Naming::Duplicate(..), _) => &[Tab::Library, Tab::Capture],
        Request::OpenModel(_) => &[Tab::Hitboxes],
        Request::NewBot | Request::EditBot(_) | Request::CopyBot(_) => &[Tab::Workshop],
        Request::EditSet(_) => &[Tab::Sets],
        _ => &[],
    }
}

impl Hub {
    pub(super) fn recovery_ui(&mut self, ui: &Ui) {
        let Some((claim, stored, restores)) = self.recovery.offer(ui) else { return };
        let restored = if restores { self.restore(stored) } else { Ok(()) };
        let restored =
            restored.map_err(|error| format!("{error}. The work is still in {}", claim.0.display()));
        if self.shared.attempt(restored).is_some() {
            claim.remove();
        }
    }

    fn restore(&mut self, Stored { project, work, .. }: Stored) -> Result<(), Failure> {
        project.map_or(Ok(()), |folder| self.open_project(&folder))?;
        for work in work {
            self.show(work.tab);
            self.tabs.get(work.tab).restore(work, &mut self.shared)?;
        }
        self.recovery.keep(&self.shared.workspace, self.tabs.unsaved(Tab::VARIANTS))
    }

    /// In words.
    pub(super) fn losses(&mut self, request: &Request) -> Vec<String> {
        let unsaved = self.tabs.unsaved(at_stake(request)).into_iter().map(|work| work.title);
        let jobs = self.shared.jobs.writing().filter(|_| matches!(request, Request::Quit));
        unsaved
            .chain(jobs.map(|job| format!("{} is still running, and would be cancelled", job.title)))
            .collect()
    }

    pub(super) fn guard_ui(&mut self, ui: &Ui) {
        let Some(request) = self.held.clone() else { return };
        let (losses, can_save) = (self.losses(&request), !self.tabs.unsaved(at_stake(&request)).is_empty());
        let (mut saves, mut goes_on, mut stays) = (false, losses.is_empty(), false);
        let title = if can_save { "Save your work first?" } else { "Stop what is running?" };
        stays |= look::question(ui, title, &losses, |ui| {
            saves = can_save && look::primary(ui, Icon::Save, "Save all").clicked();
            goes_on |= ui.button(if can_save { "Don't save" } else { "Stop and quit" }).clicked();
            stays = ui.button("Go back").clicked();
        });
        if saves {
            let unsaved = self.tabs.unsaved(at_stake(&request));
            let saved = unsaved.iter().try_for_each(|work| self.tabs.get(work.tab).save(&mut self.shared));
            goes_on = self.shared.attempt(saved).is_some();
        }
        if saves || goes_on || stays {
            self.held = None;
        }
        if goes_on {
            self.serve(request);
        }
    }
}
