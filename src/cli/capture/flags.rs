//! What the capture commands share.

use std::path::PathBuf;

use pitcrew::Progress;
use pitcrew_capture::{CaptureError, Quality};

use crate::cli::console::watching;
use crate::cli::{Failure, signals, variant};

#[derive(clap::Args)]
pub(super) struct OutputFlag {
    /// The folder of screenshots and reels [default: $PITCREW_SHOT_DIR, else screenshots]
    #[arg(short, long, value_name = "DIR")]
    pub(super) output: Option<PathBuf>,
}

#[derive(clap::Args)]
pub(super) struct DrawFlags {
    /// draft, standard or high
    #[arg(long, default_value_t = Quality::default(), value_parser = variant::<Quality>)]
    pub(super) quality: Quality,
    /// Where `pitcrew bake` wrote. What is missing or stale there is baked in memory
    #[arg(long, value_name = "DIR", default_value = "baked")]
    pub(super) baked: PathBuf,
}

impl OutputFlag {
    pub(super) fn folder(&self) -> PathBuf {
        let from_environment = std::env::var_os("PITCREW_SHOT_DIR").filter(|folder| !folder.is_empty());
        self.output.clone().or(from_environment.map(PathBuf::from)).unwrap_or_else(|| "screenshots".into())
    }
}

pub(super) fn interruptibly<T>(
    label: &str,
    work: impl FnOnce(&Progress) -> Result<T, CaptureError>,
) -> Result<T, Failure> {
    Ok(watching(label, &signals::cancellable(), work)?)
}
