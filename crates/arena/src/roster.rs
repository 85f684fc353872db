//! How many of each team still stand. Only robots count, so scenery is never a survivor.

use serde::{Deserialize, Serialize};

use crate::Robot;

/// What the roster announces. Each is made once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Call {
    TeamEliminated(usize),
    LastTeamStanding(usize),
    /// The last robots went out in the same step.
    AllEliminated,
}

#[derive(Clone, Debug)]
pub struct Roster {
    counts: Vec<usize>,
    is_settled: bool,
}

impl Roster {
    pub fn new(robots: &[Robot]) -> Self {
        Self { counts: count(robots), is_settled: false }
    }

    /// For each team.
    pub fn counts(&self) -> &[usize] {
        &self.counts
    }

    /// Counts again, and returns what has come about since it last did.
    pub fn update(&mut self, robots: &[Robot]) -> Vec<Call> {
        let before = std::mem::replace(&mut self.counts, count(robots));
        let teams = || 0..before.len();
        let eliminated = teams().filter(|&team| before[team] > 0 && self.counts[team] == 0);
        let mut standing = teams().filter(|&team| self.counts[team] > 0);
        let end = match [standing.next(), standing.next()] {
            _ if self.is_settled => None,
            [None, _] => Some(Call::AllEliminated),
            [Some(team), None] => Some(Call::LastTeamStanding(team)),
            _ => None,
        };
        self.is_settled |= end.is_some();
        eliminated.map(Call::TeamEliminated).chain(end).collect()
    }
}

fn count(robots: &[Robot]) -> Vec<usize> {
    let teams = robots.iter().map(|robot| robot.team() + 1).max().unwrap_or(0);
    (0..teams).map(|team| robots.iter().filter(|it| it.team() == team && !it.is_out()).count()).collect()
}
