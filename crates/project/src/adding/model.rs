//! Brings in a model as a kit part, or as a set's piece.

use std::path::{Path, PathBuf};

use pitcrew_base::output::{Staging, create_files, replace_file};
use pitcrew_base::{FileError, Progress, Warnings, snake_case};
use pitcrew_geometry::Moments;
use pitcrew_hitbox::Settings;
use pitcrew_kit::Kind;
use pitcrew_kit::set::Piece;

use super::AddError;
use super::copies::{copies, model_in};
use crate::cad_bot::title_from;
use crate::files::{PARTS, PIECES};
use crate::{CATALOGUE, CadPiece, File, PartModel, Project};

/// A new part is taken to be aluminium. In kilograms a cubic metre.
const DENSITY: f64 = 2700.0;

/// What a model that is no robot is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Part,
    Piece,
}

impl Project {
    /// Returns the copy's path, and for a part the catalogue's, which gains an entry. Nothing is added unless it can be
    /// fitted, and no file is replaced.
    pub fn add_model(
        &self,
        source: &Path,
        name: Option<&str>,
        (purpose, flags): (Purpose, &Settings),
        progress: &Progress,
        warnings: &Warnings,
    ) -> Result<Vec<PathBuf>, AddError> {
        let (root, source) = (self.root_for(source)?, model_in(source)?);
        let id = name.map_or_else(|| snake_case(&source.stem()), str::to_owned);
        let (folder, is_taken) = match purpose {
            Purpose::Part => (PARTS, self.catalogue.part(&id).is_ok()),
            Purpose::Piece => (PIECES, self.catalogue.piece(&id).is_ok()),
        };
        let is_plain =
            !id.is_empty() && id.bytes().all(|it| matches!(it, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-'));
        if is_taken || !is_plain {
            let cause = format!(
                "`{id}` cannot be its name, which must be new, and only lower-case letters, digits, `_` and `-`"
            );
            return Err(FileError::new(&source.path, cause).mended_by("name").into());
        }
        let (model, mut files) = copies(&source, &id, &root.join(folder))?;
        files.extend(
            robot_file(&source, flags)?.map(|text| (format!("{id}.pitcrew.toml"), text.into_bytes())),
        );
        let staging = Staging::new(root)?;
        files.iter().try_for_each(|(path, bytes)| replace_file(&staging.path().join(path), bytes))?;
        let staged = File::on_disk(staging.path().join(&model));
        let as_given = |error: FileError| FileError::new(&source.path, error.cause);
        let entry = match purpose {
            Purpose::Part => {
                let fitted =
                    PartModel::read(&staged, &Kind::Ballast, progress, warnings).map_err(as_given)?;
                Some(self.catalogue_with(root, &entry(&id, &model, &fitted)).map_err(as_given)?)
            }
            Purpose::Piece => {
                let piece = Piece::of_model(&id, &id, &model);
                CadPiece::fit(&piece, &staged, &self.catalogue, progress, warnings)
                    .map(|_| None)
                    .map_err(as_given)?
            }
        };
        create_files(&root.join(folder), &files)?;
        entry.iter().try_for_each(|text| replace_file(&root.join(CATALOGUE), text.as_bytes()))?;
        Ok([root.join(folder).join(model)].into_iter().chain(entry.map(|_| root.join(CATALOGUE))).collect())
    }

    /// The text of the project's catalogue with more at its end, if that can still be read.
    fn catalogue_with(&self, root: &Path, entry: &str) -> Result<String, FileError> {
        let file = File::on_disk(root.join(CATALOGUE));
        let text = if file.exists() { file.toml()?.text().to_owned() } else { "format = 1\n".to_owned() };
        let text = if text.contains("\r\n") { text + &entry.replace('\n', "\r\n") } else { text + entry };
        file.edited(&text).toml()?.parse::<pitcrew_kit::Catalogue>(1).map(|_| text)
    }
}

/// The model's own, with the units and axes that the flags give. `None` if there would be nothing in it.
fn robot_file(source: &File, flags: &Settings) -> Result<Option<String>, FileError> {
    let own = source.corrections().map(|file| file.toml()).transpose()?;
    let (read, text) = (&flags.read, own.as_ref().map_or("format = 1\n", |it| it.text()));
    let [up, forward] = [read.up, read.forward].map(|axis| axis.map(|it| it.to_string()));
    let stated = [("units", read.unit.map(|it| it.to_string())), ("up", up), ("forward", forward)];
    let stated = Vec::from_iter(stated.into_iter().filter_map(|(key, value)| Some((key, value?))));
    let mut document: toml_edit::DocumentMut =
        text.parse().map_err(|error| FileError::new(&source.path, error))?;
    stated.iter().for_each(|(key, value)| document[key] = toml_edit::value(value));
    Ok((own.is_some() || source.is_folder() || !stated.is_empty()).then(|| document.to_string()))
}

fn entry(id: &str, file: &str, fitted: &PartModel) -> String {
    let mass = (DENSITY * Moments::of_mesh(&fitted.mesh()).amount).max(0.001);
    format!(
        "\n[[part]]\nid = \"{id}\"\nname = \"{}\"\nmodel = \"{file}\"\nmass = {mass:.3}  # As solid aluminium.\nhit_points = 100\nkind = \"ballast\"  # Or a wheel, a weapon or any other kind.\n",
        title_from(id)
    )
}
