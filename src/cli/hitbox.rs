//! `pitcrew hitbox`.

use std::collections::HashMap;
use std::path::PathBuf;

use pitcrew::Robot;
use pitcrew_kit::Catalogue;
use pitcrew_project::File;
use serde_json::json;

use super::console::Console;
use super::fitting::FitFlags;
use super::{Failure, Status};

const EXAMPLES: &str = "\
Examples:
  pitcrew hitbox robot.glb
  pitcrew hitbox fork.stl wedge.stl --units mm --tolerance 0.5mm
  pitcrew hitbox robot.glb --merge --max-hulls 24 --format json,obj";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// CAD files: STEP, glTF, GLB, FBX, STL, OBJ, PLY, 3MF, or a zip of one
    #[arg(required = true, value_name = "MODEL")]
    models: Vec<PathBuf>,
    #[command(flatten)]
    fit: FitFlags,
}

pub fn run(arguments: &Arguments, catalogue: &Catalogue, console: Console) -> Result<Status, Failure> {
    refuse_shared_stems(&arguments.models)?;
    let flags = arguments.fit.settings();
    let fit = |path: &PathBuf| {
        arguments.fit.run(path, &flags, console, |file, progress, warnings| {
            let robot = Robot::new(file.read_model(path, progress, warnings)?, &file, catalogue)?;
            pitcrew::fit_hitboxes(&robot, &robot.options().fit, progress, warnings)
                .map_err(|error| error.of_file(path))
        })
    };
    let (statuses, reports): (Vec<_>, Vec<_>) = arguments.models.iter().map(fit).unzip();
    let worst = statuses.into_iter().max().unwrap_or(Status::Done);
    console.finish(worst, json!({"models": reports}))
}

/// Case is ignored, as it is by the file systems of Windows and macOS.
fn refuse_shared_stems(models: &[PathBuf]) -> Result<(), Failure> {
    let mut first_with = HashMap::new();
    for path in models {
        let stem = File::on_disk(path.clone()).stem();
        if let Some(first) = first_with.insert(stem.to_lowercase(), path) {
            let (first, second) = (first.display(), path.display());
            let message = format!(
                "{first} and {second} have the same stem, so their outputs would collide; rename one, or use a separate -o for each"
            );
            return Err(Failure::new(Status::BadInput, message));
        }
    }
    Ok(())
}
