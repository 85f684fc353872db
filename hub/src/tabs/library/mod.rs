//! Every asset of the project, and an editor for the recipes.

mod inspector;
mod preview;
mod shelves;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use eframe::egui::{self, Ui, vec2};
use pitcrew_bakers::Asset;
use pitcrew_project::{AssetKind, CATALOGUE, File};

use super::thumbnails::Thumbnails;
use super::{Pane, Unsaved, asset_menu};
use crate::Tab;
use crate::look::{self, Icon, Tone};
use crate::request::{Dialog, Naming, Request};
use crate::shared::Shared;
use crate::work::{Document, Failure, Latest, Workspace};
use preview::Preview;
use shelves::{Item, shelves};

#[derive(Default)]
pub struct LibraryTab {
    items: Latest<Workspace, Vec<Item>>,
    thumbnails: Thumbnails,
    search: String,
    /// With none, all are shown.
    shelf: Option<AssetKind>,
    selected: Option<Item>,
    /// One to select and scroll to, as soon as it is listed.
    sought: Option<(AssetKind, String)>,
    preview: Preview,
    /// Each recipe that has been looked at, by its path.
    recipes: BTreeMap<PathBuf, Document>,
    shows_text: bool,
    /// Where the selected item's recipe is saved, if it has one.
    recipe: Option<PathBuf>,
}

impl Pane for LibraryTab {
    fn ui(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let is_new =
            self.items.compute(shared.workspace.clone(), &shared.workers, |it, _| shelves::items(&it));
        let Some(items) = self.items.value() else {
            return look::awaiting(ui, ui.max_rect(), "Reading the recipes", &mut self.items);
        };
        let next = match (&self.sought, &self.selected) {
            (Some((kind, name)), _) => items.iter().find(|it| (it.kind, &it.name) == (*kind, name)),
            (None, Some(old)) => items
                .iter()
                .find(|it| is_new && it.job == old.job && it.key != old.key && it.kind == AssetKind::Part),
            (None, None) => self.items.fresh().and_then(|items| items.first()),
        };
        next.cloned().into_iter().for_each(|item| self.select(item, shared));
        look::side(ui, egui::Panel::right("asset"), 420.0, |ui| self.inspector_ui(ui, shared));
        look::bar(ui, egui::Panel::top("shelves"), |ui| self.toolbar_ui(ui, shared));
        look::page(ui, f32::INFINITY, |ui| self.shelves_ui(ui, shared));
        self.sought.take_if(|_| self.items.fresh().is_some());
    }

    fn unsaved(&self) -> Vec<Unsaved> {
        let unsaved = |recipe: &Document| Unsaved {
            tab: Tab::Library,
            title: format!("{}, in the library", look::in_words(&recipe.file().stem())),
            path: Some(recipe.path.clone()),
            text: recipe.text.clone(),
        };
        self.recipes.values().filter(|recipe| recipe.is_edited()).map(unsaved).collect()
    }

    fn save(&mut self, shared: &mut Shared) -> Result<(), Failure> {
        self.recipes.values_mut().filter(|it| it.is_edited()).try_for_each(|it| inspector::save(it, shared))
    }

    fn restore(&mut self, Unsaved { path, text, .. }: Unsaved, shared: &mut Shared) -> Result<(), Failure> {
        let (path, items) = (path.unwrap_or_default(), shelves::items(&shared.workspace)?);
        let is_its = |item: &Item| recipe_of(item, &shared.workspace).is_some_and(|(own, _)| own == path);
        items.into_iter().find(is_its).into_iter().for_each(|item| self.select(item, shared));
        self.recipes.entry(path.clone()).or_insert_with(|| Document::new(path, "")).text = text;
        Ok(())
    }

    fn asset(&self, _: &Shared) -> Option<(AssetKind, File)> {
        let kind = self.selected.as_ref().map(|item| item.kind).filter(|&kind| kind != AssetKind::Part)?;
        Some((kind, self.recipes.get(self.recipe.as_ref()?)?.file()))
    }

    fn revert(&mut self) {
        self.document().into_iter().for_each(Document::revert);
    }

    /// A model is a robot, unless parts or sets are on show.
    fn take_file(&mut self, path: &Path, shared: &mut Shared) -> Result<bool, Failure> {
        let is_asset = pitcrew_bakers::Art::of(path).is_some()
            || AssetKind::of_toml(path).is_some()
            || pitcrew_cad::is_model(path);
        shared.requests.extend(is_asset.then(|| Request::Import(path.to_owned(), self.shelf)));
        Ok(is_asset)
    }

    fn refresh(&mut self, _: &mut Shared) {
        self.recipes.values_mut().for_each(Document::refresh);
    }

    fn history(&self) -> [bool; 2] {
        self.recipe.as_ref().and_then(|path| self.recipes.get(path)).map_or([false; 2], Document::steps)
    }

