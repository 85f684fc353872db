//! The catalogue's parts, to be picked up.

use eframe::egui::{Ui, vec2};
use pitcrew_bakers::Asset;
use pitcrew_kit::{Kind, Part};

use super::tool::{Holding, PartTool};
use crate::look;
use crate::shared::Shared;
use crate::tabs::thumbnails::Thumbnails;

/// Each with a word of advice.
const DRAWERS: [(&str, &str); 5] = [
    ("Drive", "Stand a motor against each side, then put a wheel on its axle."),
    ("Power", "It needs one control board and a battery. Ballast is only weight."),
    ("Spinners", "A spinner goes on a weapon motor. Brackets and extenders lift it clear."),
    ("Arms", "These are fixed over the floor, and may hang outside the frame."),
    ("Guns", "A turret goes on a bracket, which lifts it over the lid."),
];

fn drawer_of(part: &Part) -> usize {
    match part.kind {
        Kind::DriveMotor(_) | Kind::Wheel { .. } => 0,
        Kind::Board { .. } | Kind::Battery(_) | Kind::Ballast => 1,
        Kind::WeaponMotor(_) | Kind::Extender | Kind::Bracket | Kind::Spinner(_) => 2,
        Kind::Fixed { .. } | Kind::Actuated(_) => 3,
        Kind::Ranged(_) => 4,
    }
}

pub fn palette_ui(ui: &mut Ui, tool: &mut PartTool, thumbnails: &mut Thumbnails, shared: &Shared) {
    look::segmented(ui, &mut tool.drawer, &Vec::from_iter(DRAWERS.iter().map(|(name, _)| *name).enumerate()));
    look::hint(ui, DRAWERS[tool.drawer].1);
    let (drawer, stamp) = (tool.drawer, shared.workspace.stamp.to_string());
    let parts = shared.workspace.project.catalogue.parts.iter().filter(|part| drawer_of(part) == drawer);
    look::tiles(ui, 88.0, parts, |ui, part, width| {
        let holding = Holding::Part(part.clone());
        let paint = |ui: &Ui, rect| {
            thumbnails.paint(
                ui,
                rect,
                [&format!("parts/{}", part.id), &stamp],
                &Asset::Part(part.clone()),
                shared,
            )
        };
        if look::tile(ui, vec2(width, 100.0), &part.name, tool.holding == holding, paint)
            .on_hover_text(facts(part))
            .clicked()
        {
            tool.take(holding);
        }
    });
}

pub fn facts(part: &Part) -> String {
    format!("{} kg{}", part.mass, part.summary().map_or(String::new(), |summary| format!(", {summary}")))
}
