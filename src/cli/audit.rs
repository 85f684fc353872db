//! `pitcrew audit`.

use std::path::{Path, PathBuf};

use pitcrew::{Length, Progress, Warnings};
use pitcrew_base::millimetres;
use pitcrew_base::output::write_outputs;
use pitcrew_hitbox::{Audit, HitboxFile};
use pitcrew_kit::Catalogue;
use pitcrew_project::{CadSource, File};
use serde_json::json;

use super::console::{Console, extend, failure_json, headline, paths_json, warnings_json};
use super::{Failure, ReadFlags, Status, WeaponFlag};

const EXAMPLES: &str = "\
Examples:
  pitcrew audit robot.glb hand_made.obj
  pitcrew audit robot.glb hitboxes/robot.hitbox.json --max-error 3mm
  pitcrew audit robot.glb new.hitbox.json --before old.hitbox.json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A CAD file: STEP, glTF, GLB, FBX, STL, OBJ, PLY, 3MF, or a zip of one
    model: PathBuf,
    /// Its hitboxes: Pitcrew's JSON, or an OBJ or a GLB with one convex mesh for each
    hitboxes: PathBuf,
    /// Earlier hitboxes to compare them with
    #[arg(long, value_name = "OLD")]
    before: Option<PathBuf>,
    /// Exit with 1 if the excess or the miss, at rest or at speed, is over this: 3mm, 0.1in, or 1% of the model's box diagonal
    #[arg(long, value_name = "LEN", allow_hyphen_values = true)]
    max_error: Option<Length>,
    #[command(flatten)]
    weapon: WeaponFlag,
    /// The folder to write the report into
    #[arg(short, long, value_name = "DIR", default_value = "hitboxes")]
    output: PathBuf,
    #[command(flatten)]
    read: ReadFlags,
}

pub fn run(arguments: &Arguments, catalogue: &Catalogue, console: Console) -> Result<Status, Failure> {
    let label = arguments.model.file_name().unwrap_or_default().to_string_lossy();
    let (audit, warnings) = console.run(&label, Some(&arguments.model), |progress, warnings| {
        let audit = measure(arguments, catalogue, progress, warnings)?;
        write(&audit, &arguments.output, warnings).map(|files| (files, audit))
    });
    let (files, audit) = audit?;

    let tables = [audit.summary(), audit.floors()];
    let [excess, miss] = audit.after.worst_places();
    let lead =
        [headline(&audit.model), format!("  excess  {excess}"), format!("  miss    {miss}"), String::new()];
    let wrote = files.iter().map(|file| format!("wrote {}", file.display()));
    let tables = tables.iter().flat_map(|table| table.lines().into_iter().chain([String::new()]));
    lead.into_iter().chain(tables).chain(wrote).for_each(|line| console.say(&line));

    let mut report = json!({
        "file": arguments.model.to_string_lossy(),
        "status": Status::Done as u8,
        "output_from_file": audit.model.output_from_file().transpose().to_cols_array_2d(),
        "files": paths_json(&files),
        "warnings": warnings_json(&warnings),
    });
    extend(&mut report, json!(audit.after));
    if let Some(before) = &audit.before {
        report["before"] = json!(before);
    }
    let failure = check_limit(arguments, &audit).err();
    if let Some(failure) = &failure {
        console.error(&failure.message);
        extend(&mut report, failure_json(failure));
    }
    console.document(&report);
    Ok(failure.map_or(Status::Done, |failure| failure.status))
}

fn measure(
    arguments: &Arguments,
    catalogue: &Catalogue,
    progress: &Progress,
    warnings: &Warnings,
) -> Result<Audit, Failure> {
    progress.begin("reading", 0);
    let after = HitboxFile::read(&arguments.hitboxes, warnings)?;
    let before = arguments.before.as_ref().map(|path| HitboxFile::read(path, warnings)).transpose()?;
    let mut flags = arguments.weapon.added_to(arguments.read.settings());
    flags.read.unit = flags.read.unit.or(after.unit());
    let source = CadSource::open(&File::on_disk(arguments.model.clone()), &flags, catalogue)?;
    let robot = source.robot(progress, warnings)?;
    let (cad, sets) = ((&robot, source.segment(&robot, progress)?), (&after, before.as_ref()));
    pitcrew_hitbox::audit(cad, sets, arguments.max_error, progress, warnings)
        .map_err(|error| error.of_file(&arguments.model).into())
}

fn write(audit: &Audit, folder: &Path, warnings: &Warnings) -> Result<Vec<PathBuf>, Failure> {
    let name = audit.model.name();
    let page = pitcrew_export::audit_html(audit, &warnings.to_vec()).into_bytes();
    let mut files = vec![(format!("{name}.audit.html"), page)];
    if audit.before.is_some() {
        let tables = [audit.summary(), audit.floors()].map(|table| table.markdown().join("\n") + "\n");
        files.push((format!("{name}.audit.md"), tables.join("\n").into_bytes()));
    }
    Ok(write_outputs(folder, &files, warnings)?)
}

fn check_limit(arguments: &Arguments, audit: &Audit) -> Result<(), Failure> {
    let Some(limit) = arguments.max_error.map(|limit| limit.resolve(audit.model.bounds().diagonal())) else {
        return Ok(());
    };
    match audit.after.distances().into_iter().find(|&(_, error)| error > limit) {
        Some((kind, error)) => {
            let (file, [error, limit]) = (arguments.hitboxes.display(), [error, limit].map(millimetres));
            let message = format!("{file}: the {kind} is {error} mm, over the --max-error of {limit} mm");
            Err(Failure::new(Status::LimitNotMet, message))
        }
        None => Ok(()),
    }
}
