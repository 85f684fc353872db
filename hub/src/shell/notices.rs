//! Short messages in a corner of the window. Bad news stays until it is dismissed, and other news gives way to the next.

use std::path::{Path, PathBuf};

use eframe::egui::{self, Align2, Ui, vec2};

use crate::look::{self, Icon, Tone};

const SECONDS: f64 = 5.0;
const MOST: usize = 4;

#[derive(Default)]
pub struct Notices(Vec<Notice>);

struct Notice {
    tone: Tone,
    text: String,
    /// A file or a folder that it is about.
    subject: Option<PathBuf>,
    /// When it was first shown.
    since: Option<f64>,
}

impl Notice {
    fn passes(&self) -> bool {
        matches!(self.tone, Tone::Plain | Tone::Good)
    }
}

impl Notices {
    pub fn post(&mut self, tone: Tone, text: impl Into<String>, subject: Option<PathBuf>) {
        let text = text.into();
        self.0.retain(|notice| notice.text != text && !notice.passes());
        self.0.push(Notice { tone, text, subject, since: None });
        self.0.drain(..self.0.len().saturating_sub(MOST));
    }

    /// Hands a file or a folder to the system's own program for it.
    pub fn reveal(&mut self, path: &Path) {
        if open::that_detached(path).is_err() {
            self.post(Tone::Bad, format!("no program could be started to show {}", path.display()), None);
        }
    }

    /// Leaves only those that need an answer.
    pub(super) fn clear_news(&mut self) {
        self.0.retain(|notice| notice.tone == Tone::Bad);
    }

    pub(super) fn ui(&mut self, ui: &Ui) {
        let (now, mut to_reveal) = (ui.ctx().time(), None);
        self.0.retain_mut(|notice| {
            let left = *notice.since.get_or_insert(now)
                + SECONDS * if notice.subject.is_some() { 2.0 } else { 1.0 }
                - now;
            let passes = notice.passes();
            if passes && left > 0.0 {
                ui.ctx().request_repaint_after_secs(left as f32 + 0.05);
            }
            !passes || left > 0.0
        });
        if self.0.is_empty() {
            return;
        }
        let area = egui::Area::new(egui::Id::unique("notices")).anchor(Align2::RIGHT_TOP, vec2(-8.0, 4.0));
        area.order(egui::Order::Foreground).fade_in(false).show(ui.ctx(), |ui| {
            self.0.retain(|notice| {
                let row = |ui: &mut Ui| {
                    ui.vertical(|ui| {
                        ui.set_width(430.0);
                        ui.add_space(3.0);
                        look::remark(ui, notice.tone, &notice.text);
                    });
                    if notice.subject.is_some() && look::icon_button(ui, Icon::ExternalLink, "Show").clicked()
                    {
                        to_reveal.clone_from(&notice.subject);
                    }
                    !look::icon_button(ui, Icon::X, "Dismiss").clicked()
                };
                egui::Frame::popup(ui.style())
                    .inner_margin(8)
                    .show(ui, |ui| ui.horizontal_top(row).inner)
                    .inner
            });
        });
        to_reveal.iter().for_each(|path| self.reveal(path));
    }
}
