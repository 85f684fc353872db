use eframe::egui::Ui;
use pitcrew_capture::Quality;

use crate::look;

pub fn quality_ui(ui: &mut Ui, quality: &mut Quality) {
    let qualities = [(Quality::Draft, "Draft"), (Quality::Standard, "Standard"), (Quality::High, "High")];
    look::row(ui, "Quality", |ui| look::segmented(ui, quality, &qualities));
}

/// The flag's value, unless it is the default.
pub fn unusual<T: Default + PartialEq>(value: T) -> Option<T> {
    Some(value).filter(|value| *value != T::default())
}
