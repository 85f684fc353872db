//! The selected asset: its preview, and its recipe to edit.

use eframe::egui::{Ui, vec2};
use pitcrew_bakers::Asset;
use pitcrew_base::TomlDocument;
use pitcrew_project::{BotKind, CATALOGUE};

use super::LibraryTab;
use super::shelves::{self, Item};
use crate::Tab;
use crate::form::Form;
use crate::look::{self, Icon};
use crate::request::Request;
use crate::shared::Shared;
use crate::tabs::asset_menu;
use crate::work::{CommandLine, Document, Failure};

impl LibraryTab {
    pub(super) fn inspector_ui(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let Some(item) = &self.selected else { return };
        let mut recipe = self.recipe.as_ref().and_then(|path| self.recipes.get_mut(path));
        let mut is_saving = false;
        look::foot(ui, |ui| {
            ui.horizontal(|ui| match &mut recipe {
                Some(recipe) => is_saving = saving_ui(ui, recipe),
                None => links_ui(ui, &item.asset, shared),
            });
            look::command(ui, &CommandLine::of("bake").flag("--only", Some(&item.job)));
        });
        look::titled(ui, &item.title, 17.0, |ui| {
            look::menu(ui, Icon::Ellipsis, "", "Duplicate, rename or delete", |ui| {
                asset_menu::ui(ui, item.kind, &item.name, shared)
            });
            if recipe.is_some() {
                look::segmented(ui, &mut self.shows_text, &[(true, "Text"), (false, "Values")]);
            }
        });
        let share = if recipe.is_some() { 0.38 } else { 0.8 };
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), share * ui.available_height()));
        self.preview.ui(ui, rect, &item.asset, recipe.as_ref().map(|recipe| &*recipe.text), shared);
        look::scrolling(ui, |ui| {
            let Some(recipe) = recipe else { return look::hint(ui, shelves::source(item.kind)) };
            let mut draft = recipe.draft();
            match draft.is_toml() && !self.shows_text {
                true => _ = ui.push_id(&item.job, |ui| values_ui(ui, item, &recipe.text, &mut draft.toml)),
                false => look::source_editor(ui, &mut recipe.text, "Recipe"),
            }
            recipe.take(draft, ui.ctx());
            if is_saving {
                let saved = save(recipe, shared);
                shared.attempt(saved);
            }
        });
    }
}

/// It is then baked into the library. One that cannot be read is not saved, so that the good one stays.
pub fn save(recipe: &mut Document, shared: &mut Shared) -> Result<(), Failure> {
    let (project, asset) = (shared.workspace.project.clone(), Asset::Recipe(recipe.file()));
    let is_catalogue = recipe.path == shared.workspace.folder.join(CATALOGUE);
    let checked = if is_catalogue { project.check_catalogue(&recipe.file()) } else { asset.check(&project) };
    checked.map_err(|error| format!("Not saved: {error}"))?;
    shared.save(recipe)?;
    match asset.identity(&shared.workspace.project) {
        _ if is_catalogue => shared.bake(Some("parts/*".to_owned())),
        Some([job, _]) => shared.bake(Some(job)),
        None => {}
    }
    Ok(())
}

fn values_ui(ui: &mut Ui, item: &Item, text: &str, toml: &mut TomlDocument) {
    let is_its = |entry: &String| toml.text(&format!("{entry}.id")) == Some(&item.name);
    let path = toml.entries("part").into_iter().find(is_its).unwrap_or_default();
    let comments =
        text.lines().take_while(|line| line.starts_with('#')).filter(|line| !line.starts_with("#:"));
    comments.for_each(|line| look::hint(ui, line.trim_start_matches(['#', ' '])));
    Form { toml, schema: shelves::schema(item.kind), is_live: true }.table_ui(ui, &path);
}

/// Returns whether to save, which must wait until the form has taken a number that is being typed.
fn saving_ui(ui: &mut Ui, recipe: &mut Document) -> bool {
    look::enabled(ui, recipe.is_edited() || ui.ctx().text_edit_focused(), |ui| {
        let is_saving = look::primary(ui, Icon::Save, "Save and bake").clicked();
        if look::button(ui, Icon::RotateCcw, "Revert").clicked() {
            recipe.revert();
        }
        is_saving
    })
}

fn links_ui(ui: &mut Ui, asset: &Asset, shared: &mut Shared) {
    let links = match asset {
        Asset::Bot(bot) => [
            match bot.kind {
                BotKind::Kit => (Tab::Workshop, "Open in the workshop", Request::EditBot(bot.file.clone())),
                BotKind::Cad => (Tab::Hitboxes, "Inspect its hitboxes", Request::OpenModel(bot.file.clone())),
            },
            (Tab::Garage, "Drive it", Request::Drive(bot.clone())),
        ],
        Asset::Set(set) => [
            (Tab::Sets, "Open in the set builder", Request::EditSet(Some(set.clone()))),
            (Tab::Garage, "Fight in it", Request::FightIn(set.clone())),
        ],
        _ => return,
    };
    for (tab, text, request) in links {
        if look::button(ui, tab.icon(), text).clicked() {
            shared.ask(request);
        }
    }
}
