use pitcrew_base::{Cancelled, Diagnostic};
use pitcrew_kit::MAX_ROBOTS;
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ArenaError {
    #[error("an arena holds at most {MAX_ROBOTS} robots")]
    Full,
    #[error(
        "{name} is {size:.2} m {measure}, and the set `{set}` takes {most:.2} m in a {class} fight; check its units, its mass and its class"
    )]
    TooBig { name: String, measure: &'static str, size: f64, set: String, class: String, most: f64 },
    #[error(
        "the floor of the set `{set}` has no clear spot for {name}, which is {size:.2} m from corner to corner"
    )]
    NoRoom { name: String, size: f64, set: String },
    #[error("the recording is of {robots} robots in {teams} teams, and the scene has others")]
    OtherTeams { robots: usize, teams: usize },
    #[error("the physics broke down after {0:.2} s; look for a part with an unlikely mass, size or speed")]
    Unstable(f64),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// About a robot in a fight.
#[derive(Debug, Serialize, thiserror::Error)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum ArenaWarning {
    #[error("{bot} is outmatched: its class is {class}, and the fight's is {fight}")]
    Outmatched { bot: String, class: String, fight: String },
    #[error(
        "{robot} stops {stop_m} m from its target, and {}, so it will not land a blow; lower its role's `stop_within`",
        range_m.as_ref().map_or("has no ranged weapon".to_owned(), |range| format!("shoots only {range} m"))
    )]
    StopsOutOfRange { robot: String, stop_m: String, range_m: Option<String> },
    #[error(
        "the fight does not go as it did when it was recorded; a bot, the project's `feel` or Pitcrew has changed since"
    )]
    RecordingStrays,
    #[error("{robot} has other parts than when the fight was recorded; each moves as its namesake did")]
    RobotChanged { robot: String },
}

impl Diagnostic for ArenaWarning {}
