//! Hitboxes from CAD, for robot-combat games.
//!
//! What this crate exports is supported, as are `pitcrew_convex_decomp`, `pitcrew_colliders` and `pitcrew_combat`,
//! which are far smaller. The other crates behind it are internal.
//!
//! ```
//! use pitcrew::{Format, Progress, ReadOptions, Warnings};
//!
//! let warnings = Warnings::default();
//! let robot = pitcrew::read_robot("assets/cad/waist_drum.glb", &ReadOptions::default(), &warnings)?;
//!
//! let mut options = robot.options().fit;
//! options.tolerance = Some("5mm".parse()?);
//! let set = pitcrew::fit_hitboxes(&robot, &options, &Progress::default(), &warnings)?;
//!
//! assert!(set.fit.error <= 0.005);
//! for shape in set.shapes() {
//!     println!("{:?}: a {} of {} vertices", shape.parts, shape.kind(), shape.hull.points.len());
//! }
//! let files = pitcrew::export(&set, Format::Json, &warnings.to_vec());
//! # assert_eq!(files[0].0, "waist_drum.hitbox.json");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "rapier-0-36")]
pub use pitcrew_colliders::rapier_0_36;

pub use pitcrew_base::{FileError, Length, LengthError, Progress, Unit, Warning, Warnings};
pub use pitcrew_cad::{AxisError, Model, ReadOptions, SignedAxis as Axis};
pub use pitcrew_colliders::{
    Band, Body, Drive, FilledHole, Fit, HingeAction, Hitboxes, Hull, Joint, Pivot, Pose, Primitive,
    ReadError, Rig, Role, Shape,
};
pub use pitcrew_export::{Format, FormatError, export};
pub use pitcrew_hitbox::{
    FitError, FitOptions, HitboxSet, Mass, MassError, RigOptions, Robot, WeaponChoice, fit_hitboxes,
    read_robot, rig,
};
