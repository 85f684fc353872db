//! Turns a name or a path into a set, with the hitboxes of any pieces that are CAD files.

use std::path::Path;
use std::sync::Arc;

use pitcrew_base::{FileError, Progress, TomlFile, Warnings};
use pitcrew_kit::Catalogue;
use pitcrew_kit::set::{Form, Loaded, Piece, Set, SetFile, Site, set_rules};

use crate::files::{PIECES, SETS};
use crate::pieces::CadPiece;
use crate::{File, Project};

/// The set that is used where none is named.
pub const ARENA: &str = "arena";

/// A set that has been read, and is yet to be built. It does not borrow the project.
#[derive(Clone)]
pub struct SetSource {
    pub file: File,
    pub text: TomlFile,
    /// Those of the catalogue that it uses, each with its file if it is a model.
    pub pieces: Vec<(Arc<Piece>, Option<File>)>,
    stored: SetFile,
    catalogue: Catalogue,
}

impl Project {
    /// A set of this project or a built-in one by its name, or any set by its path.
    pub fn set(&self, wanted: &Path) -> Result<File, FileError> {
        self.find_recipe(SETS, "set", wanted)
    }

    /// `None` for a piece that is not a model.
    pub fn model_of(&self, piece: &Piece) -> Result<Option<File>, FileError> {
        let Form::Cad(name) = &piece.form else { return Ok(None) };
        self.root.file(Path::new(PIECES).join(&piece.id)).beside(name).map(Some)
    }

    pub fn read_set(&self, file: &File) -> Result<SetSource, FileError> {
        let text = file.toml()?;
        let stored = SetFile::read(&text)?;
        let used = self.catalogue.pieces.iter().filter(|piece| stored.ids().any(|id| id == piece.id));
        let pieces =
            used.map(|piece| Ok((piece.clone(), self.model_of(piece)?))).collect::<Result<_, _>>()?;
        Ok(SetSource { file: file.clone(), text, pieces, stored, catalogue: self.catalogue.clone() })
    }

    /// A set that keeps its rules and has a floor.
    pub fn site(&self, file: &File, progress: &Progress, warnings: &Warnings) -> Result<Site, FileError> {
        let source = self.read_set(file)?;
        let (set, _) = source.legal(progress, warnings)?;
        Site::of(&file.stem(), &set).map_err(|error| source.text.error("", error))
    }
}

impl SetSource {
    pub fn description(&self) -> &str {
        self.stored.description()
    }

    /// It may have broken rules, which the result tells.
    pub fn build(
        &self,
        progress: &Progress,
        warnings: &Warnings,
    ) -> Result<(Loaded, Vec<CadPiece>), FileError> {
        let models = self.pieces.iter().filter_map(|(piece, file)| {
            Some(CadPiece::fit(piece, file.as_ref()?, &self.catalogue, progress, warnings))
        });
        let models: Vec<CadPiece> = models.collect::<Result<_, _>>()?;
        let mut catalogue = self.catalogue.clone();
        models.iter().for_each(|model| model.put_in(&mut catalogue));
        Ok((self.stored.build(&self.text, &catalogue, set_rules())?, models))
    }

    /// The first broken rule is an error.
    pub fn legal(&self, progress: &Progress, warnings: &Warnings) -> Result<(Set, Vec<CadPiece>), FileError> {
        let (Loaded { authority, refused }, models) = self.build(progress, warnings)?;
        match &refused[..] {
            [] => Ok((authority.set().clone(), models)),
            [first, rest @ ..] => {
                let more = format!(". `pitcrew set check` lists {} more", rest.len());
                let cause = first.message() + if rest.is_empty() { "" } else { &more };
                Err(self.text.error(&format!("piece.{}", first.entry), cause))
            }
        }
    }
}
