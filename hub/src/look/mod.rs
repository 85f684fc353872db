//! The hub's colours and type, and the widgets that every tab is made of.

mod colour;
mod controls;
mod fields;
mod layout;
mod messages;
mod theme;

use eframe::egui::{Pos2, Rect};

pub use colour::colour_picker;
pub use controls::*;
pub use fields::*;
pub use layout::*;
pub use lucide_icons::Icon;
pub use messages::*;
pub use theme::*;

/// All of a texture.
pub const WHOLE: Rect = Rect { min: Pos2::ZERO, max: Pos2::new(1.0, 1.0) };

/// `impact_steel` as "Impact steel".
pub fn in_words(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Such as "Beetle, 1.36 kg", which fits a picker.
pub fn class_name(class: &pitcrew_kit::Class) -> String {
    let name = in_words(&class.id);
    let limit = format!("{:.2e}", class.limit).parse().unwrap_or(class.limit);
    format!("{}, {limit} kg", name.trim_end_matches("weight").trim_end())
}