    fn step(&mut self, is_back: bool) {
        self.document().into_iter().for_each(|recipe| recipe.step(is_back));
    }
}

/// Where it is saved, and what it is read from. A part of the project's own is in its catalogue.
fn recipe_of(item: &Item, workspace: &Workspace) -> Option<(PathBuf, File)> {
    let is_own_part = || !workspace.is_built_in() && workspace.project.owns(item.kind, &item.name);
    let file = match &item.asset {
        Asset::Recipe(file) => file.clone(),
        Asset::Part(_) if is_own_part() => File::on_disk(workspace.folder.join(CATALOGUE)),
        _ => return None,
    };
    Some((workspace.folder.join(&file.path), file))
}

impl LibraryTab {
    pub fn seek(&mut self, kind: AssetKind, name: String) {
        (self.sought, self.search) = (Some((kind, name)), String::new());
        self.shelf.take_if(|shelf| *shelf != kind);
        self.recipes.values_mut().for_each(Document::refresh);
    }

    /// Any edits are lost.
    pub fn close(&mut self) {
        (self.selected, self.recipe, self.recipes) = Default::default();
    }

    fn document(&mut self) -> Option<&mut Document> {
        self.recipes.get_mut(self.recipe.as_ref()?)
    }

    fn select(&mut self, item: Item, shared: &mut Shared) {
        shared.speaker.stop();
        self.recipe = None;
        if let Some((path, file)) = recipe_of(&item, &shared.workspace)
            && let Some(text) = shared.attempt(file.toml())
        {
            self.recipes.entry(path.clone()).or_insert_with(|| Document::new(path.clone(), text.text()));
            self.recipe = Some(path);
        }
        (self.selected, self.preview) = (Some(item), Preview::default());
    }

    fn toolbar_ui(&mut self, ui: &mut Ui, shared: &mut Shared) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            look::menu(ui, Icon::Plus, "New", "New", |ui| {
                for kind in shelves() {
                    let (text, request) = match kind {
                        AssetKind::Part => {
                            ("Part, from a model…".to_owned(), Request::Ask(Dialog::Import(Some(kind))))
                        }
                        AssetKind::Bot => ("Bot".to_owned(), Request::NewBot),
                        AssetKind::Set => ("Set".to_owned(), Request::EditSet(None)),
                        _ => (look::in_words(&format!("{kind}…")), Request::AskName(Naming::New(kind))),
                    };
                    shared.requests.extend(look::item(ui, Icon::Plus, &text).then_some(request));
                }
            });
            let import = look::button(ui, Icon::Import, "Import…");
            if import
                .on_hover_text(
                    "A picture, a recording, a font, a model or a recipe. You can drop one here too.",
                )
                .clicked()
            {
                shared.ask(Request::Ask(Dialog::Import(self.shelf)));
            }
            ui.allocate_ui(vec2(130.0, 24.0), |ui| look::search(ui, &mut self.search, "Search assets"));
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.selectable_value(&mut self.shelf, None, "All");
            shelves().for_each(|kind| {
                _ = ui.selectable_value(&mut self.shelf, Some(kind), look::in_words(kind.folder()))
            });
        });
    }

    fn shelves_ui(&mut self, ui: &mut Ui, shared: &mut Shared) {
        let is_wanted = |item: &&Item| {
            self.shelf.is_none_or(|kind| kind == item.kind) && look::matches(&self.search, &item.job)
        };
        let wanted: Vec<&Item> = self.items.value().into_iter().flatten().filter(is_wanted).collect();
        self.items.error().into_iter().for_each(|error| look::callout(ui, Tone::Bad, error));
        if wanted.is_empty() {
            ui.weak("No asset matches.");
        }
        let mut clicked = None;
        for shelf in wanted.chunk_by(|a, b| a.kind == b.kind) {
            look::section(ui, &look::in_words(shelf[0].kind.folder()));
            look::tiles(ui, 108.0, shelf, |ui, &item, width| {
                let is_selected = self.selected.as_ref().is_some_and(|selected| selected.job == item.job);
                let is_edited = matches!(&item.asset, Asset::Recipe(file)
                    if self.recipes.get(&shared.workspace.folder.join(&file.path)).is_some_and(Document::is_edited));
                let paint = |ui: &Ui, rect| {
                    self.thumbnails.paint(ui, rect, [&item.job, &item.key], &item.asset, shared)
                };
                let title = item.title.clone() + if is_edited { " •" } else { "" };
                let tile =
                    look::tile(ui, vec2(width, 118.0), &title, is_selected, paint).accessible_name(&item.job);
                look::context_menu(&tile, |ui| asset_menu::ui(ui, item.kind, &item.name, shared));
                if is_selected && self.sought.is_some() {
                    tile.scroll_to_me(None);
                }
                clicked = clicked.take().or(tile.clicked().then(|| item.clone()));
            });
        }
        clicked.into_iter().for_each(|item| self.select(item, shared));
    }
}
