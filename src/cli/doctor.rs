//! `pitcrew doctor`.

use std::path::Path;

use pitcrew_base::FileError;
use pitcrew_cad::Converter;
use pitcrew_project::Project;
use serde_json::{Value, json};

use super::Status;
use super::console::Console;

/// One thing that some commands need. It is what was found, or else what to do.
struct Check {
    name: &'static str,
    needed_for: &'static str,
    result: Result<String, String>,
}

pub fn run(project: Option<&Path>, console: Console) -> Status {
    let checks = [
        check("project", "baking, fights and capture", find_project(project)),
        check("graphics", "capture and the hub", pitcrew_capture::adapter()),
        check("ffmpeg", "reels as video", pitcrew_capture::ffmpeg_version()),
        check("step", "STEP files", Converter::find()),
        #[cfg(feature = "hub")]
        check("window", "the hub", pitcrew_hub::window_system()),
    ];
    console.say(&format!("pitcrew {}", env!("CARGO_PKG_VERSION")));
    console.table(&checks.each_ref().map(|Check { name, needed_for, result }| match result {
        Ok(found) => ["  ok".to_owned(), (*name).to_owned(), found.clone()],
        Err(advice) => ["  missing".to_owned(), (*name).to_owned(), format!("for {needed_for}: {advice}")],
    }));
    let status =
        if checks.iter().all(|check| check.result.is_ok()) { Status::Done } else { Status::LimitNotMet };
    let entry = |Check { name, needed_for, result }: &Check| {
        let (Ok(message) | Err(message)) = result;
        json!({"name": name, "ok": result.is_ok(), "needed_for": needed_for, "message": message})
    };
    let checks: Value = checks.iter().map(entry).collect();
    console
        .document(&json!({"status": status as u8, "version": env!("CARGO_PKG_VERSION"), "checks": checks}));
    status
}

fn find_project(folder: Option<&Path>) -> Result<String, FileError> {
    Ok(Project::open(folder)?
        .folder()
        .map_or("the built-in one".to_owned(), |folder| Path::new(".").join(folder).display().to_string()))
}

fn check(name: &'static str, needed_for: &'static str, found: Result<impl ToString, impl ToString>) -> Check {
    Check { name, needed_for, result: found.map(|it| it.to_string()).map_err(|it| it.to_string()) }
}
