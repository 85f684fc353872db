//! How the AI fights with one robot.

use pitcrew_base::checked;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A role in a team. Lengths are metres, between the middles of robots.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema, smart_default::SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct Tactics {
    /// It stops this near a target that it has a shot at. By default that is four fifths of its shortest range, and
    /// with no ranged weapon it never stops.
    #[serde(deserialize_with = "checked::not_negative")]
    pub stop_within: Option<f64>,
    /// It takes no target that is further off. By default there is no limit.
    #[serde(deserialize_with = "checked::positive")]
    pub detect_range: Option<f64>,
    /// How long it keeps a target before it looks for a nearer one.
    #[serde(deserialize_with = "checked::positive")]
    #[default(2.0)]
    pub retarget_seconds: f64,
    /// It ducks when less than this share of its health is left. At 0 it never does.
    #[serde(deserialize_with = "checked::share")]
    pub cover_below: f64,
    /// How long it stays in cover.
    #[serde(deserialize_with = "checked::not_negative")]
    #[default(3.0)]
    pub cover_seconds: f64,
    /// How many seconds it then fights for, before it ducks again.
    #[serde(deserialize_with = "checked::positive")]
    #[default(6.0)]
    pub cover_wait: f64,
    /// The furthest that it drives to cover.
    #[serde(deserialize_with = "checked::positive")]
    #[default(6.0)]
    pub cover_reach: f64,
    /// Whether it hides behind any scenery, when no piece that is marked as cover will do.
    #[default(true)]
    pub unmarked_cover: bool,
}
