#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod body;
mod json;
#[cfg(feature = "rapier-0-36")]
pub mod rapier_0_36;
mod set;
mod shape;

pub use body::{Body, HingeAction, Joint, Pivot, Role};
pub use json::{BodyFault, ReadError};
pub use pitcrew_geometry::{Band, Convex};
pub use set::{Drive, FORMAT, FilledHole, Fit, Hitboxes, Pose, Rig};
pub use shape::{Hull, Primitive, Shape};

#[cfg(test)]
mod tests;
