//! A CAD file beside its hitboxes, and the robot file that changes them.

mod export;
mod fitting;
mod handles;
mod inspector;
mod overlays;
mod panel;
mod picture;
mod scene;
mod section;
mod tool;
mod toolbar;
mod tree;
mod views;
mod worst;

use std::path::Path;

use eframe::egui::{self, Ui};
use glam::DVec3;
use pitcrew_base::TomlFile;
use pitcrew_base::output::create_files;
use pitcrew_hitbox::{Editor, corrections_path, edit};
use pitcrew_project::{BotKind, File, Project};

use super::{Pane, Unsaved};
use crate::Tab;
use crate::look::{self, Icon};
use crate::shared::Shared;
use crate::view::Same;
use crate::work::{Document, Failure};
use export::Export;
use fitting::Fitting;
use panel::Panel;
pub use panel::patch_notes;
use scene::FitScene;
use tool::Tool;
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
    panel: Panel,
}

/// What the panels and the views work with for one frame.
struct Editing<'a> {
    scene: &'a Same<FitScene>,
    editor: Editor<'a>,
    fitting: &'a mut Fitting,
    shared: &'a mut Shared,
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
        let (tree, views, panel) = Default::default();
        self.opened =
            Some(Opened { fitting: Fitting::new(path, Document::new(beside, &text)), tree, views, panel });
        Ok(())
    }

    /// Opens a copy in place of its source, unless that has been edited or closed since.
    pub fn go_on_with(&mut self, copy: &File, source: (&Path, &str), shared: &Shared) -> Result<(), Failure> {
        let open = self.opened.as_ref().map(|it| (&*it.fitting.path, &*it.fitting.corrections.text));
        if open == Some(source) { self.open(copy, shared) } else { Ok(()) }
    }

    /// The next click on the model sticks a decal on. Returns false if there is none.
    pub fn take_sticker(&mut self, decal: &str) -> bool {
        self.opened.as_mut().map(|opened| opened.views.take(Tool::Sticker(decal.to_owned()))).is_some()
    }

    /// Where in the window a point of the model's own file is.
    pub fn place_of(&self, point: DVec3) -> Option<egui::Pos2> {
        let Opened { fitting, views, .. } = self.opened.as_ref()?;
        views.place_of(fitting.scene()?.model().output_from_file() * point)
    }

    fn corrections(&mut self) -> Option<&mut Document> {
        self.opened.as_mut().map(|opened| &mut opened.fitting.corrections)
    }
}

impl Opened {
    fn ui(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let Self { fitting, tree, views, panel } = self;
        let mut draft = fitting.corrections.draft();
        if let Some(scene) = &fitting.scene().cloned() {
            let editor = Editor::new(&mut draft.toml, scene.robot.model(), scene.set.as_ref());
            let mut editing = Editing { scene, editor, fitting, shared };
            views.sight.selection.follow(scene);
            look::side(ui, egui::Panel::left("parts"), 230.0, |ui| {
                tree.ui(ui, &mut views.sight, &mut editing)
            });
            look::side(ui, egui::Panel::right("fit"), 320.0, |ui| panel.ui(ui, views, &mut editing));
            look::middle(ui, |ui, rect| views.ui(ui, rect, tree, &mut editing));
        } else {
            // It may be the robot file that is at fault.
            if fitting.read.error().is_some() && fitting.corrections.text != edit::blank_corrections() {
                look::side(ui, egui::Panel::right("fit"), 320.0, |ui| {
                    look::scrolling(ui, |ui| panel::text_ui(ui, fitting))
                });
            }
            look::middle(ui, |ui, rect| {
                look::awaiting(ui, rect, &format!("Reading {}", fitting.name()), &mut fitting.read)
            });
        }
        fitting.corrections.take(draft, ui.ctx());
    }
}

impl Pane for HitboxesTab {
    fn ui(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let Some(opened) = &mut self.opened else {
            return look::middle(ui, |ui, rect| invitation_ui(ui, rect, shared));
        };
        opened.fitting.update(shared);
        let mut action = None;
        look::bar(ui, egui::Panel::top("robot"), |ui| {
            action = toolbar::ui(ui, &mut opened.fitting, &mut self.export, shared)
        });
        opened.ui(ui, shared);
        // The same click may have ended a number that was being typed.
        action.into_iter().for_each(|action| action.carry_out(&opened.fitting, shared));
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
        let edited =
            self.opened.iter().map(|it| &it.fitting).filter(|fitting| fitting.corrections.is_edited());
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
        self.opened.as_ref().map_or([false; 2], |opened| opened.fitting.corrections.steps())
    }

    fn step(&mut self, is_back: bool) {
        self.corrections().into_iter().for_each(|it| it.step(is_back));
    }
}

fn invitation_ui(ui: &mut Ui, rect: egui::Rect, shared: &mut Shared) {
    look::vacancy(ui, rect, Icon::FileBox, "Drop a CAD file on the window", |ui| {
        ui.weak(
            "STEP, glTF, FBX, STL, OBJ, PLY, 3MF, a zip or a folder of STLs. A robot is sorted into wheels, weapons and a frame.",
        );
        ui.add_space(8.0);
        ui.allocate_ui(egui::vec2(240.0, 260.0), |ui| {
            egui::ScrollArea::vertical().show(ui, |ui| toolbar::models_ui(ui, shared))
        });
    });
}
