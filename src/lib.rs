//! Hitboxes from CAD, for robot-combat games.
//!
//! What this crate exports is the supported API. The `pitcrew_*` crates behind it are internal.
//!
//! ```
//! use pitcrew::{FitOptions, Format, Progress, ReadOptions, Warnings};
//!
//! let warnings = Warnings::default();
//! let model = pitcrew::read_model("assets/cad/waist_drum.glb", &ReadOptions::default(), &warnings)?;
//!
//! let mut options = FitOptions::default();
//! options.tolerance = Some("5mm".parse()?);
//! let set = pitcrew::fit_hitboxes(&model, &options, &Progress::default(), &warnings)?;
//!
//! assert!(set.fit.error <= 0.005);
//! for shape in set.shapes() {
//!     println!("{:?}: a {} of {} corners", shape.parts, shape.kind(), shape.hull.points.len());
//! }
//! let json = pitcrew::export(&set, &model, Format::Json, &warnings.to_vec());
//! # assert!(json.starts_with(b"{"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use pitcrew_base::{Length, LengthError, Progress, Unit, Warning, Warnings};
pub use pitcrew_cad::{Axis, AxisError, Model, ReadError, ReadOptions, read_model};
pub use pitcrew_hitbox::{
    Body, Fit, FitError, FitOptions, Format, FormatError, HitboxSet, Hull, Primitive, Role, Shape, export,
    fit_hitboxes,
};
