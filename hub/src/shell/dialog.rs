//! Ways of picking a file: the system's own dialogs, and dropping one on the window.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use eframe::egui::{self, Align2, Ui};
use pitcrew_project::File;
use rfd::FileDialog;

use crate::look::{self, Palette};
use crate::request::{Dialog, Request};
use crate::work::Failure;

/// Nobody cancels a dialog this quickly, so it never opened.
const TOO_QUICK: Duration = Duration::from_millis(250);

impl Dialog {
    /// It waits for an answer. `None` if that is to cancel.
    pub(super) fn show(self, folder: Option<PathBuf>) -> Result<Option<Request>, Failure> {
        let (dialog, opened) =
            (folder.into_iter().fold(FileDialog::new(), FileDialog::set_directory), Instant::now());
        // Filters heed case on Linux.
        let endings = |endings: &[&str]| {
            Vec::from_iter(endings.iter().flat_map(|it| [(*it).to_owned(), it.to_uppercase()]))
        };
        let (cad, bots) = (endings(&pitcrew_cad::endings()), endings(&["toml"]));
        let pick = |title, kind, endings: &[String]| {
            dialog.clone().set_title(title).add_filter(kind, endings).pick_file()
        };
        let folder = |title| dialog.clone().set_title(title).pick_folder();
        let request = match self {
            Self::NewProject => folder("Pick where the new project goes").map(Request::NewProject),
            Self::OpenProject => folder("Open a project's folder").map(Request::OpenProject),
            Self::ExportFolder => folder("Pick a folder to export to").map(Request::ExportTo),
            Self::EarlierLibrary => folder("Pick a library that was baked earlier").map(Request::PatchNotes),
            Self::Import(kind) => dialog
                .clone()
                .set_title("Import into the project")
                .pick_file()
                .map(|it| Request::Import(it, kind)),
            Self::ForTab(kind, own) => pick("Pick a file", kind, &endings(own)).map(Request::OpenAnything),
            Self::OpenModel => {
                pick("Open a CAD file", "CAD files", &cad).map(File::on_disk).map(Request::OpenModel)
            }
            Self::OpenBot => pick("Open a bot", "Bots", &bots).map(File::on_disk).map(Request::EditBot),
            Self::DriveFile => pick("Pick a robot to drive", "Bots and CAD files", &[bots, cad].concat())
                .map(Request::OpenAnything),
        };
        if request.is_none() && opened.elapsed() < TOO_QUICK {
            return Err("no file dialog could be opened. Install `xdg-desktop-portal` or `zenity`, or drop a file or a folder on the window".into());
        }
        Ok(request)
    }
}

/// Over everything, while a file is held over the window.
pub(super) fn paint_drop_target(ui: &Ui) {
    let painter =
        ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Foreground, egui::Id::unique("drop")));
    let (rect, palette) = (ui.ctx().content_rect().shrink(16.0), Palette::of(ui));
    painter.rect(rect, 12, palette.wash.gamma_multiply(0.9), (2.0, palette.accent), egui::StrokeKind::Inside);
    let text = "Drop CAD, a picture, a sound, a bot, a set or a project";
    painter.text(rect.center(), Align2::CENTER_CENTER, text, look::bold_font(22.0), palette.strong);
}
