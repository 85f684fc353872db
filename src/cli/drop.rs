//! `pitcrew drop`.

use std::path::PathBuf;

use pitcrew_arena::{Landing, drop_each_way};
use pitcrew_project::{LoadedBot, Project};
use serde_json::json;

use super::console::{Console, warnings_json, with_progress_bar};
use super::loading::{CadFlags, load};
use super::{Failure, Status};

const EXAMPLES: &str = "\
Examples:
  pitcrew drop undercutter
  pitcrew drop robot.glb --tolerance 0.5mm --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A bot's name in the project, a bot file, or a CAD file
    bot: PathBuf,
    #[command(flatten)]
    cad: CadFlags,
}

pub fn run(arguments: &Arguments, project: &Project, console: Console) -> Result<Status, Failure> {
    let (LoadedBot { design, .. }, warnings) =
        load(&project.bot(&arguments.bot)?, arguments.cad.settings(true), project, console)?;
    let drops = with_progress_bar(&design.name, |progress| drop_each_way(&design, progress))?;
    let landings = Vec::from_iter(drops.into_iter().map(|(landing, _)| landing));

    let heading = ["dropped", "rests", "settled", "sink", "hover", "on"].map(str::to_owned);
    console.table(&[heading].into_iter().chain(landings.iter().map(row)).collect::<Vec<_>>());
    for landing in &landings {
        for &fault in &landing.faults {
            console.error(&format!("{}, dropped {}: {}", design.name, landing.name, landing.explain(fault)));
        }
    }
    let is_sound = landings.iter().all(|landing| landing.faults.is_empty());
    let status = if is_sound { Status::Done } else { Status::LimitNotMet };
    console.finish(
        status,
        json!({
            "name": design.name,
            "class": design.class.id,
            "poses": landings,
            "warnings": warnings_json(&warnings),
        }),
    )
}

fn row(landing: &Landing) -> [String; 6] {
    [
        landing.name.to_string(),
        landing.rests.to_string(),
        if landing.settled { format!("{:.2} s", landing.seconds) } else { "no".to_owned() },
        length(landing.sink),
        length(landing.hover),
        landing.touching.join(", "),
    ]
}

fn length(metres: f64) -> String {
    format!("{:.2} mm", 1000.0 * metres)
}
