//! Carries out requests to make, import, rename and delete assets.

use std::path::{Path, PathBuf};

use pitcrew_bakers::{Art, Asset};
use pitcrew_base::{FileError, snake_case};
use pitcrew_project::{AssetKind, BotEntry, BotKind, File, Project, Purpose};
use strum::VariantArray;

use super::Hub;
use crate::Tab;
use crate::look::{self, Tone};
use crate::request::{Naming, Request};
use crate::work::{CommandLine, Failure};

/// No tab opens it from outside the project.
pub fn is_only_for_importing(path: &Path) -> bool {
    let is_recipe = |kind| !matches!(kind, AssetKind::Bot | AssetKind::Set);
    Art::of(path).is_some() || AssetKind::of_toml(path).is_some_and(is_recipe)
}

impl Hub {
    pub(super) fn import(&mut self, path: PathBuf, wanted: Option<AssetKind>) -> Result<(), Failure> {
        let (source, art) = (File::on_disk(path.clone()), Art::of(&path));
        let purpose = match wanted {
            Some(AssetKind::Part) => Some(Purpose::Part),
            Some(AssetKind::Set) => Some(Purpose::Piece),
            _ => None,
        };
        let of_toml = AssetKind::of_toml(&path);
        if art.is_none() && of_toml.is_none() && purpose.is_none() {
            self.shared.ask(Request::OpenModel(source));
            return Ok(());
        }
        self.shared.make_writable()?;
        if let Some(kind) = of_toml {
            let (project, is_texture) = (&self.shared.workspace.project, wanted == Some(AssetKind::Texture));
            let kind = if kind == AssetKind::Decal && is_texture { AssetKind::Texture } else { kind };
            let name = project.free_name_for(kind, &source.stem());
            if self.shared.workspace.holds(kind, &source) {
                self.show_asset(kind, source.stem());
                return Ok(());
            }
            project.import((kind, &name), &source, |file| check(kind, file, project))?;
            self.show_asset(kind, name);
            return Ok(());
        }
        let (command, outbox) = (CommandLine::of("add").word(path.display()), self.shared.outbox.clone());
        let command = command
            .flag("--as", purpose.filter(|_| art.is_none()).map(|it| format!("{it:?}").to_lowercase()));
        self.shared.run(format!("Import {}", source.name()), command, move |workspace, status| {
            let project = &workspace.project;
            let art = art.map(|art| if wanted == Some(AssetKind::Texture) { art.as_texture() } else { art });
            let kind = match art {
                Some(art) => AssetKind::VARIANTS.iter().copied().find(|kind| kind.folder() == art.folder()),
                None => wanted.filter(|&kind| kind == AssetKind::Part),
            };
            let name = kind.map(|kind| match workspace.holds(kind, &source) {
                true => snake_case(&source.stem()),
                false => project.free_name_for(kind, &source.stem()),
            });
            match (art, purpose) {
                (Some(art), _) => drop(art.add(&path, name.as_deref(), project)?),
                (None, purpose) => {
                    let purpose = (purpose.unwrap_or(Purpose::Part), &Default::default());
                    project.add_model(&path, name.as_deref(), purpose, &status.progress, &status.warnings)?;
                }
            }
            let what = kind.map_or(if art.is_some() { "font" } else { "piece for sets" }.to_owned(), |it| {
                it.to_string()
            });
            status.tell(format!("it is in the project, as a {what}"), None);
            kind.zip(name).into_iter().for_each(|(kind, name)| outbox.send(Request::ShowAsset(kind, name)));
            Ok(())
        });
        Ok(())
    }

    pub(super) fn show_asset(&mut self, kind: AssetKind, name: String) {
        self.shared.refresh();
        match kind {
            AssetKind::Reel => self.serve(Request::ShowReel(name)),
            AssetKind::Decal
                if self.shared.focus == Tab::Hitboxes && self.tabs.hitboxes.take_sticker(&name) => {}
            _ => {
                self.tabs.library.seek(kind, name);
                self.show(Tab::Library);
            }
        }
    }

    pub(super) fn carry_out_naming(&mut self, naming: Naming, words: &str) -> Result<(), Failure> {
        self.shared.make_writable()?;
        let (project, new, title) = (self.shared.workspace.project.clone(), snake_case(words), words.trim());
        match naming {
            Naming::New(kind) => {
                project.new_asset(kind, &new)?;
                self.show_asset(kind, new);
            }
            Naming::Duplicate(kind, name) => {
                project.duplicate(kind, &name, &new)?;
                project.retitle(kind, &new, title)?;
                self.show_asset(kind, new);
            }
            Naming::Rename(kind, name) => {
                if name != new {
                    project.rename(kind, &name, &new)?;
                }
                project.retitle(kind, &new, title)?;
                self.forget(kind);
                self.show_asset(kind, new);
            }
            Naming::SaveAs(tab) => {
                let (kind, file) =
                    self.tabs.get(tab).asset(&self.shared).ok_or("there is nothing to save")?;
                project.import((kind, &new), &file, |file| check(kind, file, &project))?;
                project.retitle(kind, &new, title)?;
                self.tabs.get(tab).revert();
                self.shared.refresh();
                let saved = File::on_disk(
                    self.shared.workspace.folder.join(kind.folder()).join(format!("{new}.toml")),
                );
                self.shared.notices.post(Tone::Good, format!("Saved {}", saved.label()), None);
                self.serve(match kind {
                    AssetKind::Bot => Request::EditBot(saved),
                    AssetKind::Set => Request::EditSet(Some(saved)),
                    _ => Request::ShowAsset(kind, new),
                });
            }
        }
        Ok(())
    }

    pub(super) fn delete(&mut self, kind: AssetKind, name: &str) -> Result<(), Failure> {
        self.shared.make_writable()?;
        let kept = self.shared.workspace.project.delete(kind, name)?;
        let text = format!(
            "Deleted {}. It is kept as {}.",
            look::in_words(name),
            self.shared.workspace.short(&kept)
        );
        self.shared.notices.post(Tone::Good, text, None);
        self.forget(kind);
        Ok(())
    }

    /// No tab is left holding a file that has gone, or a name that has changed.
    fn forget(&mut self, kind: AssetKind) {
        self.shared.refresh();
        self.tabs.forget(kind);
        Tab::VARIANTS.iter().for_each(|&tab| self.tabs.get(tab).refresh(&mut self.shared));
    }
}

fn check(kind: AssetKind, file: File, project: &Project) -> Result<(), FileError> {
    match kind {
        AssetKind::Reel => pitcrew_capture::check_reel(&file),
        AssetKind::Set => project.read_set(&file).map(drop),
        AssetKind::Bot => Asset::Bot(BotEntry { name: file.stem(), kind: BotKind::Kit, file }).check(project),
        _ => Asset::Recipe(file).check(project),
    }
}
