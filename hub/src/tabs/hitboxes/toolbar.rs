//! The bar over the views: what is open, and where it can go next.

use eframe::egui::{Label, Ui};
use pitcrew_base::{counted, millimetres};
use pitcrew_project::{Added, Addition, AssetKind, BotKind, File};

use super::export::Export;
use super::fitting::Fitting;
use crate::Tab;
use crate::look::{self, Icon};
use crate::request::{Dialog, Request};
use crate::shared::Shared;
use crate::work::CommandLine;

const ON_ADDING: &str =
    "Unless you have set them, it is then given a game's budget of shapes, and its class's full weight.";

#[derive(Clone, Copy)]
pub enum Action {
    Add,
    Drive,
}

pub fn ui(ui: &mut Ui, fitting: &mut Fitting, export: &mut Export, shared: &mut Shared) -> Option<Action> {
    let (mut action, mut right) = (None, look::from_right(ui));
    right.spacing_mut().item_spacing.x = 4.0;
    export.ui(&mut right, fitting, shared);
    right.add_enabled_ui(fitting.error().is_none(), |ui| {
        action = look::button(ui, Tab::Garage.icon(), "Drive it").clicked().then_some(Action::Drive);
        let is_listed = shared
            .workspace
            .bots
            .iter()
            .any(|bot| File::on_disk(shared.scratch.join(&bot.file.path)).is_at(&fitting.path));
        let is_free = !shared.jobs.titled(&adding(fitting)).is_some_and(|job| job.is_running());
        let add = |ui: &mut Ui| look::primary(ui, Icon::Plus, "Add to project").on_hover_text(ON_ADDING);
        if !is_listed && look::enabled(ui, is_free, add).clicked() {
            action = Some(Action::Add);
        }
    });
    right.separator();
    let can_save = fitting.corrections.is_edited() || ui.ctx().text_edit_focused();
    if look::enabled(&mut right, can_save, |ui| look::button(ui, Icon::Save, "Save")).clicked() {
        shared.ask(Request::Save(Tab::Hitboxes));
    }
    look::history(&mut right, fitting.corrections.steps())
        .into_iter()
        .for_each(|is_back| fitting.corrections.step(is_back));
    let room = ui.available_width() - right.min_rect().width();
    ui.horizontal(|ui| {
        ui.set_max_width(room.max(40.0));
        look::menu(ui, Icon::FolderOpen, "", "Open", |ui| models_ui(ui, shared));
        ui.add(Label::new(look::bold(fitting.name(), 15.0)).truncate());
    });
    action
}

pub fn models_ui(ui: &mut Ui, shared: &mut Shared) {
    if look::primary(ui, Icon::FolderOpen, "Open a CAD file…").clicked() {
        shared.ask(Request::Ask(Dialog::OpenModel));
    }
    for (index, bot) in
        shared.workspace.bots.clone().iter().filter(|bot| bot.kind == BotKind::Cad).enumerate()
    {
        if index == 0 {
            ui.weak("Or one of the project's:");
        }
        if look::item(ui, Icon::Box, &shared.workspace.title(&bot.name)) {
            shared.ask(Request::OpenModel(bot.file.clone()));
        }
    }
}

fn adding(fitting: &Fitting) -> String {
    format!("Add {}", fitting.name())
}

impl Action {
    pub fn carry_out(self, fitting: &Fitting, shared: &mut Shared) {
        match self {
            Self::Add => add(fitting, shared),
            Self::Drive => shared.ask(Request::Drive(fitting.entry())),
        }
    }
}

/// The copy gets the robot file as it is in the editor, and nothing is written beside the source.
fn add(fitting: &Fitting, shared: &mut Shared) {
    let ready = shared.make_writable();
    if shared.attempt(ready).is_none() {
        return;
    }
    let (source, text, outbox) =
        (fitting.path.clone(), fitting.corrections.text.clone(), shared.outbox.clone());
    let name = shared.workspace.project.free_name_for(AssetKind::Bot, &fitting.entry().name);
    let command = CommandLine::of("add").word(shared.workspace.short(&source)).flag("--name", Some(&name));
    let addition =
        Addition { source, name: Some(name), corrections: Some(text.clone()), ..Addition::default() };
    shared.run(adding(fitting), command, move |workspace, status| {
        let Added { bot, set, files: [model, _, report], .. } =
            workspace.project.add(&addition, &status.progress, &status.warnings)?;
        let shapes = counted(set.shapes().count(), "shape", "shapes");
        let figures = format!("{:.2} kg, {shapes}, error {} mm", bot.set.mass, millimetres(set.fit.error));
        status.tell(format!("{} is in the project: {figures}", bot.title()), Some(report));
        outbox.send(Request::Added(addition.source, text, File::on_disk(model)));
        Ok(())
    });
}
