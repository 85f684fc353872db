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
mod look;
mod mass;
mod options;
mod plan;
mod plugs;
mod pose;
mod record;
mod rig;
mod tyre;
mod wedge;

pub use audit::{Audit, Findings, HitboxFile, Table, audit};
pub use corrections::{
    Editor, Robot, RobotFile, RoundFace, corrections_path, corrections_schema, edit, read_robot,
    read_robot_with, settle, starter_corrections,
};
pub use error::FitError;
pub use error_map::error_map;
pub use fit::fit_hitboxes;
pub use look::{Finish, Look, Sticker};
pub use mass::{Mass, MassError, Material};
pub use options::{FitOptions, RigOptions, Settings, WeaponChoice};
pub use record::HitboxSet;
pub use rig::{Decision, Segmentation, fit_rig, rig, segment};
