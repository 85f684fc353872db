//! The step that paints the shell, and offers stickers and masks.

use eframe::egui::{Ui, Vec2, vec2};
use pitcrew_bakers::Asset;
use pitcrew_kit::Bot;

use super::tool::{Holding, PartTool};
use crate::look::{self, Icon, Palette};
use crate::shared::Shared;
use crate::tabs::thumbnails::Thumbnails;

pub fn panel_ui(
    ui: &mut Ui,
    bot: &mut Bot,
    tool: &mut PartTool,
    thumbnails: &mut Thumbnails,
    shared: &Shared,
) {
    let project = &shared.workspace.project;
    let paints = [None].into_iter().chain(project.catalogue.paints.iter().map(Some));
    look::tiles(ui, 34.0, paints, |ui, paint, width| {
        let (id, name) =
            (paint.map(|paint| paint.id.clone()), paint.map_or("Bare armour", |paint| &paint.name));
        let (rect, response) = look::plate(ui, Vec2::splat(width), name, bot.paint == id);
        match paint {
            Some(paint) => _ = ui.painter().rect_filled(rect.shrink(5.0), 4, look::colour32(paint.colour)),
            None => look::paint_icon(ui, rect, Icon::Ban, Palette::of(ui).weak),
        }
        if response.on_hover_text(name).clicked() {
            bot.paint = id;
        }
    });
    let stamp = shared.workspace.stamp.to_string();
    for (are_masks, title, advice) in [
        (false, "Stickers", "Pick one, then click the shell."),
        (true, "Masks", "They read as openings, for where a shaft or an arm comes through."),
    ] {
        look::section(ui, title);
        look::hint(ui, advice);
        let stickers = project.catalogue.stickers.iter().filter(|sticker| sticker.mask == are_masks);
        look::tiles(ui, 76.0, stickers, |ui, sticker, width| {
            let (holding, recipe) =
                (Holding::Sticker(sticker.id.clone()), project.recipe("decals", &sticker.id));
            let paint = |ui: &Ui, rect| {
                for file in recipe.into_iter() {
                    thumbnails.paint(ui, rect, [&file.label(), &stamp], &Asset::Recipe(file), shared);
                }
            };
            if look::tile(ui, vec2(width, 92.0), &sticker.name, tool.holding == holding, paint).clicked() {
                tool.take(holding);
            }
        });
    }
}
