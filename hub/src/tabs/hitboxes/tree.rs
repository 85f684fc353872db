//! The parts, under their bodies.

use std::collections::BTreeSet;

use eframe::egui::{self, Key, RichText, Ui, vec2};
use pitcrew_capture::stage::hitboxes::role_colour;
use pitcrew_geometry::Aabb;

use super::Editing;
use super::picture::{Selection, ViewState};
use super::scene::{DrawnPart, FitScene};
use crate::Tab;
use crate::look::{self, Icon, Palette};

const ROW_HEIGHT: f32 = 24.0;
/// What can be done with the selected parts.
const ACTIONS: [(Action, Icon, &str, Key); 4] = [
    (Action::Isolate, Icon::Focus, "Isolate", Key::I),
    (Action::Hide, Icon::EyeOff, "Hide", Key::H),
    (Action::CloseIn, Icon::ZoomIn, "Look closer", Key::F),
    (Action::LeaveOut, Icon::Trash2, "Leave it out", Key::Delete),
];

#[derive(Clone, Copy)]
enum Action {
    Isolate,
    Hide,
    CloseIn,
    LeaveOut,
}

#[derive(Default)]
pub struct Tree {
    search: String,
    /// The names of the bodies whose parts are listed.
    unfolded: BTreeSet<String>,
    /// A part to scroll to.
    sought: Option<String>,
}

#[derive(Clone, Copy)]
enum Row<'a> {
    Body(usize),
    Part(&'a DrawnPart),
}

impl Tree {
    /// A click in a view.
    pub fn pick(&mut self, part: Option<&DrawnPart>, scene: &FitScene, sight: &mut ViewState, adds: bool) {
        sight.selection.pick(part.map(|part| &part.id), adds);
        self.sought = part.map(|part| part.id.clone());
        for body in part.and_then(|part| scene.bodies().get(part.body)).into_iter() {
            self.unfolded.insert(body.name.clone());
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, sight: &mut ViewState, editing: &mut Editing) {
        let (scene, has_keys) = (editing.scene, editing.shared.has_keys(Tab::Hitboxes));
        for (action, ..) in ACTIONS.into_iter().filter(|it| has_keys && look::pressed(ui, it.3)) {
            action.carry_out(sight, editing);
        }
        look::foot(ui, |ui| {
            if !sight.hidden.is_empty() && look::button(ui, Icon::Eye, "Show all parts").clicked() {
                sight.hidden.clear();
            }
            look::hint(ui, "Click a body or a part, here or in a view, to change it. Ctrl adds more parts.");
        });
        look::search(ui, &mut self.search, "Search parts");

        let rows = self.rows(scene);
        let is_sought = |row: &Row| matches!(row, Row::Part(part) if Some(&part.id) == self.sought.as_ref());
        let mut scroll = egui::ScrollArea::vertical().auto_shrink(false);
        if let Some(row) = rows.iter().position(is_sought) {
            scroll = scroll
                .vertical_scroll_offset((row as f32 * ROW_HEIGHT - ui.available_height() / 3.0).max(0.0));
        }
        self.sought = None;
        ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
        scroll.show_rows(ui, ROW_HEIGHT, rows.len(), |ui, shown| {
            rows[shown].iter().for_each(|&row| self.row_ui(ui, row, sight, editing))
        });
    }

    /// What moves comes first, since that is what is checked.
    fn rows<'a>(&self, scene: &'a FitScene) -> Vec<Row<'a>> {
        let found = || scene.parts.iter().filter(|part| look::matches(&self.search, &part.id));
        let of_body = |index: usize| {
            let is_open = self.unfolded.contains(&scene.bodies()[index].name) || !self.search.is_empty();
            let parts: Vec<Row> = found().filter(|part| part.body == index).map(Row::Part).collect();
            (!parts.is_empty())
                .then_some(Row::Body(index))
                .into_iter()
                .chain(parts.into_iter().filter(move |_| is_open))
        };
        match scene.bodies().len() {
            0 | 1 => found().map(Row::Part).collect(),
            count => (1..count).chain([0]).flat_map(of_body).collect(),
        }
    }

    fn row_ui(&mut self, ui: &mut Ui, row: Row, sight: &mut ViewState, editing: &mut Editing) {
        let scene = editing.scene;
        let (name, ids) = match row {
            Row::Body(body) => (&scene.bodies()[body].name, &scene.bodies()[body].parts[..]),
            Row::Part(part) => (&part.id, std::slice::from_ref(&part.id)),
        };
        let (is_hidden, mut is_toggled) = (ids.iter().all(|id| sight.hidden.contains(id)), false);
        let (icon, verb) = if is_hidden { (Icon::EyeOff, "Show") } else { (Icon::Eye, "Hide") };
        let label = |ui: &mut Ui| {
            let button = self.button(ui, row, is_hidden, &sight.selection, scene);
            let response = ui.add(button.truncate().min_size(vec2(ui.available_width(), ROW_HEIGHT)));
            let response = response.accessible_name(name).on_hover_text(name);
            let is_new =
                response.secondary_clicked() && !ids.iter().all(|id| sight.selection.parts.contains(id));
            match row {
                _ if !response.clicked() && !is_new => {}
                Row::Part(_) => sight.selection.pick(Some(name), ui.input(|input| input.modifiers.command)),
                Row::Body(_) => {
                    sight.selection =
                        Selection { parts: ids.iter().cloned().collect(), body: Some(name.clone()) }
                }
            }
            look::context_menu(&response, |ui| selection_menu(ui, sight, editing));
        };
        look::sides(ui, label, |ui| {
            ui.visuals_mut().widgets.inactive.fg_stroke.color = Palette::of(ui).weak;
            is_toggled = look::icon_button(ui, icon, &format!("{verb} {name}")).clicked();
        });
        for id in ids.iter().filter(|_| is_toggled) {
            let _ = if is_hidden { sight.hidden.remove(id) } else { sight.hidden.insert(id.clone()) };
        }
    }

    /// It first adds what goes before it in its row.
    fn button(
        &mut self,
        ui: &mut Ui,
        row: Row,
        is_hidden: bool,
        selection: &Selection,
        scene: &FitScene,
    ) -> egui::Button<'static> {
        match row {
            Row::Body(body) => {
                let (body, grow) = (&scene.bodies()[body], egui::Atom::grow());
                let chevron =
                    if self.unfolded.contains(&body.name) { Icon::ChevronDown } else { Icon::ChevronRight };
                if look::icon_button(ui, chevron, &format!("Parts of {}", body.name)).clicked()
                    && !self.unfolded.remove(&body.name)
                {
                    self.unfolded.insert(body.name.clone());
                }
                let mark = RichText::new("■").color(look::colour32(role_colour(body.role)));
                let atoms = (
                    mark,
                    look::bold(&body.name, 13.0),
                    RichText::new(body.parts.len().to_string()).weak(),
                    grow,
                );
                egui::Button::selectable(selection.body.as_ref() == Some(&body.name), atoms)
            }
            Row::Part(part) => {
                ui.add_space(if scene.bodies().len() > 1 { 18.0 } else { 0.0 });
                let text = RichText::new(look::elided(ui, &part.id, ui.available_width() - 26.0));
                let is_selected = selection.body.is_none() && selection.parts.contains(&part.id);
                egui::Button::selectable(
                    is_selected,
                    (if is_hidden { text.weak() } else { text }, egui::Atom::grow()),
                )
            }
        }
    }
}

