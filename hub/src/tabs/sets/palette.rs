//! The pieces, looks and blueprints to pick from, and how the one in hand is held.

use std::sync::Arc;

use eframe::egui::{self, DragValue, Ui, vec2};
use pitcrew_bakers::Asset;
use pitcrew_base::counted;
use pitcrew_base::output::create_files;
use pitcrew_kit::set::{Batch, Blueprint, BlueprintFile, Look, Mode, Piece};
use pitcrew_project::{BLUEPRINTS, File};

use super::draft::Draft;
use super::kit::Kit;
use super::tool::{PieceTool, ToolMode};
use crate::look::{self, Icon, Tone};
use crate::shared::Shared;
use crate::tabs::thumbnails::Thumbnails;
use crate::work::Failure;

#[derive(Default)]
pub struct PiecePalette {
    search: String,
    /// For the next blueprint that is saved.
    name: String,
}

impl PiecePalette {
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        kit: &Kit,
        (draft, tool): (&Draft, &mut PieceTool),
        thumbnails: &mut Thumbnails,
        shared: &mut Shared,
    ) {
        if let Some(piece) = tool.builder.piece().cloned() {
            look::foot(ui, |ui| handling_ui(ui, &piece, kit, draft, tool));
        }
        match tool.mode {
            ToolMode::Paint => look::scrolling(ui, |ui| looks_ui(ui, kit, tool)),
            ToolMode::Copy => look::scrolling(ui, |ui| self.blueprints_ui(ui, kit, tool, shared)),
            _ => {
                look::search(ui, &mut self.search, "Search the pieces");
                look::scrolling(ui, |ui| self.pieces_ui(ui, kit, tool, thumbnails, shared));
            }
        }
    }

    fn pieces_ui(
        &self,
        ui: &mut Ui,
        kit: &Kit,
        tool: &mut PieceTool,
        thumbnails: &mut Thumbnails,
        shared: &Shared,
    ) {
        kit.failures.iter().for_each(|failure| look::callout(ui, Tone::Bad, failure));
        let is_sought =
            |piece: &&Arc<Piece>| look::matches(&self.search, &format!("{} {}", piece.name, piece.category));
        let (categories, stamp) = (kit.catalogue.categories(), shared.workspace.stamp.to_string());
        let mut pieces = Vec::from_iter(kit.catalogue.pieces.iter().filter(is_sought));
        pieces.sort_by_key(|piece| categories.iter().position(|&category| category == piece.category));
        look::tiles(ui, 88.0, pieces, |ui, piece, width| {
            let paint = |ui: &Ui, rect| {
                thumbnails.paint(ui, rect, [&piece.id, &stamp], &Asset::Piece(piece.clone()), shared)
            };
            let [x, y, z] = piece.size.to_array();
            let facts = format!("{x:.2} × {y:.2} × {z:.2} m, costs {}", piece.cost);
            if look::tile(ui, vec2(width, 92.0), &piece.name, tool.holds(piece), paint)
                .on_hover_text(facts)
                .clicked()
            {
                tool.take_piece(piece);
            }
        });
    }

    fn blueprints_ui(&mut self, ui: &mut Ui, kit: &Kit, tool: &mut PieceTool, shared: &mut Shared) {
        ui.label(look::bold("Blueprints", 17.0));
        if let Some(blueprint) = tool.builder.blueprint() {
            look::hint(ui, &format!("{} in hand.", counted(blueprint.pieces().len(), "piece", "pieces")));
            look::line_editor(ui, &mut self.name, "Blueprint name", "Its name");
            if look::button(ui, Icon::Save, "Save the blueprint").clicked() {
                let saved = save(blueprint, &std::mem::take(&mut self.name), shared);
                shared.attempt(saved);
            }
        } else if shared.workspace.blueprints.is_empty() {
            look::hint(ui, "Copy some pieces, and they can be saved here to stamp again.");
        }
        for file in shared.workspace.blueprints.clone().iter() {
            if look::list_row(ui, false, Icon::Stamp, &look::in_words(&file.stem())).clicked() {
                let read = file.toml().and_then(|text| BlueprintFile::read(&text, &kit.catalogue));
                shared.attempt(read).into_iter().for_each(|blueprint| tool.builder.stamp(blueprint));
            }
        }
    }
}

