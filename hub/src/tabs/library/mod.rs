//! Every asset of the project, and an editor for the recipes.

mod form;
mod preview;
mod schema;
mod shelves;

use std::collections::BTreeMap;
use std::path::PathBuf;

use eframe::egui::{self, Ui, vec2};
use pitcrew_bakers::Asset;
use pitcrew_project::{BotKind, File};
use strum::VariantArray;

use super::thumbnails::Thumbnails;
use super::{Pane, Unsaved};
use crate::Tab;
use crate::look::{self, Icon, Tone};
use crate::request::Request;
use crate::shared::Shared;
use crate::work::{CommandLine, Document, Failure, Latest, Workspace};
use preview::Preview;
use shelves::{Item, Shelf};

#[derive(Default)]
pub struct LibraryTab {
    items: Latest<Workspace, Vec<Item>>,
    thumbnails: Thumbnails,
    search: String,
    /// With none, all are shown.
    shelf: Option<Shelf>,
    selected: Option<Item>,
    preview: Preview,
    /// Each recipe that has been looked at, by its path.
    recipes: BTreeMap<PathBuf, Document>,
    shows_text: bool,
    /// Where the selected item's recipe is saved, if it has one.
    recipe: Option<PathBuf>,
}

impl Pane for LibraryTab {
    fn ui(&mut self, ui: &mut Ui, shared: &mut Shared) {
        self.items
            .compute(shared.workspace.clone(), &shared.workers, |workspace, _| shelves::items(&workspace));
        if self.items.value().is_none() {
            return look::awaiting(ui, ui.max_rect(), "Reading the recipes", &mut self.items);
        }
        if let Some(first) =
            self.items.value().and_then(|items| items.first()).filter(|_| self.selected.is_none())
        {
            self.select(first.clone(), shared);
        }
        look::side(ui, egui::Panel::right("asset"), 420.0, |ui| self.inspector_ui(ui, shared));
        look::bar(ui, egui::Panel::top("shelves"), |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.allocate_ui(vec2(150.0, 24.0), |ui| look::search(ui, &mut self.search, "Search assets"));
                ui.spacing_mut().item_spacing.x = 2.0;
                ui.selectable_value(&mut self.shelf, None, "All");
                for shelf in Shelf::VARIANTS.iter().copied() {
                    ui.selectable_value(&mut self.shelf, Some(shelf), shelf.to_string());
                }
            });
        });
        look::page(ui, f32::INFINITY, |ui| self.shelves_ui(ui, shared));
    }

    fn unsaved(&self) -> Vec<Unsaved> {
        let unsaved = |recipe: &Document| Unsaved {
            tab: Tab::Library,
            title: format!("The recipe {}", File::on_disk(recipe.path.clone()).label()),
            path: Some(recipe.path.clone()),
            text: recipe.text.clone(),
        };
        self.recipes.values().filter(|recipe| recipe.is_edited()).map(unsaved).collect()
    }

    fn save(&mut self, shared: &mut Shared) -> Result<(), Failure> {
        self.recipes
            .values_mut()
            .filter(|recipe| recipe.is_edited())
            .try_for_each(|recipe| save(recipe, shared))
    }

    fn restore(&mut self, Unsaved { path, text, .. }: Unsaved, shared: &mut Shared) -> Result<(), Failure> {
        let file = File::on_disk(path.unwrap_or_default());
        let (label, items) = (file.label(), shelves::items(&shared.workspace)?);
        if let Some(item) =
            items.into_iter().find(|item| matches!(&item.asset, Asset::Recipe(it) if it.label() == label))
        {
            self.select(item, shared);
        }
        self.recipes.entry(file.path.clone()).or_insert_with(|| Document::new(file.path, "")).text = text;
        Ok(())
    }

    fn refresh(&mut self, _: &mut Shared) {
        self.recipes.values_mut().for_each(Document::refresh);
    }

    fn history(&self) -> [bool; 2] {
        let recipe = self.recipe.as_ref().and_then(|path| self.recipes.get(path));
        recipe.map_or([false; 2], |recipe| recipe.history.steps(&recipe.text))
    }

    fn step(&mut self, is_back: bool) {
        let recipe = self.recipe.as_ref().and_then(|path| self.recipes.get_mut(path));
        recipe.into_iter().for_each(|recipe| recipe.history.step(&mut recipe.text, is_back));
    }
}

