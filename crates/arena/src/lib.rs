//! Fights and drop tests, stepped with no display. Internal: the supported API is the `pitcrew` crate's.
//!
//! A [`Design`] is spawned in an [`Arena`] and driven through [`Controls`], by a player or the [`ai`].
//! A [`Battle`] does that for some [`Squad`]s under a referee, and records a [`Track`].

pub mod ai;
mod arena;
mod battle;
mod charge;
pub mod design;
mod drop;
mod fight;
mod flight;
mod gunnery;
mod lineup;
mod physics;
mod possession;
mod recording;
mod referee;
mod robot;
mod roster;
mod solids;
mod sparring;
mod squad;
mod stand;
mod strike;
mod track;
mod warning;

pub use arena::{Arena, ArenaError};
pub use battle::Battle;
pub use charge::charge;
pub use design::Design;
pub use drop::{Attitude, Fault, Landing, drop_each_way, filmed_drop};
pub use fight::{Bout, fight};
pub use flight::Flight;
pub use recording::{Archive, Recording};
pub use referee::{Ending, Verdict};
pub use robot::{Condition, Controls, Readiness, Robot, Swing};
pub use roster::{Call, Roster};
pub use solids::Solids;
pub use sparring::{Driver, Sparring};
pub use squad::{Member, Side, Squad, cautions, class_of};
pub use stand::Stand;
pub use track::{Event, Happening, Hit, LinkState, RobotState, Snapshot, Track};

/// How long one step of the physics is, in seconds.
pub const STEP: f64 = 1.0 / 240.0;

/// How long the physics of a fight that is filmed goes on after its end, in seconds. After that the robots lie still.
pub const AFTERMATH: f64 = 8.0;

const GRAVITY: f64 = 9.81;
