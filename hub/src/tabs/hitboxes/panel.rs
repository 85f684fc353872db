//! The panel beside the views: how to fit, what the file means, and the drop test.

use std::sync::Arc;

use eframe::egui::{RichText, Slider, SliderClamping, Ui};
use pitcrew_base::{Length, millimetres};
use pitcrew_hitbox::{HitboxSet, Settings, edit};

use super::fitting::{Fitting, Opener};
use super::scene::FitScene;
use super::views::{Motion, Views};
use crate::Tab;
use crate::look::{self, Icon, Palette, Tone};
use crate::request::Request;
use crate::shared::Shared;
use crate::tabs::drops::{self, Drops};
use crate::view::Same;
use crate::work::Latest;

const AXES: [&str; 6] = ["x", "y", "z", "-x", "-y", "-z"];

#[derive(Default)]
pub struct FitPanel {
    page: Page,
    /// The fit that a drop test was asked for.
    dropped: Option<Same<FitScene>>,
    drops: Latest<Same<FitScene>, Same<Drops>>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Fit,
    Corrections,
    Drop,
}

impl FitPanel {
    pub fn ui(&mut self, ui: &mut Ui, fitting: &mut Fitting, views: &mut Views, shared: &mut Shared) {
        look::segmented(
            ui,
            &mut self.page,
            &[(Page::Fit, "Fit"), (Page::Corrections, "Corrections"), (Page::Drop, "Drop test")],
        );
        if self.dropped.take_if(|dropped| fitting.scene() != Some(dropped)).is_some() {
            self.drops = Latest::default();
        }
        if matches!(views.motion, Motion::Falling(..)) && (self.page != Page::Drop || self.dropped.is_none())
        {
            views.start(Motion::Still);
        }
        look::scrolling(ui, |ui| match self.page {
            Page::Fit => fit_ui(ui, fitting, views),
            Page::Corrections => corrections_ui(ui, fitting, shared),
            Page::Drop => self.drop_ui(ui, fitting, views, shared),
        });
    }

    fn drop_ui(&mut self, ui: &mut Ui, fitting: &Fitting, views: &mut Views, shared: &mut Shared) {
        look::hint(
            ui,
            "It is dropped each way up under real physics. Good hitboxes leave it resting as the CAD would.",
        );
        let Some(scene) = self.dropped.clone() else {
            let rigged = fitting.finished().filter(|_| fitting.is_rigged);
            let button = ui.add_enabled_ui(rigged.is_some(), |ui| {
                look::primary(ui, Icon::ArrowDownToLine, "Run the drop test")
            });
            if button.inner.on_disabled_hover_text("It needs a finished fit, with moving bodies.").clicked() {
                self.dropped = rigged.cloned();
            }
            return;
        };
        let has_come = self.drops.want(scene, |_| {
            let (name, opener) = (fitting.name(), Opener::of(&fitting.path, &fitting.corrections, shared));
            let task = shared.workers.start(move |status| {
                let design =
                    opener.source()?.bot(&status.progress, &status.warnings)?.design(&name, &status.warnings);
                drops::run(&Arc::new(design), status).map(Same::new)
            });
            let command = fitting.command_as("drop", shared);
            shared.jobs.list(format!("Drop {}", fitting.name()), command, task)
        });
        look::status(ui, &mut self.drops);
        if let Some(drops) = self.drops.fresh() {
            let shown = if let Motion::Falling(_, index) = views.motion { Some(index) } else { None };
            if let Some(index) = drops::list(ui, drops, shown).or(has_come.then_some(0)) {
                views.start(Motion::Falling(drops.clone(), index));
            }
            look::hint(ui, "Click a drop to watch it.");
        }
    }
}

fn fit_ui(ui: &mut Ui, fitting: &mut Fitting, views: &mut Views) {
    let Some(scene) = fitting.scene().cloned() else { return };
    ui.add_space(4.0);
    ui.checkbox(&mut fitting.is_rigged, "Find wheels, weapons and hinges");
    if let Some(said) = fitting.settings() {
        let mut wanted = said.clone();
        settings_ui(ui, &mut wanted, &scene);
        if wanted != said
            && let Some(text) = edit::with_settings(&fitting.corrections.text, &said, &wanted)
        {
            fitting.corrections.text = text;
        }
    }
    if let Some(set) = &scene.set {
        ui.add_space(10.0);
        ui.scope(|ui| {
            ui.multiply_opacity(if fitting.finished().is_some() { 1.0 } else { 0.5 });
            result_ui(ui, set, &scene, views);
        });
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

fn result_ui(ui: &mut Ui, set: &HitboxSet, scene: &FitScene, views: &mut Views) {
    look::section(ui, "Result");
    let colour = Palette::of(ui).tone(if set.fit.is_within_tolerance { Tone::Good } else { Tone::Bad });
    look::figure(ui, "Shapes", look::bold(set.shapes().count().to_string(), 13.0));
    let error = if set.fit.error < set.fit.resolution {
        format!("under {}", millimetres(set.fit.resolution))
    } else {
        millimetres(set.fit.error)
    };
    look::figure(ui, "Error", RichText::new(format!("{error} mm")).font(look::bold_font(13.0)).color(colour));
    look::figure(ui, "Size", format!("{} mm", set.model().size().map(millimetres).join(" × ")));
    look::figure(ui, "Mass", format!("{:.3} kg", set.bodies.iter().map(|body| body.mass).sum::<f64>()));
    if look::button(ui, Icon::Crosshair, "Show the worst point").clicked() {
        views.jump_to_worst(scene);
    }
    if !set.fit.is_within_tolerance {
        look::callout(ui, Tone::Bad, "The budget forces more error than the tolerance allows. Raise either.");
    }
    ui.add_space(4.0);
    look::warnings(ui, &scene.warnings);
    if !scene.warnings.is_empty() {
        look::hint(ui, "If it has the wrong size or stands the wrong way, say so under Corrections.");
    }
}

fn corrections_ui(ui: &mut Ui, fitting: &mut Fitting, shared: &mut Shared) {
    let corrections = &mut fitting.corrections;
    let classes: Vec<&str> =
        shared.workspace.project.catalogue.classes.iter().map(|class| class.id.as_str()).collect();
    ui.add_space(4.0);
    for (key, values) in
        [("units", &["mm", "cm", "m", "in"][..]), ("up", &AXES), ("forward", &AXES), ("class", &classes)]
    {
        const UNSTATED: &str = "Work it out";
        let (name, stated) = (look::in_words(key), edit::stated(&corrections.text, key));
        let choices = [None].into_iter().chain(values.iter().copied().map(Some));
        let choices = choices.map(|it| (it, it.unwrap_or(UNSTATED).to_owned()));
        let picked = look::row(ui, &name, |ui| {
            look::picker(ui, &name, stated.as_deref().unwrap_or(UNSTATED), choices)
        });
        if let Some(text) = picked.and_then(|value| edit::with_stated(&corrections.text, key, value)) {
            corrections.text = text;
        }
    }
    look::section(ui, &corrections.path.file_name().unwrap_or_default().to_string_lossy());
    look::hint(ui, "It is kept beside the model, and every command reads it.");
    look::source_editor(ui, &mut corrections.text, "Corrections");
    if look::enabled(ui, corrections.is_edited(), |ui| look::button(ui, Icon::Save, "Save the corrections"))
        .clicked()
    {
        shared.ask(Request::Save(Tab::Hitboxes));
    }
}
