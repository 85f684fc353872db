//! `pitcrew fight`.

mod report;

use std::path::PathBuf;
use std::rc::Rc;

use pitcrew::Warnings;
use pitcrew_arena::{Contest, cautions, class_of, fight};
use pitcrew_kit::Feel;
use pitcrew_project::{ARENA, BotEntry, BotKind, Project, load_each_once, squads};
use serde_json::json;

use super::console::{Console, extend, warnings_json, with_progress_bar};
use super::loading::{CadFlags, load};
use super::{Failure, Status, seconds};
use report::{Loaded, Report};

const EXAMPLES: &str = "\
Examples:
  pitcrew fight millrace springtail
  pitcrew fight heron                      against a sparring bot of its class
  pitcrew fight millrace heron --set yard
  pitcrew fight --match rumble             three against three
  pitcrew fight robot.glb waist_drum --seed 7 --seconds 60 --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A bot's name in the project, a bot file, or a CAD file
    #[arg(required_unless_present = "fixture")]
    bot: Option<PathBuf>,
    /// Its opponent [default: one of the project's from the same class, else its own twin]
    #[arg(value_name = "BOT")]
    opponent: Option<PathBuf>,
    /// Teams, in place of two bots: a match's name in the project, or a match's file
    #[arg(long = "match", value_name = "MATCH", conflicts_with = "bot")]
    fixture: Option<PathBuf>,
    /// Where they fight: a set's name in the project, or a set's file [default: the match's, else arena]
    #[arg(long, value_name = "SET")]
    set: Option<PathBuf>,
    /// The same seed gives the same fight
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How long until the judges decide [default: the match's, else the project's, which starts as 180]
    #[arg(long, value_name = "S", value_parser = seconds, allow_hyphen_values = true)]
    seconds: Option<f64>,
    #[command(flatten)]
    cad: CadFlags,
}

pub fn run(arguments: &Arguments, project: &Project, console: Console) -> Result<Status, Failure> {
    let fixture = arguments.fixture.as_ref().map(|name| project.fixture(name)).transpose()?;
    let set = match (&arguments.set, &fixture) {
        (None, Some(fixture)) => fixture.set.clone(),
        (set, _) => project.set(set.as_deref().unwrap_or(ARENA.as_ref()))?,
    };
    let cast = match &fixture {
        Some(fixture) => load_each_once(&fixture.bots, |bot| {
            load(bot, arguments.cad.settings(false), project, console).map(Rc::new)
        })?,
        None => duel(arguments, project, console)?,
    };
    let (name, recipe) = fixture.map(|fixture| (fixture.name, fixture.recipe)).unzip();
    let (squads, robots) =
        squads(cast, recipe.as_ref(), |it| (it.0.design.name.clone(), it.0.design.clone()));

    let warnings = Warnings::default();
    let site = with_progress_bar(&set.stem(), |progress| project.site(&set, progress, &warnings))?;
    let feel = recipe.map_or(project.feel, |recipe| recipe.feel(project.feel));
    let feel = Feel { match_seconds: arguments.seconds.unwrap_or(feel.match_seconds), ..feel };
    warnings.extend(cautions(&squads));
    console.warnings(&warnings.to_vec());
    let bout = with_progress_bar(name.as_ref().unwrap_or(&squads[0].name), |progress| {
        fight(Contest { squads: &squads, site: &site, feel }, arguments.seed, 0.0, progress)
    })?;

    let report = Report { bout: &bout, robots: &robots, is_match: name.is_some() };
    report.tell(console);
    let mut document = report.to_json();
    let more = json!({
    "seed": arguments.seed,
    "class": class_of(&squads).id,
    "set": site.name,
    "match": name,
    "warnings": warnings_json(&warnings.to_vec()),
    });
    extend(&mut document, more);
    console.finish(Status::Done, document)
}

fn duel(arguments: &Arguments, project: &Project, console: Console) -> Result<Vec<Loaded>, Failure> {
    let paths = Vec::from_iter(arguments.bot.iter().chain(&arguments.opponent));
    let entries = paths.iter().map(|bot| project.bot(bot)).collect::<Result<Vec<_>, _>>()?;
    // Flags that say what a file means are not for the project's own robot that it has come to fight.
    let is_file = |entry: &BotEntry| entry.kind == BotKind::Cad && paths.contains(&&entry.file.path);
    let has_file = entries.iter().any(is_file);
    let enter = |entry: &BotEntry| {
        load(entry, arguments.cad.settings(is_file(entry) || !has_file), project, console).map(Rc::new)
    };
    let first = enter(&entries[0])?;
    let opponent = entries.get(1).cloned().unwrap_or_else(|| project.opponent(&first.0, arguments.seed));
    let second = if opponent == entries[0] { first.clone() } else { enter(&opponent)? };
    Ok(vec![first, second])
}
