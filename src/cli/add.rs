//! `pitcrew add`.

use std::path::PathBuf;

use pitcrew::Mass;
use pitcrew_bakers::Art;
use pitcrew_hitbox::Settings;
use pitcrew_project::{AddError, Added, Addition, Project, Purpose};
use serde_json::json;

use super::console::{Console, extend, warnings_json};
use super::fitting::{details, summary};
use super::{Failure, ReadFlags, ShapeFlags, Status, WeaponFlag};

const EXAMPLES: &str = "\
Examples:
  pitcrew add robot.step
  pitcrew add stl_files --name wedge --class antweight
  pitcrew add robot.fbx --title 'Big Drum' --max-hulls 24
  pitcrew add logo.png
  pitcrew add blade.glb --as part

Each flag is written into the robot file. With no --tolerance or --max-hulls, it gets 32 shapes and a probe of 5%.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A CAD file: STEP, glTF, GLB, FBX, STL, OBJ, PLY, 3MF, or a zip of one. Or a folder of STL files, or of one model. Or a PNG, JPEG or SVG for a decal, a WAV, FLAC, Ogg or MP3, or a TTF or OTF
    #[arg(value_name = "FILE|FOLDER")]
    source: PathBuf,
    /// What a model is, if it is no robot
    #[arg(long = "as", value_name = "KIND", conflicts_with_all = ["title", "class", "mass"])]
    kind: Option<Kind>,
    /// What commands call it [default: its file's name]
    #[arg(long)]
    name: Option<String>,
    /// What an audience calls it [default: from its name]
    #[arg(long)]
    title: Option<String>,
    /// Its weight class: antweight, beetleweight and so on, or one of the project's [default: from its size]
    #[arg(long)]
    class: Option<String>,
    /// The whole robot's mass: 1.36kg, 454g or 3lb [default: its class's limit]
    #[arg(long)]
    mass: Option<Mass>,
    #[command(flatten)]
    weapon: WeaponFlag,
    #[command(flatten)]
    shapes: ShapeFlags,
    #[command(flatten)]
    read: ReadFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// For kit bots
    Part,
    /// For sets
    Piece,
}

pub fn run(arguments: Arguments, project: &Project, console: Console) -> Result<Status, Failure> {
    let Arguments { source, kind, name, title, class, mass, weapon, shapes, read } = arguments;
    if let Some(art) = Art::of(&source) {
        let recipe = art.add(&source, name.as_deref(), project)?;
        console.say(&format!("wrote {}", recipe.display()));
        return console.finish(Status::Done, json!({"files": [recipe], "warnings": []}));
    }
    let failure = |error| match error {
        AddError::Input(error) => Failure::from(error),
        AddError::Write(error) => error.into(),
    };
    let label = source.file_name().unwrap_or_default().to_string_lossy().into_owned();
    if let Some(kind) = kind {
        let purpose = if matches!(kind, Kind::Part) { Purpose::Part } else { Purpose::Piece };
        let (files, warnings) = console.run(&label, Some(&source), |progress, warnings| {
            project.add_model(&source, name.as_deref(), (purpose, &read.settings()), progress, warnings)
        });
        let files = files.map_err(failure)?;
        files.iter().for_each(|file| console.say(&format!("wrote {}", file.display())));
        return console.finish(Status::Done, json!({"files": files, "warnings": warnings_json(&warnings)}));
    }
    let flags = Settings { mass, ..weapon.added_to(shapes.added_to(read.settings())) };
    let addition = Addition { source, name, title, class, flags, corrections: None };
    let (added, warnings) = console
        .run(&label, Some(&addition.source), |progress, warnings| project.add(&addition, progress, warnings));
    let Added { name, bot, set, files } = added.map_err(failure)?;

    summary(&set, &[]).iter().for_each(|line| console.say(line));
    console.say(&format!("  class   {}, {:.3} kg", bot.class.id, set.mass));
    files.iter().for_each(|file| console.say(&format!("  wrote   {}", file.display())));
    console.say(&format!(
        "Open the report, mend any wrong guess in the robot file, and try `pitcrew fight {name}`."
    ));
    let mut document = json!({"name": name, "title": bot.title(), "class": bot.class.id, "mass": set.mass});
    extend(&mut document, details(&set, &files));
    document["warnings"] = warnings_json(&warnings);
    console.finish(Status::Done, document)
}
