//! Asks before a request loses work.

use eframe::egui::{self, Ui};

use super::Hub;
use crate::Tab;
use crate::look::{self, Icon};
use crate::shared::Request;

/// The tabs whose unsaved work a request would lose.
fn at_stake(request: &Request) -> &'static [Tab] {
    match request {
        Request::Quit | Request::NewProject(_) | Request::OpenProject(_) => &Tab::ALL,
        Request::OpenModel(_) => &[Tab::Hitboxes],
        Request::NewBot | Request::EditBot(_) | Request::CopyBot(_) => &[Tab::Workshop],
        Request::EditSet(_) => &[Tab::Sets],
        _ => &[],
    }
}

/// A question that must be answered. `buttons` go from right to left.
pub(super) fn question(ui: &Ui, title: &str, items: &[String], buttons: impl FnOnce(&mut Ui)) -> bool {
    let frame = egui::Frame::window(ui.style());
    let modal = egui::Modal::new(egui::Id::unique(title)).frame(frame).show(ui.ctx(), |ui| {
        ui.set_width(400.0);
        ui.label(look::bold(title, 16.0));
        ui.add_space(4.0);
        items.iter().for_each(|item| _ = ui.label(format!("•  {item}")));
        ui.add_space(10.0);
        look::sides(ui, |_| {}, buttons);
    });
    modal.should_close()
}

impl Hub {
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
        stays |= question(
            ui,
            if can_save { "Save your work first?" } else { "Stop what is running?" },
            &losses,
            |ui| {
                saves = can_save && look::primary(ui, Icon::Save, "Save all").clicked();
                goes_on |= ui.button(if can_save { "Don't save" } else { "Stop and quit" }).clicked();
                stays = ui.button("Go back").clicked();
            },
        );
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
