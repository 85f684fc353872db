//! Runs the jobs whose inputs have changed, and leaves the rest alone.

mod cache;
mod contact_sheet;
mod job;
mod library;
mod manifest;

use std::path::{Path, PathBuf};
use std::str::FromStr;

use pitcrew_base::output::content_hash;
use pitcrew_base::{FileError, Invalid, invalid};
use rayon::prelude::*;
use serde::Serialize;
use wildmatch::WildMatch;

use crate::Engine;
pub use job::{AssetLoader, BakeError};
pub(crate) use job::{Baked, Inputs, Job, Outputs, SOURCE};
use library::Library;
pub(crate) use manifest::Manifest;
use manifest::{CONTACT_SHEET, holds};

/// Jobs are staged this many at a time, which bounds memory.
const BATCH: usize = 48;

#[derive(Clone, Debug, Default)]
pub struct BakeOptions {
    /// Write nothing, and only find what is stale.
    pub check: bool,
    /// Globs for jobs' names. With none, every job is taken.
    pub only: Vec<String>,
    pub shard: Option<Shard>,
    pub cache: Option<PathBuf>,
    /// Besides those that the library has a folder for already.
    pub engines: Vec<Engine>,
}

/// One of several runs that share the jobs, written `2/4`.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    number: u64,
    count: u64,
}

impl FromStr for Shard {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let numbers = text
            .split_once('/')
            .and_then(|(i, n)| Some(Self { number: i.parse().ok()?, count: n.parse().ok()? }));
        numbers
            .filter(|it| (1..=it.count).contains(&it.number))
            .ok_or_else(|| invalid!("`{text}` is not a shard; write I/N, with I from 1 to N"))
    }
}

/// What became of one job.
#[derive(Clone, Debug, Serialize)]
pub struct Outcome {
    pub name: String,
    pub state: State,
    /// Why it ran, or why it failed.
    pub reason: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    Baked,
    /// It was up to date, or came from the cache.
    Cached,
    Failed,
    /// Its recipe is gone, and now its files are.
    Removed,
    /// A check found that a bake would change it.
    Stale,
}

impl BakeOptions {
    /// A job's shard depends on its name alone, so adding a recipe moves no other.
    fn takes(&self, name: &str) -> bool {
        let lot = || name.bytes().fold(0, |lot, byte| pitcrew_base::Random::new([lot, byte.into()]).bits());
        (self.only.is_empty() || self.only.iter().any(|glob| WildMatch::new(glob).matches(name)))
            && self.shard.is_none_or(|Shard { number, count }| lot() % count == number - 1)
    }
}

fn outcome(name: &str, state: State, reason: Option<String>) -> Outcome {
    Outcome { name: name.to_owned(), state, reason }
}

pub(crate) fn run_all(
    mut jobs: Vec<Job>,
    options: &BakeOptions,
    loader: AssetLoader,
) -> Result<Vec<Outcome>, BakeError> {
    let AssetLoader { project, library: folder, progress, warnings } = loader;
    let earlier = Manifest::read(folder)?.jobs;
    let names = || jobs.iter().map(|job| &job.name).chain(earlier.keys());
    if let Some(glob) =
        options.only.iter().find(|glob| !names().any(|name| WildMatch::new(glob).matches(name)))
    {
        return Err(BakeError::NoMatch(glob.clone()));
    }
    jobs.retain(|job| options.takes(&job.name));
    let is_gone = |name: &&String| options.takes(name) && jobs.iter().all(|job| job.name != **name);
    let gone = |manifest: &Manifest| Vec::from_iter(manifest.jobs.keys().filter(is_gone).cloned());
    if options.check {
        let manifest = Manifest::read(folder)?;
        return Ok(check(&jobs, &gone(&manifest), &manifest, loader));
    }

    progress.begin("waiting for another bake", 0);
    let mut library = Library::open(folder, project)?;
    let mut outcomes = Vec::new();
    progress.begin("baking", jobs.len() as u64);
    for batch in jobs.chunk_by(|_, next| !next.waits).flat_map(|jobs| jobs.chunks(BATCH)) {
        let run = |job| run(job, &library.manifest, options.cache.as_deref(), loader);
        let results: Vec<_> = batch.par_iter().with_max_len(1).map(run).collect::<Result<_, _>>()?;
        for (job, (outcome, baked)) in batch.iter().zip(results) {
            if let Some(baked) = baked {
                library.stage(job, &baked)?;
                warnings.extend(baked.warnings);
            }
            outcomes.push(outcome);
        }
    }
    for name in gone(&library.manifest) {
        library.forget(&name);
        outcomes.push(outcome(&name, State::Removed, Some("its recipe is gone".to_owned())));
    }
    library.commit(warnings)?;
    Ok(outcomes)
}

/// Also returns what there is to write. A job that is up to date warns as it did when it ran.
fn run(
    job: &Job,
    manifest: &Manifest,
    cache: Option<&Path>,
    AssetLoader { library: folder, progress, warnings, .. }: AssetLoader,
) -> Result<(Outcome, Option<Baked>), BakeError> {
    progress.check()?;
    let failed = |error: &FileError| (outcome(&job.name, State::Failed, Some(error.to_string())), None);
    let result = match (&job.work, manifest.staleness(job, folder)) {
        (Err(error), _) => failed(error),
        (Ok(_), None) => {
            if let Some(cache) = cache.filter(|cache| !cache.join(job.key()).is_file()) {
                let baked = manifest.baked(&job.name, folder);
                baked.map_or(Ok(()), |baked| cache::store(cache, &job.key(), &baked))?;
            }
            warnings.extend(manifest.jobs[&job.name].warnings());
            (outcome(&job.name, State::Cached, None), None)
        }
        (Ok(work), reason) => match cache.and_then(|cache| cache::fetch(cache, &job.key())) {
            Some(baked) => (outcome(&job.name, State::Cached, reason), Some(baked)),
            None => match Baked::by(work, progress) {
                Ok(baked) => {
                    cache.map_or(Ok(()), |cache| cache::store(cache, &job.key(), &baked))?;
                    (outcome(&job.name, State::Baked, reason), Some(baked))
                }
                Err(error) => progress.check().map(|()| failed(&error))?,
            },
        },
    };
    progress.advance(1);
    Ok(result)
}

fn check(jobs: &[Job], gone: &[String], manifest: &Manifest, loader: AssetLoader) -> Vec<Outcome> {
    let AssetLoader { project, library: folder, warnings, .. } = loader;
    let of_job = |job: &Job| match (&job.work, manifest.staleness(job, folder)) {
        (Err(error), _) => outcome(&job.name, State::Failed, Some(error.to_string())),
        (_, None) => {
            warnings.extend(manifest.jobs[&job.name].warnings());
            outcome(&job.name, State::Cached, None)
        }
        (_, reason) => outcome(&job.name, State::Stale, reason),
    };
    let mut outcomes: Vec<Outcome> = jobs.par_iter().map(of_job).collect();
    outcomes
        .extend(gone.iter().map(|name| outcome(name, State::Stale, Some("its recipe is gone".to_owned()))));
    if !holds(folder, CONTACT_SHEET, &content_hash(contact_sheet::page(&project.name, manifest).as_bytes())) {
        outcomes.push(outcome(CONTACT_SHEET, State::Stale, Some("it is missing or out of date".to_owned())));
    }
    outcomes
}
