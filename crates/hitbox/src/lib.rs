//! A model in, a hitbox set out. Internal: the supported API is the `pitcrew` crate's.

mod assembly;
mod audit;
mod bands;
mod body;
mod corrections;
mod error;
mod error_map;
mod fit;
mod holes;
mod mass;
mod options;
mod plan;
mod plugs;
mod pose;
mod record;
mod rig;

pub use audit::{Audit, Findings, HitboxFile, Table, audit};
pub use corrections::{
    Robot, check_corrections, corrected, corrections_path, corrections_schema, edit, read_corrected,
    read_robot, read_robot_with, starter_corrections,
};
pub use error::FitError;
pub use error_map::error_map;
pub use fit::fit_hitboxes;
pub use mass::{Mass, MassError};
pub use options::{FitOptions, RigOptions, WeaponChoice};
pub use record::HitboxSet;
pub use rig::rig;
