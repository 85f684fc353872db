use std::path::PathBuf;

use pitcrew_project::{BotEntry, File};

use crate::Tab;

/// What a tab or a menu asks the shell to do, once the frame is drawn.
#[derive(Clone, Debug)]
pub enum Request {
    Show(Tab),
    Ask(Dialog),
    NewProject(PathBuf),
    OpenProject(PathBuf),
    /// A project, a bot, a set or a CAD file, by what it is.
    OpenAnything(PathBuf),
    OpenModel(File),
    ExportTo(PathBuf),
    NewBot,
    EditBot(File),
    /// A new bot that starts as this one.
    CopyBot(File),
    Drive(BotEntry),
    /// With no file, an empty one.
    EditSet(Option<File>),
    FightIn(File),
    PlayMatch(File),
    ShowReel(String),
    TakeShots,
    Save(Tab),
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialog {
    NewProject,
    OpenProject,
    OpenModel,
    OpenBot,
    DriveFile,
    ExportFolder,
}
