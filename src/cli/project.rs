//! `pitcrew new` and `pitcrew schemas`.

use std::path::{Path, PathBuf};

use pitcrew_base::write_files;
use pitcrew_kit::Catalogue;
use pitcrew_project::{Project, schema_files, starter_files};
use serde_json::json;

use super::console::{Console, paths_json};
use super::{Failure, Status};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  pitcrew new my_game")]
pub struct NewArguments {
    /// The folder to write it into. It may exist, but no file in it is overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn new(NewArguments { folder }: &NewArguments, console: Console) -> Result<Status, Failure> {
    let whole_path = std::path::absolute(folder).unwrap_or_default();
    let mut files = starter_files(&whole_path.file_name().unwrap_or_default().to_string_lossy())?;
    files.extend(schema_files(Catalogue::built_in(), recipe_schemas()));
    if let Some(taken) =
        files.iter().map(|(name, _)| folder.join(name)).find(|path| path.symlink_metadata().is_ok())
    {
        return Err(Failure::new(
            Status::BadInput,
            format!("{} already exists, so nothing was written; pick another folder", taken.display()),
        ));
    }
    let files = write_files(folder, &files)?;
    console.say(&format!("wrote {} files to {}", files.len(), folder.display()));
    console.say("In that folder, try `pitcrew bot check heron` and `pitcrew bake`.");
    console.document(&json!({"status": Status::Done as u8, "files": paths_json(&files)}));
    Ok(Status::Done)
}

pub fn schemas(project: &Project, console: Console) -> Result<Status, Failure> {
    let files = write_files(
        project.folder().unwrap_or(Path::new("")),
        &schema_files(&project.catalogue, recipe_schemas()),
    )?;
    files.iter().for_each(|file| console.say(&format!("wrote {}", file.display())));
    console.document(&json!({"status": Status::Done as u8, "files": paths_json(&files)}));
    Ok(Status::Done)
}

fn recipe_schemas() -> Vec<(&'static str, serde_json::Value)> {
    [pitcrew_bakers::recipe_schemas(), vec![("reel", pitcrew_capture::reel_schema())]].concat()
}
