//! The project's pieces, with their hitboxes and models.

use std::collections::BTreeMap;

use pitcrew_bakers::Asset;
use pitcrew_capture::stage::model::{Files, Group};
use pitcrew_kit::Catalogue;
use pitcrew_project::CadPiece;

use crate::work::{Failure, TaskStatus, Workspace};

/// The project's pieces, ready to be placed and drawn.
pub struct Kit {
    /// Its CAD pieces have their hitboxes.
    pub catalogue: Catalogue,
    /// Why each piece that it lacks could not be made.
    pub failures: Vec<String>,
    pub models: BTreeMap<String, Vec<Group>>,
}

impl Kit {
    pub fn of(
        workspace: &Workspace,
        status @ TaskStatus { progress, warnings, .. }: &TaskStatus,
    ) -> Result<Self, Failure> {
        let project = &workspace.project;
        let mut kit =
            Self { catalogue: project.catalogue.clone(), failures: Vec::new(), models: BTreeMap::new() };
        for piece in &project.catalogue.pieces {
            progress.check()?;
            let mut load = || -> Result<Vec<Group>, Failure> {
                if let Some(file) = project.model_of(piece)? {
                    CadPiece::fit(piece, &file, &project.catalogue, progress, warnings)?
                        .put_in(&mut kit.catalogue);
                }
                let files = workspace.loader(status).fetch(&[Asset::Piece(piece.clone())])?;
                Ok(Files(files).model(&format!("pieces/{}.glb", piece.id))?)
            };
            match load() {
                Ok(model) => _ = kit.models.insert(piece.id.clone(), model),
                Err(failure) => {
                    kit.failures.push(failure.to_string());
                    kit.catalogue.pieces.retain(|other| other.id != piece.id);
                }
            }
        }
        progress.check()?;
        Ok(kit)
    }
}
