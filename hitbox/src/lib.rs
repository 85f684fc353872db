//! A model in, a hitbox set out. Internal: the supported API is the `pitcrew` crate's.

mod assembly;
mod audit;
mod bands;
mod body;
mod budget;
mod corrections;
mod export;
mod fit;
mod mass;
mod picture;
mod plan;
mod plugs;
mod pose;
mod record;
mod rig;
mod set;

pub use audit::{Audit, Hitboxes, audit};
pub use corrections::{Robot, corrections_path, corrections_schema, read_robot};
pub use export::{Format, FormatError, export, starter_corrections};
pub use fit::{FitError, FitOptions, fit_hitboxes};
pub use mass::{Mass, MassError};
pub use picture::{numbered_parts_png, thumbnail_png};
pub use rig::{RigOptions, WeaponChoice, rig};
pub use set::{Band, Body, Drive, Fit, HitboxSet, Hull, Joint, Pivot, Pose, Primitive, Rig, Role, Shape};
