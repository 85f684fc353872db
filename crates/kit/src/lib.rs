//! The robot kit: a catalogue, bots and sets made from it, and the rules that they are built by. It runs no
//! physics. Internal: the supported API is the `pitcrew` crate's.
//!
//! A bot's own frame has its origin under its floor plate, with +Y up, +Z forward and so +X to its left.
//! Stored angles are degrees, and stored speeds of motors are rpm.

mod bot;
mod catalogue;
mod chassis;
mod feel;
pub mod placement;
pub mod set;
mod tactics;
mod team_match;

pub use bot::*;
pub use catalogue::*;
pub use chassis::{Chassis, Footprint, FootprintError};
pub use feel::Feel;
pub use pitcrew_combat::design::{Bite, Face, Handling};
pub use tactics::Tactics;
pub use team_match::{Entry, MAX_ROBOTS, Match, TEAM_COLOURS, Team};
