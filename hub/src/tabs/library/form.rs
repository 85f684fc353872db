//! A widget for each value of a recipe. An edit changes that value's text, and nothing else in the file.

use eframe::egui::{self, DragValue, Ui};
use pitcrew_base::{Colour, toml_edits};
use toml_edit::{Array, DocumentMut, Item, TableLike, Value};

use super::schema::Schema;
use crate::look;

/// A list of tables that is no longer than this starts open.
const FEW: usize = 3;

/// Where a value is in its recipe.
#[derive(Clone)]
struct Place {
    /// Such as `layer 2 colour`. It names the widget.
    path: String,
    schema: Schema,
}

/// Returns false, and shows nothing, if the text is not TOML.
pub fn ui(ui: &mut Ui, text: &mut String, schema: Schema, name: &str) -> bool {
    let Ok(mut document) = text.parse::<DocumentMut>() else { return false };
    let comments =
        text.lines().take_while(|line| line.starts_with('#')).filter(|line| !line.starts_with("#:"));
    comments.for_each(|line| look::hint(ui, line.trim_start_matches(['#', ' '])));
    let before = document.to_string();
    ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
    ui.push_id(name, |ui| table_ui(ui, document.as_table_mut(), &Place { path: String::new(), schema }));
    if let Some(after) = Some(document.to_string()).filter(|after| *after != before) {
        *text = after;
    }
    true
}

impl Place {
    fn field(&self, key: &str) -> Self {
        Self { path: format!("{} {key}", self.path).trim().to_owned(), schema: self.schema.field(key) }
    }

    fn entry(&self, index: usize) -> Self {
        Self { path: format!("{} {}", self.path, index + 1), schema: self.schema.entry() }
    }
}

fn table_ui(ui: &mut Ui, table: &mut dyn TableLike, place: &Place) {
    for (key, item) in table.iter_mut().filter(|(key, _)| key.get() != "format") {
        let (name, place) = (look::in_words(key.get()), place.field(key.get()));
        if let Some(table) = item.as_table_like_mut() {
            group(ui, &name, &place, true, table);
        } else if let Some(tables) = tables_in(item) {
            let is_open = tables.len() <= FEW && !place.path.contains(' ');
            for (index, table) in tables.into_iter().enumerate() {
                group(
                    ui,
                    &format!("{} {}", name.trim_end_matches('s'), index + 1),
                    &place.entry(index),
                    is_open,
                    table,
                );
            }
        } else if let Some(value) = item.as_value_mut() {
            let row = ui.scope(|ui| look::row(ui, &name, |ui| value_ui(ui, value, &place))).response;
            place.schema.description().into_iter().for_each(|text| _ = row.clone().on_hover_text(text));
        }
    }
}

/// Its entries, if it is a list of tables, however those are written.
fn tables_in(item: &mut Item) -> Option<Vec<&mut dyn TableLike>> {
    match item {
        Item::ArrayOfTables(tables) => Some(tables.iter_mut().map(|table| table as _).collect()),
        Item::Value(Value::Array(list)) => {
            list.iter_mut().map(|value| value.as_inline_table_mut().map(|it| it as _)).collect()
        }
        _ => None,
    }
}

fn group(ui: &mut Ui, name: &str, place: &Place, is_open: bool, table: &mut dyn TableLike) {
    if table.is_empty() {
        ui.weak(name);
    } else {
        let header = egui::CollapsingHeader::new(name).id_salt(&place.path).default_open(is_open);
        header.show(ui, |ui| table_ui(ui, table, place));
    }
}

fn value_ui(ui: &mut Ui, value: &mut Value, place: &Place) {
    let edited: Option<Value> = match value {
        Value::Array(list) => return list_ui(ui, list, place),
        Value::Integer(whole) => number_ui(ui, *whole.value() as f64, place),
        Value::Float(number) => number_ui(ui, *number.value(), place),
        Value::String(text) => text_ui(ui, text.value(), place).map(Value::from),
        Value::Boolean(flag) => {
            let mut is_on = *flag.value();
            ui.add(egui::Checkbox::without_text(&mut is_on))
                .accessible_name(&place.path)
                .changed()
                .then(|| is_on.into())
        }
        Value::Datetime(_) | Value::InlineTable(_) => None,
    };
    edited.into_iter().for_each(|edited| toml_edits::replace(value, edited));
}

/// A list of lists has a line for each.
fn list_ui(ui: &mut Ui, list: &mut Array, place: &Place) {
    let is_nested = list.iter().any(Value::is_array);
    let entries = |ui: &mut Ui| {
        list.iter_mut().enumerate().for_each(|(index, value)| value_ui(ui, value, &place.entry(index)))
    };
    if is_nested {
        ui.vertical(entries)
    } else {
        ui.horizontal_wrapped(entries)
    };
}

fn number_ui(ui: &mut Ui, before: f64, Place { path, schema }: &Place) -> Option<Value> {
    let (mut number, is_whole) = (before, schema.is_whole());
    let speed = if is_whole { 0.2 } else { (before.abs() / 150.0).max(0.001) };
    let drag = DragValue::new(&mut number).speed(speed).range(schema.range()).clamp_existing_to_range(false);
    let drag =
        drag.max_decimals(if is_whole { 0 } else { 6 }).custom_formatter(|number, _| number.to_string());
    ui.add(drag.update_while_editing(false)).accessible_name(path);
    let is_edited = number != before && number.is_finite();
    is_edited.then(|| {
        if is_whole || number.fract() == 0.0 { (number.round() as i64).into() } else { number.into() }
    })
}

fn text_ui(ui: &mut Ui, before: &str, Place { path, schema }: &Place) -> Option<String> {
    let mut text = before.to_owned();
    if let Ok(Colour(mut colour)) = Colour::try_from(text.clone()) {
        return ui
            .color_edit_button_srgb(&mut colour)
            .accessible_name(path)
            .changed()
            .then(|| Colour(colour).to_string());
    }
    match &schema.choices()[..] {
        [] => look::line_editor(ui, &mut text, path, "").changed().then_some(text),
        choices => look::picker(
            ui,
            path,
            before,
            choices.iter().map(|&choice| (choice.to_owned(), choice.to_owned())),
        ),
    }
}
