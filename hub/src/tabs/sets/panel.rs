//! The set's name, figures and rules.

use std::collections::BTreeMap;

use eframe::egui::{DragValue, Ui};
use pitcrew_base::counted;
use pitcrew_kit::set::{Change, HouseRules, NoFloor, Piece, Request as Edit, Ring, Set, Site};

use super::draft::Draft;
use super::tool::PieceTool;
use crate::look::{Icon, Palette, Tone};
use crate::request::Request;
use crate::shared::Shared;
use crate::view::Same;
use crate::{Tab, look};

/// No more refused pieces than this are told of.
const MOST_TOLD: usize = 5;

#[derive(Default)]
pub struct SetPanel {
    /// Of the edit that is under way, so that a whole drag or all that is typed is undone as one.
    group: Option<u64>,
    owner: String,
    /// It is worked out once for each change.
    ring: Option<(Same<Set>, Result<Ring, NoFloor>)>,
}

impl SetPanel {
    pub fn ui(&mut self, ui: &mut Ui, draft: &mut Draft, tool: &mut PieceTool, shared: &mut Shared) {
        let set = draft.set().clone();
        self.ring.take_if(|(of, _)| *of != set);
        let ring = self.ring.get_or_insert_with(|| (set.clone(), Site::of("", &set).map(|site| site.ring))).1;
        look::foot(ui, |ui| {
            let is_ready = ring.is_ok() && draft.refused().is_empty();
            let button =
                look::enabled(ui, is_ready, |ui| look::primary(ui, Tab::Garage.icon(), "Fight here"));
            if button
                .on_disabled_hover_text("It needs a floor, and no pieces that break the rules.")
                .clicked()
            {
                shared.ask(Request::FightIn(draft.as_file(shared)));
            }
        });
        let mut settings = set.settings().clone();
        look::scrolling(ui, |ui| {
            look::line_editor(ui, &mut settings.name, "Set name", "");
            refused_ui(ui, draft);
            figures_ui(ui, &set, ring);
            ui.checkbox(&mut settings.resize, "Resize for each weight class");
            rules_ui(ui, &mut settings.rules, &set, tool.builder.piece().map(|piece| &**piece));
            look::section(ui, "Owner of new pieces");
            ui.horizontal(|ui| {
                if look::line_editor(ui, &mut self.owner, "Owner", "A player's name, if it has one").changed()
                {
                    tool.builder.owner =
                        Some(self.owner.trim()).filter(|owner| !owner.is_empty()).map(Into::into);
                }
            });
        });
        if settings != *set.settings() {
            let request = tool.builder.request(Change::Settle(settings));
            let group = Some(*self.group.get_or_insert(request.id));
            tool.send(draft, vec![Edit { group, ..request }]);
        }
        self.group.take_if(|_| !ui.input(|input| input.pointer.any_down()) && !ui.ctx().text_edit_focused());
    }
}

fn refused_ui(ui: &mut Ui, draft: &mut Draft) {
    let refused = draft.refused();
    refused.iter().take(MOST_TOLD).for_each(|it| look::callout(ui, Tone::Bad, &it.message()));
    let text = format!("Remove {}", counted(refused.len(), "refused piece", "refused pieces"));
    if !refused.is_empty() && look::button(ui, Icon::Trash2, &text).clicked() {
        draft.drop_refused();
    }
}

fn figures_ui(ui: &mut Ui, set: &Set, ring: Result<Ring, NoFloor>) {
    look::section(ui, "Figures");
    look::figure(ui, "Pieces", set.count().to_string());
    match set.settings().rules.budget {
        Some(budget) => {
            let share = set.cost() as f64 / f64::from(budget.max(1));
            look::meter(ui, "Cost", format!("{} of {budget}", set.cost()), share, Palette::of(ui).accent);
        }
        None => look::figure(ui, "Cost", set.cost().to_string()),
    }
    let floor = ring.map(|ring| format!("{:.2} × {:.2} m", 2.0 * ring.half.x, 2.0 * ring.half.y));
    look::figure(ui, "Floor", floor.unwrap_or("none yet".to_owned()));
}

fn rules_ui(ui: &mut Ui, rules: &mut HouseRules, set: &Set, held: Option<&Piece>) {
    look::section(ui, "Rules");
    let sides = [0.0, 0.05, 0.1, 0.25, 0.5, 1.0, 2.0];
    let name = |side: f64| if side == 0.0 { "None".to_owned() } else { format!("{side} m") };
    let picked = look::row(ui, "Grid", |ui| {
        look::picker(ui, "Grid", &name(rules.grid), sides.map(|it| (it, name(it))))
    });
    rules.grid = picked.unwrap_or(rules.grid);
    ui.checkbox(&mut rules.off_grid, "Pieces may leave the grid");
    limit_ui(ui, "Budget", &mut rules.budget, (set.cost() as u32).max(1000));
    limit_ui(ui, "Limit each owner's pieces", &mut rules.most_per_owner, (set.count() as u32).max(50));

    let lists = [
        (&mut rules.most_of_piece, held.map(|it| &it.id), "Limit this piece:"),
        (&mut rules.most_of_category, held.map(|it| &it.category), "Limit this group:"),
    ];
    for (limits, held, words) in lists {
        let mut all: BTreeMap<String, Option<u32>> =
            held.map(|key| (key.clone(), None)).into_iter().collect();
        all.extend(limits.iter().map(|(key, &most)| (key.clone(), Some(most))));
        for (key, most) in &mut all {
            limit_ui(ui, &format!("{words} {}", key.replace('_', " ")), most, (set.count() as u32).max(1));
        }
        *limits = all.into_iter().filter_map(|(key, most)| Some((key, most?))).collect();
    }
}

/// `first` is what it starts as, which the set must be within.
fn limit_ui(ui: &mut Ui, name: &str, limit: &mut Option<u32>, first: u32) {
    let (mut is_on, mut most) = (limit.is_some(), limit.unwrap_or(first));
    look::sides(
        ui,
        |ui| _ = ui.checkbox(&mut is_on, name),
        |ui| {
            if limit.is_some() {
                ui.add(DragValue::new(&mut most).update_while_editing(false))
                    .accessible_name(format!("{name} limit"));
            }
        },
    );
    *limit = is_on.then_some(most);
}
