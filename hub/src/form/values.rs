//! The widgets of a form's plain values.

use eframe::egui::{self, Ui};
use pitcrew_base::Colour;
use pitcrew_base::toml_edits::tidy;
use serde_json::Value as Json;
use toml_edit::Value;

use super::{Form, name_of};
use crate::look::{self, Entry, Icon};

impl Form<'_> {
    pub(super) fn value_ui(&mut self, ui: &mut Ui, path: &str) {
        let (schema, name) = (self.schema.at(path), name_of(path));
        let stated = self.toml.item(path).and_then(|item| item.as_value().cloned());
        let blank = || match () {
            () if schema.may_be("boolean") => false.into(),
            () if schema.may_be("number") || schema.may_be("integer") => 0.into(),
            () => "".into(),
        };
        let edited: Option<Value> = match stated.or(schema.usual().map(of_json)).unwrap_or_else(blank) {
            Value::Array(_) => return self.list_ui(ui, path),
            Value::Integer(whole) => self.number_ui(ui, path, *whole.value() as f64),
            Value::Float(number) => self.number_ui(ui, path, *number.value()),
            Value::String(text) => self.text_ui(ui, path, text.value()).map(Value::from),
            Value::Boolean(flag) => {
                let mut is_on = *flag.value();
                ui.add(egui::Checkbox::without_text(&mut is_on))
                    .accessible_name(name)
                    .changed()
                    .then(|| is_on.into())
            }
            Value::Datetime(_) | Value::InlineTable(_) => None,
        };
        match edited {
            Some(value) if value.as_str() == Some("") && !self.is_live => self.toml.remove(path),
            Some(value) => self.toml.set(path, value),
            None => {}
        }
    }

    /// A list of lists or of colours has a line for each.
    fn list_ui(&mut self, ui: &mut Ui, path: &str) {
        let (entries, name) = (self.toml.entries(path), name_of(path));
        let has_lines = entries.iter().any(|entry| self.toml.number(entry).is_none());
        let contents = |ui: &mut Ui| {
            for entry in &entries {
                match has_lines {
                    true => _ = ui.horizontal(|ui| self.value_ui(ui, entry)),
                    false => self.value_ui(ui, entry),
                }
            }
            if self.schema.at(path).may_grow() {
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 0.0;
                    if look::icon_button(ui, Icon::Plus, &format!("Lengthen {name}")).clicked() {
                        self.grow(path);
                    }
                    if entries.len() > 1
                        && look::icon_button(ui, Icon::Minus, &format!("Shorten {name}")).clicked()
                    {
                        self.toml.remove(&entries[entries.len() - 1]);
                    }
                });
            }
        };
        if has_lines {
            ui.vertical(contents)
        } else {
            ui.horizontal_wrapped(contents)
        };
    }

    fn number_ui(&mut self, ui: &mut Ui, path: &str, before: f64) -> Option<Value> {
        let schema = self.schema.at(path);
        let (is_whole, is_unknown) =
            (schema.may_be("integer"), !self.toml.has(path) && schema.usual().is_none());
        let entry = look::number(ui, &name_of(path), before, |drag| match drag.range(schema.range()) {
            drag if is_unknown => drag.speed(0.1).custom_formatter(|number, _| match number {
                0.0 => "The usual".to_owned(),
                _ => format!("{number:.1}"),
            }),
            drag if is_whole => drag.speed(0.2).max_decimals(0),
            drag => drag.speed((before.abs() / 150.0).max(if before == 0.0 { 0.01 } else { 0.0001 })),
        });
        // A number may stand for a curve, which has a list.
        if schema.may_be("array")
            && look::icon_button(ui, Icon::Plus, &format!("Lengthen {}", name_of(path))).clicked()
        {
            return Some(Value::from_iter([tidy(before), tidy(before)]));
        }
        self.taken(entry)
            .filter(|&it| it != before)
            .map(|it| if is_whole { (it.round() as i64).into() } else { tidy(it) })
    }

    fn text_ui(&self, ui: &mut Ui, path: &str, before: &str) -> Option<String> {
        let (name, mut text) = (name_of(path), before.to_owned());
        if let Some(colour) = Colour::try_from(text.clone()).ok().filter(|_| self.schema.at(path).is_colour())
        {
            return self.taken(look::colour_picker(ui, &name, colour)).map(|colour| colour.to_string());
        }
        match &self.schema.at(path).choices()[..] {
            [] if self.is_live => look::line_editor(ui, &mut text, &name, "").changed().then_some(text),
            [] => look::words(ui, &name, before, ""),
            choices => {
                let shown = if before.is_empty() { "The usual".to_owned() } else { look::in_words(before) };
                look::picker(ui, &name, &shown, choices.iter().map(|&it| (it.to_owned(), look::in_words(it))))
            }
        }
    }

    fn taken<T>(&self, entry: Entry<T>) -> Option<T> {
        if self.is_live { entry.held_or_set() } else { entry.set() }
    }
}

pub(super) fn of_json(json: &Json) -> Value {
    match json {
        Json::Null => "".into(),
        &Json::Bool(flag) => flag.into(),
        Json::Number(number) => {
            number.as_i64().map_or_else(|| tidy(number.as_f64().unwrap_or_default()), Value::from)
        }
        Json::String(text) => text.into(),
        Json::Array(list) => Value::from_iter(list.iter().map(of_json)),
        Json::Object(table) => Value::from_iter(table.iter().map(|(key, value)| (key, of_json(value)))),
    }
}
