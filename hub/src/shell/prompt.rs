//! Asks for a name, or whether to delete something.

use eframe::egui::{Key, Ui};
use pitcrew_project::AssetKind;

use super::Hub;
use crate::look::{self, Icon};
use crate::request::{Naming, Request};

pub enum Prompt {
    /// With what has been typed, and whether its field has been given the keyboard.
    Name(Naming, String, bool),
    /// With the files that name it.
    Delete(AssetKind, String, Vec<String>),
}

impl Hub {
    pub(super) fn name_prompt(&mut self, naming: Naming) -> Prompt {
        let project = &self.shared.workspace.project;
        let name = match &naming {
            Naming::New(kind) => project.free_name_for(*kind, &format!("new {kind}")),
            Naming::Duplicate(kind, name) => project.free_name_for(*kind, name),
            Naming::Rename(AssetKind::Bot, name) => self.shared.workspace.title(name),
            Naming::Rename(_, name) => name.clone(),
            Naming::SaveAs(tab) => {
                let open = self.tabs.get(*tab).asset(&self.shared);
                open.map(|(kind, file)| project.free_name_for(kind, &file.stem())).unwrap_or_default()
            }
        };
        Prompt::Name(naming, look::in_words(&name), false)
    }

    pub(super) fn prompt_ui(&mut self, ui: &Ui) {
        let (mut goes_on, mut stays) = (false, false);
        let request = match &mut self.prompt {
            None => return,
            Some(Prompt::Name(naming, name, has_begun)) => {
                let (title, verb) = match naming {
                    Naming::New(kind) => (format!("A new {kind}"), "Create"),
                    Naming::Duplicate(_, name) => {
                        (format!("A copy of {}", look::in_words(name)), "Duplicate")
                    }
                    Naming::Rename(_, name) => (format!("A new name for {}", look::in_words(name)), "Rename"),
                    Naming::SaveAs(_) => ("Save it under another name".to_owned(), "Save"),
                };
                stays |= look::modal(ui, &title, |ui| {
                    let field = look::line_editor(ui, name, "Name", "");
                    if !std::mem::replace(has_begun, true) {
                        look::select_all(&field, name);
                    }
                    goes_on = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
                    look::sides(
                        ui,
                        |_| {},
                        |ui| {
                            goes_on |= look::primary(ui, Icon::Check, verb).clicked();
                            stays = ui.button("Cancel").clicked();
                        },
                    );
                });
                Request::Named(naming.clone(), name.clone())
            }
            Some(Prompt::Delete(kind, name, users)) => {
                let kept = "Its files are kept beside the others, with .bak after their names.".to_owned();
                let notes = Vec::from_iter(
                    users
                        .iter()
                        .map(|file| format!("{file} uses it, and will not bake until you change that."))
                        .chain([kept]),
                );
                stays |= look::question(ui, &format!("Delete {}?", look::in_words(name)), &notes, |ui| {
                    goes_on = look::primary(ui, Icon::Trash2, "Delete").clicked();
                    stays = ui.button("Cancel").clicked();
                });
                Request::Delete(*kind, name.clone())
            }
        };
        self.prompt.take_if(|_| goes_on || stays);
        self.shared.requests.extend(goes_on.then_some(request));
    }
}
