//! The robot kit: a catalogue of parts, bots made of them, and the rules that they are built by. It has no
//! physics and no GPU. Internal: the supported API is the `pitcrew` crate's.
//!
//! A bot's own frame has its origin under its floor plate, with +Y up, +Z forward and so +X to its left.
//! Stored angles are degrees, and stored speeds of motors are rpm.

mod bot;
mod catalogue;
mod chassis;
mod damage;
mod feel;
pub mod placement;
mod ring;

pub use bot::*;
pub use catalogue::*;
pub use chassis::{Chassis, Footprint, FootprintError};
pub use damage::{Bite, Face};
pub use feel::{Feel, Handling};
pub use ring::{Block, Ring, Surface};
