//! Reels to scrub and render, and screenshots to review.

mod controls;
mod reels;
mod shots;

use eframe::egui::{self, Ui};

use super::Pane;
use crate::look;
use crate::shared::Shared;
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
        look::side(ui, egui::Panel::left("capture"), 300.0, |ui| {
            look::segmented(ui, &mut self.shows_shots, &[(false, "Reels"), (true, "Screenshots")]);
            if self.shows_shots { self.shots.panel_ui(ui, shared) } else { self.reels.panel_ui(ui, shared) }
        });
        if self.shows_shots { self.shots.view_ui(ui, shared) } else { self.reels.view_ui(ui, shared) }
    }

    fn demonstrate(&mut self, _: &mut Shared) {
        self.reels.go_to_the_second_cut();
    }
}
