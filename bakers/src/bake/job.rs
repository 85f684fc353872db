use std::collections::BTreeMap;

use pitcrew_base::FileError;
use pitcrew_base::output::content_hash;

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
}

pub(crate) type Work = Box<dyn Fn() -> Result<Outputs, FileError> + Send + Sync>;

/// Gathers what a job reads.
pub(crate) struct Inputs(BTreeMap<String, String>);

impl Inputs {
    /// Every release bakes afresh. Between releases, a baker's version must rise if its bytes change.
    pub fn of_baker(version: u32) -> Self {
        Self(BTreeMap::from([(
            "the baker".to_owned(),
            format!("{version} of Pitcrew {}", env!("CARGO_PKG_VERSION")),
        )]))
    }

    pub fn add(&mut self, label: impl Into<String>, contents: &[u8]) {
        self.0.insert(label.into(), content_hash(contents));
    }

    pub fn job(mut self, name: String, prepare: impl FnOnce(&mut Self) -> Result<Work, FileError>) -> Job {
        Job { name, work: prepare(&mut self), inputs: self.0 }
    }
}

impl Job {
    pub fn key(&self) -> String {
        content_hash(serde_json::json!([self.name, self.inputs]).to_string().as_bytes())
    }
}
