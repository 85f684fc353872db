#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod budget;
mod cell;
mod compare;
mod constraints;
mod cover;
mod crevice;
mod cut;
mod decompose;
mod dissolve;
mod empty_ball;
mod envelope;
mod error;
mod excess;
mod fit;
mod fragment;
mod gjk;
mod group;
mod hull;
mod keep_out;
mod merge;
mod options;
mod parallel;
mod partition;
mod piece;
mod pipeline;
mod plane;
mod primitive;
mod probe;
mod ranked;
mod sealed;
mod sectors;
mod shape;
mod solid;
mod spread;
mod target;

pub use decompose::{Decomposition, decompose};
pub use error::Error;
pub use hull::{Flat, Hull};
pub use options::Options;
pub use pitcrew_geometry::{Convex, Cylinder, Mesh, OrientedBox};
pub use pitcrew_progress::Progress;
pub use plane::Plane;
pub use shape::{Excess, FittedShape};

/// The stages of [`decompose`], for fitting many parts to one budget, under more constraints, and for measuring
/// hulls that came from elsewhere.
pub mod advanced {
    pub use crate::budget::{Attempt, Body, Budget};
    pub use crate::compare::Union;
    pub use crate::constraints::Constraints;
    pub use crate::cover::is_covered;
    pub use crate::envelope::Envelope;
    pub use crate::excess::{resolution, union_excess};
    pub use crate::keep_out::KeepOut;
    pub use crate::partition::snags;
    pub use crate::pipeline::{Fitting, fit_solid};
    pub use crate::primitive::fit_cylinder;
    pub use crate::sealed::finest_filling;
    pub use crate::solid::{Hole, Rim, Solid};
}

#[cfg(test)]
mod tests;
