//! Fights and drop tests, stepped with no display. Internal: the supported API is the `pitcrew` crate's.
//!
//! A [`Design`] is spawned in an [`Arena`] and driven through [`Controls`], by a player or a [`Pilot`].
//! [`fight`] does that for two of them under a referee, and records a [`Track`].

mod arena;
mod charge;
pub mod design;
mod drop;
mod fight;
mod physics;
mod pilot;
mod recording;
mod referee;
mod robot;
mod sparring;
mod stand;
mod strike;
mod track;

pub use arena::{Arena, ArenaError};
pub use charge::charge;
pub use design::Design;
pub use drop::{Attitude, Fault, Landing, drop_test, filmed_drop};
pub use fight::{Bout, fight, outmatched};
pub use pilot::Pilot;
pub use recording::{Driver, Recording};
pub use referee::{Ending, Verdict};
pub use robot::{Condition, Controls, Robot, Swing};
pub use sparring::{Sparring, replay};
pub use stand::Stand;
pub use track::{Event, Happening, Hit, LinkState, RobotState, Snapshot, Track};

/// How long one step of the physics is, in seconds.
pub const STEP: f64 = 1.0 / 240.0;

const GRAVITY: f64 = 9.81;
