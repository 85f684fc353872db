//! The cut and the scene at the playhead.

use std::sync::LazyLock;

use eframe::egui::Ui;
use pitcrew_base::TomlDocument;
use pitcrew_capture::{Chapter, Mark, Moment, ReelEditor};
use pitcrew_project::File;

use super::{Editing, team};
use crate::form::{Form, Schema};
use crate::look::{self, Icon};
use crate::shared::Shared;
use crate::work::Document;

/// As a script has them, and in words.
pub const SHOWS: [(&str, &str); 10] = [
    ("fight", "Fight"),
    ("launch", "Launch"),
    ("hero", "Turntable"),
    ("build", "Assembly"),
    ("cutaway", "Cutaway"),
    ("hitboxes", "Hitboxes"),
    ("worn", "Battle damage"),
    ("showcase", "Every robot"),
    ("still", "Picture"),
    ("logo", "Logo"),
];
const CAMERAS: [&str; 6] = ["wide", "ringside", "far", "mid", "close", "orbit"];

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Page {
    #[default]
    Shot,
    Reel,
    Text,
}

pub fn ui(ui: &mut Ui, page: &mut Page, script: &mut Document, editing: &mut Editing) {
    look::segmented(ui, page, &[(Page::Shot, "Shot"), (Page::Reel, "Music and logo"), (Page::Text, "Text")]);
    ui.spacing_mut().item_spacing.y = 4.0;
    let chapter = editing.staged.map(|staged| staged.chapter(editing.player.position));
    look::scrolling(ui, |ui| match page {
        Page::Shot => {
            if let Some(chapter) = chapter.filter(|it| it.is_bout) {
                ui.push_id(chapter.frames.start, |ui| cut_ui(ui, chapter, editing));
            }
            // If it cannot be staged, any scene may be at fault.
            let scenes =
                chapter.map_or(0..editing.editor.toml.entries("scene").len(), |it| it.scene..it.scene + 1);
            scenes.for_each(|scene| _ = ui.push_id(("scene", scene), |ui| scene_ui(ui, scene, editing)));
        }
        Page::Reel => team::ui(ui, editing),
        Page::Text => look::source_editor(ui, &mut script.text, "Script"),
    });
}

pub fn form(toml: &mut TomlDocument) -> Form<'_> {
    static ROOT: LazyLock<serde_json::Value> = LazyLock::new(pitcrew_capture::reel_schema);
    Form { toml, schema: Schema::of(&ROOT), is_live: false }
}

/// The names of the project's bots, with its CAD robots first.
pub fn roster(shared: &Shared) -> Vec<String> {
    shared.workspace.bots.iter().rev().map(|bot| bot.name.clone()).collect()
}

/// A cut that the script does not have yet is written there once it is changed.
fn cut_ui(ui: &mut Ui, chapter: &Chapter, Editing { editor, is_current, shared, .. }: &mut Editing) {
    look::section(ui, "Cut");
    if !chapter.cut().map_or(*is_current, |cut| editor.toml.has(&cut)) {
        return look::hint(ui, "It is being staged.");
    }
    let cameras = CAMERAS.map(|it| (it, look::in_words(it)));
    if let Some(camera) = look::row(ui, "Camera", |ui| look::picker(ui, "Camera", &chapter.name, cameras)) {
        return editor.set_camera(chapter, camera);
    }
    look::hint(ui, "Or drag the picture, and film from there.");
    let mut trial = editor.toml.clone();
    let cut = ReelEditor { toml: &mut trial, ..*editor }.cut_of(chapter);
    let before = trial.to_string();
    moment_ui(ui, "From", &format!("{cut}.from"), "The last cut's end", &mut trial);
    moment_ui(ui, "Until", &format!("{cut}.until"), "Its seconds are up", &mut trial);
    for (key, label) in
        [("seconds", "Seconds"), ("speed", "Speed"), ("caption", "Caption"), ("transition", "Comes in by")]
    {
        form(&mut trial).row_ui(ui, &format!("{cut}.{key}"), label);
    }
    let bots = trial.texts(&format!("scene.{}.bots", chapter.scene));
    let titles = Vec::from_iter(bots.into_iter().map(|(_, name)| shared.workspace.title(&stem(name))));
    follow_ui(ui, &format!("{cut}.follow"), &titles, &mut trial);
    if trial.to_string() != before {
        *editor.toml = trial;
    }
}

/// A script counts the robots from 1.
fn follow_ui(ui: &mut Ui, path: &str, titles: &[String], toml: &mut TomlDocument) {
    let followed = toml.item(path).and_then(|it| it.as_integer()).unwrap_or(1);
    let choices =
        Vec::from_iter((1..).zip(titles).map(|(number, title)| (number, format!("{number}. {title}"))));
    let Some((_, shown)) = choices.iter().find(|it| it.0 == followed).cloned() else { return };
    if let Some(number) = look::row(ui, "Follows", |ui| look::picker(ui, "Follows", &shown, choices)) {
        toml.set(path, number);
    }
}