/// It is then baked into the library. One that cannot be read is not saved, so that the good one stays.
fn save(recipe: &mut Document, shared: &mut Shared) -> Result<(), Failure> {
    let asset = Asset::Recipe(File::on_disk(recipe.path.clone()).edited(&recipe.text));
    asset.check(&shared.workspace.project).map_err(|error| format!("Not saved: {error}"))?;
    shared.save(recipe)?;
    if let Some([name, _]) = asset.identity(&shared.workspace.project) {
        shared.bake(Some(name));
    }
    Ok(())
}

impl LibraryTab {
    fn select(&mut self, item: Item, shared: &mut Shared) {
        shared.speaker.stop();
        self.recipe = None;
        if let Asset::Recipe(file) = &item.asset
            && let Some(text) = shared.attempt(file.toml())
        {
            let path = self.recipe.insert(shared.workspace.folder.join(&file.path));
            self.recipes.entry(path.clone()).or_insert_with(|| Document::new(path.clone(), text.text()));
        }
        (self.selected, self.preview) = (Some(item), Preview::default());
    }

    fn shelves_ui(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let is_wanted = |item: &&Item| {
            self.shelf.is_none_or(|shelf| shelf == item.shelf) && look::matches(&self.search, &item.name)
        };
        let wanted: Vec<&Item> = self.items.value().into_iter().flatten().filter(is_wanted).collect();
        self.items.error().into_iter().for_each(|error| look::callout(ui, Tone::Bad, error));
        if wanted.is_empty() {
            ui.weak("No asset matches.");
        }
        let mut clicked = None;
        for shelf in wanted.chunk_by(|a, b| a.shelf == b.shelf) {
            look::section(ui, &shelf[0].shelf.to_string());
            look::tiles(ui, 108.0, shelf, |ui, &item, width| {
                let is_selected = self.selected.as_ref().is_some_and(|selected| selected.name == item.name);
                let is_edited = matches!(&item.asset, Asset::Recipe(file)
                    if self.recipes.get(&shared.workspace.folder.join(&file.path)).is_some_and(Document::is_edited));
                let paint = |ui: &Ui, rect| {
                    self.thumbnails.paint(ui, rect, [&item.name, &item.key], &item.asset, shared)
                };
                let title = item.title.clone() + if is_edited { " •" } else { "" };
                if look::tile(ui, vec2(width, 118.0), &title, is_selected, paint)
                    .accessible_name(&item.name)
                    .clicked()
                {
                    clicked = Some(item.clone());
                }
            });
        }
        clicked.into_iter().for_each(|item| self.select(item, shared));
    }

    fn inspector_ui(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let Some(item) = &self.selected else { return };
        let mut recipe = self.recipe.as_ref().and_then(|path| self.recipes.get_mut(path));
        let mut is_saving = false;
        look::foot(ui, |ui| {
            ui.horizontal(|ui| match &mut recipe {
                Some(recipe) => is_saving = saving_ui(ui, recipe),
                None => links_ui(ui, &item.asset, shared),
            });
            look::command(ui, &CommandLine::of("bake").flag("--only", Some(&item.name)));
        });
        look::titled(ui, &item.title, 17.0, |ui| {
            if recipe.is_some() {
                look::segmented(ui, &mut self.shows_text, &[(true, "Text"), (false, "Values")]);
            }
        });
        let share = if recipe.is_some() { 0.42 } else { 0.8 };
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), share * ui.available_height()));
        self.preview.ui(ui, rect, &item.asset, recipe.as_ref().map(|recipe| &*recipe.text), shared);
        look::scrolling(ui, |ui| match recipe {
            Some(recipe) => {
                if self.shows_text || !form::ui(ui, &mut recipe.text, item.shelf.schema(), &item.name) {
                    look::source_editor(ui, &mut recipe.text, "Recipe");
                }
                recipe.history.watch(&recipe.text, ui.ctx());
                if is_saving {
                    let saved = save(recipe, shared);
                    shared.attempt(saved);
                }
            }
            None => look::hint(ui, item.shelf.source()),
        });
    }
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
