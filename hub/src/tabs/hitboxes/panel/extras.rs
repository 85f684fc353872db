//! What the robot file adds to the model, and what it leaves out.

use eframe::egui::Ui;
use pitcrew_project::AssetKind;

use super::robot_form;
use crate::look::{self, Icon};
use crate::request::{Dialog, Request};
use crate::shared::Shared;
use crate::tabs::hitboxes::Editing;
use crate::tabs::hitboxes::tool::Tool;
use crate::tabs::hitboxes::views::Views;

pub fn ui(ui: &mut Ui, views: &mut Views, Editing { editor, shared, .. }: &mut Editing) {
    let mut list_ui = |ui: &mut Ui, list: &str, title: &str, named_by: &str| {
        look::section(ui, title);
        let entries = editor.toml.entries(list);
        for (number, entry) in (1..).zip(&entries) {
            let name = editor.toml.text(&format!("{entry}.{named_by}")).map(look::in_words);
            robot_form(editor).entry_ui(
                ui,
                entry,
                &name.unwrap_or(format!("Space {number}")),
                number == entries.len(),
            );
        }
    };
    let tool_ui = |ui: &mut Ui, views: &mut Views, tool: Tool, icon: Icon, text: &str| {
        if look::toggle(ui, &mut (views.tool == tool), icon, text).changed() {
            views.take(tool);
        }
    };
    list_ui(ui, "sticker", "Stickers", "id");
    sticker_menu(ui, views, shared);
    list_ui(ui, "keep_out", "Spaces that hitboxes keep out of", "name");
    ui.horizontal(|ui| {
        tool_ui(ui, views, Tool::Bore, Icon::Cylinder, "Add a bore");
        tool_ui(ui, views, Tool::Box, Icon::Box, "Add a box");
    });
    list_ui(ui, "wheel", "Wheels that the CAD lacks", "name");
    tool_ui(ui, views, Tool::Wheel, Icon::CircleDot, "Add a wheel");

    if editor.toml.has("split.0") {
        look::section(ui, "Parts that are split");
    }
    for split in editor.toml.entries("split") {
        let name = editor.toml.text(&format!("{split}.id")).unwrap_or("A part").to_owned();
        if undoable_ui(ui, &name, "Join") {
            editor.join(&split);
        }
    }
    for (index, (path, name)) in editor.left_out().into_iter().enumerate() {
        if index == 0 {
            look::section(ui, "Parts that are left out");
        }
        if undoable_ui(ui, &name, "Bring back") {
            editor.unstate_of_part(&path);
        }
    }
}

/// Returns whether to undo it.
fn undoable_ui(ui: &mut Ui, name: &str, verb: &str) -> bool {
    let mut undoes = false;
    look::sides(
        ui,
        |ui| _ = ui.label(name),
        |ui| undoes = ui.button(verb).accessible_name(format!("{verb} {name}")).clicked(),
    );
    undoes
}

pub fn sticker_menu(ui: &mut Ui, views: &mut Views, shared: &mut Shared) {
    look::menu(ui, Icon::Sticker, "Add a sticker", "Add a sticker", |ui| {
        if look::item(ui, Icon::Import, "From a picture…") {
            shared.ask(Request::Ask(Dialog::Import(Some(AssetKind::Decal))));
        }
        // The project's own are last in the catalogue.
        for sticker in shared.workspace.project.catalogue.stickers.iter().rev().filter(|it| !it.mask) {
            if look::item(ui, Icon::Sticker, &look::in_words(&sticker.name)) {
                views.take(Tool::Sticker(sticker.id.clone()));
            }
        }
    });
}
