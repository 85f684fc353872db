//! `pitcrew rig`.

use std::path::PathBuf;

use pitcrew::Mass;
use pitcrew_hitbox::{Decision, Settings};
use pitcrew_kit::Catalogue;
use pitcrew_project::{CadSource, File};

use super::console::Console;
use super::fitting::FitFlags;
use super::{Failure, Status, WeaponFlag};

const EXAMPLES: &str = "\
Examples:
  pitcrew rig robot.step
  pitcrew rig robot.step --explain
  pitcrew rig stl_files --assembly
  pitcrew rig robot.glb --weapon Drum --class beetleweight
  pitcrew rig robot.glb --merge --max-hulls 26 --format json,godot";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A CAD file: STEP, glTF, GLB, FBX, STL, OBJ, PLY, 3MF, or a zip of one
    model: PathBuf,
    #[command(flatten)]
    weapon: WeaponFlag,
    /// The whole robot's mass: 1.36kg, 454g or 3lb [default: what its materials weigh]
    #[arg(long, conflicts_with = "class")]
    mass: Option<Mass>,
    /// A weight class whose limit is the mass: antweight, beetleweight and so on, or one of the project's
    #[arg(long)]
    class: Option<String>,
    /// The game's physics steps a second, which set the speed that a weapon's sectors are good to [default: 60]
    #[arg(long, value_name = "HZ")]
    step_rate: Option<f64>,
    /// Give the evidence for each choice, and its runner-up
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    fit: FitFlags,
}

pub fn run(arguments: &Arguments, catalogue: &Catalogue, console: Console) -> Result<Status, Failure> {
    let limit = arguments.class.as_ref().map(|class| Mass::of_class_in(class, catalogue)).transpose();
    let limit = limit.map_err(|error| Failure::new(Status::BadInput, format!("--class: {error}")))?;
    let flags = Settings {
        mass: arguments.mass.or(limit),
        step_rate: arguments.step_rate,
        ..arguments.weapon.added_to(arguments.fit.settings())
    };
    let mut decisions = Vec::new();
    let (status, mut report) =
        arguments.fit.run(&arguments.model, &flags, console, |file, progress, warnings| {
            let source = CadSource::new(&File::on_disk(arguments.model.clone()), file, catalogue)?;
            let set = source.rig(progress, warnings)?;
            if arguments.explain {
                decisions =
                    source.segment(&source.robot(progress, &Default::default())?, progress)?.decisions;
            }
            Ok(set)
        });
    if arguments.explain {
        decisions.iter().flat_map(explained).for_each(|line| console.say(&line));
        report["explanation"] = serde_json::json!(decisions);
    }
    console.document(&report);
    Ok(status)
}

fn explained(Decision { choice, evidence, runner_up }: &Decision) -> Vec<String> {
    let reasons = evidence.iter().map(|(reason, score)| format!("  {score:+5.1}  {reason}"));
    let runner_up = runner_up.iter().map(|it| match it.margin < 0.0 {
        true => "  It cannot go with a stronger choice.".to_owned(),
        false => format!("  The runner-up, by {:.1}: {}", it.margin, it.choice),
    });
    [String::new(), choice.clone()].into_iter().chain(reasons).chain(runner_up).collect()
}