fn save(blueprint: &Blueprint, name: &str, shared: &mut Shared) -> Result<(), Failure> {
    shared.make_writable()?;
    let (workspace, mut named) = (&shared.workspace, blueprint.clone());
    named.name = name.to_owned();
    let path =
        workspace.short(&workspace.new_path(BLUEPRINTS, name, workspace.blueprints.iter().map(File::stem)));
    create_files(&workspace.folder, &[(path.clone(), BlueprintFile::write(&named).into_bytes())])?;
    shared.notices.post(Tone::Good, format!("Saved {path}"), None);
    shared.refresh();
    Ok(())
}

fn looks_ui(ui: &mut Ui, kit: &Kit, tool: &mut PieceTool) {
    ui.label(look::bold("Looks", 17.0));
    look::tiles(ui, 88.0, looks(kit, None), |ui, (choice, name), width| {
        let swatch = |ui: &Ui, rect: egui::Rect| match &choice {
            Some(it) => _ = ui.painter().rect_filled(rect.shrink(6.0), 4, look::colour32(it.colour)),
            None => look::paint_icon(ui, rect, Icon::Eraser, look::Palette::of(ui).weak),
        };
        if look::tile(ui, vec2(width, 64.0), &name, tool.builder.look == choice, swatch).clicked() {
            tool.builder.look = choice;
        }
    });
}

/// Each with its name. The first is the piece as it comes.
fn looks<'a>(
    kit: &'a Kit,
    piece: Option<&'a Piece>,
) -> impl Iterator<Item = (Option<Arc<Look>>, String)> + 'a {
    let taken =
        kit.catalogue.looks().filter(move |look| piece.is_none_or(|piece| piece.takes_look(&look.id)));
    [(None, "As it comes".to_owned())]
        .into_iter()
        .chain(taken.map(|look| (Some(Arc::new(look.clone())), look.name)))
}

fn handling_ui(ui: &mut Ui, piece: &Piece, kit: &Kit, draft: &Draft, tool: &mut PieceTool) {
    let (rules, builder) = (&draft.set().settings().rules, &mut tool.builder);
    if tool.mode == ToolMode::Build {
        let shapes = [(Batch::One, "One"), (Batch::Row, "Row"), (Batch::Area, "Area")];
        let (mut shape, allowed) = (builder.shape(), &shapes[..=piece.batch as usize]);
        if allowed.len() > 1 {
            look::segmented(ui, &mut shape, allowed);
            builder.batch = if shape == builder.shape() { builder.batch } else { shape };
        }
        let own = builder.look.as_ref().filter(|look| piece.takes_look(&look.id));
        let shown = own.map_or("As it comes", |look| &look.name).to_owned();
        let picked = look::row(ui, "Look", |ui| look::picker(ui, "Look", &shown, looks(kit, Some(piece))));
        picked.into_iter().for_each(|look| builder.look = look);
    }
    look::row(ui, "Turn", |ui| {
        ui.add(DragValue::new(&mut builder.handling.turn).max_decimals(1).suffix("°"))
            .accessible_name("Turn");
        ui.checkbox(&mut builder.turns_finely, "Fine steps")
            .on_hover_text("F. Shift takes one fine step, and Alt turns it with the mouse.");
    });
    if rules.grid_of(piece).is_some() && rules.off_grid {
        ui.checkbox(&mut tool.is_off_grid, "Off the grid").on_hover_text("Or hold Ctrl.");
    }
    let is_loose = piece.allows(Mode::Grid) && (tool.is_off_grid || rules.grid == 0.0);
    if is_loose || (piece.allows(Mode::Free) && rules.grid_of(piece).is_none()) {
        let handling = &mut builder.handling;
        for (name, metres, least) in
            [("Height", &mut handling.height, -10.0), ("Position step", &mut handling.step, 0.0)]
        {
            let value = DragValue::new(metres).speed(0.005).range(least..=10.0).max_decimals(3).suffix(" m");
            look::row(ui, name, |ui| ui.add(value).accessible_name(name));
        }
        ui.checkbox(&mut handling.aligns, "Lie along slopes");
        look::hint(
            ui,
            if piece.tilt > 0.0 {
                "The arrow keys nudge it. I, K, U and O tilt it."
            } else {
                "The arrow keys nudge it."
            },
        );
    }
}
