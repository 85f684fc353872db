//! Writes the fit for an engine.

use std::path::PathBuf;

use eframe::egui::Ui;
use pitcrew_base::counted;
use pitcrew_export::Format;

use super::fitting::Fitting;
use crate::look::{self, Icon};
use crate::request::Request;
use crate::shared::Shared;
use crate::shell::Dialog;
use crate::work::CommandLine;

/// The command's own default is first.
const TARGETS: [(&str, &[Format]); 8] = [
    ("Any engine", &[Format::Json, Format::Glb, Format::Html]),
    ("Godot", &[Format::Godot]),
    ("Unreal", &[Format::Unreal]),
    ("Unity", &[Format::Unity]),
    ("MuJoCo", &[Format::Mjcf]),
    ("URDF", &[Format::Urdf]),
    ("OBJ", &[Format::Obj]),
    ("Draft KHR physics", &[Format::Khr]),
];

#[derive(Default)]
pub struct Export {
    /// By default, `hitboxes` in the project.
    pub folder: Option<PathBuf>,
    /// An index into [`TARGETS`].
    target: usize,
    /// It waits for the fit, which the same click may have changed by ending a typed number.
    is_due: bool,
}

impl Export {
    /// A button that drops down a menu of engines.
    pub fn ui(&mut self, ui: &mut Ui, fitting: &mut Fitting, shared: &mut Shared) {
        let folder = self.folder.clone().unwrap_or_else(|| shared.workspace.folder.join("hitboxes"));
        if (fitting.finished().is_some() || fitting.running().is_none()) && std::mem::take(&mut self.is_due) {
            self.start(fitting, folder.clone(), shared);
        }
        ui.add_enabled_ui(!self.is_due && fitting.error().is_none(), |ui| {
            look::menu(ui, Icon::Download, "Export", "Export", |ui| {
                for (index, (name, _)) in TARGETS.iter().enumerate() {
                    if look::item(ui, Icon::Download, name) {
                        (self.target, self.is_due) = (index, true);
                    }
                }
                ui.separator();
                let place = format!("Into {}/", folder.file_name().unwrap_or_default().to_string_lossy());
                if look::list_row(ui, false, Icon::Folder, &place)
                    .on_hover_text(folder.display().to_string())
                    .clicked()
                {
                    shared.ask(Request::Ask(Dialog::ExportFolder));
                }
            });
        });
    }

    fn command(&self, fitting: &Fitting, shared: &Shared) -> CommandLine {
        let formats = Vec::from_iter(TARGETS[self.target].1.iter().map(Format::to_string)).join(",");
        let folder = self.folder.as_ref().map(|folder| shared.workspace.short(folder));
        fitting.command(shared).flag("--format", Some(formats).filter(|_| self.target > 0)).flag("-o", folder)
    }

    /// The corrections are saved first, so that the command gives the same files.
    fn start(&self, fitting: &mut Fitting, folder: PathBuf, shared: &mut Shared) {
        let saved = fitting.save(shared);
        let Some(scene) = shared.attempt(saved).and(fitting.finished()).cloned() else { return };
        let (model, formats) = (fitting.path.clone(), TARGETS[self.target].1);
        shared.run(
            format!("Export {}", fitting.name()),
            self.command(fitting, shared),
            move |workspace, status| {
                let set = scene.set.as_ref().ok_or("it has no fit")?;
                status.warnings.extend(scene.warnings.clone());
                let files = pitcrew_export::write_set(set, &model, formats, &folder, &status.warnings)?;
                let written = counted(files.len(), "file", "files");
                status.tell(format!("wrote {written} to {}", workspace.short(&folder)), Some(folder));
                Ok(())
            },
        );
    }
}
