//! How the AI fights with one robot.

use pitcrew_base::checked;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A role in a team. Lengths are metres, between the middles of robots.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Tactics {
    /// It stops this near a target that it has a shot at. By default that is four fifths of its shortest range, and
    /// with no ranged weapon it never stops.
    #[serde(deserialize_with = "checked::some_not_negative")]
    pub stop_within: Option<f64>,
    /// It takes no target that is further off. By default there is no limit.
    #[serde(deserialize_with = "checked::some_positive")]
    pub detect_range: Option<f64>,
    /// How long it keeps a target before it looks for a nearer one.
    #[serde(deserialize_with = "checked::positive")]
    pub retarget_seconds: f64,
    /// It ducks when less than this share of its health is left. At 0 it never does.
    #[serde(deserialize_with = "checked::share")]
    pub cover_below: f64,
    /// How long it stays in cover.
    #[serde(deserialize_with = "checked::not_negative")]
    pub cover_seconds: f64,
    /// How many seconds it then fights for, before it ducks again.
    #[serde(deserialize_with = "checked::positive")]
    pub cover_wait: f64,
    /// The furthest that it drives to cover.
    #[serde(deserialize_with = "checked::positive")]
    pub cover_reach: f64,
    /// Whether it hides behind any scenery, when no piece that is marked as cover will do.
    pub unmarked_cover: bool,
}

impl Default for Tactics {
    fn default() -> Self {
        Self {
            stop_within: None,
            detect_range: None,
            retarget_seconds: 2.0,
            cover_below: 0.0,
            cover_seconds: 3.0,
            cover_wait: 6.0,
            cover_reach: 6.0,
            unmarked_cover: true,
        }
    }
}
