//! Pieces that are CAD files.

use std::collections::BTreeMap;
use std::sync::Arc;

use pitcrew_base::{FileError, Progress, Warning, Warnings};
use pitcrew_cad::Model;
use pitcrew_hitbox::{Look, Settings};
use pitcrew_kit::Catalogue;
use pitcrew_kit::set::{Form, Piece};

use crate::files::{PIECES, Root};
use crate::{File, ProjectWarning};

/// A model's piece is no longer than this, in metres.
const LONGEST: f64 = 50.0;

/// A CAD file as a piece.
pub struct CadPiece {
    /// Its solids are the hitboxes.
    pub piece: Arc<Piece>,
    /// The middle of its box is the piece's origin.
    pub model: Model,
    /// One for each of the model's parts.
    pub looks: Vec<Look>,
}

/// A model in `pieces` that the catalogue does not name is a piece all the same.
pub(crate) fn add_models(catalogue: &mut Catalogue, root: &Root) -> Result<(), FileError> {
    let mut files_by_id = BTreeMap::new();
    let files = root.list(PIECES)?;
    for file in files.iter().filter(|file| pitcrew_cad::is_model(&file.path) && !file.is_superseded(&files)) {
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

impl CadPiece {
    /// A robot file beside it gives its units, its axes and its fit.
    pub fn fit(
        piece: &Piece,
        file: &File,
        catalogue: &Catalogue,
        progress: &Progress,
        warnings: &Warnings,
    ) -> Result<Self, FileError> {
        let (flags, own) = (Settings { merge: Some(true), ..Settings::default() }, Warnings::default());
        let robot = pitcrew_hitbox::read_robot_with(&file.path, &flags, catalogue, progress, &own)?;
        let hitboxes = pitcrew_hitbox::fit_hitboxes(&robot, &robot.options().fit, progress, &own)
            .map_err(|error| FileError::new(&file.path, error))?;
        // A piece need not be the size of a robot, and has a limit of its own.
        own.withdraw(|warning| matches!(warning, Warning::ImplausibleSize { .. }));
        let of_piece = |warning: Warning| ProjectWarning::OfPiece { piece: piece.id.clone(), warning };
        warnings.extend(own.to_vec().into_iter().map(of_piece));
        let (model, hulls) = (robot.model().clone(), hitboxes.shapes().map(|shape| shape.hull.to_mesh()));
        match model.bounds().size().max_element() {
            length if length > LONGEST => Err(FileError::new(
                &file.path,
                format!(
                    "it is {length:.0} m long, and a piece is at most {LONGEST} m; give its `units` in its robot file"
                ),
            )),
            _ => {
                Ok(Self { piece: Arc::new(piece.fitted(model.bounds(), hulls)), model, looks: robot.looks() })
            }
        }
    }

    /// In place of the same piece from before it was fitted.
    pub fn put_in(&self, catalogue: &mut Catalogue) {
        for it in catalogue.pieces.iter_mut().filter(|it| it.id == self.piece.id) {
            *it = self.piece.clone();
        }
    }
}
