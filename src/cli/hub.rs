//! `pitcrew hub`, which is also what `pitcrew` alone does.

use std::path::{Path, PathBuf};

use pitcrew_base::output::write_outputs;
use pitcrew_base::{FileError, Warnings};
use pitcrew_capture::Size;
use pitcrew_hub::{HubError, Options, Tab, Theme};
use pitcrew_project::Project;
use serde_json::json;

use super::console::{Console, warnings_json};
use super::{Failure, Status, variant};

const EXAMPLES: &str = "\
Examples:
  pitcrew hub robot.glb
  pitcrew hub --tab garage
  pitcrew hub --tab hitboxes --screenshot hub.png";

#[derive(Default, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A CAD file or a bot file to open
    file: Option<PathBuf>,
    /// home, hitboxes, library, workshop, sets, garage, capture, jobs or docs [default: the last one open]
    #[arg(long, value_name = "NAME", value_parser = variant::<Tab>)]
    tab: Option<Tab>,
    /// dark, light or system [default: the last one chosen]
    #[arg(long, value_parser = variant::<Theme>)]
    theme: Option<Theme>,
    /// Open no window, and write a PNG of the tab with something in it
    #[arg(long, value_name = "FILE", value_parser = png_path)]
    screenshot: Option<PathBuf>,
    /// The screenshot's size, in pixels [default: 1280x720]
    #[arg(long, value_name = "WxH", requires = "screenshot")]
    size: Option<Size>,
}

fn png_path(text: &str) -> Result<PathBuf, &'static str> {
    let is_png = |path: &PathBuf| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png"));
    Some(PathBuf::from(text)).filter(is_png).ok_or("a screenshot is a PNG, so its name must end in .png")
}

pub fn run(
    arguments: Arguments,
    project: Result<Project, FileError>,
    console: Console,
) -> Result<Status, Failure> {
    let Arguments { file, tab, theme, screenshot, size } = arguments;
    if let Some(missing) = file.as_ref().filter(|file| !file.exists()) {
        return Err(FileError::new(missing, "there is no such file").into());
    }
    // No one is there to read a message in a screenshot.
    let project = if screenshot.is_some() { Ok(project?) } else { project };
    let (options, mut document) =
        (Options { project, tab, file, theme }, json!({"status": Status::Done as u8}));
    match screenshot {
        None => pitcrew_hub::open_window(options)?,
        Some(path) => {
            let png = pitcrew_capture::png(
                pitcrew_hub::screenshot(options, size.unwrap_or_default())?,
                Default::default(),
            );
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let warnings = Warnings::default();
            write_outputs(path.parent().unwrap_or(Path::new("")), &[(name, png)], &warnings)?;
            console.warnings(&warnings.to_vec());
            document["warnings"] = warnings_json(&warnings.to_vec());
            console.say(&format!("wrote {}", path.display()));
            document["file"] = path.to_string_lossy().into();
        }
    }
    console.document(&document);
    Ok(Status::Done)
}

impl From<HubError> for Failure {
    fn from(error: HubError) -> Self {
        Self::new(Status::MachineFailed, error)
    }
}
