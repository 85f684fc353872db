//! Things to read: news, progress and commands.

use eframe::egui::text::LayoutJob;
use eframe::egui::{self, Color32, FontId, Frame, Label, Margin, Rect, RichText, TextFormat, Ui};
use pitcrew_base::{Cancelled, Warning};

use super::{Icon, PRIMARY, Palette, Tone, button, gauge, icon_button, vacancy};
use crate::work::{CommandLine, Job, Latest, TaskStatus};

/// How often progress is drawn.
pub const PROGRESS_SECONDS: f32 = 0.4;

impl Tone {
    pub fn icon(self) -> Icon {
        match self {
            Self::Plain => Icon::Info,
            Self::Good => Icon::CircleCheck,
            Self::Caution => Icon::TriangleAlert,
            Self::Bad => Icon::CircleX,
        }
    }
}

/// A message as the command line words it, with what is in backticks made strong.
pub fn sentence(ui: &Ui, message: &str, colour: Color32) -> LayoutJob {
    let (mut job, first) = (LayoutJob::default(), message.split(' ').next().unwrap_or_default());
    // A file's name keeps its case.
    let message = if first.chars().all(char::is_alphabetic) {
        super::in_words(first) + &message[first.len()..]
    } else {
        message.to_owned()
    };
    for (index, piece) in message.split('`').enumerate() {
        let (font, colour) = if index % 2 == 0 {
            (FontId::proportional(13.0), colour)
        } else {
            (super::bold_font(13.0), Palette::of(ui).strong)
        };
        job.append(piece, 0.0, TextFormat::simple(font, colour));
    }
    job
}

/// An icon and a message, which wraps.
pub fn remark(ui: &mut Ui, tone: Tone, message: &str) {
    ui.horizontal_top(|ui| {
        ui.label(RichText::new(tone.icon().unicode()).color(Palette::of(ui).tone(tone)));
        ui.add(Label::new(sentence(ui, message, Palette::of(ui).text)).wrap().selectable(tone == Tone::Bad));
    });
}

/// The same, over a view.
pub fn floating_remark(ui: &mut Ui, over: Rect, anchor: egui::Align2, tone: Tone, message: &str) {
    super::floating(ui, over, anchor, |ui| remark(ui, tone, message));
}

/// The same, in a tinted box.
pub fn callout(ui: &mut Ui, tone: Tone, message: &str) {
    let frame =
        Frame::new().fill(Palette::of(ui).tone(tone).gamma_multiply(0.13)).corner_radius(6).inner_margin(8);
    frame.show(ui, |ui| {
        ui.take_available_width();
        remark(ui, tone, message);
    });
}

pub fn warnings(ui: &mut Ui, warnings: &[Warning]) {
    warnings.iter().for_each(|warning| remark(ui, Tone::Caution, &warning.to_string()));
}

/// Small print, which wraps.
pub fn hint(ui: &mut Ui, text: &str) {
    ui.add(Label::new(RichText::new(text).small().weak()).wrap());
}

pub fn command(ui: &mut Ui, command: &CommandLine) {
    let frame = Frame::new().fill(Palette::of(ui).chrome);
    let frame = frame.corner_radius(5).inner_margin(Margin { left: 8, ..Margin::same(2) });
    frame.show(ui, |ui| {
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width((ui.available_width() - 38.0).max(20.0));
                ui.add_space(5.0);
                ui.add(
                    Label::new(RichText::new(command.to_string()).monospace().weak()).wrap().selectable(true),
                )
                .on_hover_text("It does the same with the saved files, in the project's folder.");
            });
            if icon_button(ui, Icon::Copy, "Copy the command").clicked() {
                ui.ctx().copy_text(command.to_string());
            }
        });
    });
}

/// How far a task has got.
pub fn progress(ui: &mut Ui, status: &TaskStatus) {
    ui.ctx().request_repaint_after_secs(PROGRESS_SECONDS);
    gauge(ui, status.progress.fraction().max(0.02), PRIMARY);
    let stage = Some(status.progress.stage()).filter(|stage| !stage.is_empty());
    hint(ui, &super::in_words(&stage.unwrap_or("starting".to_owned())));
}

/// A button that starts a job, or the progress of that job. Returns whether to start it.
pub fn job_button(ui: &mut Ui, last: Option<&Job>, start: impl FnOnce(&mut Ui) -> egui::Response) -> bool {
    let Some(job) = last.filter(|job| job.is_running()) else { return start(ui).clicked() };
    ui.horizontal(|ui| {
        if button(ui, Icon::X, "Cancel").clicked() {
            job.status.progress.cancel();
        }
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            progress(ui, &job.status);
        });
    });
    false
}

/// The progress of a value that is on its way, or why it failed. Nothing once it has come.
pub fn status<Key: PartialEq, T>(ui: &mut Ui, latest: &mut Latest<Key, T>) {
    match (latest.running(), latest.error()) {
        (Some(status), _) => {
            _ = ui.allocate_ui(egui::vec2(ui.available_width().min(260.0), 40.0), |ui| progress(ui, status))
        }
        (None, Some(error)) => {
            callout(ui, if error == Cancelled.to_string() { Tone::Plain } else { Tone::Bad }, error);
            if button(ui, Icon::RotateCw, "Try again").clicked() {
                latest.try_again();
            }
        }
        (None, None) => {}
    }
}

/// What a view shows until its value has come: progress, or why it failed.
pub fn awaiting<Key: PartialEq, T>(ui: &mut Ui, rect: Rect, title: &str, latest: &mut Latest<Key, T>) {
    let has_failed = latest.running().is_none() && latest.error().is_some();
    let (icon, title) =
        if has_failed { (Icon::CircleX, "That did not work") } else { (Icon::Hourglass, title) };
    vacancy(ui, rect, icon, title, |ui| status(ui, latest));
}
