//! Fights and drop tests, stepped with no display. Internal: the supported API is the `pitcrew` crate's.
//!
//! A [`Design`] is spawned in an [`Arena`] and driven through [`Controls`], by a player or the [`ai`].
//! A [`Battle`] does that for some [`Squad`]s under a referee, and records a [`Track`].

pub mod ai;
mod arena;
mod battle;
mod charge;
mod constants;
pub mod design;
mod drop;
mod error;
mod event;
mod fight;
mod flight;
mod gunnery;
mod lineup;
mod physics;
mod recording;
mod referee;
mod robot;
mod roster;
mod slam;
mod solids;
mod sparring;
mod squad;
mod stand;
mod strike;
mod track;

pub use arena::Arena;
pub use battle::{Battle, Contest};
pub use charge::charge;
pub use constants::{AFTERMATH, STEP};
pub use design::Design;
pub use drop::{Attitude, Fault, Landing, drop_each_way, filmed_drop};
pub use error::ArenaError;
pub use event::{Ending, Event, EventKind, Hit, Verdict};
pub use fight::{Bout, fight};
pub use flight::Flight;
pub use recording::{Archive, Recording};
pub use robot::{Condition, Controls, Readiness, Robot, Swing};
pub use roster::{Call, Roster};
pub use solids::Solids;
pub use sparring::{Driver, Sparring};
pub use squad::{Member, Side, Squad, cautions, class_of};
pub use stand::Stand;
pub use track::{LinkState, RobotState, Snapshot, Track};
