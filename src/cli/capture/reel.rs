//! `pitcrew capture reel`.

use std::path::PathBuf;

use pitcrew_bakers::AssetLoader;
use pitcrew_capture::{Container, Film, ReelOptions, Size};
use pitcrew_project::Project;
use serde_json::json;

use super::flags::{DrawFlags, OutputFlag};
use crate::cli::console::{Console, paths_json, warnings_json};
use crate::cli::{Failure, Status, seconds, variant};

const EXAMPLES: &str = "\
Examples:
  pitcrew capture reel battle
  pitcrew capture reel feature --size 1920x1080 --quality high --format mp4,webm
  pitcrew capture reel trailer.toml --size 480x270 --fps 15 --format gif";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A reel's name in the project, or a script's file
    #[arg(default_value = "feature")]
    name: PathBuf,
    #[command(flatten)]
    output: OutputFlag,
    /// In pixels [default: the script's]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// Its exact length. The script is cut short, or starts again [default: the script's]
    #[arg(long, value_name = "S", value_parser = seconds, allow_hyphen_values = true)]
    seconds: Option<f64>,
    /// Frames a second [default: the script's]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=120))]
    fps: Option<u32>,
    /// Any of mp4, webm, gif and png. The last is a folder of frames, and a WAV [default: mp4, or png with no ffmpeg]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = variant::<Container>)]
    format: Vec<Container>,
    #[command(flatten)]
    draw: DrawFlags,
}

pub fn run(arguments: &Arguments, project: &Project, console: Console) -> Result<Status, Failure> {
    let options = ReelOptions {
        output: arguments.output.folder(),
        name: None,
        size: arguments.size,
        fps: arguments.fps,
        seconds: arguments.seconds,
        quality: arguments.draw.quality,
        containers: arguments.format.clone(),
    };
    let work = |loader: AssetLoader| pitcrew_capture::reel(&arguments.name, &options, loader);
    let (film, warnings) = arguments.draw.run(&arguments.name.to_string_lossy(), project, work);
    console.warn(&arguments.name, &warnings);
    let Film { name, files, frames, fps, size, adapter, cast, is_unchanged, .. } = film?;

    let seconds = frames as f64 / f64::from(fps);
    console.say(&format!("{name}: {frames} frames, {seconds:.2} s at {size}, drawn by {adapter}"));
    let verb = if is_unchanged { "unchanged" } else { "wrote" };
    files.iter().for_each(|file| console.say(&format!("  {verb} {}", file.display())));
    console.finish(
        Status::Done,
        json!({
            "file": paths_json(&files)[0],
            "files": paths_json(&files),
            "frames": frames,
            "drawn": if is_unchanged { 0 } else { frames },
            "fps": fps,
            "seconds": seconds,
            "size": size,
            "adapter": adapter,
            "cast": cast,
            "warnings": warnings_json(&warnings),
        }),
    )
}
