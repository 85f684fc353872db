//! A CAD robot as every baker takes it, and what that depends on.

use pitcrew_base::{FileError, Progress, Warning, Warnings};
use pitcrew_cad::ReadOptions;
use pitcrew_hitbox::{HitboxSet, RigOptions};
use pitcrew_kit::Catalogue;
use pitcrew_project::{BotEntry, CadBot, File, ProjectWarning};

use crate::bake::Inputs;

/// As the library has it. Its warnings are passed on under its name, and returned as they are for its own report.
pub(crate) fn of(
    bot: &BotEntry,
    catalogue: &Catalogue,
    progress: &Progress,
    warnings: &Warnings,
) -> Result<(CadBot, HitboxSet, Vec<Warning>), FileError> {
    let (read, options, own) = (ReadOptions::default(), RigOptions::default(), Warnings::default());
    let (rigged, model) = CadBot::rig(&bot.file, &read, &options, catalogue, progress, &own)?;
    warnings.extend(ProjectWarning::of_bot(&bot.name, &own.to_vec()));
    let set = rigged.set.clone().with_model(model);
    Ok((rigged, set, own.to_vec()))
}

/// The model, the files that it names, its corrections, and the weight classes.
pub(crate) fn add_inputs(file: &File, catalogue: &Catalogue, inputs: &mut Inputs) -> Result<(), FileError> {
    inputs.add("the catalogue's classes", format!("{:?}", catalogue.classes).as_bytes());
    let bytes = file.bytes()?;
    inputs.add(file.label(), &bytes);
    // One that is missing is the reader's to report.
    let companions =
        pitcrew_cad::companions(&file.path, &bytes).into_iter().filter_map(|name| file.beside(&name).ok());
    for file in companions.chain(file.corrections()) {
        file.bytes().iter().for_each(|bytes| inputs.add(file.label(), bytes));
    }
    Ok(())
}
