use pitcrew_base::Diagnostic;
use serde::Serialize;

/// About a robot in a fight.
#[derive(Debug, Serialize, thiserror::Error)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum ArenaWarning {
    #[error("its corrections leave out some figures, so it takes the {class} class's: {}", taken.join(", "))]
    ClassDefaults { class: String, taken: Vec<String> },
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
