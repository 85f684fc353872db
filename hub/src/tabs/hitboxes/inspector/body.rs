//! A body that moves.

use std::f64::consts::TAU;

use eframe::egui::Ui;
use glam::{DAffine3, DVec3};
use pitcrew_base::toml_edits::tidy;
use pitcrew_colliders::{Body, HingeAction, Joint, Role};
use pitcrew_geometry::{Aabb, Axis};
use toml_edit::Value;

use super::{amount, fact};
use crate::look::{self, Entry, Icon, Tone};
use crate::tabs::hitboxes::Editing;
use crate::tabs::hitboxes::tool::Tool;
use crate::tabs::hitboxes::views::{Motion, Views};

/// As the robot file has them, and in words.
const ROLES: [(&str, &str); 7] = [
    ("wheel", "Wheel"),
    ("weapon", "Spinner"),
    ("flipper", "Flipper"),
    ("lifter", "Lifter"),
    ("hammer", "Hammer"),
    ("passive", "Free hinge"),
    ("frame", "Fixed"),
];

pub fn ui(ui: &mut Ui, body: &Body, views: &mut Views, editing: &mut Editing) {
    let scene = editing.scene;
    let Some(joint) = &body.joint else {
        if editing.fitting.running().is_some() {
            return look::hint(ui, "It is being rigged.");
        }
        look::callout(ui, Tone::Caution, "It does not turn yet. Show what it turns about.");
        return axis_ui(ui, body, views, editing);
    };
    // It has the figures that were left to its class.
    let complete =
        scene.bot.iter().flat_map(|bot| &bot.set.bodies).find(|it| it.name == body.name).unwrap_or(body);
    if let Some(name) = look::row(ui, "Name", |ui| look::words(ui, "Body name", &body.name, "")) {
        let renamed = editing.editor.rename(body, name.trim());
        editing
            .shared
            .attempt(renamed)
            .into_iter()
            .for_each(|()| views.sight.selection.body = Some(name.trim().to_owned()));
    }
    role_ui(ui, body, &complete.purpose(), views, editing);
    axis_ui(ui, body, views, editing);
    if let Some(range) = joint.range {
        range_ui(ui, body, range, views, editing);
    }
    match &complete.joint {
        _ if body.role == Role::Wheel => {
            look::hint(ui, "Its speed and torque are the drive's, on the Robot page.")
        }
        Some(joint) if joint.action != Some(HingeAction::Passive) => motor_ui(ui, body, joint, editing),
        _ => {}
    }
    let mut moves = matches!(views.motion, Motion::Turning(_));
    if look::toggle(
        ui,
        &mut moves,
        Icon::RefreshCw,
        if body.role == Role::Hinge { "Swing it" } else { "Spin it" },
    )
    .changed()
    {
        views.start(if moves { Motion::Turning(body.name.clone()) } else { Motion::Still });
    }
}

/// A row for a key of a body's. `contents` returns a new value.
fn key_ui(
    ui: &mut Ui,
    (name, key): (&str, &str),
    body: &Body,
    Editing { editor, .. }: &mut Editing,
    contents: impl FnOnce(&mut Ui) -> Option<Value>,
) {
    let path = editor.of_body(&body.name, key);
    // The role `hinge` leaves what it does to be guessed.
    let is_guessed = |path: &String| editor.is_guessed(path) || editor.toml.text(path) == Some("hinge");
    match fact(ui, name, path.as_ref().is_none_or(is_guessed), contents) {
        (Some(value), _) => editor.state_of_body(body, key, value),
        (None, true) => path.iter().for_each(|path| editor.toml.remove(path)),
        (None, false) => {}
    }
}

fn role_ui(ui: &mut Ui, body: &Body, purpose: &str, views: &mut Views, editing: &mut Editing) {
    let shown = ROLES.iter().find(|(role, _)| *role == purpose).map_or("Hinge", |(_, name)| name);
    let mut picked = None;
    key_ui(ui, ("Role", "role"), body, editing, |ui| {
        picked = look::picker(ui, "Role", shown, ROLES.map(|(role, name)| (role, name.to_owned())));
        None
    });
    match picked {
        Some("frame") => {
            editing.editor.move_parts(&views.sight.selection.indices(editing.scene), "frame");
            views.sight.selection.body = None;
        }
        Some(role) => editing.editor.state_role(body, role),
        None => {}
    }
}

