//! Triangle meshes, convex shapes, rigid transforms, inertia and welding, in `f64`.
//!
//! Angles are radians, and frames are right-handed. Sines come from `libm`, so a result is the same on every machine.
//!
//! ```
//! use pitcrew_geometry::glam::DVec3;
//! use pitcrew_geometry::{Aabb, Mesh, Moments};
//!
//! let brick = Mesh::cuboid(Aabb { min: DVec3::ZERO, max: DVec3::new(0.2, 0.1, 0.05) });
//! let steel = Moments::of_mesh(&brick).scaled(7850.0);
//! assert!((steel.amount - 7.85).abs() < 1e-9);
//! ```
#![warn(missing_docs)]

mod aabb;
mod axis;
mod band;
mod convex;
mod isometry;
mod mesh;
mod moments;
mod oriented_box;
mod ray;
mod shells;
mod triangle;
mod weld;

pub use aabb::Aabb;
pub use axis::Axis;
pub use band::Band;
pub use convex::{Convex, Cylinder};
pub use glam;
pub use isometry::{Isometry, rotation};
pub use mesh::Mesh;
pub use moments::{Moments, principal_axes};
pub use oriented_box::OrientedBox;
pub use ray::Ray;
pub use shells::{Shell, Topology};
pub use triangle::closest_point;
pub use weld::weld;
