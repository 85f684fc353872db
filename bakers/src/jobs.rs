//! Lists a project's jobs: one for each recipe, part and bot, and those that gather them.

use pitcrew_base::{FileError, schema_of};
use pitcrew_project::{BotKind, Project};
use strum::VariantArray;

use crate::bake::{Job, Manifest, run_all};
use crate::picture::{atlas, decal, texture};
use crate::{AssetLoader, BakeError, BakeOptions, Engine, Outcome, audio, effect, mesh, robot};

/// Brings the library up to date. A job that fails keeps its earlier files, and stops no other.
///
/// The folder changes only once every job has run, and not at all if a file of someone else's is in the way.
pub fn bake(loader: AssetLoader, options: &BakeOptions) -> Result<Vec<Outcome>, BakeError> {
    loader.progress.begin("reading recipes", 0);
    loader.warnings.extend(loader.project.orphaned_corrections()?);
    let (mut jobs, manifest) = (of(loader.project)?, Manifest::read(loader.library)?);
    loader.warnings.extend(crate::art::unused(loader.project, &jobs)?);
    for &engine in Engine::VARIANTS {
        let was_baked = manifest.jobs.keys().any(|job| job.starts_with(&format!("{engine}/")));
        if options.engines.contains(&engine)
            || (was_baked && loader.library.join(engine.to_string()).is_dir())
        {
            jobs.extend(engine.jobs(loader.project)?);
        }
    }
    run_all(jobs, options, loader)
}

/// The longest jobs come first, so that the last ones leave no core idle.
fn of(project: &Project) -> Result<Vec<Job>, FileError> {
    let decals = project.recipes("decals")?;
    let mut jobs = Vec::from_iter(atlas::job(&decals, project));
    let cad = project.bots()?.into_iter().filter(|bot| bot.kind == BotKind::Cad);
    jobs.extend(cad.map(|bot| robot::job(bot, project)));
    jobs.extend(mesh::jobs(project)?);
    jobs.extend(texture::jobs(project)?);
    jobs.extend(project.recipes("effects")?.iter().map(effect::job));
    jobs.extend(decals.iter().map(|file| decal::job(file, project)));
    jobs.extend(project.recipes("sounds")?.iter().map(audio::job));
    Ok(jobs)
}

/// A JSON Schema for each kind of recipe.
pub fn recipe_schemas() -> Vec<(&'static str, serde_json::Value)> {
    vec![
        ("decal", schema_of::<decal::Recipe>().into()),
        ("texture", schema_of::<texture::Recipe>().into()),
        ("effect", schema_of::<effect::Recipe>().into()),
        ("sound", schema_of::<audio::Recipe>().into()),
    ]
}
