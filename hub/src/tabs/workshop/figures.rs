//! What the bot adds up to, whether it may fight, and trying it out.

use std::sync::Arc;

use eframe::egui::{TextEdit, Ui};
use pitcrew_kit::{Bot, Report};
use pitcrew_project::BotEntry;

use super::bench::Judged;
use crate::Tab;
use crate::look::{self, Icon, Palette, Tone};
use crate::request::Request;
use crate::shared::Shared;
use crate::tabs::drops::{self, Drops};
use crate::view::Same;
use crate::work::{CommandLine, Latest};

/// The drop test, if one was asked for since the bot last changed.
#[derive(Default)]
pub struct Trial {
    dropped: Option<Same<Judged>>,
    drops: Latest<Same<Judged>, Drops>,
    shown: Option<usize>,
}

/// There is nothing to judge until the footprint is closed.
pub fn ui(ui: &mut Ui, bot: &mut Bot, judged: Option<&Judged>, shared: &Shared) {
    look::row(ui, "Name", |ui| {
        let field = look::text_field(ui, &mut bot.name, |name| {
            TextEdit::singleline(name).char_limit(60).desired_width(f32::INFINITY)
        });
        field.response.response.accessible_name("Bot name")
    });
    let catalogue = &shared.workspace.project.catalogue;
    let shown = catalogue.class(&bot.class).map_or(look::in_words(&bot.class), look::class_name);
    let classes = catalogue.classes.iter().map(|class| (class.id.clone(), look::class_name(class)));
    if let Some(class) = look::row(ui, "Class", |ui| look::picker(ui, "Weight class", &shown, classes)) {
        bot.class = class;
    }
    let Some(Judged { layout, stats, report }) = judged else {
        return look::hint(ui, "Its mass, power and speed are shown here once it has a footprint.");
    };
    let (palette, limit) = (Palette::of(ui), layout.class.limit);
    let colour = |share: f64, over| if share > 1.0 { over } else { palette.accent };
    verdict_ui(ui, report);
    look::section(ui, "Figures");
    let mass = format!("{:.2} of {limit:.2} kg", stats.mass);
    look::meter(ui, "Mass", mass, stats.mass / limit, colour(stats.mass / limit, palette.bad));
    let load = stats.peak_demand / stats.peak_supply.max(1e-9);
    let power = format!("{:.0} of {:.0} W", stats.peak_demand, stats.peak_supply);
    look::meter(ui, "Power", power, load, colour(load, palette.caution));
    look::figure(ui, "Top speed", format!("{:.1} m/s", stats.top_speed));
    look::figure(ui, "Damage", format!("{:.0}", stats.weapon_damage));
    for rpm in stats.weapons.iter().filter_map(|weapon| weapon.rpm) {
        look::figure(ui, "Spinner", format!("{rpm:.0} rpm"));
    }
    look::figure(ui, "Hit points", format!("{:.0}", stats.hit_points));
    look::figure(ui, "Driven wheels", stats.driven_wheels.to_string());
}

fn verdict_ui(ui: &mut Ui, report: &Report) {
    let (tone, verdict) =
        if report.is_legal() { (Tone::Good, "Legal") } else { (Tone::Bad, "Not legal yet") };
    look::callout(ui, tone, verdict);
    report.errors.iter().for_each(|error| look::remark(ui, Tone::Bad, &error.reason.to_string()));
    report.warnings.iter().for_each(|warning| look::remark(ui, Tone::Caution, &warning.reason.to_string()));
}

impl Trial {
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        judged: &Same<Judged>,
        entry: BotEntry,
        is_saved: bool,
        shared: &mut Shared,
    ) {
        ui.label(match judged.report.errors.len() {
            0 => "It keeps every rule, and is ready to fight.",
            _ => "It breaks the rules that are listed on the right. You can still try it.",
        });
        let file = shared.workspace.short(&entry.file.path);
        look::command(ui, &CommandLine::of("bot check").word(&file));
        if !is_saved {
            look::hint(ui, "Commands read the file, so save the bot first.");
        }
        look::section(ui, "Test drive");
        look::hint(ui, "It goes to the garage as it is now, saved or not.");
        let command = CommandLine::of("drop").word(file);
        if look::primary(ui, Tab::Garage.icon(), "Drive it").clicked() {
            shared.ask(Request::Drive(entry));
        }

        look::section(ui, "Drop test");
        look::hint(ui, "It is dropped each way up, to see how it comes to rest.");
        if self.dropped.as_ref() != Some(judged) {
            let is_asked = look::button(ui, Icon::ArrowDownToLine, "Run the drop test").clicked();
            *self = Self { dropped: is_asked.then(|| judged.clone()), ..Self::default() };
            return;
        }
        self.drops.want(judged.clone(), |judged| {
            let (title, judged) = (format!("Drop {}", judged.layout.bot.name), judged.clone());
            shared.jobs.list(
                title,
                command,
                shared.workers.start(move |status| {
                    drops::run(&Arc::new(pitcrew_arena::design::of_kit(&judged.layout)), status)
                }),
            )
        });
        look::status(ui, &mut self.drops);
        self.shown = self.drops.fresh().and_then(|drops| drops::list(ui, drops, self.shown)).or(self.shown);
    }
}
