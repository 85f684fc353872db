//! Reels to edit and render, and screenshots to review.

mod controls;
mod reels;
mod shots;

use std::path::Path;

use eframe::egui::{self, Ui};
use pitcrew_project::{AssetKind, File};

use super::{Pane, Unsaved};
use crate::look;
use crate::shared::Shared;
use crate::work::{Document, Failure};
pub use shots::TAKE_SHOTS;

#[derive(Default)]
pub struct Capture {
    shows_shots: bool,
    reels: reels::Reels,
    shots: shots::Shots,
}

impl Capture {
    pub fn show_reel(&mut self, name: String) {
        self.shows_shots = false;
        self.reels.select(name);
    }

    pub fn take_shots(&mut self, shared: &mut Shared) {
        self.shows_shots = true;
        self.shots.take(shared);
    }
}

impl Pane for Capture {
    fn ui(&mut self, ui: &mut Ui, shared: &mut Shared) {
        look::side(ui, egui::Panel::left("capture"), 292.0, |ui| {
            look::segmented(ui, &mut self.shows_shots, &[(false, "Reels"), (true, "Screenshots")]);
            if self.shows_shots { self.shots.panel_ui(ui, shared) } else { self.reels.panel_ui(ui, shared) }
        });
        if self.shows_shots { self.shots.view_ui(ui, shared) } else { self.reels.view_ui(ui, shared) }
    }

    fn demonstrate(&mut self, _: &mut Shared) {
        self.reels.go_to_the_second_cut();
    }

    fn unsaved(&self) -> Vec<Unsaved> {
        self.reels.unsaved()
    }

    fn save(&mut self, shared: &mut Shared) -> Result<(), Failure> {
        self.reels.save(shared)
    }

    fn restore(&mut self, work: Unsaved, shared: &mut Shared) -> Result<(), Failure> {
        self.reels.restore(work, shared);
        Ok(())
    }

    fn asset(&self, _: &Shared) -> Option<(AssetKind, File)> {
        Some((AssetKind::Reel, self.reels.script().filter(|_| !self.shows_shots)?.file()))
    }

    fn revert(&mut self) {
        self.reels.script_mut().into_iter().for_each(Document::revert);
    }

    fn take_file(&mut self, path: &Path, shared: &mut Shared) -> Result<bool, Failure> {
        if self.shows_shots { Ok(false) } else { self.reels.take_file(path, shared) }
    }

    fn refresh(&mut self, _: &mut Shared) {
        self.reels.refresh();
    }

    fn history(&self) -> [bool; 2] {
        self.reels.script().map_or([false; 2], Document::steps)
    }

    fn step(&mut self, is_back: bool) {
        self.reels.script_mut().into_iter().for_each(|script| script.step(is_back));
    }
}
