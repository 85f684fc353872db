//! One part or several. Of several, the first's values are shown.

use eframe::egui::{Label, RichText, Ui};
use pitcrew_base::{Colour, Length, millimetres};
use pitcrew_colliders::Role;
use pitcrew_hitbox::Material;

use super::{amount, fact};
use crate::look::{self, Icon};
use crate::tabs::hitboxes::Editing;
use crate::tabs::hitboxes::panel::{robot_form, schema, sticker_menu};
use crate::tabs::hitboxes::picture::Layer;
use crate::tabs::hitboxes::section::Plane;
use crate::tabs::hitboxes::views::Views;

pub fn ui(ui: &mut Ui, parts: &[usize], views: &mut Views, editing: &mut Editing) {
    let (scene, first) = (editing.scene, &editing.scene.parts[parts[0]]);
    for (label, text) in [("In", &first.path), ("Drawn as", &first.materials)] {
        if parts.len() == 1 && !text.is_empty() {
            ui.add(Label::new(RichText::new(format!("{label} {text}")).weak()).truncate());
        }
    }
    let body = scene.bodies().get(first.body).filter(|_| editing.fitting.is_rigged);
    if body.is_some() && views.sight.selection.body.is_none() {
        body_ui(ui, parts, views, editing);
    }
    let usual =
        body.and_then(|it| it.guessed_material.clone()).unwrap_or(Material::usual(Role::Frame).to_string());
    choice_ui(ui, ("Material", "material"), &usual, parts, editing);
    let is_finished = choice_ui(ui, ("Finish", "finish"), "as it is drawn", parts, editing);
    let drawn = scene.model().parts()[parts[0]].colour().unwrap_or(Colour([150; 3]));
    let is_coloured = key_ui(ui, ("Colour", "colour"), parts, editing, |ui, stated| {
        let colour = stated.and_then(|text| Colour::try_from(text).ok()).unwrap_or(drawn);
        look::colour_picker(ui, "Colour", colour).set().map(|colour| colour.to_string())
    });
    if is_finished || is_coloured {
        views.sight.layer = Layer::Look;
    }
    let is_wedge = body.is_some_and(|body| body.wedges.contains(&first.id));
    choice_ui(ui, ("Acts as", "role"), if is_wedge { "wedge" } else { "plain" }, parts, editing);
    let diagonal = scene.model().bounds().diagonal();
    let usual = scene.set.as_ref().map_or(0.01 * diagonal, |set| set.fit.tolerance.unwrap_or(set.fit.error));
    key_ui(ui, ("Tolerance", "tolerance"), parts, editing, |ui, stated| {
        let metres =
            stated.and_then(|text| text.parse().ok()).map_or(usual, |it: Length| it.resolve(diagonal));
        amount(ui, "Part tolerance", 1000.0 * metres, "mm")
            .set()
            .map(|mm| format!("{}mm", millimetres(mm / 1000.0)))
    });
    ui.horizontal_wrapped(|ui| {
        sticker_menu(ui, views, editing.shared);
        if let &[part] = parts {
            split_ui(ui, part, views, editing);
        }
    });
    if let (&[part], true) = (parts, editing.fitting.path.is_dir()) {
        placing_ui(ui, part, editing);
    }
}

/// A row for a key whose value is text. `contents` is given the stated one, and returns a new one. Returns whether it changed.
fn key_ui(
    ui: &mut Ui,
    (name, key): (&str, &str),
    parts: &[usize],
    Editing { editor, .. }: &mut Editing,
    contents: impl FnOnce(&mut Ui, Option<String>) -> Option<String>,
) -> bool {
    let path = editor.of_part(parts[0], key);
    let stated = path.as_ref().and_then(|path| editor.toml.text(path)).map(str::to_owned);
    match fact(ui, name, path.as_ref().is_none_or(|path| editor.is_guessed(path)), |ui| contents(ui, stated))
    {
        (Some(value), _) => editor.state_of_parts(parts, key, value),
        (None, true) => path.iter().for_each(|path| editor.unstate_of_part(path)),
        (None, false) => return false,
    }
    true
}

fn choice_ui(
    ui: &mut Ui,
    (name, key): (&str, &str),
    usual: &str,
    parts: &[usize],
    editing: &mut Editing,
) -> bool {
    let choices = schema()
        .at(&format!("part.0.{key}"))
        .choices()
        .into_iter()
        .map(|it| (it.to_owned(), look::in_words(it)));
    key_ui(ui, (name, key), parts, editing, |ui, stated| {
        look::picker(ui, name, &look::in_words(stated.as_deref().unwrap_or(usual)), choices)
    })
}

fn body_ui(ui: &mut Ui, parts: &[usize], views: &mut Views, Editing { scene, editor, .. }: &mut Editing) {
    let (bodies, own) = (scene.bodies(), scene.parts[parts[0]].body);
    let shown =
        if parts.iter().all(|&part| scene.parts[part].body == own) { &bodies[own].name } else { "Several" };
    let new = [("weapon", "A new spinner"), ("hinge", "A new hinge"), ("wheel", "A new wheel")];
    let choices = new.map(|(role, text)| ((role, true), text.to_owned())).into_iter();
    let choices = choices.chain(bodies.iter().map(|body| ((body.name.as_str(), false), body.name.clone())));
    let path = editor.of_part(parts[0], "body");
    match fact(ui, "Body", path.is_none(), |ui| look::picker(ui, "Body", shown, choices)) {
        (Some((role, true)), _) => views.sight.selection.body = Some(editor.add_body(parts, role)),
        (Some((name, false)), _) => editor.move_parts(parts, name),
        (None, true) => path.iter().for_each(|path| editor.unstate_of_part(path)),
        (None, false) => {}
    }
    if own > 0
        && shown != "Several"
        && look::button(ui, Icon::Settings2, &format!("Change {shown}")).clicked()
    {
        views.sight.selection.body = Some(shown.to_owned());
    }
}

/// The first click shows the plane, and the second cuts there.
fn split_ui(ui: &mut Ui, part: usize, views: &mut Views, Editing { scene, editor, .. }: &mut Editing) {
    let (own, whole) = (scene.parts[part].bounds, scene.model().bounds());
    let Some(plane) = views.plane(scene) else {
        if look::button(ui, Icon::Slice, "Split it…")
            .on_hover_text("Move the section's plane to where it is to be cut.")
            .clicked()
        {
            let axis = own.size().max_position();
            let share = ((own.centre() - whole.min) / whole.size())[axis];
            (views.sight.section, views.sight.layer) = (Some(Plane { axis, share }), Layer::Cad);
        }
        return;
    };
    let sides = own.corners().map(|corner| plane.along(corner) > 0.0);
    let button = look::enabled(ui, sides.contains(&true) && sides.contains(&false), |ui| {
        look::button(ui, Icon::Slice, "Split it at the plane")
    });
    if button.on_disabled_hover_text("The section's plane misses it.").clicked() {
        editor.split(part, plane);
        (views.sight.section, views.sight.selection) = Default::default();
    }
}

fn placing_ui(ui: &mut Ui, part: usize, Editing { editor, .. }: &mut Editing) {
    let places = editor.places_of(part);
    for (number, place) in (1..).zip(&places) {
        robot_form(editor).entry_ui(ui, place, &format!("Place {number}"), true);
    }
    if look::button(ui, Icon::Move3d, if places.is_empty() { "Place it" } else { "Place another" }).clicked()
    {
        editor.add_place(part);
    }
}
