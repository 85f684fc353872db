//! What is running, and what has run.

use eframe::egui::{RichText, Ui};
use pitcrew_project::BotKind;

use super::{Pane, drops};
use crate::look::{self, Icon, Palette, Tone};
use crate::shared::Shared;
use crate::shell::Notices;
use crate::work::{CommandLine, Ending, Job, Workspace};

#[derive(Default)]
pub struct JobList;

impl Pane for JobList {
    fn ui(&mut self, ui: &mut Ui, shared: &mut Shared) {
        if shared.jobs.newest_first().next().is_none() {
            return look::vacancy(ui, ui.max_rect(), Icon::ListChecks, "Nothing has run yet", |ui| {
                ui.weak("Fits, bakes and renders are listed here, each with its warnings and the command that repeats it.");
            });
        }
        look::page(ui, 860.0, |ui| {
            look::titled(ui, "Jobs", 20.0, |ui| {
                if look::button(ui, Icon::ListX, "Clear those that have ended").clicked() {
                    shared.jobs.clear_ended();
                }
            });
            look::hint(ui, "Each command does the same from a terminal, in the project's folder.");
            for (index, job) in shared.jobs.newest_first().enumerate() {
                ui.push_id(index, |ui| {
                    look::card(ui, |ui| job_ui(ui, job, &shared.workspace, &mut shared.notices))
                });
            }
        });
    }

    /// Drop tests write nothing.
    fn demonstrate(&mut self, shared: &mut Shared) {
        let bots = shared.workspace.bots.clone();
        let of_kind = |kind, count| bots.iter().filter(move |bot| bot.kind == kind).take(count);
        for bot in of_kind(BotKind::Kit, 3).chain(of_kind(BotKind::Cad, 1)).cloned() {
            let title = format!("Drop {}", shared.workspace.title(&bot.name));
            if shared.jobs.titled(&title).is_none() {
                shared.run(title, CommandLine::of("drop").word(&bot.name), move |workspace, status| {
                    let loaded = workspace.project.load(
                        &bot,
                        &Default::default(),
                        &status.progress,
                        &status.warnings,
                    )?;
                    drops::run(&loaded.design, status).map(drop)
                });
            }
        }
    }
}

fn job_ui(ui: &mut Ui, job: &Job, workspace: &Workspace, notices: &mut Notices) {
    let (palette, warnings, report) =
        (Palette::of(ui), job.status.warnings.to_vec(), job.status.report.get());
    let (icon, colour, state) = match job.status.ending.get() {
        None => (Icon::Hourglass, palette.accent, "Running"),
        Some(Ending::Done) => (Tone::Good.icon(), palette.good, "Done"),
        Some(Ending::Cancelled) => (Icon::Ban, palette.weak, "Cancelled"),
        Some(Ending::Failed(_)) => (Tone::Bad.icon(), palette.bad, "Failed"),
    };
    let heading = |ui: &mut Ui| {
        ui.label(RichText::new(icon.unicode()).size(15.0).color(colour));
        ui.label(look::bold(&job.title, 14.0));
        report.iter().for_each(|(summary, _)| _ = ui.weak(summary));
    };
    look::sides(ui, heading, |ui| {
        if job.is_running() && look::button(ui, Icon::X, "Cancel").clicked() {
            job.status.progress.cancel();
        }
        if let Some((_, Some(output))) = report
            && look::button(ui, Icon::ExternalLink, "Show").clicked()
        {
            notices.reveal(output);
        }
        ui.colored_label(colour, state);
    });
    match job.status.ending.get() {
        None => look::progress(ui, &job.status),
        Some(Ending::Failed(causes)) => look::callout(ui, Tone::Bad, causes),
        Some(_) => {}
    }
    look::warnings(ui, &warnings, workspace);
    look::command(ui, &job.command);
}
