//! A model in, a hitbox set out. Internal: the supported API is the `pitcrew` crate's.

mod assembly;
mod budget;
mod export;
mod fit;
mod picture;
mod set;

pub use export::{Format, FormatError, export};
pub use fit::{FitError, FitOptions, fit_hitboxes};
pub use picture::numbered_parts_png;
pub use set::{Body, Fit, HitboxSet, Hull, Primitive, Role, Shape};
