//! Finds what moves in a robot, about which axis, and which way is up. Internal: the supported API is the `pitcrew` crate's.
//!
//! A [`Survey`] proposes every body that might move, and measures each. [`Weights`] then score whole [`Machine`]s.

mod circles;
mod edges;
mod element;
mod evidence;
mod graph;
mod heading;
pub mod hinges;
mod interference;
mod machine;
mod measure;
mod min_cut;
mod names;
mod proposals;
mod rotor;
mod solid;
mod stance;
mod survey;

pub use evidence::{Evidence, Kind, Weights};
pub use graph::ContactGraph;
pub use interference::clashes;
pub use machine::{Choice, Machine};
pub use rotor::{Rotor, holding};
pub use solid::PartSolid;
pub use stance::snapped;
pub use survey::{Found, Given, Survey};

#[cfg(test)]
mod tests;
