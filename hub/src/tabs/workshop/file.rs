//! The files that bots are opened from and saved in.

use std::path::PathBuf;
use std::sync::LazyLock;

use eframe::egui::Ui;
use pitcrew_kit::Bot;
use pitcrew_project::{BotEntry, BotKind, File, Project};

use crate::look;
use crate::look::Icon;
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
    let own = shared.workspace.bots.iter().filter(|bot| bot.kind == BotKind::Kit);
    let own =
        own.map(|bot| (Icon::Bot, shared.workspace.title(&bot.name), Request::EditBot(bot.file.clone())));
    let others = [
        (Icon::Plus, "Start a new bot".to_owned(), Request::NewBot),
        (Icon::FolderOpen, "Open a file…".to_owned(), Request::Ask(Dialog::OpenBot)),
    ];
    shared.requests.extend(look::open_menu(ui, "Bots", "Bots", others.into_iter().chain(own)));
}