fn axis_ui(ui: &mut Ui, body: &Body, views: &mut Views, editing: &mut Editing) {
    key_ui(ui, ("Axis", "axis"), body, editing, |ui| {
        if look::toggle(ui, &mut (views.tool == Tool::Axis), Icon::MousePointerClick, "Pick a round face")
            .changed()
        {
            views.take(Tool::Axis);
        }
        None
    });
    let Editing { scene, editor, .. } = editing;
    let Some(axis) = editor.axis_of(body) else {
        let own = views.sight.selection.indices(scene).into_iter().map(|part| scene.parts[part].bounds);
        if look::button(ui, Icon::Move3d, "Start from its middle").clicked() {
            editor.state_axis_of(
                body,
                Axis { point: own.fold(Aabb::EMPTY, Aabb::union).centre(), direction: DVec3::X },
            );
        }
        return;
    };
    let output_from_file = DAffine3::from_mat3(scene.model().output_from_file());
    let Axis { point, direction } = axis.transformed(output_from_file.inverse());
    let rows = [("Through", point), ("Along", direction)];
    let [new_point, new_direction] =
        rows.map(|(name, vector)| look::row(ui, name, |ui| vector_ui(ui, name, vector)));
    if new_point.or(new_direction).is_some() {
        let direction = new_direction.and_then(DVec3::try_normalize).unwrap_or(direction);
        editor.state_axis_of(
            body,
            Axis { point: new_point.unwrap_or(point), direction }.transformed(output_from_file),
        );
    }
    look::hint(ui, "These are in the CAD's own units and axes. Or drag its handles in the view.");
}

fn vector_ui(ui: &mut Ui, name: &str, vector: DVec3) -> Option<DVec3> {
    ui.spacing_mut().item_spacing.x = 3.0;
    let (mut edited, step) = (vector, (vector.length() / 200.0).max(1e-4));
    for (index, axis) in ["x", "y", "z"].into_iter().enumerate() {
        let scale = 10_f64.powf((step / 10.0).log10().floor());
        let entry =
            look::number(ui, &format!("{name} {axis}"), (vector[index] / scale).round() * scale, |drag| {
                drag.speed(step)
            });
        edited[index] = entry.set().unwrap_or(vector[index]);
    }
    Some(edited).filter(|edited| *edited != vector)
}

/// The body is held at a stop while that is dragged.
fn range_ui(ui: &mut Ui, body: &Body, found: [f64; 2], views: &mut Views, editing: &mut Editing) {
    let stated =
        editing.editor.of_body(&body.name, "range").and_then(|path| editing.editor.toml.numbers(&path));
    let ([low, high], index) =
        (stated.unwrap_or(found.map(|angle| angle.to_degrees().round())), editing.scene.body(&body.name));
    key_ui(ui, ("Range", "range"), body, editing, |ui| {
        let stops = [("Lowest angle", low, -360.0..=high), ("Highest angle", high, low..=360.0)];
        let entries = stops.map(|(name, angle, range)| {
            look::number(ui, name, angle, |drag| drag.range(range).speed(0.5).max_decimals(0).suffix("°"))
        });
        for entry in entries {
            if let (Entry::Held(angle), Some((index, _))) = (entry, index) {
                views.held_at = Some((index, angle.to_radians()));
            }
        }
        let [new_low, new_high] = entries.map(Entry::set);
        new_low
            .or(new_high)
            .map(|_| Value::from_iter([new_low.unwrap_or(low), new_high.unwrap_or(high)].map(tidy)))
    });
}

fn motor_ui(ui: &mut Ui, body: &Body, joint: &Joint, editing: &mut Editing) {
    let figures = [
        (("Torque", "torque"), joint.torque, "N·m"),
        (("Speed", "rpm"), joint.speed.map(|speed| speed * 60.0 / TAU), "rpm"),
        (("Throw", "launch_speed"), joint.launch_speed, "m/s"),
    ];
    for ((name, key), value, unit) in figures {
        let stated =
            editing.editor.of_body(&body.name, key).and_then(|path| editing.editor.toml.number(&path));
        if let Some(value) = stated.or(value) {
            key_ui(ui, (name, key), body, editing, |ui| amount(ui, name, value, unit).set().map(tidy));
        }
    }
}
