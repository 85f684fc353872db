//! `pitcrew new` and `pitcrew schemas`.

use std::path::{Path, PathBuf};

use pitcrew::Warnings;
use pitcrew_project::Project;
use serde_json::json;

use super::console::{Console, paths_json, warnings_json};
use super::{Failure, Status};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  pitcrew new my_game")]
pub struct NewArguments {
    /// The folder to write it into. It may exist, but no file in it is overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn new(NewArguments { folder }: &NewArguments, console: Console) -> Result<Status, Failure> {
    let files = pitcrew_scaffold::new_project(folder)?;
    console.say(&format!("wrote {} files to {}", files.len(), folder.display()));
    console.say("In that folder, try `pitcrew bot check heron` and `pitcrew bake`.");
    console.finish(Status::Done, json!({"files": paths_json(&files)}))
}

pub fn schemas(project: &Project, console: Console) -> Result<Status, Failure> {
    let (folder, warnings) = (project.folder().unwrap_or(Path::new("")), Warnings::default());
    let files = pitcrew_scaffold::write_schemas(folder, &project.catalogue, &warnings)?;
    console.warnings(&warnings.to_vec());
    files.iter().for_each(|file| console.say(&format!("wrote {}", file.display())));
    let warnings = warnings_json(&warnings.to_vec());
    console.finish(Status::Done, json!({"files": paths_json(&files), "warnings": warnings}))
}
