//! The strip along the foot of the window: the project, and what is running.

use eframe::egui::{self, Panel, RichText, Ui};

use crate::Tab;
use crate::look::{self, Icon, Palette};
use crate::request::Request;
use crate::shared::Shared;

pub fn bar(ui: &mut Ui, shared: &mut Shared) {
    let frame = egui::Frame::new().fill(Palette::of(ui).chrome).inner_margin(egui::Margin::symmetric(12, 1));
    let name = format!("{}  {}", Icon::Folder.unicode(), shared.workspace.name());
    Panel::bottom("status").frame(frame).resizable(false).show(ui, |ui| {
        look::sides(ui, |ui| _ = ui.label(RichText::new(name).small().weak()), |ui| running(ui, shared));
    });
}

fn running(ui: &mut Ui, shared: &mut Shared) {
    let Some(job) = shared.jobs.running().next() else { return };
    if look::icon_button(ui, Icon::X, &format!("Cancel: {}", job.title)).clicked() {
        job.status.progress.cancel();
    }
    ui.allocate_ui(egui::vec2(140.0, 5.0), |ui| look::progress_bar(ui, &job.status));
    let others = shared.jobs.running().count() - 1;
    let text = if others > 0 { format!("{}, and {others} more", job.title) } else { job.title.clone() };
    if ui.add(egui::Button::new(RichText::new(text).small()).frame(false)).clicked() {
        shared.ask(Request::Show(Tab::Jobs));
    }
}
