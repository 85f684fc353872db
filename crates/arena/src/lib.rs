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
mod error;
mod fight;
mod lineup;
mod recording;
mod referee;
mod roster;
mod seams;
mod solids;
mod sparring;
mod squad;
mod stand;
mod track;
mod verdict;

pub use arena::Arena;
pub use battle::{Battle, Contest};
pub use charge::charge;
pub use design::Design;
pub use drop::{Attitude, Fault, Landing, drop_each_way, filmed_drop};
pub use error::ArenaError;
pub use fight::{Bout, fight};
pub use pitcrew_combat::{
    Condition, Controls, Event, EventKind, Flight, Hit, Readiness, Robot, STEP, Swing, Trial,
};
pub use recording::{Archive, Recording};
pub use roster::{Call, Roster};
pub use solids::Solids;
pub use sparring::{Driver, Sparring};
pub use squad::{Member, Side, Squad, cautions, class_of};
pub use stand::Stand;
pub use track::{LinkState, RobotState, Snapshot, Track};
pub use verdict::{Ending, Verdict};

/// How long the physics of a fight that is filmed goes on after its end, in seconds. After that the robots lie still.
pub const AFTERMATH: f64 = 8.0;
