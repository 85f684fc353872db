//! The present values of what is selected, and whether each was guessed.

mod body;
mod part;

use eframe::egui::{DragValue, RichText, Ui};
use pitcrew_base::counted;

use super::views::Views;
use super::{Editing, tree};
use crate::look::{self, Entry, Icon, Palette};

/// For the word or the button at the end of a row, in points.
const MARK: f32 = 44.0;

pub fn ui(ui: &mut Ui, views: &mut Views, editing: &mut Editing) {
    let (parts, body) = (views.sight.selection.indices(editing.scene), views.selected_body(editing.scene));
    let title = match (&body, &parts[..]) {
        (Some(body), _) => body.name.clone(),
        (None, &[part]) => editing.scene.parts[part].id.clone(),
        (None, parts) => counted(parts.len(), "part", "parts"),
    };
    let mut closes = false;
    look::titled(ui, &look::elided(ui, &title, 0.85 * ui.available_width() - 30.0), 15.0, |ui| {
        closes = look::icon_button(ui, Icon::X, "Select nothing (Esc)").clicked();
    });
    tree::selection_buttons(ui, &mut views.sight, editing);
    ui.push_id(&title, |ui| {
        if let Some(body) = body.filter(|body| body.name != "frame") {
            body::ui(ui, &body, views, editing);
            look::section(ui, &format!("Its {}", counted(parts.len(), "part", "parts")));
        }
        if !parts.is_empty() {
            part::ui(ui, &parts, views, editing);
        }
    });
    if closes {
        views.sight.selection = Default::default();
    }
}

/// A row whose value is marked if it is a guess, and can otherwise be taken back. Also returns whether it was.
pub fn fact<R>(ui: &mut Ui, name: &str, is_guessed: bool, contents: impl FnOnce(&mut Ui) -> R) -> (R, bool) {
    let mut is_taken_back = false;
    let result = look::row_with(ui, name, MARK, contents, |ui| match is_guessed {
        true => {
            let mark = ui.label(RichText::new("guess").small().color(Palette::of(ui).caution));
            mark.accessible_name(format!("{name} is a guess"));
        }
        false => {
            is_taken_back =
                look::icon_button(ui, Icon::RotateCcw, &format!("Work out the {}", name.to_lowercase()))
                    .clicked()
        }
    });
    (result, is_taken_back)
}

/// One that is above zero, with its unit.
pub fn amount(ui: &mut Ui, name: &str, value: f64, unit: &str) -> Entry<f64> {
    let shown = format!("{value:.3e}").parse().unwrap_or(value);
    look::number(ui, name, shown, |drag: DragValue| drag.range(1e-6..=1e7).suffix(format!(" {unit}")))
}
