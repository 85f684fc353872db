//! Puts the open model on the project's roster.

use eframe::egui::Ui;
use pitcrew_base::counted;
use pitcrew_project::{Added, Addition, File};

use super::fitting::Fitting;
use crate::look::{self, Icon};
use crate::shared::Shared;
use crate::work::CommandLine;

/// It shows nothing for a model that is on the roster already.
pub fn ui(ui: &mut Ui, fitting: &mut Fitting, shared: &mut Shared) {
    let stem = File::on_disk(fitting.path.clone()).stem();
    if shared.workspace.bots.iter().any(|bot| bot.name == stem) {
        return;
    }
    let title = format!("Add {}", fitting.name());
    let can_add =
        fitting.error().is_none() && !shared.jobs.titled(&title).is_some_and(|job| job.is_running());
    if !look::enabled(ui, can_add, |ui| look::button(ui, Icon::Plus, "Add to project")).clicked() {
        return;
    }
    let ready = fitting.save(shared).and_then(|()| shared.make_writable());
    if shared.attempt(ready).is_none() {
        return;
    }
    let command = CommandLine::of("add").word(shared.workspace.short(&fitting.path));
    let addition = Addition { source: fitting.path.clone(), ..Addition::default() };
    shared.run(title, command, move |workspace, status| {
        let Added { name, set, files: [.., report], .. } =
            workspace.project.add(&addition, &status.progress, &status.warnings)?;
        status.tell(
            format!("{name} is on the roster, with {}", counted(set.shapes().count(), "shape", "shapes")),
            Some(report),
        );
        Ok(())
    });
}
