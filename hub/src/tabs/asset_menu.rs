//! What can be done to any asset.

use eframe::egui::Ui;
use pitcrew_project::AssetKind;

use crate::look::{self, Icon};
use crate::request::{Naming, Request};
use crate::shared::Shared;

/// The items of a menu.
pub fn ui(ui: &mut Ui, kind: AssetKind, name: &str, shared: &mut Shared) {
    let workspace = &shared.workspace;
    // The built-in project's files become one's own as soon as one is changed.
    let is_own =
        if workspace.is_built_in() { kind != AssetKind::Part } else { workspace.project.owns(kind, name) };
    let items = [
        (Icon::Copy, "Duplicate…", true, Request::AskName(Naming::Duplicate(kind, name.to_owned()))),
        (Icon::Pencil, "Rename…", is_own, Request::AskName(Naming::Rename(kind, name.to_owned()))),
        (Icon::Trash2, "Delete…", is_own, Request::AskToDelete(kind, name.to_owned())),
    ];
    for (icon, text, is_possible, request) in items {
        let row = look::enabled(ui, is_possible, |ui| look::list_row(ui, false, icon, text));
        if row.on_disabled_hover_text("It is built in. Duplicate it to have your own.").clicked() {
            shared.ask(request);
        }
    }
}
