//! Things to read: news, progress and commands.

use eframe::egui::text::LayoutJob;
use eframe::egui::{self, Color32, FontId, Frame, Label, Margin, Rect, RichText, TextFormat, Ui};
use pitcrew_base::{Cancelled, Warning};

use super::{Icon, PRIMARY, Palette, Tone, button, gauge, icon_button, vacancy};
use crate::work::{CommandLine, Job, Latest, TaskStatus, Workspace};

/// How often progress is drawn. With no GPU, each time takes a tenth of a second from the work.
const PROGRESS_SECONDS: f32 = 0.8;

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

/// Less any clause that says which command to run.
fn without_commands(message: &str) -> &str {
    let Some(command) = message.find("`pitcrew ") else { return message };
    let clause = ["; ", ". "].iter().filter_map(|stop| message[..command].rfind(stop)).max();
    clause.map_or(message, |start| &message[..start])
}

/// A message as the command line words it, with what is in backticks made strong.
pub fn sentence(ui: &Ui, message: &str, colour: Color32) -> LayoutJob {
    let message = &Vec::from_iter(message.lines().map(without_commands)).join("\n");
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

/// One that is about a bot has its title.
pub fn warnings(ui: &mut Ui, warnings: &[Warning], workspace: &Workspace) {
    for warning in warnings {
        let text = worded(warning);
        let of_bot = text.split_once(": ").filter(|_| warning.kind() == "of_bot");
        let titled = of_bot.map(|(name, rest)| format!("{}: {rest}", workspace.title(name)));
        remark(ui, Tone::Caution, &titled.unwrap_or(text));
    }
}

/// With the controls that settle it, in place of the robot file's keys.
fn worded(warning: &Warning) -> String {
    let advice = match warning {
        Warning::GuessedUnit { .. } => "if its size is wrong, pick its `Units`",
        Warning::GuessedUp { .. } | Warning::NoWheels => {
            "if it is the wrong way up, press `This side is down`"
        }
        Warning::OwnOrigins { .. } => "select each, and press `Place it`",
        Warning::UnsureChoice { .. } => "the Hitboxes tab asks about it",
        Warning::GuessedAxes { .. } => {
            return "it was turned to stand on its wheels, with the arrow at its front".to_owned();
        }
        _ => return warning.to_string(),
    };
    format!("{}; {advice}", warning.to_string().rsplit_once("; ").map_or("", |(fact, _)| fact))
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

/// How far a task has got through its stage. If it cannot tell, a short bar moves along.
pub fn progress_bar(ui: &mut Ui, status: &TaskStatus) {
    ui.ctx().request_repaint_after_secs(PROGRESS_SECONDS);
    let rail = gauge(ui, status.progress.fraction(), PRIMARY);
    if status.progress.fraction() == 0.0 {
        let step = (ui.ctx().time() as f32 / PROGRESS_SECONDS).floor() % 5.0;
        let [from, to] = [step, step + 1.0].map(|fifths| rail.left() + rail.width() * fifths / 5.0);
        ui.painter().rect_filled(
            Rect::from_x_y_ranges(from..=to, rail.y_range()),
            3,
            PRIMARY.gamma_multiply(0.6),
        );
    }
}

/// The same, over the name of its stage.
pub fn progress(ui: &mut Ui, status: &TaskStatus) {
    progress_bar(ui, status);
    match status.progress.stage() {
        stage if stage.is_empty() => hint(ui, "Starting"),
        stage => hint(ui, &super::in_words(&stage)),
    }
}

/// The same, beside a button that cancels it.
pub fn cancellable(ui: &mut Ui, status: &TaskStatus) {
    ui.horizontal(|ui| {
        let is_wanted = status.progress.check().is_ok();
        if super::enabled(ui, is_wanted, |ui| button(ui, Icon::X, "Cancel")).clicked() {
            status.progress.cancel();
        }
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            progress(ui, status);
        });
    });
}

/// A button that starts a job, or the progress of that job. Returns whether to start it.
pub fn job_button(ui: &mut Ui, last: Option<&Job>, start: impl FnOnce(&mut Ui) -> egui::Response) -> bool {
    let Some(job) = last.filter(|job| job.is_running()) else { return start(ui).clicked() };
    cancellable(ui, &job.status);
    false
}

/// The progress of a value that is on its way, or why it failed. Nothing once it has come.
pub fn status<Key: PartialEq, T>(ui: &mut Ui, latest: &mut Latest<Key, T>) {
    match (latest.running(), latest.error()) {
        (Some(status), _) => {
            _ = ui
                .allocate_ui(egui::vec2(ui.available_width().min(260.0), 40.0), |ui| cancellable(ui, status))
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
