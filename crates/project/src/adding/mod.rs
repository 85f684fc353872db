//! Brings CAD into a project, with a robot file that settles every guess.

mod addition;
pub(crate) mod copies;
mod model;

use std::path::{Path, PathBuf};

use pitcrew_base::output::{Staging, create_files, replace_file, write_outputs};
use pitcrew_base::{FileError, Progress, Warnings, WriteError};
use pitcrew_export::Format;
use pitcrew_hitbox::HitboxSet;

use crate::files::CAD;
use crate::{CadBot, File, Project, ProjectWarning};
pub use addition::Addition;
use copies::{copies, model_in};
pub use model::Purpose;

pub struct Added {
    pub name: String,
    pub bot: CadBot,
    pub set: HitboxSet,
    /// The model, its robot file, and the report.
    pub files: [PathBuf; 3],
}

#[derive(Debug, thiserror::Error)]
pub enum AddError {
    #[error(transparent)]
    Input(#[from] FileError),
    #[error(transparent)]
    Write(#[from] WriteError),
}

impl Project {
    /// Its folder, if it has one that a file could be added to.
    pub fn root_for(&self, source: &Path) -> Result<&Path, FileError> {
        self.folder().ok_or_else(|| {
            FileError::new(source, "there is no project here to add it to; `pitcrew new` makes one")
        })
    }

    /// Nothing is added unless all goes well, and no file is replaced. What it warns of is accepted in the robot file.
    pub fn add(
        &self,
        addition: &Addition,
        progress: &Progress,
        warnings: &Warnings,
    ) -> Result<Added, AddError> {
        let root = self.root_for(&addition.source)?;
        let source = model_in(&addition.source)?;
        let name = self.free_name(addition, &source)?;
        let (model, mut copies) = copies(&source, &name, &root.join(CAD))?;

        // The copy is what is rigged, so it is known to be whole.
        let staging = Staging::new(root)?;
        copies.iter().try_for_each(|(path, bytes)| replace_file(&staging.path().join(path), bytes))?;
        let staged = File::on_disk(staging.path().join(&model));
        let as_given = |mut error: FileError| {
            if Path::new(&error.file).starts_with(staging.path()) {
                error.file = source.path.display().to_string();
            }
            error
        };
        let (text, bot, set) =
            addition.settle([&source, &staged], &self.catalogue, progress, warnings).map_err(as_given)?;
        warnings.extend(ProjectWarning::of_illegality(&name, &bot.check()));

        let robot_file = format!("{name}.pitcrew.toml");
        copies.push((robot_file.clone(), text.into_bytes()));
        create_files(&root.join(CAD), &copies)?;
        let report = pitcrew_export::export(&set, Format::Html, &warnings.to_vec());
        let report = write_outputs(&root.join("hitboxes"), &report, warnings)?.remove(0);
        let [model, robot_file] = [model, robot_file].map(|file| root.join(CAD).join(file));
        Ok(Added { name, bot, set, files: [model, robot_file, report] })
    }

    fn free_name(&self, addition: &Addition, source: &File) -> Result<String, FileError> {
        let refused = |cause: String| Err(FileError::new(&addition.source, cause).mended_by("name"));
        let name =
            addition.name.clone().unwrap_or_else(|| plain(&File::on_disk(addition.source.clone()).stem()));
        if name.is_empty() || name != plain(&name) {
            return refused(format!(
                "`{name}` cannot be its name, which is letters and digits, with `_` or `-` between"
            ));
        }
        // One that was put there by hand may be given its robot file.
        let is_it = |file: &File| file.corrections().is_none() && file.is_at(&source.path);
        match self.bots()?.into_iter().find(|bot| bot.name.eq_ignore_ascii_case(&name) && !is_it(&bot.file)) {
            Some(bot) => {
                refused(format!("the project has a bot called `{name}` already, in {}", bot.file.label()))
            }
            None => Ok(name),
        }
    }
}

/// Safe in a path and on a command line, on any system.
fn plain(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_alphanumeric() && letter != '-');
    Vec::from_iter(words.filter(|word| !word.is_empty())).join("_").trim_matches('-').to_owned()
}
