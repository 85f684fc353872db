//! Builds a set from pieces. The kit decides where each may go, and every change is a request to its authority.

mod draft;
mod kit;
mod palette;
mod panel;
mod picture;
mod tool;
mod view;

use eframe::egui::{self, Ui};
use glam::DVec3;
use pitcrew_kit::set::Change;
use pitcrew_project::{ARENA, AssetKind, File};

use super::thumbnails::Thumbnails;
use super::{Pane, Unsaved};
use crate::look::Icon;
use crate::request::Request;
use crate::shared::Shared;
use crate::view::Same;
use crate::work::{Document, Failure, Latest, Workspace};
use crate::{Tab, look};
use draft::Draft;
use kit::Kit;
use tool::{PieceTool, ToolMode};

#[derive(Default)]
pub struct Sets {
    kit: Latest<Workspace, Same<Kit>>,
    draft: Draft,
    tool: PieceTool,
    view: view::SetView,
    panel: panel::SetPanel,
    palette: palette::PiecePalette,
    thumbnails: Thumbnails,
}

impl Sets {
    /// With no file, it starts an empty one.
    pub fn open(&mut self, file: Option<&File>, shared: &Shared) -> Result<(), Failure> {
        let document = file.map(|file| {
            let source = shared.workspace.project.read_set(file)?;
            Ok::<_, Failure>(Document::new(shared.workspace.folder.join(&file.path), source.text.text()))
        });
        self.draft = document.transpose()?.map(Draft::of).unwrap_or_default();
        self.tool.set_mode(ToolMode::Build);
        self.view.reframe();
        Ok(())
    }

    /// Where in the window a point of the set is.
    pub fn place_of(&self, point: DVec3) -> Option<egui::Pos2> {
        self.view.place_of(point)
    }

    /// From right to left.
    fn file_ui(&mut self, ui: &mut Ui, shared: &mut Shared) {
        ui.spacing_mut().item_spacing.x = 4.0;
        if look::enabled(ui, self.draft.is_edited(), |ui| look::button(ui, Icon::Save, "Save")).clicked() {
            shared.ask(Request::Save(Tab::Sets));
        }
        let row = |set: &File| (Tab::Sets.icon(), look::in_words(&set.stem()), Some(set.clone()));
        let rows = [(Icon::Plus, "Start a new set".to_owned(), None)]
            .into_iter()
            .chain(shared.workspace.sets.iter().map(row));
        shared.requests.extend(look::open_menu(ui, "Open", "Open a set", rows).map(Request::EditSet));
        if let Some(is_back) = look::history(ui, self.history()) {
            self.step(is_back);
        }
    }

    fn tools_ui(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 2.0;
        let is_roomy = ui.available_width() > 680.0;
        for (mode, icon, name) in ToolMode::ALL {
            let label = (icon.unicode().to_string(), if is_roomy { name } else { "" });
            let button = ui.add(egui::Button::selectable(self.tool.mode == mode, label));
            if button.accessible_name(name).on_hover_text(name).clicked() {
                self.tool.set_mode(mode);
            }
        }
    }
}

impl Pane for Sets {
    fn ui(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let is_new = self.kit.compute(shared.workspace.clone(), &shared.workers, |workspace, status| {
            Kit::of(&workspace, status).map(Same::new)
        });
        look::bar(ui, egui::Panel::top("sets"), |ui| {
            ui.horizontal(|ui| {
                ui.set_min_height(24.0);
                self.file_ui(&mut look::from_right(ui), shared);
                self.tools_ui(ui);
            });
        });
        let Some(kit) = self.kit.value().cloned() else {
            return look::middle(ui, |ui, rect| {
                look::awaiting(ui, rect, "Laying out the pieces", &mut self.kit)
            });
        };
        if self.draft.build(&kit, is_new) {
            self.tool.set_mode(self.tool.mode);
        }
        let Self { draft, tool, view, panel, palette, thumbnails, .. } = self;
        look::side(ui, egui::Panel::left("pieces"), 312.0, |ui| {
            palette.ui(ui, &kit, (draft, tool), thumbnails, shared)
        });
        look::side(ui, egui::Panel::right("set"), 264.0, |ui| panel.ui(ui, draft, tool, shared));
        look::middle(ui, |ui, rect| match draft.failure() {
            Some(failure) => look::vacancy(ui, rect, Icon::CircleX, "This set cannot be opened", |ui| {
                look::callout(ui, look::Tone::Bad, failure);
            }),
            None => view.ui(ui, rect, &kit, (draft, tool), shared),
        });
    }

    fn demonstrate(&mut self, shared: &mut Shared) {
        if self.draft.is_blank() {
            shared.ask(Request::EditSet(shared.workspace.project.set(ARENA.as_ref()).ok()));
        }
    }

    fn unsaved(&self) -> Vec<Unsaved> {
        Vec::from_iter(self.draft.unsaved())
    }

    fn save(&mut self, shared: &mut Shared) -> Result<(), Failure> {
        if self.draft.is_edited() { self.draft.save(shared) } else { Ok(()) }
    }

    fn restore(&mut self, Unsaved { path, text, .. }: Unsaved, shared: &mut Shared) -> Result<(), Failure> {
        // Its file may have gone, or have been a built-in one.
        if self.open(path.map(File::on_disk).as_ref(), shared).is_err() {
            self.open(None, shared)?;
        }
        self.draft.restore(text);
        Ok(())
    }

    fn asset(&self, shared: &Shared) -> Option<(AssetKind, File)> {
        Some((AssetKind::Set, self.draft.as_file(shared)))
    }

    fn refresh(&mut self, _: &mut Shared) {
        self.draft.reread();
    }

    fn history(&self) -> [bool; 2] {
        self.draft.authority().steps()
    }

    fn step(&mut self, is_back: bool) {
        self.tool.ask(&mut self.draft, if is_back { Change::Undo } else { Change::Redo });
    }
}
