//! How to fit, and what came of it.

use eframe::egui::{RichText, Slider, SliderClamping, Ui};
use pitcrew_base::{Length, millimetres};
use pitcrew_hitbox::{Settings, edit};

use crate::look::{self, Icon, Palette, Tone};
use crate::tabs::hitboxes::Editing;
use crate::tabs::hitboxes::scene::FitScene;
use crate::tabs::hitboxes::views::Views;

pub fn ui(ui: &mut Ui, views: &mut Views, Editing { scene, fitting, .. }: &mut Editing) {
    ui.add_space(4.0);
    ui.checkbox(&mut fitting.is_rigged, "Find wheels, weapons and hinges");
    if let Ok(file) = fitting.robot_file() {
        let (said, mut wanted) = (file.settings(), file.settings().clone());
        settings_ui(ui, &mut wanted, scene);
        if wanted != *said
            && let Some(text) = edit::with_settings(&fitting.corrections.text, said, &wanted)
        {
            fitting.corrections.text = text;
        }
    }
    if scene.worst.is_some() && look::button(ui, Icon::Crosshair, "Show the worst point").clicked() {
        views.jump_to_worst(scene);
    }
}

/// It is faint while another fit is on its way.
pub fn result_ui(ui: &mut Ui, Editing { scene, fitting, .. }: &Editing) {
    ui.multiply_opacity(if fitting.finished().is_some() { 1.0 } else { 0.5 });
    ui.spacing_mut().item_spacing.y = 3.0;
    look::figure(ui, "Size", format!("{} mm", scene.model().size().map(millimetres).join(" × ")));
    let Some(set) = &scene.set else { return };
    let colour = Palette::of(ui).tone(if set.fit.is_within_tolerance { Tone::Good } else { Tone::Bad });
    look::figure(ui, "Weighs", format!("{:.3} kg", set.bodies.iter().map(|body| body.mass).sum::<f64>()));
    look::figure(ui, "Shapes", look::bold(set.shapes().count().to_string(), 13.0));
    let error = match set.fit.error < set.fit.resolution {
        true => format!("under {}", millimetres(set.fit.resolution)),
        false => millimetres(set.fit.error),
    };
    look::figure(ui, "Error", RichText::new(format!("{error} mm")).font(look::bold_font(13.0)).color(colour));
    if !set.fit.is_within_tolerance {
        look::callout(ui, Tone::Bad, "The budget forces more error than the tolerance allows. Raise either.");
    }
}

fn settings_ui(ui: &mut Ui, settings: &mut Settings, scene: &FitScene) {
    let mut switch = |value: &mut Option<bool>, label: &str, hint: &str| {
        let mut is_on = *value == Some(true);
        if ui.checkbox(&mut is_on, label).on_hover_text(hint).changed() {
            *value = is_on.then_some(true);
        }
    };
    switch(
        &mut settings.merge,
        "Let a shape span parts",
        "It fills sealed insides too, for the fewest shapes.",
    );
    let hint = "For floors and forks that things slide over. It takes more shapes, which may span parts.";
    switch(&mut settings.no_overlap, "Keep shapes from overlapping", hint);

    look::section(ui, "Tolerance");
    let (diagonal, mut tolerance) =
        (scene.model().bounds().diagonal(), settings.tolerance.unwrap_or(Length::PercentOfDiagonal(1.0)));
    if length_ui(
        ui,
        "Tolerance",
        "The furthest that a hitbox may reach into empty space.",
        &mut tolerance,
        diagonal,
    ) {
        settings.tolerance = Some(tolerance);
    }

    let mut has_probe = settings.probe.is_some();
    let hint = "Shapes may fill all that a ball cannot reach from outside, and so go where they are felt.";
    if ui.checkbox(&mut has_probe, "Fit only what can be touched").on_hover_text(hint).changed() {
        settings.probe = has_probe.then_some(Length::PercentOfDiagonal(5.0));
    }
    if let Some(probe) = &mut settings.probe {
        length_ui(ui, "Probe", "The width of the smallest thing that will touch it.", probe, diagonal);
    }

    let (mut has_budget, count) =
        (settings.max_hulls.is_some(), scene.set.as_ref().map_or(32, |set| set.shapes().count()));
    if ui.checkbox(&mut has_budget, "Keep to a budget of shapes").changed() {
        settings.max_hulls = has_budget.then_some(count);
    }
    if let Some(budget) = &mut settings.max_hulls {
        let slider = Slider::new(budget, 1..=1000).logarithmic(true);
        look::slider(ui, "Budget", slider.clamping(SliderClamping::Never).update_while_editing(false));
        *budget = (*budget).max(1);
    } else if settings.tolerance.is_none() {
        look::hint(
            ui,
            "With neither a budget nor a tolerance set, adding it to the project gives it a budget.",
        );
    }
}

/// A slider in millimetres, for a model of this diagonal in metres. Returns whether it was changed.
fn length_ui(ui: &mut Ui, label: &str, hint: &str, length: &mut Length, diagonal: f64) -> bool {
    let mut mm = 1000.0 * length.resolve(diagonal);
    let slider = Slider::new(&mut mm, 2.0 * diagonal..=100.0 * diagonal).logarithmic(true).suffix(" mm");
    let slider = slider.clamping(SliderClamping::Never).update_while_editing(false);
    let slider = slider.custom_formatter(|mm, _| millimetres(mm / 1000.0));
    let is_changed = look::slider(ui, label, slider).on_hover_text(hint).changed();
    if is_changed {
        *length = format!("{}mm", millimetres(mm / 1000.0)).parse().unwrap_or(*length);
    }
    is_changed
}
