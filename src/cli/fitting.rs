//! What `hitbox` and `rig` share: their flags, writing a set, and telling of it.

use std::path::{Path, PathBuf};

use pitcrew::{Body, FitOptions, Format, HitboxSet, Progress, Warnings};
use pitcrew_base::{FileError, counted, millimetres};
use pitcrew_hitbox::{RobotFile, Settings};
use serde_json::{Value, json};

use super::console::{Console, extend, failure_json, headline, paths_json, warnings_json};
use super::{Failure, ReadFlags, ShapeFlags, Status};

#[derive(clap::Args)]
pub struct FitFlags {
    /// The folder to write into
    #[arg(short, long, value_name = "DIR", default_value = "hitboxes")]
    output: PathBuf,
    /// What to write: any of json, obj, glb, html, godot, unreal, unity, mjcf, urdf and khr (experimental)
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "json,glb,html")]
    format: Vec<Format>,
    #[command(flatten)]
    shapes: ShapeFlags,
    #[command(flatten)]
    read: ReadFlags,
}

impl FitFlags {
    pub fn settings(&self) -> Settings {
        self.shapes.added_to(self.read.settings())
    }

    fn check_vertices(&self, options: &FitOptions) -> Result<(), Failure> {
        let Some(format) = self.format.iter().find(|it| it.max_vertices() < options.max_vertices) else {
            return Ok(());
        };
        let message = format!(
            "{format} takes hulls of at most {} vertices; lower --max-vertices",
            format.max_vertices()
        );
        Err(Failure::new(Status::BadInput, message))
    }

    /// Reads one model, fits it, writes it and tells of it. Returns its status, and its entry for `--json`.
    pub fn run(
        &self,
        path: &Path,
        flags: &Settings,
        console: Console,
        fit: impl FnOnce(RobotFile, &Progress, &Warnings) -> Result<HitboxSet, FileError>,
    ) -> (Status, Value) {
        let label = path.file_name().unwrap_or_default().to_string_lossy();
        let (outcome, warnings) = console.run(&label, Some(path), |progress, warnings| {
            progress.begin("reading", 0);
            let robot_file = RobotFile::beside(path, flags)?;
            self.check_vertices(&robot_file.settings().options().fit)?;
            let set = fit(robot_file, progress, warnings)?;
            progress.begin("writing", 0);
            let files = pitcrew_export::write_set(&set, path, &self.format, &self.output, warnings)?;
            Ok((set, files))
        });

        let (mut status, mut report) =
            (Status::Done, json!({"file": path.to_string_lossy(), "status": Status::Done as u8}));
        if let Ok((set, files)) = &outcome {
            summary(set, files).iter().for_each(|line| console.say(line));
            extend(&mut report, details(set, files));
        }
        if let Err(failure) = outcome.and_then(|(set, _)| check_tolerance(path, &set)) {
            console.error(&failure.message);
            extend(&mut report, failure_json(&failure));
            status = failure.status;
        }
        report["warnings"] = warnings_json(&warnings);
        (status, report)
    }
}

fn check_tolerance(path: &Path, set: &HitboxSet) -> Result<(), Failure> {
    let Some(tolerance) = set.fit.tolerance.filter(|_| !set.fit.is_within_tolerance) else { return Ok(()) };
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

pub fn summary(set: &HitboxSet, files: &[PathBuf]) -> Vec<String> {
    let model = set.model();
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
    let mut error = if set.fit.error < set.fit.resolution {
        format!("  error   under {} mm", millimetres(set.fit.resolution))
    } else {
        let place = set.fit.worst_point.map(millimetres).join(", ");
        format!("  error   {} mm ({share:.2}%) at ({place}) mm", millimetres(set.fit.error))
    };
    if let Some(probe) = set.fit.probe {
        error += &format!(", by a probe of {} mm", millimetres(probe));
    }
    if let Some(tolerance) = set.fit.tolerance {
        error += &format!("; tolerance {} mm", millimetres(tolerance));
    }
    // A URDF's many meshes are in a folder beside it.
    let folder = files.first().and_then(|file| file.parent());
    let files = files.iter().filter(|file| file.parent() == folder);
    let files = files.map(|file| format!("  wrote   {}", file.display()));
    let lines = [headline(model), shapes, error].into_iter().chain(holes_summary(set));
    lines.chain(rig_summary(set)).chain(files).collect()
}

/// A line for each part's holes of one width.
fn holes_summary(set: &HitboxSet) -> Vec<String> {
    let mut holes = Vec::from_iter(set.filled_holes.iter().map(|hole| (&hole.part, millimetres(hole.width))));
    holes.sort();
    let total = (!holes.is_empty()).then(|| format!("  filled  {}", counted(holes.len(), "hole", "holes")));
    let alike = holes.chunk_by(PartialEq::eq).map(|alike| {
        let (part, width) = &alike[0];
        format!("          {} of {width} mm in {part}", alike.len())
    });
    total.into_iter().chain(alike).collect()
}

fn rig_summary(set: &HitboxSet) -> Vec<String> {
    let Some(rig) = &set.rig else { return Vec::new() };
    let bodies = set.bodies.iter().map(|body| {
        let (parts, shapes) =
            (counted(body.parts.len(), "part", "parts"), counted(body.shapes.len(), "shape", "shapes"));
        let radius = body
            .joint
            .as_ref()
            .map_or(String::new(), |joint| format!(", radius {} mm", millimetres(joint.radius)));
        let action =
            body.joint.as_ref().and_then(|joint| joint.action).map_or(String::new(), |it| format!("{it}, "));
        format!("  {:7} {action}{parts}, {shapes}, {:.1} g{radius}", body.name, 1000.0 * body.mass)
    });
    bodies
        .chain(
            rig.poses.iter().map(|pose| format!("  rests   {} on {}", pose.name, pose.touching.join(", "))),
        )
        .collect()
}

pub fn details(set: &HitboxSet, files: &[PathBuf]) -> Value {
    let model = set.model();
    let mut details = json!({
        "size": model.size(),
        "parts": model.parts().len(),
        "absorbed": absorbed(set),
        "shapes": set.shapes().count(),
        "files": paths_json(files),
    });
    extend(&mut details, json!(set.fit));
    if !set.filled_holes.is_empty() {
        details["filled_holes"] = json!(set.filled_holes);
    }
    if let Some(rig) = &set.rig {
        let body = |body: &Body| json!({"name": body.name, "role": body.role, "parts": body.parts, "shapes": body.shapes.len(), "mass": body.mass});
        extend(
            &mut details,
            json!({"bodies": set.bodies.iter().map(body).collect::<Value>(), "poses": rig.poses}),
        );
    }
    details
}
