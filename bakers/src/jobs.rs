//! Lists a project's jobs: one for each recipe, part and bot, and those that gather them.

use pitcrew_base::{FileError, TomlFile, schema_of};
use pitcrew_project::{BotKind, File, Project};
use serde::de::DeserializeOwned;

use crate::bake::{Inputs, Job};
use crate::picture::{atlas, decal, texture};
use crate::{audio, effect, mesh, robot};

/// The version of every kind of recipe.
pub(crate) const FORMAT: u32 = 1;

/// The longest jobs come first, so that the last ones leave no core idle.
pub(crate) fn of(project: &Project) -> Result<Vec<Job>, FileError> {
    let decals = project.recipes("decals")?;
    let mut jobs = Vec::from_iter(atlas::job(&decals));
    let cad = project.bots()?.into_iter().filter(|bot| bot.kind == BotKind::Cad);
    jobs.extend(cad.map(|bot| robot::job(bot, project)));
    jobs.extend(mesh::jobs(project)?);
    jobs.extend(texture::jobs(project)?);
    jobs.extend(project.recipes("effects")?.iter().map(effect::job));
    jobs.extend(decals.iter().map(decal::job));
    jobs.extend(project.recipes("sounds")?.iter().map(audio::job));
    Ok(jobs)
}

/// Reads a recipe as one of a job's inputs.
pub(crate) fn read<T: DeserializeOwned>(
    file: &File,
    inputs: &mut Inputs,
) -> Result<(T, TomlFile), FileError> {
    // The name becomes a file's, a URL's and an engine's asset's. Variants follow it after a dot.
    if !file.stem().bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-')) {
        return Err(FileError::new(
            &file.path,
            "a recipe's name must be lower-case letters, digits, `_` and `-`",
        ));
    }
    let text = file.toml()?;
    // A checkout that changes line endings rebuilds nothing.
    inputs.add(file.label(), text.text().replace("\r\n", "\n").as_bytes());
    Ok((text.parse(FORMAT)?, text))
}

/// What follows a recipe's name in each variant's file name: nothing if there is only one.
pub(crate) fn suffix(variant: u32, variants: u32) -> String {
    if variants > 1 { format!(".{}", variant + 1) } else { String::new() }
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
