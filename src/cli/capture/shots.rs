//! `pitcrew capture shots` and `pitcrew capture accept`.

use std::path::PathBuf;

use pitcrew::Warnings;
use pitcrew_base::counted;
use pitcrew_capture::{Accepted, Comparison, ShotOptions, ShotVerdict, Shots, Size};
use pitcrew_project::Project;
use serde_json::json;

use super::flags::{DrawFlags, OutputFlag};
use crate::cli::console::{Console, extend, paths_json, warnings_json};
use crate::cli::{Failure, Status};

const EXAMPLES: &str = "\
Examples:
  pitcrew capture shots
  pitcrew capture shots --only '*.hero' --size 3840x2160 --quality high --transparent
  pitcrew capture shots --baseline baseline";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    output: OutputFlag,
    /// In pixels
    #[arg(long, value_name = "WxH", default_value_t = Size::default())]
    size: Size,
    /// Where hero shots are taken: a set's name in the project, or a set's file
    #[arg(long, value_name = "SET", default_value = pitcrew_project::ARENA)]
    set: PathBuf,
    /// Leave out the background, and keep the shadow
    #[arg(long)]
    transparent: bool,
    /// Take only the shots whose names match, such as 'heron.*'. It may be repeated
    #[arg(long, value_name = "GLOB")]
    only: Vec<String>,
    /// Compare with the pictures in this folder, write report.html, and exit with 1 on a change
    #[arg(long, value_name = "DIR")]
    baseline: Option<PathBuf>,
    /// How many of a shot's pixels may look different [default: 0.01%]
    #[arg(long, value_name = "PERCENT", value_parser = percent, requires = "baseline")]
    threshold: Option<f64>,
    #[command(flatten)]
    draw: DrawFlags,
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  pitcrew capture accept --baseline baseline")]
pub struct AcceptArguments {
    #[command(flatten)]
    output: OutputFlag,
    /// The folder to keep them in [default: the one that the run was compared with, else baseline]
    #[arg(long, value_name = "DIR")]
    baseline: Option<PathBuf>,
    /// Accept only those whose names match, such as 'heron.*'. It may be repeated
    #[arg(long, value_name = "GLOB")]
    only: Vec<String>,
}

/// As a share.
fn percent(text: &str) -> Result<f64, String> {
    let number =
        text.trim_end_matches('%').trim().parse().ok().filter(|number| (0.0..=100.0).contains(number));
    number.map(|number: f64| number / 100.0).ok_or_else(|| "give a percentage, from 0% to 100%".to_owned())
}

pub fn run(arguments: &Arguments, project: &Project, console: Console) -> Result<Status, Failure> {
    let options = ShotOptions {
        output: arguments.output.folder(),
        set: arguments.set.clone(),
        size: arguments.size,
        quality: arguments.draw.quality,
        transparent: arguments.transparent,
        only: arguments.only.clone(),
        baseline: arguments.baseline.clone(),
        threshold: arguments.threshold.unwrap_or(pitcrew_capture::USUAL_THRESHOLD),
    };
    let (shots, warnings) =
        arguments.draw.run(&project.name, project, |loader| pitcrew_capture::shots(&options, loader));
    console.warnings(&warnings);
    let Shots { files, drawn, adapter, comparison } = shots?;
    let count = counted(files.len(), "shot", "shots");
    let kept = Some(files.len() - drawn)
        .filter(|&it| it > 0)
        .map_or(String::new(), |it| format!("; {it} had not changed"));
    console.say(&format!("wrote {} to {}, drawn by {adapter}{kept}", count, options.output.display()));

    let (mut document, mut status) = (
        json!({"files": paths_json(&files), "drawn": drawn, "adapter": adapter, "warnings": warnings_json(&warnings)}),
        Status::Done,
    );
    if let Some(Comparison { changes, mismatches, report }) = comparison {
        mismatches.iter().for_each(|mismatch| console.warning(mismatch));
        let changed: Vec<_> = changes.iter().filter(|change| change.verdict != ShotVerdict::Same).collect();
        console.table(&Vec::from_iter(
            changed.iter().map(|change| [format!("  {}", change.name), change.detail.clone()]),
        ));
        if changed.is_empty() {
            console.say("they match the baseline");
        } else {
            status = Status::LimitNotMet;
            console.say(&format!(
                "{} changed; open {}, and keep them with `pitcrew capture accept`",
                changed.len(),
                report.display()
            ));
        }
        let report = report.to_string_lossy();
        extend(
            &mut document,
            json!({"changed": changed.len(), "shots": changes, "mismatches": mismatches, "report": report}),
        );
    }
    console.finish(status, document)
}

pub fn accept(arguments: &AcceptArguments, project: &Project, console: Console) -> Result<Status, Failure> {
    let warnings = Warnings::default();
    let Accepted { baseline, shots, removed } = pitcrew_capture::accept(
        project,
        &arguments.output.folder(),
        arguments.baseline.as_deref(),
        &arguments.only,
        &warnings,
    )?;
    console.warnings(&warnings.to_vec());
    console.say(&format!("accepted {} into {}", counted(shots.len(), "shot", "shots"), baseline.display()));
    removed.iter().for_each(|name| console.say(&format!("  removed {name}, which is no longer taken")));
    let baseline = baseline.to_string_lossy();
    console.finish(
        Status::Done,
        json!({
            "baseline": baseline,
            "accepted": shots,
            "removed": removed,
            "warnings": warnings_json(&warnings.to_vec()),
        }),
    )
}
