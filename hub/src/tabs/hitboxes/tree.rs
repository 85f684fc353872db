//! The parts, under their bodies, and what can be done with those that are selected.

use std::collections::BTreeSet;

use eframe::egui::{self, Key, RichText, Ui, vec2};
use pitcrew_base::counted;
use pitcrew_capture::stage::hitboxes::role_colour;
use pitcrew_geometry::Aabb;
use pitcrew_hitbox::edit::Correction;

use super::fitting::Fitting;
use super::picture::ViewState;
use super::scene::{DrawnPart, FitScene};
use crate::Tab;
use crate::look::{self, Icon, Palette};
use crate::shared::Shared;

const MATERIALS: [&str; 5] = ["plastic", "rubber", "aluminium", "titanium", "steel"];
const ROW_HEIGHT: f32 = 24.0;

#[derive(Default)]
pub struct Tree {
    search: String,
    /// The names of the bodies whose parts are not listed.
    folded: BTreeSet<String>,
    /// A part to scroll to.
    sought: Option<String>,
}

#[derive(Clone, Copy)]
enum Row<'a> {
    Body(usize),
    Part(&'a DrawnPart),
}

/// With `adds`, the rest of the selection stays.
fn select(sight: &mut ViewState, id: Option<&String>, adds: bool) {
    if !adds {
        sight.selected.clear();
    }
    if let Some(id) = id.filter(|&id| !sight.selected.remove(id)) {
        sight.selected.insert(id.clone());
    }
}

