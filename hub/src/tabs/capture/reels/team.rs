//! The team's own music, logo, font and colours.

use std::path::Path;

use eframe::egui::Ui;
use pitcrew_capture::{ReelEditor, bring_beside};

use super::Editing;
use super::inspector::form;
use crate::look::{self, Icon};
use crate::request::{Dialog, Request};
use crate::shared::Shared;
use crate::work::{Document, Failure};

/// Each key that names a file, what a dialog calls such files, and their endings.
const FILES: [(&str, &str, &[&str]); 3] = [
    ("music", "Recordings", &["wav", "flac", "ogg", "mp3"]),
    ("logo", "Pictures", &["png", "jpg", "jpeg", "svg", "svgz"]),
    ("font", "Fonts", &["ttf", "otf"]),
];

/// Returns whether a reel has a use for it.
pub fn take_file(path: &Path, script: &mut Document, shared: &mut Shared) -> Result<bool, Failure> {
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let Some((key, ..)) = FILES.into_iter().find(|(.., endings)| endings.contains(&&*ending)) else {
        return Ok(false);
    };
    shared.make_writable()?;
    let (name, mut draft) = (bring_beside(&script.path, path)?, script.draft());
    let is_mixed = !draft.toml.keys(key).is_empty();
    draft.toml.set(if is_mixed { "music.file" } else { key }, name);
    script.take(draft, &shared.egui);
    Ok(true)
}

pub fn ui(ui: &mut Ui, Editing { editor, shared, .. }: &mut Editing) {
    look::hint(ui, "You can drop any of these on the window.");
    for (key, kind, endings) in FILES {
        let (label, mut goes) = (look::in_words(key), false);
        let name = editor.toml.text(key).or(editor.toml.text(&format!("{key}.file"))).map(str::to_owned);
        let pick = |ui: &mut Ui| {
            look::list_row(ui, false, Icon::FolderOpen, name.as_deref().unwrap_or("Pick a file…"))
        };
        let end = |ui: &mut Ui| {
            goes = name.is_some() && look::icon_button(ui, Icon::X, &format!("Remove the {key}")).clicked()
        };
        if look::row_with(ui, &label, 28.0, pick, end).clicked() {
            shared.ask(Request::Ask(Dialog::ForTab(kind, endings)));
        }
        if goes {
            editor.toml.remove(key);
        } else if key == "music" && name.is_some() {
            ui.indent(key, |ui| mixing_ui(ui, editor));
        }
    }
    look::section(ui, "Colours");
    for (key, label) in [("text", "Words"), ("accent", "Accent"), ("panel", "Behind them")] {
        form(editor.toml).row_ui(ui, &format!("colours.{key}"), label);
    }
    look::section(ui, "Picture");
    for (key, label) in [("size", "Size"), ("fps", "Frame rate"), ("shake", "Shake"), ("dents", "Dents")] {
        form(editor.toml).row_ui(ui, key, label);
    }
}

/// Music that is only named becomes a table once it is changed.
fn mixing_ui(ui: &mut Ui, ReelEditor { toml, .. }: &mut ReelEditor) {
    let mut trial = toml.clone();
    if let Some(file) = toml.text("music") {
        trial.set("music", toml_edit::InlineTable::from_iter([("file", file)]));
    }
    let before = trial.to_string();
    for (key, label) in
        [("level", "Level, dB"), ("start", "Starts at"), ("fade_in", "Fade in"), ("fade_out", "Fade out")]
    {
        form(&mut trial).row_ui(ui, &format!("music.{key}"), label);
    }
    if trial.to_string() != before {
        **toml = trial;
    }
}
