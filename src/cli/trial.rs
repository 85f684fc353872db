//! `pitcrew trial`.

use std::path::PathBuf;

use pitcrew_arena::Trial;
use pitcrew_project::{LoadedBot, Project};
use serde_json::json;

use super::console::{Console, extend, warnings_json};
use super::loading::{CadFlags, load};
use super::{Failure, Status};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  pitcrew trial heron\n  pitcrew trial robot.glb --json")]
pub struct Arguments {
    /// A bot's name in the project, a bot file, or a CAD file
    bot: PathBuf,
    #[command(flatten)]
    cad: CadFlags,
}

pub fn run(arguments: &Arguments, project: &Project, console: Console) -> Result<Status, Failure> {
    let (LoadedBot { design, .. }, warnings) =
        load(&project.bot(&arguments.bot)?, arguments.cad.settings(true), project, console)?;
    let trial = Trial::of(&design);
    console.table(&trial.figures().map(|(label, value)| [label.to_owned(), value]));
    let mut document = json!(trial);
    extend(&mut document, json!({"name": design.name, "warnings": warnings_json(&warnings)}));
    console.finish(Status::Done, document)
}
