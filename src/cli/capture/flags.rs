//! What the capture commands share.

use std::path::PathBuf;

use pitcrew::Progress;
use pitcrew_bakers::AssetLoader;
use pitcrew_base::{Warning, Warnings};
use pitcrew_capture::Quality;
use pitcrew_project::Project;

use crate::cli::console::watching;
use crate::cli::{signals, variant};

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

impl DrawFlags {
    /// Runs work that a signal cancels, with a progress bar. Returns its warnings too.
    pub(super) fn run<T>(
        &self,
        label: &str,
        project: &Project,
        work: impl FnOnce(AssetLoader) -> T,
    ) -> (T, Vec<Warning>) {
        let warnings = &Warnings::default();
        let work =
            |progress: &Progress| work(AssetLoader { project, library: &self.baked, progress, warnings });
        (watching(label, &signals::cancellable(), work), warnings.to_vec())
    }
}
