//! `pitcrew capture`.

mod flags;
mod reel;
mod shots;
mod store;

use pitcrew_capture::CaptureError;
use pitcrew_project::Project;

use super::console::Console;
use super::{Failure, Status};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Take screenshots of every bot, and compare them with a baseline
    Shots(shots::Arguments),
    /// Make the last run's screenshots the baseline, without drawing them again
    Accept(shots::AcceptArguments),
    /// Film a reel, with sound
    Reel(reel::Arguments),
    /// Make a store page's capsules, screenshots and trailer from a reel
    Store(store::Arguments),
}

pub fn run(command: &Command, project: &Project, console: Console) -> Result<Status, Failure> {
    match command {
        Command::Shots(arguments) => shots::run(arguments, project, console),
        Command::Accept(arguments) => shots::accept(arguments, project, console),
        Command::Store(arguments) => store::run(arguments, project, console),
        Command::Reel(arguments) => reel::run(arguments, project, console),
    }
}

impl From<CaptureError> for Failure {
    fn from(error: CaptureError) -> Self {
        match error {
            CaptureError::File(_) | CaptureError::Arena(_) => Self::new(Status::BadInput, error),
            CaptureError::Usage(it) => Self::new(Status::BadInput, format!("{it} (see --{})", it.key)),
            CaptureError::Render(_) | CaptureError::Ffmpeg(_) => Self::new(Status::MachineFailed, error),
            CaptureError::Write(error) => error.into(),
            CaptureError::Cancelled(_) => {
                Self::new(Status::Interrupted, "interrupted, so nothing was written")
            }
        }
    }
}
