#![doc = include_str!("../README.md")]

mod combat;
pub mod design;
mod event;
mod flight;
mod gunnery;
mod physics;
mod robot;
mod scenery;
mod slam;
mod strike;
mod trial;
mod tuning;

pub use combat::Combat;
pub use design::{Design, DesignError};
pub use event::{Event, EventKind, Hit};
pub use flight::Flight;
pub use physics::{Contact, LinkId, Owner, configure, set_effort};
pub use robot::{Condition, Controls, Readiness, Robot, Swing};
pub use scenery::{Scenery, Surface};
pub use trial::Trial;
pub use tuning::Tuning;
pub use {glam, rapier3d};

/// How long one step of the physics is, in seconds.
pub const STEP: f64 = 1.0 / 240.0;

/// In m/s², along -Y.
pub const GRAVITY: f64 = 9.81;
