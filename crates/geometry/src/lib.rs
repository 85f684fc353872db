//! Triangle meshes, bounding boxes, inertia and welding, in `f64`.
//!
//! Angles are radians, and frames are right-handed. Sines come from `libm`, so a result is the same on every machine.
//!
//! ```
//! use pitcrew_geometry::glam::DVec3;
//! use pitcrew_geometry::{Aabb, Mesh, Moments};
//!
//! let brick = Mesh::cuboid(Aabb { min: DVec3::ZERO, max: DVec3::new(0.2, 0.1, 0.05) });
//! let steel = Moments::of_volume(&brick, 0..12).scaled(7850.0);
//! assert!((steel.amount - 7.85).abs() < 1e-9);
//! ```
#![warn(missing_docs)]

mod aabb;
mod line;
mod mesh;
mod moments;
mod shells;
mod weld;

pub use aabb::Aabb;
pub use glam;
pub use line::Line;
pub use mesh::Mesh;
pub use moments::{Moments, principal_axes};
pub use shells::{Shell, Topology};
pub use weld::weld;
