//! Builds a reel on its timeline, and renders it.

mod inspector;
mod player;
mod render;
mod staged;
mod team;
mod timeline;

use std::collections::BTreeMap;
use std::path::Path;

use eframe::egui::{self, Align2, Ui};
use pitcrew_capture::ReelEditor;
use pitcrew_project::{AssetKind, File};

use crate::Tab;
use crate::look::{self, Icon, Tone};
use crate::request::{Naming, Request};
use crate::shared::Shared;
use crate::tabs::{Unsaved, asset_menu};
use crate::view::Same;
use crate::work::{Document, Failure, Latest, Workspace};
use player::Player;
use staged::Staged;

#[derive(Default)]
pub struct Reels {
    selected: Option<String>,
    /// Each that has been looked at, by its name.
    scripts: BTreeMap<String, Document>,
    staged: Latest<(File, Workspace), Same<Staged>>,
    player: Player,
    page: inspector::Page,
    render: render::Render,
}

/// What the timeline, the view and the inspector work with for one frame.
struct Editing<'a> {
    editor: ReelEditor<'a>,
    /// The last that could be staged, if any could.
    staged: Option<&'a Same<Staged>>,
    /// Whether that is of the script as it is now, and so may be cut.
    is_current: bool,
    player: &'a mut Player,
    shared: &'a mut Shared,
}

impl Reels {
    pub fn select(&mut self, name: String) {
        (self.selected, self.staged, self.player) = (Some(name), Latest::default(), Player::default());
    }

    pub fn go_to_the_second_cut(&mut self) {
        if let Some(second) = self.staged.value().and_then(|staged| staged.chapters.get(1)) {
            self.player.position = second.frames.start.midpoint(second.frames.end) as f64;
        }
    }

    pub fn script(&self) -> Option<&Document> {
        self.scripts.get(self.selected.as_ref()?)
    }

    pub fn script_mut(&mut self) -> Option<&mut Document> {
        self.scripts.get_mut(self.selected.as_ref()?)
    }

    pub fn unsaved(&self) -> Vec<Unsaved> {
        let unsaved = |(name, script): (&String, &Document)| Unsaved {
            tab: Tab::Capture,
            title: format!("The reel {}", look::in_words(name)),
            path: Some(script.path.clone()),
            text: script.text.clone(),
        };
        self.scripts.iter().filter(|(_, script)| script.is_edited()).map(unsaved).collect()
    }

    /// One that cannot be read is not saved, so that the good one stays.
    pub fn save(&mut self, shared: &mut Shared) -> Result<(), Failure> {
        self.scripts.values_mut().filter(|script| script.is_edited()).try_for_each(|script| {
            pitcrew_capture::check_reel(&script.file()).map_err(|error| format!("Not saved: {error}"))?;
            shared.save(script)
        })
    }

    pub fn restore(&mut self, Unsaved { path, text, .. }: Unsaved, shared: &mut Shared) {
        let file = File::on_disk(path.unwrap_or_default());
        self.select(file.stem());
        self.open(shared);
        self.selected = Some(file.stem());
        self.scripts.entry(file.stem()).or_insert_with(|| Document::new(file.path, "")).text = text;
    }

    pub fn refresh(&mut self) {
        self.scripts.values_mut().for_each(Document::refresh);
    }

    /// Music, a picture or a font goes into the open reel.
    pub fn take_file(&mut self, path: &Path, shared: &mut Shared) -> Result<bool, Failure> {
        self.page = inspector::Page::Reel;
        self.script_mut().map_or(Ok(false), |script| team::take_file(path, script, shared))
    }

    /// Reads the selected one, if that is still to do. The first stands in for one that has gone.
    fn open(&mut self, shared: &mut Shared) {
        let reels = shared.workspace.reels.clone();
        let listed = reels.iter().find(|file| self.selected == Some(file.stem()));
        let Some(file) = listed.or(reels.first()).filter(|_| !self.script().is_some_and(Document::is_edited))
        else {
            return;
        };
        if listed.is_none() {
            self.select(file.stem());
        }
        if self.script().is_none() {
            let text = shared.attempt(file.toml()).map(|it| it.text().to_owned()).unwrap_or_default();
            self.scripts.insert(file.stem(), Document::new(shared.workspace.folder.join(&file.path), &text));
        }
    }

    pub fn panel_ui(&mut self, ui: &mut Ui, shared: &mut Shared) {
        self.open(shared);
        if let Some(name) = self.selected.clone() {
            look::foot(ui, |ui| self.render.ui(ui, &name, shared));
        }
        look::scrolling(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for name in shared.workspace.reels.clone().iter().map(File::stem) {
                let is_selected = self.selected.as_ref() == Some(&name);
                let mark = if self.scripts.get(&name).is_some_and(Document::is_edited) { " •" } else { "" };
                let row = look::list_row(ui, is_selected, Icon::Film, &(look::in_words(&name) + mark));
                look::context_menu(&row, |ui| asset_menu::ui(ui, AssetKind::Reel, &name, shared));
                if row.clicked() && !is_selected {
                    self.select(name);
                }
            }
            if look::item(ui, Icon::Plus, "New reel…") {
                shared.ask(Request::AskName(Naming::New(AssetKind::Reel)));
            }
            ui.add_space(8.0);
            self.staged
                .value()
                .iter()
                .for_each(|staged| look::warnings(ui, &staged.warnings, &shared.workspace));
        });
    }

    pub fn view_ui(&mut self, ui: &mut Ui, shared: &mut Shared) {
        self.edit_ui(ui, shared);
        // The click may have ended something that was being typed.
        if let Some((order, name)) = self.render.take_order().zip(self.selected.clone()) {
            let saved = self.save(shared);
            shared.attempt(saved).into_iter().for_each(|()| self.render.start(order, &name, shared));
        }
    }

    fn edit_ui(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let Self { selected: Some(name), scripts, staged, player, page, render } = self else { return };
        let Some(script) = scripts.get_mut(name) else { return };
        staged.compute((script.file(), shared.workspace.clone()), &shared.workers, Staged::of);
        let (last, mut draft) = (staged.value().cloned(), script.draft());
        let (chapters, fps) = last.as_ref().map_or((&[][..], 30.0), |it| (&it.chapters, it.fps));
        let editor = ReelEditor { toml: &mut draft.toml, chapters, fps };
        let mut editing =
            Editing { editor, staged: last.as_ref(), is_current: staged.fresh().is_some(), player, shared };
        if let Some(last) = &last {
            look::bar(ui, egui::Panel::bottom("timeline"), |ui| timeline::ui(ui, last, script, &mut editing));
        }
        look::side(ui, egui::Panel::right("shot"), 310.0, |ui| inspector::ui(ui, page, script, &mut editing));
        look::middle(ui, |ui, rect| {
            let Some(last) = &last else { return look::awaiting(ui, rect, "Staging the reel", staged) };
            player::view_ui(ui, rect, render.size.unwrap_or(last.size), last, &mut editing);
            match (staged.running(), staged.error().or(editing.player.sound.error())) {
                (Some(status), _) => look::floating(ui, rect, Align2::RIGHT_TOP, |ui| {
                    ui.set_width(130.0);
                    look::progress(ui, status);
                }),
                (_, Some(error)) => look::floating_remark(ui, rect, Align2::CENTER_CENTER, Tone::Bad, error),
                _ => {}
            }
        });
        script.take(draft, ui.ctx());
    }
}
