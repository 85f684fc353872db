//! What the shell asks of each tab.

use std::path::{Path, PathBuf};

use eframe::egui::Ui;
use pitcrew_project::{AssetKind, File};
use serde::{Deserialize, Serialize};

use crate::shared::Shared;
use crate::tab::Tab;
use crate::work::Failure;

/// A file's text, as it is in a tab and not on disk.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unsaved {
    pub tab: Tab,
    pub title: String,
    /// What to open to go on with it. A new bot or set has none.
    pub path: Option<PathBuf>,
    pub text: String,
}

/// One tab's state. Only one that edits something needs more than `ui`.
pub trait Pane {
    fn ui(&mut self, ui: &mut Ui, shared: &mut Shared);

    /// Takes the next step toward having something to show, for a screenshot. It is called before each frame.
    fn demonstrate(&mut self, _: &mut Shared) {}

    fn unsaved(&self) -> Vec<Unsaved> {
        Vec::new()
    }

    /// All that is unsaved.
    fn save(&mut self, _: &mut Shared) -> Result<(), Failure> {
        Ok(())
    }

    fn restore(&mut self, _: Unsaved, _: &mut Shared) -> Result<(), Failure> {
        Ok(())
    }

    /// What is open, as it is now, if it could be saved under another name.
    fn asset(&self, _: &Shared) -> Option<(AssetKind, File)> {
        None
    }

    /// Drops the edits to that, if it stays open when another is.
    fn revert(&mut self) {}

    /// Returns whether it has its own use for a file that was dropped on it.
    fn take_file(&mut self, _: &Path, _: &mut Shared) -> Result<bool, Failure> {
        Ok(false)
    }

    /// Takes in what other programs have saved.
    fn refresh(&mut self, _: &mut Shared) {}

    /// Whether there is a step to undo, and one to redo.
    fn history(&self) -> [bool; 2] {
        [false; 2]
    }

    /// Undoes or redoes.
    fn step(&mut self, _is_back: bool) {}
}
