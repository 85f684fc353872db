//! How a fight went, in words and as JSON.

use std::rc::Rc;

use pitcrew_arena::{Bout, Call, Condition, Ending, Side};
use pitcrew_base::{Warning, counted};
use pitcrew_project::LoadedBot;
use serde::Serialize;
use serde_json::{Value, json};

use crate::cli::console::{Console, warnings_json};

/// A robot, with its warnings.
pub type Loaded = Rc<(LoadedBot, Vec<Warning>)>;

pub struct Report<'a> {
    pub bout: &'a Bout,
    /// One for each robot.
    pub robots: &'a [Loaded],
    /// Its sides are teams, and not robots.
    pub is_match: bool,
}

/// How one robot fared.
#[derive(Serialize)]
struct Showing<'a> {
    name: &'a str,
    title: String,
    class: &'a str,
    shapes: usize,
    health: f32,
    hits: usize,
    damage: f64,
    failed: Vec<&'a str>,
    lost: Vec<&'a str>,
    /// When it was knocked out or counted out.
    out_at: Option<f64>,
    legal: bool,
    warnings: Value,
}

impl Report<'_> {
    fn showing(&self, robot: usize) -> Showing<'_> {
        let track = &self.bout.track;
        let (design, end) = (&track.designs[robot], track.snapshots.last().map(|last| &last.robots[robot]));
        let landed = || track.hits().filter(|(_, hit)| hit.attacker == robot);
        let links = |condition| {
            let links = design.links.iter().zip(end.iter().flat_map(|end| &end.links));
            links
                .filter(|(_, state)| state.condition == condition)
                .map(|(link, _)| link.name.as_str())
                .collect()
        };
        Showing {
            name: &track.names[robot],
            title: self.robots[robot].0.title(),
            class: &design.class.id,
            shapes: self.robots[robot].0.shapes(),
            health: end.map_or(1.0, |end| end.health),
            hits: landed().count(),
            damage: landed().fold(0.0, |sum, (_, hit)| sum + hit.damage),
            failed: links(Condition::Failed),
            lost: links(Condition::Lost),
            out_at: track.outs().into_iter().find(|&(out, _)| out == robot).map(|(_, time)| time),
            legal: self.robots[robot].0.illegality().is_none(),
            warnings: warnings_json(&self.robots[robot].1),
        }
    }

    fn showings(&self, side: &Side) -> Vec<Showing<'_>> {
        side.robots.clone().map(|robot| self.showing(robot)).collect()
    }

    pub fn to_json(&self) -> Value {
        let Bout { verdict, track } = self.bout;
        let name = |team: usize| &track.sides[team].name;
        let side = |side: &Side| match self.showings(side) {
            showings if self.is_match => {
                json!({"name": side.name, "standing": standing(&showings), "robots": showings})
            }
            showings => json!(showings[0]),
        };
        let event = |&(time, call): &(f64, Call)| match call {
            Call::TeamEliminated(team) => {
                json!({"time": time, "event": "team_eliminated", "team": name(team)})
            }
            Call::LastTeamStanding(team) => {
                json!({"time": time, "event": "last_team_standing", "team": name(team)})
            }
            Call::AllEliminated => json!({"time": time, "event": "all_eliminated"}),
        };
        json!({
            "winner": verdict.winner.map(name),
            "ended_by": verdict.ending,
            "seconds": verdict.seconds,
            "hits": track.hits().count(),
            "first_hit": track.hits().next().map(|(event, _)| event.time),
            "state_hash": track.state_hash(),
            "sides": track.sides.iter().map(side).collect::<Value>(),
            "events": track.calls.iter().map(event).collect::<Value>(),
        })
    }

    pub fn tell(&self, console: Console) {
        let Bout { verdict, track } = self.bout;
        let ending = match verdict.ending {
            Ending::KnockOut => "knock-out",
            Ending::CountOut => "count-out",
            Ending::Decision => "decision",
        };
        let titles = Vec::from_iter(track.sides.iter().map(|side| self.robots[side.robots.start].0.title()));
        let has_titles = !self.is_match && titles[0] != titles[1];
        let mut names =
            if has_titles { titles } else { track.sides.iter().map(|side| side.name.clone()).collect() };
        let result = match verdict.winner.map(|winner| names.remove(winner)) {
            Some(winner) => format!("{winner} beats {}", names.join(" and ")),
            None => format!("{} draw", names.join(" and ")),
        };
        console.say(&format!("{result} by {ending}, after {:.1} s", verdict.seconds));
        let rows = track.sides.iter().flat_map(|side| {
            let showings = self.showings(side);
            let count = format!("{} of {} standing", standing(&showings), showings.len());
            let heading =
                self.is_match.then(|| [format!("  {}", side.name), count, String::new(), String::new()]);
            heading.into_iter().chain(showings.into_iter().map(|showing| showing.row(self.is_match)))
        });
        console.table(&Vec::from_iter(rows));
        console.say(&format!("  state hash {}", track.state_hash()));
    }
}

fn standing(showings: &[Showing]) -> usize {
    showings.iter().filter(|showing| showing.out_at.is_none()).count()
}

impl Showing<'_> {
    fn row(&self, is_in_team: bool) -> [String; 4] {
        let harm = [("lost", &self.lost), ("failed", &self.failed)]
            .into_iter()
            .filter(|(_, links)| !links.is_empty());
        [
            format!("{}{}", if is_in_team { "    " } else { "  " }, self.name),
            match self.out_at {
                Some(time) if is_in_team => format!("out at {time:.1} s"),
                _ => format!("{:.0}% health", 100.0 * self.health),
            },
            format!("landed {} for {:.0} damage", counted(self.hits, "hit", "hits"), self.damage),
            harm.map(|(what, links)| format!("{what}: {}", links.join(", "))).collect::<Vec<_>>().join("; "),
        ]
    }
}
