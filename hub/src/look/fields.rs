//! Fields whose value is taken when the editing ends, for changes that are slow to work out.

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{DragValue, FontId, Response, TextEdit, Ui};

/// What a frame did to a value.
#[derive(Clone, Copy)]
pub enum Entry<T> {
    Untouched,
    /// It is still being dragged.
    Held(T),
    Set(T),
}

impl<T> Entry<T> {
    pub fn set(self) -> Option<T> {
        if let Self::Set(value) = self { Some(value) } else { None }
    }

    pub fn held_or_set(self) -> Option<T> {
        if let Self::Held(value) | Self::Set(value) = self { Some(value) } else { None }
    }
}

pub fn number(ui: &mut Ui, name: &str, value: f64, style: impl FnOnce(DragValue) -> DragValue) -> Entry<f64> {
    let id = ui.make_persistent_id(("held", name));
    let held = ui.data_mut(|data| data.remove_temp::<f64>(id));
    let mut number = held.unwrap_or(value);
    let drag = DragValue::new(&mut number).speed((value.abs() / 150.0).max(0.001)).max_decimals(6);
    let drag = drag.custom_formatter(|number, _| shown(number).to_string());
    let response =
        ui.add(style(drag.clamp_existing_to_range(false).update_while_editing(false))).accessible_name(name);
    if response.dragged() {
        ui.data_mut(|data| data.insert_temp(id, number));
        Entry::Held(number)
    } else if (held.is_some() || response.changed())
        && ![value, shown(value)].contains(&number)
        && number.is_finite()
    {
        Entry::Set(number)
    } else {
        Entry::Untouched
    }
}

/// To four significant figures, or whole, so that three fit in a row.
fn shown(number: f64) -> f64 {
    let rounded = if number.abs() < 1000.0 { format!("{number:.3e}") } else { format!("{number:.0}") };
    rounded.parse().unwrap_or(number) + 0.0
}

/// One line. Returns what was typed, once the keyboard leaves it.
pub fn words(ui: &mut Ui, name: &str, value: &str, hint: &str) -> Option<String> {
    let id = ui.make_persistent_id(("typed", name));
    let typed = ui.data_mut(|data| data.remove_temp::<String>(id));
    let (was_typing, mut text) = (typed.is_some(), typed.unwrap_or(value.to_owned()));
    let field = super::text_field(ui, &mut text, |text| {
        TextEdit::singleline(text).hint_text(hint).desired_width(f32::INFINITY)
    });
    if field.response.response.accessible_name(name).has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text));
        return None;
    }
    Some(text).filter(|text| was_typing && text != value)
}

/// With its middle left out if it is too wide, since names that are alike mostly differ at their ends.
pub fn elided(ui: &Ui, text: &str, width: f32) -> String {
    let fits = |text: &String| {
        ui.painter().layout_no_wrap(text.clone(), FontId::proportional(13.0), Default::default()).size().x
            <= width
    };
    let letters = Vec::from_iter(text.chars());
    let keeping = |count: usize| match count {
        _ if count == letters.len() => text.to_owned(),
        _ => String::from_iter(
            [&letters[..count * 2 / 5], &['…'], &letters[letters.len() - (count - count * 2 / 5)..]].concat(),
        ),
    };
    let counts = Vec::from_iter(0..=letters.len());
    keeping(if fits(&text.to_owned()) {
        letters.len()
    } else {
        counts.partition_point(|&count| fits(&keeping(count))).saturating_sub(1)
    })
}

/// Gives a field the keyboard, so that typing replaces its text.
pub fn select_all(field: &Response, text: &str) {
    let mut state = TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
    state.store(&field.ctx, field.id);
    field.request_focus();
}
