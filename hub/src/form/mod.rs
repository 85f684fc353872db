//! A widget for each value of a TOML file, by its schema. An edit changes that value's text, and nothing else.

mod schema;
mod values;

use eframe::egui::collapsing_header::CollapsingState;
use eframe::egui::{self, Ui};
use pitcrew_base::TomlDocument;
use toml_edit::Value;

use crate::look::{self, Icon};
pub use schema::Schema;

/// A list of tables that is no longer than this starts open.
const FEW: usize = 3;
/// For a button at the end of a row, in points.
const BUTTON: f32 = 28.0;

pub struct Form<'a> {
    pub toml: &'a mut TomlDocument,
    /// Of the whole file.
    pub schema: Schema,
    /// Whether a value changes all through a drag or as it is typed, or only at the end.
    pub is_live: bool,
}

/// Such as `layer 2 colour`. It names a widget.
pub fn name_of(path: &str) -> String {
    let steps = path
        .split('.')
        .map(|step| step.parse::<usize>().map_or(step.to_owned(), |index| (index + 1).to_string()));
    Vec::from_iter(steps).join(" ")
}

impl Form<'_> {
    /// Each key that it has, and a menu of those that it might.
    pub fn table_ui(&mut self, ui: &mut Ui, path: &str) {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
        let (schema, keys) = (self.schema.at(path), self.toml.keys(path));
        for key in keys.iter().filter(|key| *key != "format") {
            self.key_ui(
                ui,
                &TomlDocument::join(path, key),
                &look::in_words(key),
                !schema.required().contains(&&**key),
            );
        }
        let absent =
            Vec::from_iter(schema.keys().into_iter().filter(|key| !keys.iter().any(|own| own == key)));
        if !absent.is_empty() {
            look::menu(ui, Icon::ListPlus, "More", format!("More {}", name_of(path)).trim_end(), |ui| {
                for key in absent {
                    let (path, row) = (
                        TomlDocument::join(path, key),
                        look::list_row(ui, false, Icon::Plus, &look::in_words(key)),
                    );
                    if self.described(row, &path).clicked() {
                        self.begin(&path);
                    }
                }
            });
        }
    }

    /// A row for a plain value. One that is left out is shown as it then is, and may be left out again.
    pub fn row_ui(&mut self, ui: &mut Ui, path: &str, label: &str) {
        self.plain_ui(ui, path, label, self.toml.has(path));
    }

    /// One entry of a list of tables, under a heading with buttons that move and remove it.
    pub fn entry_ui(&mut self, ui: &mut Ui, path: &str, label: &str, is_open: bool) {
        let Some((list, Ok(index))) =
            path.rsplit_once('.').map(|(list, index)| (list, index.parse::<usize>()))
        else {
            return;
        };
        let (name, count, mut moves_to) = (name_of(path), self.toml.entries(list).len(), None);
        self.group_ui(ui, path, label, (is_open, true), |ui| {
            for (icon, way, to) in
                [(Icon::ArrowDown, "down", index + 1), (Icon::ArrowUp, "up", index.wrapping_sub(1))]
            {
                if to < count && look::icon_button(ui, icon, &format!("Move {name} {way}")).clicked() {
                    moves_to = Some(to);
                }
            }
        });
        moves_to.into_iter().for_each(|to| self.toml.swap(list, index, to));
    }

    fn key_ui(&mut self, ui: &mut Ui, path: &str, label: &str, is_optional: bool) {
        let (schema, entries) = (self.schema.at(path), self.toml.entries(path));
        let is_table = self.toml.item(path).is_some_and(|item| item.is_table_like());
        if !schema.variants().is_empty() {
            self.variant_ui(ui, path, label);
        } else if is_table {
            self.group_ui(ui, path, label, (true, is_optional), |_| {});
        } else if !schema.at("0").keys().is_empty() {
            let (one, is_open) = (label.trim_end_matches('s'), entries.len() <= FEW && !path.contains('.'));
            for (number, entry) in (1..).zip(&entries) {
                self.entry_ui(ui, entry, &format!("{one} {number}"), is_open);
            }
            let button = look::button(ui, Icon::Plus, &format!("Add {}", one.to_lowercase()));
            if button.accessible_name(format!("Add {}", name_of(path).trim_end_matches('s'))).clicked() {
                self.grow(path);
            }
        } else {
            self.plain_ui(ui, path, label, is_optional);
        }
    }

    fn plain_ui(&mut self, ui: &mut Ui, path: &str, label: &str, may_go: bool) {
        let mut goes = false;
        let end = |ui: &mut Ui| {
            goes = may_go && look::icon_button(ui, Icon::X, &format!("Remove {}", name_of(path))).clicked()
        };
        let row = ui.scope(|ui| look::row_with(ui, label, BUTTON, |ui| self.value_ui(ui, path), end));
        self.described(row.response, path);
        if goes {
            self.toml.remove(path);
        }
    }

    fn group_ui(
        &mut self,
        ui: &mut Ui,
        path: &str,
        label: &str,
        (is_open, may_go): (bool, bool),
        buttons: impl FnOnce(&mut Ui),
    ) {
        let (name, mut goes, mut toggles) = (name_of(path), false, false);
        let state = CollapsingState::load_with_default_open(ui.ctx(), ui.make_persistent_id(path), is_open);
        let mut header = state.show_header(ui, |ui| {
            let title = egui::Button::new(look::bold(label, 13.0)).frame(false).truncate();
            look::sides(
                ui,
                |ui| toggles = ui.add(title).accessible_name(&name).clicked(),
                |ui| {
                    ui.spacing_mut().item_spacing.x = 0.0;
                    goes = may_go && look::icon_button(ui, Icon::Trash2, &format!("Remove {name}")).clicked();
                    buttons(ui);
                },
            );
        });
        if toggles {
            header.toggle();
        }
        header.body(|ui| match self.schema.at(path).variants()[..] {
            [] => self.table_ui(ui, path),
            _ => self.variant_ui(ui, path, "Kind"),
        });
        if goes {
            self.toml.remove(path);
        }
    }

    /// One of some kinds, each a word or a table with one key.
    fn variant_ui(&mut self, ui: &mut Ui, path: &str, label: &str) {
        let (schema, key) = (self.schema.at(path), self.toml.keys(path).pop());
        let shown = look::in_words(key.as_deref().or(self.toml.text(path)).unwrap_or_default());
        let kinds =
            [schema.choices(), schema.variants()].concat().into_iter().map(|it| (it, look::in_words(it)));
        let picker = |ui: &mut Ui| look::picker(ui, &name_of(path), &shown, kinds);
        match look::row_with(ui, label, BUTTON, picker, |_| {}).filter(|kind| look::in_words(kind) != shown) {
            Some(kind) if schema.choices().contains(&kind) => self.toml.set(path, kind),
            Some(kind) => {
                self.toml.set(path, values::of_json(&serde_json::json!({kind: schema.at(kind).starter()})))
            }
            None => {
                if let Some(key) = key {
                    let inner = TomlDocument::join(path, &key);
                    match self.toml.item(&inner).is_some_and(|item| item.is_table_like()) {
                        true => self.table_ui(ui, &inner),
                        false => self.plain_ui(ui, &inner, &look::in_words(&key), false),
                    }
                }
            }
        }
    }

    /// Adds a key that was left out.
    fn begin(&mut self, path: &str) {
        match self.schema.at(path) {
            list if !list.at("0").keys().is_empty() => self.grow(path),
            schema => self.toml.set(path, values::of_json(&schema.starter())),
        }
    }

    /// A list of plain values goes on as it ends.
    fn grow(&mut self, list: &str) {
        let last = self.toml.entries(list).pop().and_then(|last| self.toml.item(&last)?.as_value().cloned());
        let last = last.filter(|last: &Value| !last.is_inline_table());
        self.toml
            .push(list, last.unwrap_or_else(|| values::of_json(&self.schema.at(list).at("0").starter())));
    }

    fn described(&self, response: egui::Response, path: &str) -> egui::Response {
        self.schema.at(path).description().into_iter().fold(response, egui::Response::on_hover_text)
    }
}