/// The items of a menu.
pub fn selection_menu(ui: &mut Ui, sight: &mut ViewState, editing: &mut Editing) {
    for (action, ..) in ACTIONS.into_iter().filter(|&(_, icon, name, _)| look::item(ui, icon, name)) {
        action.carry_out(sight, editing);
    }
}

/// The same, as a row of buttons.
pub fn selection_buttons(ui: &mut Ui, sight: &mut ViewState, editing: &mut Editing) {
    ui.horizontal(|ui| {
        for (action, icon, name, key) in ACTIONS {
            if look::icon_button(ui, icon, &format!("{name} ({})", key.name())).clicked() {
                action.carry_out(sight, editing);
            }
        }
    });
}

impl Action {
    fn carry_out(self, sight: &mut ViewState, Editing { scene, editor, .. }: &mut Editing) {
        let selected = sight.selection.indices(scene);
        match self {
            _ if selected.is_empty() => {}
            Self::Isolate => {
                let ids = scene.parts.iter().map(|part| part.id.clone());
                sight.hidden = ids.filter(|id| !sight.selection.parts.contains(id)).collect();
            }
            Self::Hide => sight.hidden.append(&mut std::mem::take(&mut sight.selection).parts),
            Self::CloseIn => {
                let bounds =
                    selected.iter().map(|&part| scene.parts[part].bounds).fold(Aabb::EMPTY, Aabb::union);
                sight.orbit.close_in(bounds.centre(), 1.3 * bounds.diagonal());
            }
            Self::LeaveOut => {
                editor.leave_out(&selected);
                sight.selection = Selection::default();
            }
        }
    }
}
