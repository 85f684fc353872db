//! What robots meet, besides each other.

use glam::DVec3;
use serde::{Deserialize, Serialize};

/// What a piece of scenery is. Events pass it on, and it has no bearing on the physics.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", const_into_str)]
pub enum Surface {
    Floor,
    Roof,
    Bumper,
    Wall,
    /// Any collider that [`Combat`](crate::Combat) was not told of is one.
    #[default]
    Prop,
    /// What the set stands on.
    Ground,
}

/// What stops shots and hides targets.
pub trait Scenery: Send + Sync {
    /// How far from the one point the first solid is, on the way to the other.
    fn first_hit(&self, from: DVec3, to: DVec3) -> Option<f64>;
}
