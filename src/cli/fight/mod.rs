//! `pitcrew fight`.

mod report;

use std::path::{Path, PathBuf};

use pitcrew::Warnings;
use pitcrew_arena::{Squad, cautions, class_of, fight};
use pitcrew_kit::{Bot, Class, Feel};
use pitcrew_project::{ARENA, BotEntry, BotKind, File, Fixture, Project};
use serde_json::json;

use super::console::{Console, extend, warnings_json, with_progress_bar};
use super::entrant::{CadFlags, Entrant};
use super::{Failure, Status, seconds};
use report::Report;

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

/// Who fights, and where.
struct Card {
    /// A match's name.
    name: Option<String>,
    squads: Vec<Squad>,
    /// One for each robot.
    entrants: Vec<Entrant>,
    set: File,
    feel: Feel,
}

pub fn run(arguments: &Arguments, project: &Project, console: Console) -> Result<Status, Failure> {
    let card = match (&arguments.fixture, &arguments.bot) {
        (Some(name), _) => team_match(name, arguments, project, console)?,
        (None, bot) => duel(bot.as_deref().unwrap_or(Path::new("")), arguments, project, console)?,
    };
    let warnings = Warnings::default();
    let site = with_progress_bar(&card.set.stem(), |progress| project.site(&card.set, progress, &warnings))?;
    let feel = Feel { match_seconds: arguments.seconds.unwrap_or(card.feel.match_seconds), ..card.feel };
    warnings.extend(cautions(&card.squads));
    console.warnings(&warnings.to_vec());
    let bout = with_progress_bar(card.name.as_ref().unwrap_or(&card.squads[0].name), |progress| {
        fight(&card.squads, &site, feel, arguments.seed, 0.0, progress)
    })?;

    let report = Report { bout: &bout, entrants: &card.entrants, is_match: card.name.is_some() };
    report.tell(console);
    let mut document = report.to_json();
    let more = json!({
        "seed": arguments.seed,
        "class": class_of(&card.squads).id,
        "set": site.name,
        "match": card.name,
        "warnings": warnings_json(&warnings.to_vec()),
        "status": Status::Done as u8,
    });
    extend(&mut document, more);
    console.document(&document);
    Ok(Status::Done)
}

fn duel(bot: &Path, arguments: &Arguments, project: &Project, console: Console) -> Result<Card, Failure> {
    let entry = project.bot(bot)?;
    let set = project.set(arguments.set.as_deref().unwrap_or(ARENA.as_ref()))?;
    let named = arguments.opponent.as_ref().map(|bot| project.bot(bot)).transpose()?;
    // Flags that say what a file means are not for the project's own robot that it has come to fight.
    let is_file = |entry: &BotEntry| {
        entry.kind == BotKind::Cad
            && arguments.bot.iter().chain(&arguments.opponent).any(|bot| *bot == entry.file.path)
    };
    let has_file = [&entry].into_iter().chain(&named).any(is_file);
    let enter = |entry: &BotEntry| {
        Entrant::of(entry, arguments.cad.options(is_file(entry) || !has_file), project, console)
    };
    let first = enter(&entry)?;
    let opponent = named.or_else(|| opponent(&entry, &first.design.class, arguments.seed, project));
    let second = opponent.filter(|other| other.file.path != entry.file.path);
    let second = second.as_ref().map_or_else(|| Ok(first.clone()), enter)?;

    let is_twin = first.design.name == second.design.name;
    let entrants = vec![first, second];
    let squads = Squad::singles((1..).zip(&entrants).map(|(number, Entrant { design, .. })| {
        (if is_twin { format!("{} {number}", design.name) } else { design.name.clone() }, design.clone())
    }));
    Ok(Card { name: None, squads, entrants, set, feel: project.feel })
}

fn team_match(
    name: &Path,
    arguments: &Arguments,
    project: &Project,
    console: Console,
) -> Result<Card, Failure> {
    let Fixture { name, recipe, set, bots } = project.fixture(name)?;
    let set = arguments.set.as_ref().map_or(Ok(set), |set| project.set(set))?;
    let mut entrants: Vec<Entrant> = Vec::new();
    for bot in &bots {
        let earlier = bots.iter().zip(&entrants).find(|(other, _)| other.file.path == bot.file.path);
        entrants.push(match earlier {
            Some((_, entrant)) => entrant.clone(),
            None => Entrant::of(bot, arguments.cad.options(false), project, console)?,
        });
    }
    let squads =
        Squad::of_match(&recipe, entrants.iter().map(|it| (it.design.name.clone(), it.design.clone())));
    let copies =
        entrants.into_iter().zip(recipe.entries()).flat_map(|(it, entry)| vec![it; entry.count.0 as usize]);
    Ok(Card { name: Some(name), squads, entrants: copies.collect(), set, feel: recipe.feel(project.feel) })
}

/// One of the project's kit bots in the class, by the seed. Sparring bots come first.
fn opponent(own: &BotEntry, class: &Class, seed: u64, project: &Project) -> Option<BotEntry> {
    let others =
        project.bots().ok()?.into_iter().filter(|other| other.kind == BotKind::Kit && other.name != own.name);
    let (sparring, rest): (Vec<_>, Vec<_>) = others
        .filter_map(|entry| Some((Bot::load(&entry.file.toml().ok()?, &project.catalogue).ok()?, entry)))
        .filter(|(layout, _)| layout.class.id == class.id)
        .partition(|(layout, _)| layout.bot.sparring);
    let mut choice = if sparring.is_empty() { rest } else { sparring };
    let index = seed.checked_rem(choice.len() as u64)?;
    Some(choice.swap_remove(index as usize).1)
}
