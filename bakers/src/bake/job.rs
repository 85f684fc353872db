use std::collections::BTreeMap;
use std::path::Path;

use pitcrew_base::output::content_hash;
use pitcrew_base::{Cancelled, FileError, Progress, Warning, Warnings, WriteError};
use pitcrew_project::Project;

#[derive(Debug, thiserror::Error)]
pub enum BakeError {
    #[error(transparent)]
    Input(#[from] FileError),
    #[error("`{0}` matches no job; they have names like `decals/skull`")]
    NoMatch(String),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// Each file's path in the library, and its contents.
pub(crate) type Outputs = Vec<(String, Vec<u8>)>;

/// One unit of baking. It is a pure function of its inputs.
pub(crate) struct Job {
    /// Such as `decals/skull`.
    pub name: String,
    /// The hash of each thing that the outputs depend on, by what a person would call it.
    pub inputs: BTreeMap<String, String>,
    /// An error if its recipe could not be read.
    pub work: Result<Work, FileError>,
    /// It starts only once the jobs before it have ended, so that it finds their rigs in the cache.
    pub waits: bool,
}

pub(crate) type Work = Box<dyn Fn(&Progress, &Warnings) -> Result<Outputs, FileError> + Send + Sync>;

/// What a job gave.
pub(crate) struct Baked {
    pub outputs: Outputs,
    pub warnings: Vec<Warning>,
}

impl Baked {
    pub fn by(work: &Work, progress: &Progress) -> Result<Self, FileError> {
        let warnings = Warnings::default();
        Ok(Self { outputs: work(&progress.subtask(), &warnings)?, warnings: warnings.to_vec() })
    }
}

/// What every job's first input is called.
pub(crate) const SOURCE: &str = "Pitcrew";

/// Gathers what a job reads.
pub(crate) struct Inputs(BTreeMap<String, String>);

impl Inputs {
    /// The first is Pitcrew's own source, which `build.rs` hashes.
    pub fn new() -> Self {
        Self(BTreeMap::from([(SOURCE.to_owned(), env!("PITCREW_SOURCE_HASH").to_owned())]))
    }

    pub fn add(&mut self, label: impl Into<String>, contents: &[u8]) {
        self.0.insert(label.into(), content_hash(contents));
    }

    pub fn job(mut self, name: String, prepare: impl FnOnce(&mut Self) -> Result<Work, FileError>) -> Job {
        Job { name, work: prepare(&mut self), inputs: self.0, waits: false }
    }
}

impl Job {
    /// The same job, with its files changed or added to.
    pub fn then(self, next: impl Fn(Outputs) -> Outputs + Send + Sync + 'static) -> Self {
        let chained =
            |work: Work| -> Work { Box::new(move |progress, warnings| work(progress, warnings).map(&next)) };
        Self { work: self.work.map(chained), ..self }
    }

    pub fn key(&self) -> String {
        content_hash(serde_json::json!([self.name, self.inputs]).to_string().as_bytes())
    }
}

/// Gives a project's assets. What is up to date in `library` is read from there, and the rest is baked in memory, to
/// the same bytes.
#[derive(Clone, Copy)]
pub struct AssetLoader<'a> {
    pub project: &'a Project,
    /// Where `pitcrew bake` writes.
    pub library: &'a Path,
    pub progress: &'a Progress,
    pub warnings: &'a Warnings,
}
