//! The tabs, and what the shell asks of each.

mod capture;
mod docs;
mod drops;
mod garage;
mod hitboxes;
mod home;
mod jobs;
mod library;
mod sets;
mod specimen;
mod thumbnails;
mod workshop;

use std::path::PathBuf;
use std::str::FromStr;

use eframe::egui::Ui;
use pitcrew_base::suggestion;
use serde::{Deserialize, Serialize};

use crate::look::Icon;
use crate::shared::Shared;
use crate::work::Failure;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tab {
    Home,
    Hitboxes,
    Library,
    Workshop,
    Sets,
    Garage,
    Capture,
    Jobs,
    Docs,
}

/// The state of every tab. It is made afresh for each project.
#[derive(Default)]
pub struct Tabs {
    home: home::Home,
    pub hitboxes: hitboxes::Hitboxes,
    library: library::Library,
    pub workshop: workshop::Workshop,
    pub sets: sets::Sets,
    pub garage: garage::Garage,
    pub capture: capture::Capture,
    jobs: jobs::JobList,
    docs: docs::Docs,
}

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

    /// Takes in what other programs have saved.
    fn refresh(&mut self, _: &mut Shared) {}

    /// Whether there is a step to undo, and one to redo.
    fn history(&self) -> [bool; 2] {
        [false; 2]
    }

    /// Undoes or redoes.
    fn step(&mut self, _is_back: bool) {}
}

impl Tab {
    pub const ALL: [Self; 9] = [
        Self::Home,
        Self::Hitboxes,
        Self::Library,
        Self::Workshop,
        Self::Sets,
        Self::Garage,
        Self::Capture,
        Self::Jobs,
        Self::Docs,
    ];

    pub fn title(self) -> &'static str {
        ["Home", "Hitboxes", "Library", "Workshop", "Sets", "Garage", "Capture", "Jobs", "Docs"]
            [self as usize]
    }

    pub(crate) fn icon(self) -> Icon {
        use Icon::{
            BookOpen, Boxes, BrickWall, Clapperboard, Gamepad2, House, LayoutGrid, ListChecks, Wrench,
        };
        [House, Boxes, LayoutGrid, Wrench, BrickWall, Gamepad2, Clapperboard, ListChecks, BookOpen]
            [self as usize]
    }
}

impl FromStr for Tab {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let names = Self::ALL.map(|tab| tab.title().to_lowercase());
        let found = Self::ALL.into_iter().find(|tab| tab.title().eq_ignore_ascii_case(text));
        found.ok_or_else(|| {
            format!("there is no such tab; {}", suggestion(text, names.iter().map(String::as_str)))
        })
    }
}

impl Tabs {
    pub fn get(&mut self, tab: Tab) -> &mut dyn Pane {
        match tab {
            Tab::Home => &mut self.home,
            Tab::Hitboxes => &mut self.hitboxes,
            Tab::Library => &mut self.library,
            Tab::Workshop => &mut self.workshop,
            Tab::Sets => &mut self.sets,
            Tab::Garage => &mut self.garage,
            Tab::Capture => &mut self.capture,
            Tab::Jobs => &mut self.jobs,
            Tab::Docs => &mut self.docs,
        }
    }

    pub fn unsaved(&mut self, tabs: &[Tab]) -> Vec<Unsaved> {
        tabs.iter().flat_map(|&tab| self.get(tab).unsaved()).collect()
    }
}
