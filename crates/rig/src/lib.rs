//! Finds what moves in a robot, about which axis, and which way is up, from its geometry alone. Internal: the
//! supported API is the `pitcrew` crate's.

mod circles;
mod edges;
mod element;
mod graph;
pub mod hinges;
mod interference;
mod min_cut;
pub mod orientation;
mod rotor;
pub mod weapons;
pub mod wheels;

pub use graph::{ContactGraph, PartSolid};
pub use interference::clashes;
pub use rotor::Rotor;

#[cfg(test)]
mod tests;
