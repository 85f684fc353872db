//! `pitcrew fight`.

use std::path::PathBuf;

use pitcrew_arena::{Bout, Condition, Ending, fight, outmatched};
use pitcrew_base::counted;
use pitcrew_kit::{Bot, Class, Feel};
use pitcrew_project::{BotEntry, BotKind, Project};
use serde::Serialize;
use serde_json::json;

use super::console::{Console, extend, with_progress_bar};
use super::entrant::{CadFlags, Entrant};
use super::{Failure, Status, seconds};

const EXAMPLES: &str = "\
Examples:
  pitcrew fight millrace springtail
  pitcrew fight heron                      against a sparring bot of its class
  pitcrew fight robot.glb waist_drum --seed 7 --seconds 60 --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A bot's name in the project, a bot file, or a CAD file
    bot: PathBuf,
    /// Its opponent [default: one of the project's from the same class, else its own twin]
    #[arg(value_name = "BOT")]
    opponent: Option<PathBuf>,
    /// The same seed gives the same fight
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How long until the judges decide [default: the project's, which starts as 180]
    #[arg(long, value_name = "S", value_parser = seconds, allow_hyphen_values = true)]
    seconds: Option<f64>,
    #[command(flatten)]
    cad: CadFlags,
}

/// How one side fared.
#[derive(Serialize)]
struct Side<'a> {
    /// Twins are numbered.
    name: String,
    class: &'a str,
    health: f32,
    hits: usize,
    damage: f64,
    failed: Vec<&'a str>,
    lost: Vec<&'a str>,
}

pub fn run(arguments: &Arguments, project: &Project, console: Console) -> Result<Status, Failure> {
    let entry = project.bot(&arguments.bot)?;
    let named = arguments.opponent.as_ref().map(|bot| project.bot(bot)).transpose()?;
    // Flags that say what a file means are not for the project's own robot that it has come to fight.
    let is_file = |entry: &BotEntry| {
        entry.kind == BotKind::Cad
            && [&arguments.bot].into_iter().chain(&arguments.opponent).any(|bot| *bot == entry.file.path)
    };
    let has_file = [&entry].into_iter().chain(&named).any(is_file);
    let enter = |entry: &BotEntry| {
        Entrant::of(entry, arguments.cad.options(is_file(entry) || !has_file), project, console)
    };
    let first = enter(&entry)?;
    let opponent = named.or_else(|| opponent(&entry, &first.design.class, arguments.seed, project));
    let second =
        opponent.filter(|other| other.file.path != entry.file.path).as_ref().map(enter).transpose()?;
    let entrants = [&first, second.as_ref().unwrap_or(&first)];

    let feel =
        Feel { match_seconds: arguments.seconds.unwrap_or(project.feel.match_seconds), ..project.feel };
    let designs = entrants.map(|entrant| entrant.design.clone());
    if let Some(warning) = outmatched(&designs) {
        console.warning(&warning.to_string());
    }
    let bout =
        with_progress_bar(&entry.name, |progress| fight(designs, feel, arguments.seed, 0.0, progress))?;
    let sides = [0, 1].map(|side| Side::of(&bout, side));
    tell(&bout, &sides, console);

    let side = |(side, entrant): (&Side, &Entrant)| {
        let mut side = json!(side);
        extend(&mut side, json!({"legal": entrant.is_legal, "warnings": entrant.warnings}));
        side
    };
    console.document(&json!({
        "winner": bout.verdict.winner.map(|side| &sides[side].name),
        "ended_by": bout.verdict.ending,
        "seconds": bout.verdict.seconds,
        "hits": bout.track.hits().count(),
        "first_hit": bout.track.hits().next().map(|(event, _)| event.time),
        "state_hash": bout.track.state_hash(),
        "seed": arguments.seed,
        "class": bout.class.id,
        "sides": sides.iter().zip(entrants).map(side).collect::<Vec<_>>(),
        "status": Status::Done as u8,
    }));
    Ok(Status::Done)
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

impl<'a> Side<'a> {
    fn of(bout: &'a Bout, side: usize) -> Self {
        let (design, end) =
            (&bout.track.designs[side], bout.track.snapshots.last().map(|last| &last.robots[side]));
        let is_twin = design.name == bout.track.designs[1 - side].name;
        let landed = || bout.track.hits().filter(|(_, hit)| hit.attacker == side);
        let links = |condition| {
            let links = design.links.iter().zip(end.iter().flat_map(|end| &end.links));
            links
                .filter(|(_, state)| state.condition == condition)
                .map(|(link, _)| link.name.as_str())
                .collect()
        };
        Self {
            name: if is_twin { format!("{} {}", design.name, side + 1) } else { design.name.clone() },
            class: &design.class.id,
            health: end.map_or(1.0, |end| end.health),
            hits: landed().count(),
            damage: landed().fold(0.0, |sum, (_, hit)| sum + hit.damage),
            failed: links(Condition::Failed),
            lost: links(Condition::Lost),
        }
    }
}

fn tell(bout: &Bout, sides: &[Side; 2], console: Console) {
    let ending = match bout.verdict.ending {
        Ending::KnockOut => "knock-out",
        Ending::CountOut => "count-out",
        Ending::Decision => "decision",
    };
    let name = |side: usize| &sides[side].name;
    let result = match bout.verdict.winner {
        Some(winner) => format!("{} beats {}", name(winner), name(1 - winner)),
        None => format!("{} and {} draw", name(0), name(1)),
    };
    console.say(&format!("{result} by {ending}, after {:.1} s", bout.verdict.seconds));
    console.table(&sides.each_ref().map(|side| {
        let harm = [("lost", &side.lost), ("failed", &side.failed)]
            .into_iter()
            .filter(|(_, links)| !links.is_empty());
        [
            format!("  {}", side.name),
            format!("{:.0}% health", 100.0 * side.health),
            format!("landed {} for {:.0} damage", counted(side.hits, "hit", "hits"), side.damage),
            harm.map(|(what, links)| format!("{what}: {}", links.join(", "))).collect::<Vec<_>>().join("; "),
        ]
    }));
    console.say(&format!("  state hash {}", bout.track.state_hash()));
}
