//! What the rig is unsure of, and what is said of the whole robot.

use eframe::egui::Ui;
use glam::DVec3;
use pitcrew_base::toml_edits::tidy;
use pitcrew_base::{Unit, Warning};
use pitcrew_cad::SignedAxis;
use pitcrew_hitbox::Editor;
use toml_edit::Value;

use crate::look::{self, Icon, Tone};
use crate::tabs::hitboxes::Editing;
use crate::tabs::hitboxes::inspector::{amount, fact};

const UNITS: [(&str, &str); 4] =
    [("mm", "Millimetres"), ("cm", "Centimetres"), ("m", "Metres"), ("in", "Inches")];

pub fn ui(ui: &mut Ui, editing: &mut Editing) {
    ui.add_space(2.0);
    ui.add_enabled_ui(editing.fitting.finished().is_some(), |ui| doubts_ui(ui, editing));
    let Editing { scene, editor, shared, fitting } = editing;
    let (stated, hint) =
        (editor.toml.text("title").unwrap_or_default(), look::in_words(&fitting.entry().name));
    match look::row(ui, "Title", |ui| look::words(ui, "Title", stated, &hint)) {
        Some(title) if title.trim().is_empty() => editor.toml.remove("title"),
        Some(title) => editor.state("title", title.trim()),
        None => {}
    }
    if let Some(bot) = &scene.bot {
        let classes = shared.workspace.project.catalogue.classes.iter().map(|it| (it, look::class_name(it)));
        let (picked, is_taken_back) = fact(ui, "Class", editor.is_guessed("class"), |ui| {
            look::picker(ui, "Class", &look::class_name(&bot.class), classes)
        });
        if is_taken_back {
            editor.toml.remove("class");
            editor.forget_class_guesses();
        }
        picked.into_iter().for_each(|class| editor.state_class(class));
        key_ui(ui, ("Mass", "mass"), editor, |ui| {
            amount(ui, "Mass", bot.set.mass, "kg").set().map(|kg| format!("{}kg", kg as f32).into())
        });
        for fault in bot.check().errors {
            look::remark(ui, Tone::Caution, &format!("It is not legal: {}", fault.reason));
        }
    }
    frame_ui(ui, editor);
    if let Some(rig) = scene.bot.as_ref().and_then(|bot| bot.set.rig.as_ref()) {
        look::section(ui, "In a fight");
        let figures = [
            (("Top speed", "drive.top_speed"), rig.drive.top_speed, "m/s"),
            (("Wheel torque", "drive.torque"), rig.drive.torque, "N·m"),
            (("Grip", "drive.grip"), rig.drive.grip, ""),
            (("Health", "health"), rig.health, "points"),
        ];
        for ((name, path), value, unit) in figures {
            if let Some(value) = editor.toml.number(path).or(value) {
                key_ui(ui, (name, path), editor, |ui| amount(ui, name, value, unit).set().map(tidy));
            }
        }
    }
}

/// `contents` returns a new value. Returns whether the key was set or taken out.
fn key_ui(
    ui: &mut Ui,
    (name, path): (&str, &str),
    editor: &mut Editor,
    contents: impl FnOnce(&mut Ui) -> Option<Value>,
) -> bool {
    let (new, is_taken_back) = fact(ui, name, editor.is_guessed(path), contents);
    if is_taken_back {
        editor.toml.remove(path);
    }
    new.map(|value| editor.state(path, value)).is_some() || is_taken_back
}

fn frame_ui(ui: &mut Ui, editor: &mut Editor) {
    look::section(ui, "In the CAD");
    let unit =
        Unit::of_length(editor.model().output_from_file().x_axis.length()).map(|unit| unit.to_string());
    let shown = UNITS.iter().find(|it| Some(it.0) == unit.as_deref()).map_or("Its own", |it| it.1);
    let is_changed = key_ui(ui, ("Units", "units"), editor, |ui| {
        look::picker(ui, "Units", shown, UNITS.map(|(unit, name)| (unit.into(), name.to_owned())))
    });
    if is_changed {
        editor.forget_class_guesses();
    }
    for (name, key, direction) in [("Up", "up", DVec3::Y), ("Forward", "forward", DVec3::Z)] {
        let axes = DVec3::AXES
            .into_iter()
            .flat_map(|it| [it, -it])
            .map(SignedAxis::nearest)
            .map(|it| (it, it.to_string()));
        let (shown, mut picked) = (editor.file_axis(direction).to_string(), None);
        key_ui(ui, (name, key), editor, |ui| {
            picked = look::picker(ui, name, &shown, axes);
            None
        });
        picked.into_iter().for_each(|axis| editor.state_axis(key, axis));
    }
}

/// Questions first, each with its runner-up one click away.
fn doubts_ui(ui: &mut Ui, Editing { scene, editor, shared, .. }: &mut Editing) {
    let warnings = &scene.warnings;
    for (index, warning) in warnings.iter().enumerate() {
        let Warning::UnsureChoice { runner_up, lines } = warning else { continue };
        let question = match runner_up.split_once(" is ") {
            Some(("up", _)) => "Is it the wrong way up?".to_owned(),
            Some(("forward", _)) => "Does the arrow point to its back?".to_owned(),
            _ => runner_up
                .rsplit_once(" is ")
                .map_or(runner_up.clone(), |(part, what)| format!("Is {part} {what}?")),
        };
        ui.push_id(index, |ui| {
            look::card(ui, |ui| {
                look::remark(ui, Tone::Caution, &question);
                ui.horizontal(|ui| {
                    if ui.button("Yes, change it").clicked() {
                        editor.take_runner_up(lines);
                    }
                    if ui.button("No, keep it").clicked() {
                        editor.accept(warning);
                    }
                });
            })
        });
    }
    for warning in warnings.iter().filter(|it| !matches!(it, Warning::UnsureChoice { .. })) {
        if look::icon_button(&mut look::from_right(ui), Icon::Check, "Accept it, and warn no more").clicked()
        {
            editor.accept(warning);
        }
        ui.allocate_ui(eframe::egui::vec2(ui.available_width() - 30.0, 24.0), |ui| {
            look::warnings(ui, std::slice::from_ref(warning), &shared.workspace)
        });
    }
}