fn moment_ui(ui: &mut Ui, name: &str, path: &str, unsaid: &str, toml: &mut TomlDocument) {
    let stated = toml.text(path).and_then(|text| Moment::try_from(text.to_owned()).ok());
    let marks = Mark::all().map(|(name, mark)| (Some(mark), look::in_words(name)));
    let marks = Vec::from_iter([(None, unsaid.to_owned())].into_iter().chain(marks));
    let shown = marks
        .iter()
        .find(|(mark, _)| *mark == stated.map(|it| it.0))
        .map(|it| it.1.clone())
        .unwrap_or_default();
    let mut offset = None;
    let picked = look::row_with(
        ui,
        name,
        if stated.is_some() { 66.0 } else { 28.0 },
        |ui| look::picker(ui, name, &shown, marks),
        |ui| {
            let seconds = |it: Moment| {
                look::number(ui, &format!("{name} offset"), it.1, |drag| {
                    drag.speed(0.02).max_decimals(2).suffix(" s")
                })
            };
            offset = stated.map(seconds).and_then(look::Entry::set);
        },
    );
    match (picked, stated.zip(offset)) {
        (Some(None), _) => toml.remove(path),
        (Some(Some(mark)), _) => toml.set(path, Moment(mark, 0.0).to_string()),
        (None, Some((Moment(mark, _), seconds))) => toml.set(path, Moment(mark, seconds).to_string()),
        (None, None) => {}
    }
}

fn scene_ui(ui: &mut Ui, scene: usize, Editing { editor, shared, .. }: &mut Editing) {
    let path = |key: &str| format!("scene.{scene}.{key}");
    let Some(show) = editor.toml.text(&path("show")).map(str::to_owned) else { return };
    look::section(ui, &format!("Scene {}", scene + 1));
    let shown = SHOWS.iter().find(|it| it.0 == show).map_or("", |it| it.1);
    let shows = SHOWS.into_iter().filter(|it| it.0 != "still" && (it.0 != "logo" || editor.toml.has("logo")));
    if let Some(show) = look::row(ui, "Shows", |ui| {
        look::picker(ui, "Shows", shown, shows.map(|(show, name)| (show, name.to_owned())))
    }) {
        return editor.set_show(scene, show, &roster(shared));
    }
    for (index, bot) in editor.toml.entries(&path("bots")).iter().enumerate() {
        let label = if index == 0 { "Robot" } else { "Against" };
        name_ui(ui, [label, bot], roster(shared), |name| shared.workspace.title(name), editor.toml);
    }
    if ReelEditor::takes(&show, "set") {
        let sets = shared.workspace.sets.iter().map(File::stem).collect();
        name_ui(ui, ["Set", &path("set")], sets, look::in_words, editor.toml);
    }
    let has_cuts = editor.toml.has(&path("cut.0"));
    let rows = [
        ("title", "Title"),
        ("caption", "Caption"),
        ("seconds", "Seconds"),
        ("transition", "Comes in by"),
        ("seed", "Seed"),
    ];
    for (key, label) in rows {
        let is_spare =
            (key == "seconds" && has_cuts) || (key == "seed" && editor.toml.has(&path("recording")));
        if ReelEditor::takes(&show, key) && !is_spare {
            form(editor.toml).row_ui(ui, &path(key), label);
        }
    }
    if show == "fight" {
        let mut has_bars = editor.toml.item(&path("health_bars")).and_then(|it| it.as_bool()) != Some(false);
        if ui.checkbox(&mut has_bars, "Health bars and the clock").changed() {
            editor.toml.set(&path("health_bars"), has_bars);
        }
        let button = look::enabled(ui, !editor.toml.has(&path("director")), |ui| {
            look::button(ui, Icon::WandSparkles, "Let the director cut it")
        });
        if button.on_hover_text("The whole fight is cut to its seconds, round its hardest hits.").clicked() {
            editor.direct(scene);
        }
    }
}

/// `title` is of a name, which a script may give as a path.
fn name_ui(
    ui: &mut Ui,
    [label, path]: [&str; 2],
    names: Vec<String>,
    title: impl Fn(&str) -> String,
    toml: &mut TomlDocument,
) {
    let shown = toml.text(path).map_or("The usual".to_owned(), |name| title(&stem(name)));
    let choices = names.iter().map(|name| (name, title(name)));
    let picked =
        ui.push_id(path, |ui| look::row(ui, label, |ui| look::picker(ui, label, &shown, choices))).inner;
    picked.into_iter().for_each(|name| toml.set(path, name));
}

fn stem(path: &str) -> String {
    File::on_disk(path.into()).stem()
}
