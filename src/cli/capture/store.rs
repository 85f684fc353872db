//! `pitcrew capture store`.

use std::path::PathBuf;

use pitcrew_bakers::AssetLoader;
use pitcrew_capture::{Store, StoreOptions};
use pitcrew_project::Project;
use serde_json::json;

use super::flags::{DrawFlags, OutputFlag};
use crate::cli::console::{Console, paths_json, warnings_json};
use crate::cli::{Failure, Status, variant};

const EXAMPLES: &str = "\
Examples:
  pitcrew capture store trailer
  pitcrew capture store battle --for steam --only '*_capsule'";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A reel's name in the project, or a script's file
    #[arg(default_value = "battle")]
    name: PathBuf,
    #[command(flatten)]
    output: OutputFlag,
    /// steam or itch [default: both]
    #[arg(long = "for", value_name = "LIST", value_delimiter = ',', value_parser = variant::<Store>)]
    stores: Vec<Store>,
    /// Make only those whose names match, such as 'steam.screenshot_*'. It may be repeated
    #[arg(long, value_name = "GLOB")]
    only: Vec<String>,
    #[command(flatten)]
    draw: DrawFlags,
}

pub fn run(arguments: &Arguments, project: &Project, console: Console) -> Result<Status, Failure> {
    let Arguments { name, output, stores, only, draw } = arguments;
    let options = StoreOptions {
        output: output.folder(),
        stores: stores.clone(),
        quality: draw.quality,
        only: only.clone(),
    };
    let work = |loader: AssetLoader| pitcrew_capture::store(name, &options, loader);
    let (files, warnings) = draw.run(&name.to_string_lossy(), project, work);
    console.warn(name, &warnings);
    let files = files?;
    files.iter().for_each(|file| console.say(&format!("wrote {}", file.display())));
    console.finish(Status::Done, json!({"files": paths_json(&files), "warnings": warnings_json(&warnings)}))
}
