//! A CAD file beside its hitboxes, and the corrections that change them.

mod adding;
mod export;
mod fitting;
mod panel;
mod picture;
mod scene;
mod tree;
mod views;
mod worst;

use eframe::egui::{self, Ui};
use pitcrew_base::TomlFile;
use pitcrew_base::output::create_files;
use pitcrew_hitbox::{corrections_path, edit};
use pitcrew_project::{BotKind, File, Project};

use super::{Pane, Unsaved};
use crate::Tab;
use crate::look::{self, Icon};
use crate::request::Request;
use crate::shared::Shared;
use crate::shell::Dialog;
use crate::work::{Document, Failure};
use export::Export;
use fitting::Fitting;
use panel::FitPanel;
use tree::Tree;
use views::Views;

/// It is what a screenshot shows, if the project has it.
const SAMPLE: &str = "waist_drum";

#[derive(Default)]
pub struct HitboxesTab {
    pub export: Export,
    opened: Option<Opened>,
}

struct Opened {
    fitting: Fitting,
    tree: Tree,
    views: Views,
    panel: FitPanel,
}

impl HitboxesTab {
    pub fn open(&mut self, file: &File, shared: &Shared) -> Result<(), Failure> {
        // A built-in sample is written out, so that its corrections have somewhere to be beside.
        let path = shared.scratch.join(&file.path);
        if file.embedded.is_some() && !path.exists() {
            create_files(&shared.scratch, &file.copies()?)?;
        }
        let beside = corrections_path(&path);
        let text = if beside.is_file() {
            TomlFile::read(&beside)?.text().to_owned()
        } else {
            edit::blank_corrections()
        };
        let fitting = Fitting::new(path, Document::new(beside, &text));
        self.opened = Some(Opened {
            fitting,
            tree: Tree::default(),
            views: Views::default(),
            panel: FitPanel::default(),
        });
        Ok(())
    }

    fn corrections(&mut self) -> Option<&mut Document> {
        self.opened.as_mut().map(|opened| &mut opened.fitting.corrections)
    }
}

impl Pane for HitboxesTab {
    fn ui(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let Some(Opened { fitting, tree, views, panel }) = &mut self.opened else {
            return look::middle(ui, |ui, rect| invitation_ui(ui, rect, shared));
        };
        fitting.update(shared);
        look::side(ui, egui::Panel::left("parts"), 250.0, |ui| {
            look::titled(ui, &fitting.name(), 15.0, |ui| {
                ui.menu_button(Icon::FolderOpen.unicode().to_string(), |ui| models_ui(ui, shared))
                    .response
                    .accessible_name("Open");
            });
            tree.ui(ui, fitting, &mut views.sight, shared);
        });
        look::side(ui, egui::Panel::right("fit"), 300.0, |ui| {
            look::foot(ui, |ui| {
                adding::ui(ui, fitting, shared);
                self.export.ui(ui, fitting, shared);
            });
            panel.ui(ui, fitting, views, shared);
        });
        look::middle(ui, |ui, rect| views.ui(ui, rect, fitting, tree, shared));
        fitting.corrections.history.watch(&fitting.corrections.text, ui.ctx());
    }

    fn demonstrate(&mut self, shared: &mut Shared) {
        let models = Vec::from_iter(shared.workspace.bots.iter().filter(|bot| bot.kind == BotKind::Cad));
        let own = models.iter().find(|bot| bot.name == SAMPLE).or(models.first()).map(|&bot| bot.clone());
        if let Some(bot) =
            own.or_else(|| Project::built_in().bot(SAMPLE.as_ref()).ok()).filter(|_| self.opened.is_none())
        {
            let opened = self.open(&bot.file, shared);
            shared.attempt(opened);
            if let Some(opened) = self.opened.as_mut().filter(|_| bot.file.embedded.is_some()) {
                opened.fitting.alias = Some(bot.file.label());
            }
        }
    }

    fn unsaved(&self) -> Vec<Unsaved> {
        let edited = self
            .opened
            .iter()
            .map(|opened| &opened.fitting)
            .filter(|fitting| fitting.corrections.is_edited());
        let unsaved = |fitting: &Fitting| Unsaved {
            tab: Tab::Hitboxes,
            title: format!("Corrections to {}", fitting.name()),
            path: Some(fitting.path.clone()),
            text: fitting.corrections.text.clone(),
        };
        edited.map(unsaved).collect()
    }

    fn save(&mut self, shared: &mut Shared) -> Result<(), Failure> {
        self.opened.as_mut().map_or(Ok(()), |opened| opened.fitting.save(shared))
    }

    fn restore(&mut self, Unsaved { path, text, .. }: Unsaved, shared: &mut Shared) -> Result<(), Failure> {
        self.open(&File::on_disk(path.unwrap_or_default()), shared)?;
        self.corrections().into_iter().for_each(|corrections| corrections.text.clone_from(&text));
        Ok(())
    }

    fn refresh(&mut self, _: &mut Shared) {
        self.opened.iter_mut().for_each(|opened| opened.fitting.refresh());
    }

    fn history(&self) -> [bool; 2] {
        let corrections = self.opened.as_ref().map(|opened| &opened.fitting.corrections);
        corrections.map_or([false; 2], |corrections| corrections.history.steps(&corrections.text))
    }

    fn step(&mut self, is_back: bool) {
        self.corrections().into_iter().for_each(|it| it.history.step(&mut it.text, is_back));
    }
}

fn invitation_ui(ui: &mut Ui, rect: egui::Rect, shared: &mut Shared) {
    look::vacancy(ui, rect, Icon::FileBox, "Drop a CAD file on the window", |ui| {
        ui.weak(
            "STEP, glTF, FBX, STL, OBJ, PLY, 3MF, a zip or a folder of STLs. A robot is sorted into wheels, weapons and a frame.",
        );
        ui.add_space(8.0);
        ui.allocate_ui(egui::vec2(240.0, 300.0), |ui| models_ui(ui, shared));
    });
}

fn models_ui(ui: &mut Ui, shared: &mut Shared) {
    const LISTED: usize = 12;
    ui.set_max_width(240.0);
    if look::primary(ui, Icon::FolderOpen, "Open a CAD file…").clicked() {
        shared.ask(Request::Ask(Dialog::OpenModel));
    }
    let bots = shared.workspace.bots.clone();
    for (index, bot) in bots.iter().filter(|bot| bot.kind == BotKind::Cad).take(LISTED).enumerate() {
        if index == 0 {
            ui.weak("Or one of the project's:");
        }
        if look::list_row(ui, false, Icon::Box, &bot.file.name()).clicked() {
            shared.ask(Request::OpenModel(bot.file.clone()));
        }
    }
}