impl Tree {
    /// A click in a view.
    pub fn pick(&mut self, part: Option<&DrawnPart>, scene: &FitScene, sight: &mut ViewState, adds: bool) {
        select(sight, part.map(|part| &part.id), adds);
        self.sought = part.map(|part| part.id.clone());
        for body in part.and_then(|part| scene.bodies().get(part.body)).into_iter() {
            self.folded.remove(&body.name);
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, fitting: &mut Fitting, sight: &mut ViewState, shared: &mut Shared) {
        let Some(scene) = fitting.scene().cloned() else { return };
        let selected: Vec<usize> =
            (0..scene.parts.len()).filter(|&part| sight.selected.contains(&scene.parts[part].id)).collect();
        look::foot(ui, |ui| {
            match selected.is_empty() {
                true => look::hint(
                    ui,
                    "Click a part, here or in a view, to hide it or move it to another body. Ctrl adds more.",
                ),
                false => selection_ui(ui, &selected, &scene, fitting, sight, shared),
            }
            if !sight.hidden.is_empty() && look::button(ui, Icon::Eye, "Show all parts").clicked() {
                sight.hidden.clear();
            }
        });
        look::search(ui, &mut self.search, "Search parts");

        let rows = self.rows(&scene);
        let is_sought = |row: &Row| matches!(row, Row::Part(part) if Some(&part.id) == self.sought.as_ref());
        let mut scroll = egui::ScrollArea::vertical().auto_shrink(false);
        if let Some(row) = rows.iter().position(is_sought) {
            scroll = scroll
                .vertical_scroll_offset((row as f32 * ROW_HEIGHT - ui.available_height() / 3.0).max(0.0));
        }
        self.sought = None;
        ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
        scroll.show_rows(ui, ROW_HEIGHT, rows.len(), |ui, shown| {
            rows[shown].iter().for_each(|&row| self.row_ui(ui, row, &scene, sight))
        });
    }

    /// What moves comes first, since that is what is checked.
    fn rows<'a>(&self, scene: &'a FitScene) -> Vec<Row<'a>> {
        let found = || scene.parts.iter().filter(|part| look::matches(&self.search, &part.id));
        let of_body = |index: usize| {
            let is_open = !self.folded.contains(&scene.bodies()[index].name) || !self.search.is_empty();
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

    fn row_ui(&mut self, ui: &mut Ui, row: Row, scene: &FitScene, sight: &mut ViewState) {
        let (name, ids) = match row {
            Row::Body(body) => (&scene.bodies()[body].name, &scene.bodies()[body].parts[..]),
            Row::Part(part) => (&part.id, std::slice::from_ref(&part.id)),
        };
        let is_hidden = ids.iter().all(|id| sight.hidden.contains(id));
        let (icon, verb) = if is_hidden { (Icon::EyeOff, "Show") } else { (Icon::Eye, "Hide") };
        let (mut is_clicked, mut is_toggled) = (false, false);
        let label = |ui: &mut Ui| {
            let button = match row {
                Row::Body(body) => {
                    let chevron =
                        if self.folded.contains(name) { Icon::ChevronRight } else { Icon::ChevronDown };
                    let colour = look::colour32(role_colour(scene.bodies()[body].role));
                    let marks = (chevron.unicode().to_string(), RichText::new("■").color(colour));
                    egui::Button::selectable(
                        false,
                        (
                            marks.0,
                            marks.1,
                            look::bold(name, 13.0),
                            RichText::new(ids.len().to_string()).weak(),
                            egui::Atom::grow(),
                        ),
                    )
                }
                Row::Part(_) => {
                    ui.add_space(if scene.bodies().len() > 1 { 18.0 } else { 0.0 });
                    let text = if is_hidden { RichText::new(name).weak() } else { RichText::new(name) };
                    egui::Button::selectable(sight.selected.contains(name), (text, egui::Atom::grow()))
                }
            };
            is_clicked = ui
                .add(button.truncate().min_size(vec2(ui.available_width(), ROW_HEIGHT)))
                .accessible_name(name)
                .clicked();
        };
        look::sides(ui, label, |ui| {
            ui.visuals_mut().widgets.inactive.fg_stroke.color = Palette::of(ui).weak;
            is_toggled = look::icon_button(ui, icon, &format!("{verb} {name}")).clicked();
        });
        for id in ids.iter().filter(|_| is_toggled) {
            let _ = if is_hidden { sight.hidden.remove(id) } else { sight.hidden.insert(id.clone()) };
        }
        match row {
            Row::Part(_) if is_clicked => {
                select(sight, Some(name), ui.input(|input| input.modifiers.command))
            }
            Row::Body(_) if is_clicked && !self.folded.remove(name) => _ = self.folded.insert(name.clone()),
            _ => {}
        }
    }
}

fn selection_ui(
    ui: &mut Ui,
    selected: &[usize],
    scene: &FitScene,
    fitting: &mut Fitting,
    sight: &mut ViewState,
    shared: &mut Shared,
) {
    let first = &scene.parts[selected[0]];
    let title = if selected.len() == 1 { first.id.clone() } else { counted(selected.len(), "part", "parts") };
    let has_keys = shared.has_keys(Tab::Hitboxes);
    let action = |ui: &mut Ui, icon, name, key| {
        look::icon_button(ui, icon, name).clicked() || (has_keys && look::pressed(ui, key))
    };
    let mut correction = None;
    ui.add(egui::Label::new(look::bold(title, 13.0)).truncate());
    for (label, text) in [("In", &first.path), ("Drawn as", &first.materials)] {
        if selected.len() == 1 && !text.is_empty() {
            ui.add(egui::Label::new(RichText::new(format!("{label} {text}")).weak()).truncate());
        }
    }
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        if look::button(ui, Icon::Focus, "Isolate").on_hover_text("Hide all other parts (I)").clicked()
            || (has_keys && look::pressed(ui, Key::I))
        {
            sight.hidden = scene
                .parts
                .iter()
                .map(|part| part.id.clone())
                .filter(|id| !sight.selected.contains(id))
                .collect();
        }
        if action(ui, Icon::EyeOff, "Hide (H)", Key::H) {
            sight.hidden.append(&mut sight.selected);
        }
        if action(ui, Icon::ZoomIn, "Look closer (F)", Key::F) {
            let bounds = selected.iter().map(|&part| scene.parts[part].bounds).fold(Aabb::EMPTY, Aabb::union);
            sight.orbit.close_in(bounds.centre(), 1.3 * bounds.diagonal());
        }
        if action(ui, Icon::Trash2, "Leave it out of the hitboxes (Delete)", Key::Delete) {
            correction = Some(Correction::Ignore);
        }
    });
    let body = fitting.is_rigged.then(|| look::row(ui, "Body", |ui| body_ui(ui, selected, scene))).flatten();
    let materials = MATERIALS.map(|material| (Correction::Material(material), look::in_words(material)));
    let material = look::row(ui, "Material", |ui| look::picker(ui, "Material", "Set…", materials));
    if let Some(correction) = correction.or(material).or(body.as_deref().map(Correction::Body)) {
        shared.attempt(fitting.correct(selected, correction));
    }
}

/// Returns the name of a body to move them to.
fn body_ui(ui: &mut Ui, selected: &[usize], scene: &FitScene) -> Option<String> {
    let (bodies, own) = (scene.bodies(), scene.parts[selected[0]].body);
    let shown = if selected.iter().all(|&part| scene.parts[part].body == own) {
        &bodies.get(own)?.name
    } else {
        "Several"
    };
    let new = ["wheel", "weapon", "hinge"].into_iter().filter_map(|role| {
        let name = (1..)
            .map(|number| format!("{role}{number}"))
            .find(|name| bodies.iter().all(|body| body.name != *name))?;
        Some((name, format!("A new {role}")))
    });
    let known = bodies.iter().map(|body| (body.name.clone(), body.name.clone()));
    look::picker(ui, "Body", shown, known.chain(new)).filter(|name| name != shown)
}
