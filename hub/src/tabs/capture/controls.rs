use eframe::egui::Ui;
use pitcrew_capture::Quality;

use crate::look;

pub(super) fn quality_ui(ui: &mut Ui, quality: &mut Quality) {
    let qualities = [(Quality::Draft, "Draft"), (Quality::Standard, "Standard"), (Quality::High, "High")];
    look::row(ui, "Quality", |ui| look::segmented(ui, quality, &qualities));
}

/// The flag's value, unless it is the default.
pub(super) fn unusual(quality: Quality) -> Option<Quality> {
    Some(quality).filter(|&quality| quality != Quality::default())
}
