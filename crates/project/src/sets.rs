//! Turns a name or a path into a set, with the hitboxes of any pieces that are CAD files.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use pitcrew_base::{FileError, Progress, TomlFile, Warning, Warnings};
use pitcrew_cad::{Model, ReadOptions};
use pitcrew_hitbox::FitOptions;
use pitcrew_kit::Catalogue;
use pitcrew_kit::set::{Form, Loaded, Piece, Set, SetFile, Site, set_rules};

use crate::files::Root;
use crate::{File, Project, ProjectWarning};

pub const SETS: &str = "sets";
pub const BLUEPRINTS: &str = "blueprints";
pub(crate) const PIECES: &str = "pieces";
/// The set that is used where none is named.
pub const ARENA: &str = "arena";

/// A model's piece is no longer than this, in metres.
const LONGEST: f64 = 50.0;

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

/// A CAD file as a piece.
pub struct CadPiece {
    /// Its solids are the hitboxes.
    pub piece: Arc<Piece>,
    /// The middle of its box is the piece's origin.
    pub model: Model,
}

/// A model in `pieces` that the catalogue does not name is a piece all the same.
pub(crate) fn add_models(catalogue: &mut Catalogue, root: &Root) -> Result<(), FileError> {
    let mut files_by_id = BTreeMap::new();
    for file in root.list(PIECES)?.into_iter().filter(|file| pitcrew_cad::is_model(&file.path)) {
        let (name, form) = (file.stem(), Form::Cad(file.name()));
        let plain = |letter: char| if letter.is_ascii_alphanumeric() || letter == '-' { letter } else { '_' };
        let id: String = name.to_lowercase().chars().map(plain).collect();
        if catalogue.pieces.iter().all(|piece| piece.form != form) {
            if let Some(first) = files_by_id.insert(id.clone(), file.name()) {
                return Err(FileError::new(
                    &file.path,
                    format!("{first} is also the piece `{id}`; rename one"),
                ));
            }
            // A set that names it goes on meaning it, whatever is added to the built-in catalogue.
            catalogue.pieces.retain(|piece| piece.id != id);
            catalogue.pieces.push(Arc::new(Piece::of_model(&id, &name, &file.name())));
        }
    }
    Ok(())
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

impl CadPiece {
    /// Corrections beside the file give its units and its axes.
    pub fn fit(
        piece: &Piece,
        file: &File,
        catalogue: &Catalogue,
        progress: &Progress,
        warnings: &Warnings,
    ) -> Result<Self, FileError> {
        let (mut options, own) = (FitOptions::default(), Warnings::default());
        options.merge = true;
        let robot = pitcrew_hitbox::read_robot_with(&file.path, &ReadOptions::default(), catalogue, &own)?;
        let hitboxes = pitcrew_hitbox::fit_hitboxes(&robot, &options, progress, &own)
            .map_err(|error| FileError::new(&file.path, error))?;
        // A piece need not be the size of a robot, and has a limit of its own.
        own.withdraw(|warning| matches!(warning, Warning::ImplausibleSize { .. }));
        let of_piece = |warning: Warning| ProjectWarning::OfPiece { piece: piece.id.clone(), warning };
        warnings.extend(own.to_vec().into_iter().map(of_piece));
        let (model, hulls) = (hitboxes.model().clone(), hitboxes.shapes().map(|shape| shape.hull.to_mesh()));
        match model.bounds().size().max_element() {
            length if length > LONGEST => Err(FileError::new(
                &file.path,
                format!(
                    "it is {length:.0} m long, and a piece is at most {LONGEST} m; give its `units` in its corrections"
                ),
            )),
            _ => Ok(Self { piece: Arc::new(piece.fitted(model.bounds(), hulls)), model }),
        }
    }

    /// In place of the same piece from before it was fitted.
    pub fn put_in(&self, catalogue: &mut Catalogue) {
        catalogue
            .pieces
            .iter_mut()
            .filter(|it| it.id == self.piece.id)
            .for_each(|it| *it = self.piece.clone());
    }
}
