//! A model in, a hitbox set out. Internal: the supported API is the `pitcrew` crate's.

mod assembly;
mod audit;
mod bands;
mod body;
mod budget;
mod corrections;
mod error_map;
mod export;
mod fit;
mod holes;
mod mass;
mod picture;
mod plan;
mod plugs;
mod pose;
mod record;
mod rig;
mod set;

pub use audit::{Audit, Hitboxes, audit};
pub use corrections::{
    Robot, check_corrections, corrected, corrections_path, corrections_schema, edit, read_corrected,
    read_robot, read_robot_with,
};
pub use error_map::error_map;
pub use export::{Format, FormatError, export, write_set};
pub use fit::{FitError, FitOptions, fit_hitboxes};
pub use mass::{Mass, MassError};
pub use picture::{numbered_parts_png, palette, thumbnail_png};
pub use rig::{RigOptions, WeaponChoice, rig};
pub use set::{
    Band, Body, Drive, FilledHole, Fit, HitboxSet, Hull, Joint, Pivot, Pose, Primitive, Rig, Role, Shape,
};
