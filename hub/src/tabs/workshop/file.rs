//! Opens and saves bots.

use std::path::PathBuf;
use std::sync::LazyLock;

use eframe::egui::Ui;
use pitcrew_kit::Bot;
use pitcrew_project::{BotEntry, BotKind, File, Project};

use super::{Build, Step, Workshop};
use crate::look::{self, Icon, Palette};
use crate::shared::{Request, Shared};
use crate::shell::Dialog;
use crate::work::{Document, Failure};

impl Workshop {
    /// A copy is a new bot, and is saved in a file of its own.
    pub fn open(&mut self, file: &File, is_copy: bool, shared: &Shared) -> Result<(), Failure> {
        let text = file.toml()?;
        let bot = Bot::load(&text, &shared.workspace.project.catalogue)?.with_carriers_named();
        let thumbnails = std::mem::take(&mut self.thumbnails);
        *self = Self { thumbnails, ..Self::of(Build { bot, sketch: None }, Step::Footprint) };
        self.file = (!is_copy).then(|| Document::new(shared.workspace.folder.join(&file.path), text.text()));
        self.go_to(Step::Components);
        Ok(())
    }

    /// Takes in what another program has saved, unless there are edits here too.
    pub(super) fn reread(&mut self, shared: &Shared) -> Result<(), Failure> {
        let unedited = self.file.as_ref().filter(|_| self.build.bot == self.saved);
        let Some(file) = unedited.filter(|file| file.changed_on_disk().is_some()) else { return Ok(()) };
        let (file, step) = (File::on_disk(file.path.clone()), self.step);
        self.open(&file, false, shared)?;
        self.go_to(step);
        Ok(())
    }

    pub(super) fn can_save(&self) -> bool {
        self.build.bot != self.saved || (self.file.is_none() && self.build.sketch.is_none())
    }

    pub(super) fn write(&mut self, shared: &mut Shared) -> Result<(), Failure> {
        let mut file =
            self.file.take().unwrap_or_else(|| Document::new(new_path(&self.build.bot, shared), ""));
        file.text = self.build.bot.to_toml_like(&file.text);
        shared.save(self.file.insert(file))?;
        self.saved = self.build.bot.clone();
        Ok(())
    }
}

/// The bot as it is now, for other crates, which take files.
pub fn entry(bot: &Bot, saved_in: Option<&Document>, shared: &Shared) -> BotEntry {
    let file = File::on_disk(saved_in.map_or_else(|| new_path(bot, shared), |file| file.path.clone()));
    BotEntry { name: file.stem(), kind: BotKind::Kit, file: file.edited(&bot.to_toml()) }
}

/// It is named after the bot, and is no other bot's.
fn new_path(bot: &Bot, Shared { workspace, .. }: &Shared) -> PathBuf {
    workspace.new_path("bots", &bot.name, workspace.bots.iter().map(|bot| bot.name.clone()))
}

/// The built-in kit bots, less those that are only for practising on.
pub fn presets() -> &'static [BotEntry] {
    static PRESETS: LazyLock<Vec<BotEntry>> = LazyLock::new(|| {
        let project = Project::built_in();
        let is_preset = |bot: &BotEntry| project.layout(bot).is_some_and(|layout| !layout.bot.sparring);
        project.bots().into_iter().flatten().filter(is_preset).collect()
    });
    &PRESETS
}

pub fn menu_ui(ui: &mut Ui, shared: &mut Shared) {
    ui.set_width(200.0);
    ui.spacing_mut().item_spacing.y = 0.0;
    let bots = shared.workspace.bots.clone();
    let own = bots.iter().filter(|bot| bot.kind == BotKind::Kit);
    let own = own.map(|bot| (Icon::Bot, look::in_words(&bot.name), Request::EditBot(bot.file.clone())));
    let others = [
        (Icon::Plus, "Start a new bot", Request::NewBot),
        (Icon::FolderOpen, "Open a file…", Request::Ask(Dialog::OpenBot)),
    ];
    eframe::egui::ScrollArea::vertical().max_height(480.0).show(ui, |ui| {
        for (icon, text, request) in
            others.into_iter().map(|(icon, text, request)| (icon, text.to_owned(), request)).chain(own)
        {
            if look::list_row(ui, false, icon, Palette::of(ui).weak, &text).clicked() {
                shared.ask(request);
            }
        }
    });
}
