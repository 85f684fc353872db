//! The files that bots are opened from and saved in.

use std::path::PathBuf;
use std::sync::LazyLock;

use eframe::egui::Ui;
use pitcrew_kit::Bot;
use pitcrew_project::{BotEntry, BotKind, File, Project};

use crate::look::{self, Icon, Palette};
use crate::request::Request;
use crate::shared::Shared;
use crate::shell::Dialog;
use crate::work::Document;

/// The bot as it is now, for other crates, which take files.
pub fn entry(bot: &Bot, saved_in: Option<&Document>, shared: &Shared) -> BotEntry {
    let file = File::on_disk(saved_in.map_or_else(|| new_path(bot, shared), |file| file.path.clone()));
    BotEntry { name: file.stem(), kind: BotKind::Kit, file: file.edited(&bot.to_toml()) }
}

/// It is named after the bot, and is no other bot's.
pub fn new_path(bot: &Bot, Shared { workspace, .. }: &Shared) -> PathBuf {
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
