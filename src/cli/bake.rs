//! `pitcrew bake`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use notify::{Event, RecursiveMode, Watcher};
use pitcrew_bakers::{AssetLoader, BakeError, BakeOptions, Engine, Outcome, Shard, State};
use pitcrew_project::Project;
use serde_json::json;
use strum::VariantNames;

use super::console::{Console, extend, warnings_json};
use super::{Failure, Status};

const EXAMPLES: &str = "\
Examples:
  pitcrew bake
  pitcrew bake --only 'decals/*' --watch
  pitcrew bake --engine godot
  pitcrew bake --check
  pitcrew bake --shard 2/4 --cache .cache";

/// An editor's save is several events, so a bake waits for this long a quiet.
const SETTLING: Duration = Duration::from_millis(150);

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The folder to write into
    #[arg(short, long, value_name = "DIR", default_value = "baked")]
    output: PathBuf,
    /// Also write a folder in which the robots drive. Later bakes keep it up to date
    #[arg(long, value_delimiter = ',', value_parser = PossibleValuesParser::new(Engine::VARIANTS).try_map(|it| it.parse::<Engine>()))]
    engine: Vec<Engine>,
    /// Write nothing, and exit with 1 if the library is stale, or has been changed
    #[arg(long)]
    check: bool,
    /// Bake again whenever a file of the project is saved
    #[arg(long, conflicts_with_all = ["check", "json"])]
    watch: bool,
    /// Take only the jobs whose names match, such as 'audio/impact_*'. It may be repeated
    #[arg(long, value_name = "GLOB")]
    only: Vec<String>,
    /// Take only one share of the jobs, from 1/N to N/N
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// A folder of finished jobs to take from and add to. It can be moved between machines
    #[arg(long, value_name = "DIR")]
    cache: Option<PathBuf>,
}

pub fn run(arguments: &Arguments, folder: Option<&Path>, console: Console) -> Result<Status, Failure> {
    let project = Project::open(folder)?;
    if arguments.watch { watch(arguments, &project, console) } else { once(arguments, &project, console) }
}

fn once(arguments: &Arguments, project: &Project, console: Console) -> Result<Status, Failure> {
    let Arguments { output, check, only, shard, cache, engine, .. } = arguments;
    let options = BakeOptions {
        check: *check,
        only: only.clone(),
        shard: *shard,
        cache: cache.clone(),
        engines: engine.clone(),
    };
    let (outcomes, warnings) = console.run(&project.name, None, |progress, warnings| {
        pitcrew_bakers::bake(AssetLoader { project, library: output, progress, warnings }, &options)
    });
    let outcomes = outcomes?;

    // Every job that reads a bad file fails for the same reason.
    let mut told = HashSet::new();
    for Outcome { name, state, reason } in &outcomes {
        match (state, reason) {
            (State::Failed, Some(reason)) if told.insert(reason) => console.error(reason),
            (State::Failed, _) => {}
            (_, Some(reason)) => {
                console.say(&format!("{:7}  {name}: {reason}", json!(state).as_str().unwrap_or_default()))
            }
            (_, None) => {}
        }
    }
    let [baked, cached, failed, removed, stale] =
        [State::Baked, State::Cached, State::Failed, State::Removed, State::Stale]
            .map(|state| outcomes.iter().filter(|outcome| outcome.state == state).count());
    let status = match (failed, stale) {
        (1.., _) => Status::BadInput,
        (_, 1..) => Status::LimitNotMet,
        _ => Status::Done,
    };
    console.say(&match check {
        true => format!("{stale} stale, {cached} up to date, {failed} failed"),
        false => format!(
            "{baked} baked, {cached} cached, {failed} failed; open {}",
            output.join("index.html").display()
        ),
    });
    let mut document =
        json!({"baked": baked, "cached": cached, "failed": failed, "removed": removed, "stale": stale});
    extend(&mut document, json!({"jobs": outcomes, "warnings": warnings_json(&warnings)}));
    console.finish(status, document)
}

/// It ends only when it is interrupted, or the watching fails.
fn watch(arguments: &Arguments, project: &Project, console: Console) -> Result<Status, Failure> {
    let no_project =
        || Failure::new(Status::BadInput, "there is no project here to watch; `pitcrew new` makes one");
    let folder = project.folder().ok_or_else(no_project)?;
    let failed = |error: &dyn std::fmt::Display| {
        Failure::new(Status::MachineFailed, format!("could not watch the project: {error}"))
    };
    let root = Path::new(".").join(folder).canonicalize().map_err(|error| failed(&error))?;
    let (sender, events) = mpsc::channel();
    let mut watcher = notify::recommended_watcher(sender).map_err(|error| failed(&error))?;
    watcher.watch(&root, RecursiveMode::Recursive).map_err(|error| failed(&error))?;
    loop {
        let project = Project::open(Some(folder)).map_err(Failure::from);
        if let Err(failure) = project.and_then(|project| once(arguments, &project, console)) {
            console.error(&failure.message);
        }
        console.say("watching for changes");
        let ours = arguments.cache.iter().chain([&arguments.output]);
        let ours = Vec::from_iter(ours.filter_map(|path| path.canonicalize().ok()));
        let is_input = |path: &PathBuf| {
            Project::may_read(path.strip_prefix(&root).unwrap_or(path))
                && !ours.iter().any(|ours| *ours != root && path.starts_with(ours))
        };
        let is_edit = |event: &Event| !event.kind.is_access() && event.paths.iter().any(is_input);
        events.iter().flatten().find(is_edit).ok_or_else(|| failed(&"the events stopped"))?;
        while events.recv_timeout(SETTLING).is_ok() {}
    }
}

impl From<BakeError> for Failure {
    fn from(error: BakeError) -> Self {
        match error {
            BakeError::Write(error) => error.into(),
            BakeError::Input(error) => error.into(),
            BakeError::NoMatch(_) => Self::new(Status::BadInput, format!("{error} (see --only)")),
            error => Self::new(Status::BadInput, error),
        }
    }
}
