use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use pitcrew_project::{AssetKind, BotEntry, File};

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
    /// The model at a path, with this robot file, has been copied to the roster as another.
    Added(PathBuf, String, File),
    ExportTo(PathBuf),
    /// Since the library in a folder.
    PatchNotes(PathBuf),
    /// With a kind, a picture or a model is for that.
    Import(PathBuf, Option<AssetKind>),
    /// One that has just been made.
    ShowAsset(AssetKind, String),
    AskName(Naming),
    Named(Naming, String),
    AskToDelete(AssetKind, String),
    Delete(AssetKind, String),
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
    EarlierLibrary,
    Import(Option<AssetKind>),
    /// Any file that a tab takes by a drop, of this kind and with one of these endings.
    ForTab(&'static str, &'static [&'static str]),
}

/// What a name is wanted for.
#[derive(Clone, Debug)]
pub enum Naming {
    New(AssetKind),
    Duplicate(AssetKind, String),
    Rename(AssetKind, String),
    SaveAs(Tab),
}

/// Requests from other threads.
#[derive(Clone, Default)]
pub struct Outbox(Arc<Mutex<Vec<Request>>>);

impl Outbox {
    pub fn send(&self, request: Request) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(request);
    }

    pub fn take(&self) -> Vec<Request> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
