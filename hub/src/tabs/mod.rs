//! The tabs.

mod asset_menu;
mod asset_preview;
mod capture;
mod docs;
mod drops;
mod garage;
mod hitboxes;
mod home;
mod jobs;
mod library;
mod pane;
mod sets;
mod thumbnails;
mod workshop;

use pitcrew_project::AssetKind;

use crate::tab::Tab;
pub use hitboxes::patch_notes;
pub use home::recent_ui;
pub use pane::{Pane, Unsaved};

/// The state of every tab. It is made afresh for each project.
#[derive(Default)]
pub struct Tabs {
    home: home::Home,
    pub hitboxes: hitboxes::HitboxesTab,
    pub library: library::LibraryTab,
    pub workshop: workshop::Workshop,
    pub sets: sets::Sets,
    pub garage: garage::Garage,
    pub capture: capture::Capture,
    jobs: jobs::JobList,
    docs: docs::Docs,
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

    /// Closes whatever may hold an asset of some kind.
    pub fn forget(&mut self, kind: AssetKind) {
        self.library.close();
        self.capture = Default::default();
        match kind {
            AssetKind::Bot => (self.workshop, self.hitboxes, self.garage) = Default::default(),
            AssetKind::Set => (self.sets, self.garage) = Default::default(),
            _ => {}
        }
    }

    pub fn unsaved(&mut self, tabs: &[Tab]) -> Vec<Unsaved> {
        tabs.iter().flat_map(|&tab| self.get(tab).unsaved()).collect()
    }
}
