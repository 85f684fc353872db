//! `pitcrew patch-notes`.

use std::path::PathBuf;

use pitcrew::Warnings;
use pitcrew_base::output::write_outputs;
use pitcrew_export::PatchNotes;
use serde_json::json;

use super::console::{Console, paths_json, warnings_json};
use super::{Failure, Status};

const EXAMPLES: &str = "\
Examples:
  pitcrew patch-notes released/baked
  pitcrew patch-notes v1.0 v1.1 -o site";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// An earlier library
    before: PathBuf,
    /// A later one
    #[arg(default_value = "baked")]
    after: PathBuf,
    /// The folder to write patch_notes.md and patch_notes.html into
    #[arg(short, long, value_name = "DIR", default_value = "hitboxes")]
    output: PathBuf,
}

pub fn run(Arguments { before, after, output }: &Arguments, console: Console) -> Result<Status, Failure> {
    let (before, after) = (pitcrew_bakers::roster(before)?, pitcrew_bakers::roster(after)?);
    let (notes, warnings) = (PatchNotes::between(&before, &after), Warnings::default());
    let files = write_outputs(output, &notes.files(), &warnings)?;
    console.warnings(&warnings.to_vec());
    notes.markdown().lines().chain([""]).for_each(|line| console.say(line));
    files.iter().for_each(|file| console.say(&format!("wrote {}", file.display())));
    let warnings = warnings_json(&warnings.to_vec());
    console
        .finish(Status::Done, json!({"robots": notes.0, "files": paths_json(&files), "warnings": warnings}))
}
