//! `pitcrew hitbox`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use pitcrew::{FitOptions, Format, HitboxSet, Length, Model, Progress, Warnings};
use pitcrew_base::{millimetres, write_files};
use serde_json::{Value, json};

use super::console::{Console, counted, failure_json, headline, warnings_json, with_progress_bar};
use super::{Failure, ReadFlags, Status};

const EXAMPLES: &str = "\
Examples:
  pitcrew hitbox robot.glb
  pitcrew hitbox fork.stl wedge.stl --units mm --tolerance 0.5mm
  pitcrew hitbox robot.glb --merge --max-hulls 24 --format json,obj";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// CAD files: glTF, GLB, STL, OBJ or 3MF
    #[arg(required = true, value_name = "MODEL")]
    models: Vec<PathBuf>,
    /// The folder to write into
    #[arg(short, long, value_name = "DIR", default_value = "hitboxes")]
    output: PathBuf,
    /// What to write: any of json, obj, glb and html
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "json,glb,html")]
    format: Vec<Format>,
    /// The furthest that the hitboxes may reach into air: 0.5mm, 0.02in, or 1.5% of the model's box
    /// diagonal [default: 1%]
    #[arg(long, value_name = "LEN", allow_hyphen_values = true)]
    tolerance: Option<Length>,
    /// A cap on shapes. Given alone: the closest fit that N shapes allow
    #[arg(long, value_name = "N")]
    max_hulls: Option<usize>,
    /// A cap on a hull's corners, 8 or more
    #[arg(long, value_name = "N", default_value_t = FitOptions::default().max_vertices)]
    max_vertices: usize,
    /// Let a shape span parts and fill sealed insides, for the fewest shapes
    #[arg(long)]
    merge: bool,
    #[command(flatten)]
    read: ReadFlags,
}

struct Outcome {
    model: Model,
    set: HitboxSet,
    files: Vec<PathBuf>,
}

pub fn run(arguments: &Arguments, console: Console) -> Result<Status, Failure> {
    refuse_shared_stems(&arguments.models)?;
    let (mut worst, mut reports) = (Status::Done, Vec::new());
    for path in &arguments.models {
        let warnings = Warnings::default();
        let label = path.file_name().unwrap_or_default().to_string_lossy();
        let outcome =
            with_progress_bar(&label, |progress| fit_and_write(path, arguments, progress, &warnings));
        console.warn(path, &warnings.to_vec());

        let mut report = json!({"file": path.to_string_lossy(), "status": Status::Done as u8});
        if let Ok(outcome) = &outcome {
            summary(outcome).iter().for_each(|line| console.say(line));
            extend(&mut report, details(outcome));
        }
        if let Err(failure) = outcome.and_then(|outcome| check_tolerance(path, &outcome.set)) {
            console.error(&failure.message);
            extend(&mut report, failure_json(&failure));
            worst = worst.max(failure.status);
        }
        report["warnings"] = warnings_json(&warnings.to_vec());
        reports.push(report);
    }
    console.document(&json!({"status": worst as u8, "models": reports}));
    Ok(worst)
}

/// Case is ignored, as it is by the file systems of Windows and macOS.
fn refuse_shared_stems(models: &[PathBuf]) -> Result<(), Failure> {
    let mut first_with = HashMap::new();
    for path in models {
        if let Some(first) =
            first_with.insert(path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase(), path)
        {
            let (first, second) = (first.display(), path.display());
            let message = format!(
                "{first} and {second} have the same stem, so their outputs would collide; rename one, or use a separate -o for each"
            );
            return Err(Failure::new(Status::BadInput, message));
        }
    }
    Ok(())
}

fn fit_and_write(
    path: &Path,
    arguments: &Arguments,
    progress: &Progress,
    warnings: &Warnings,
) -> Result<Outcome, Failure> {
    progress.begin("reading", 0);
    let model = pitcrew::read_model(path, &arguments.read.options(), warnings)?;

    let mut options = FitOptions::default();
    (options.tolerance, options.merge) = (arguments.tolerance, arguments.merge);
    (options.max_hulls, options.max_vertices) = (arguments.max_hulls, arguments.max_vertices);
    let set = pitcrew::fit_hitboxes(&model, &options, progress, warnings)
        .map_err(|error| Failure::new(Status::BadInput, format!("{}: {error}", path.display())))?;

    progress.begin("writing", 0);
    let formats = arguments
        .format
        .iter()
        .enumerate()
        .filter(|&(index, format)| !arguments.format[..index].contains(format));
    let contents = formats.map(|(_, &format)| {
        (format.file_name(model.name()), pitcrew::export(&set, &model, format, &warnings.to_vec()))
    });
    let files = write_files(&arguments.output, &contents.collect::<Vec<_>>())?;
    Ok(Outcome { model, set, files })
}

fn check_tolerance(path: &Path, set: &HitboxSet) -> Result<(), Failure> {
    let Some(tolerance) = set.fit.tolerance.filter(|_| !set.fit.is_within_tolerance()) else { return Ok(()) };
    let [error, tolerance] = [set.fit.error, tolerance].map(millimetres);
    let message = format!(
        "{}: --max-hulls forced an error of {error} mm, over the tolerance of {tolerance} mm; raise either",
        path.display()
    );
    Err(Failure::new(Status::LimitNotMet, message))
}

fn absorbed(set: &HitboxSet) -> usize {
    set.bodies.iter().map(|body| body.absorbed.len()).sum()
}

fn summary(Outcome { model, set, files }: &Outcome) -> Vec<String> {
    let kinds = [("hull", "hulls"), ("box", "boxes"), ("cylinder", "cylinders")].into_iter().filter_map(
        |(one, many)| {
            let count = set.shapes().filter(|shape| shape.kind() == one).count();
            (count > 0).then(|| counted(count, one, many))
        },
    );
    let mut shapes = format!("  shapes  {}: {}", set.shapes().count(), kinds.collect::<Vec<_>>().join(", "));
    if absorbed(set) > 0 {
        shapes += &format!("; {} absorbed", counted(absorbed(set), "part", "parts"));
    }

    let share = 100.0 * set.fit.error / model.bounds().diagonal();
    let mut error = format!("  error   {} mm ({share:.2}%)", millimetres(set.fit.error));
    if set.fit.error > 0.0 {
        error += &format!(" at ({}) mm", set.fit.worst_point.map(millimetres).join(", "));
    }
    if let Some(tolerance) = set.fit.tolerance {
        error += &format!("; tolerance {} mm", millimetres(tolerance));
    }
    [headline(model), shapes, error]
        .into_iter()
        .chain(files.iter().map(|file| format!("  wrote   {}", file.display())))
        .collect()
}

fn details(Outcome { model, set, files }: &Outcome) -> Value {
    let mut details = json!({
        "size": model.size(),
        "parts": model.parts().len(),
        "absorbed": absorbed(set),
        "shapes": set.shapes().count(),
        "files": files.iter().map(|file| file.to_string_lossy()).collect::<Vec<_>>(),
    });
    extend(&mut details, json!(set.fit));
    details
}

fn extend(object: &mut Value, more: Value) {
    if let (Value::Object(fields), Value::Object(more)) = (object, more) {
        fields.extend(more);
    }
}
