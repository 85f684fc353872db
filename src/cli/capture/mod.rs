//! `pitcrew capture`.

mod reel;
mod shots;

use std::path::PathBuf;

use pitcrew::Progress;
use pitcrew_capture::{CaptureError, Quality};
use pitcrew_project::Project;

use super::console::{Console, watching};
use super::{Failure, Status, signals};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Take screenshots of every bot, and compare them with a baseline
    Shots(shots::Arguments),
    /// Make the last run's screenshots the baseline, without drawing them again
    Accept(shots::AcceptArguments),
    /// Film a reel, with sound
    Reel(reel::Arguments),
}

#[derive(clap::Args)]
struct OutputFlag {
    /// The folder of screenshots and reels [default: $PITCREW_SHOT_DIR, else screenshots]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

#[derive(clap::Args)]
struct DrawFlags {
    /// draft, standard or high
    #[arg(long, default_value_t = Quality::default())]
    quality: Quality,
    /// Where `pitcrew bake` wrote. What is missing or stale there is baked in memory
    #[arg(long, value_name = "DIR", default_value = "baked")]
    baked: PathBuf,
}

impl OutputFlag {
    fn folder(&self) -> PathBuf {
        let from_environment = std::env::var_os("PITCREW_SHOT_DIR").filter(|folder| !folder.is_empty());
        self.output.clone().or(from_environment.map(PathBuf::from)).unwrap_or_else(|| "screenshots".into())
    }
}

pub fn run(command: &Command, project: &Project, console: Console) -> Result<Status, Failure> {
    match command {
        Command::Shots(arguments) => shots::run(arguments, project, console),
        Command::Accept(arguments) => shots::accept(arguments, project, console),
        Command::Reel(arguments) => reel::run(arguments, project, console),
    }
}

fn interruptibly<T>(
    label: &str,
    work: impl FnOnce(&Progress) -> Result<T, CaptureError>,
) -> Result<T, Failure> {
    Ok(watching(label, &signals::cancellable(), work)?)
}

impl From<CaptureError> for Failure {
    fn from(error: CaptureError) -> Self {
        match error {
            CaptureError::File(_) | CaptureError::Usage(_) | CaptureError::Arena(_) => {
                Self::new(Status::BadInput, error)
            }
            CaptureError::Render(_) | CaptureError::Ffmpeg(_) => Self::new(Status::MachineFailed, error),
            CaptureError::Write(error) => error.into(),
            CaptureError::Cancelled(_) => {
                Self::new(Status::Interrupted, "interrupted, so nothing was written")
            }
        }
    }
}
