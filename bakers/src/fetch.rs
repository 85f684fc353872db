//! Some of a library's files, for a program that draws them.

use std::collections::BTreeMap;
use std::sync::Arc;

use pitcrew_base::FileError;
use pitcrew_kit::Part;
use pitcrew_kit::set::Piece;
use pitcrew_project::{BotEntry, BotKind, File, Project};
use rayon::prelude::*;

use crate::bake::{AssetLoader, Baked, Job, Manifest, Outputs};
use crate::picture::{atlas, decal, texture};
use crate::{BakeError, audio, effect, mesh, robot};

/// What one job makes. A recipe that the project lacks comes from the built-in one.
#[derive(Clone, Debug)]
pub enum Asset {
    Bot(BotEntry),
    Set(File),
    /// It is for editors, and is in no library.
    Piece(Arc<Piece>),
    Showcase,
    Atlas,
    Effect(String),
    Sound(String),
    Part(Arc<Part>),
    /// A decal, a texture, a sound or an effect, by the folder that it is in.
    Recipe(File),
}

impl Asset {
    /// The name of its job, and a key that changes whenever its files would. `None` if nothing makes it.
    pub fn identity(&self, project: &Project) -> Option<[String; 2]> {
        job(self, project).ok().flatten().map(|job| [job.name.clone(), job.key()])
    }

    /// Fails if its recipe cannot be read. Nothing is baked.
    pub fn check(&self, project: &Project) -> Result<(), FileError> {
        job(self, project)?.map_or(Ok(()), |job| job.work.map(drop))
    }
}

impl AssetLoader<'_> {
    /// Each file's contents, by its path in a library. An asset that has no recipe has no files.
    pub fn fetch(self, assets: &[Asset]) -> Result<BTreeMap<String, Vec<u8>>, BakeError> {
        let Self { project, library, progress, warnings } = self;
        let jobs: Vec<Option<Job>> =
            assets.iter().map(|asset| job(asset, project)).collect::<Result<_, _>>()?;
        let manifest = Manifest::read(library).ok();
        progress.begin("baking", jobs.len() as u64);
        let run = |job: Job| -> Result<Outputs, BakeError> {
            progress.check()?;
            let work = job.work.as_ref().map_err(Clone::clone)?;
            let fresh = manifest.as_ref().filter(|manifest| manifest.staleness(&job, library).is_none());
            let stored = fresh.and_then(|manifest| manifest.baked(&job.name, library));
            let baked = stored.map_or_else(|| Baked::by(work, progress), Ok)?;
            warnings.extend(baked.warnings);
            progress.advance(1);
            Ok(baked.outputs)
        };
        let outputs: Vec<_> = jobs.into_par_iter().with_max_len(1).flatten().map(run).collect();
        Ok(outputs.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
    }
}

fn job(asset: &Asset, project: &Project) -> Result<Option<Job>, FileError> {
    Ok(match asset {
        Asset::Bot(entry) if entry.kind == BotKind::Kit => Some(mesh::bot::job(project, entry)),
        Asset::Bot(entry) => Some(robot::job(entry.clone(), project)),
        Asset::Set(file) => Some(mesh::set::job(file, project)),
        Asset::Piece(piece) => Some(mesh::piece::job(piece, project)),
        Asset::Showcase => mesh::showcase::job(project, &project.bots()?),
        Asset::Atlas => match project.recipes("decals")? {
            own if own.is_empty() => atlas::job(&Project::built_in_recipes("decals")?, project),
            own => atlas::job(&own, project),
        },
        Asset::Effect(name) => project.recipe("effects", name).as_ref().map(effect::job),
        Asset::Sound(name) => project.recipe("sounds", name).as_ref().map(audio::job),
        Asset::Part(part) => Some(mesh::part::job(part, project)),
        Asset::Recipe(file) => match file.label().split('/').next() {
            Some("decals") => Some(decal::job(file, project)),
            Some("textures") => Some(texture::job(&file.stem(), Some(file.clone()), project)),
            Some("sounds") => Some(audio::job(file)),
            Some("effects") => Some(effect::job(file)),
            _ => None,
        },
    })
}
