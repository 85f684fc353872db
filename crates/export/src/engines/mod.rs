//! A hitbox set as each engine takes it.

pub mod glb;
pub mod mjcf;
mod names;
pub mod obj;
pub mod physics;
mod robotics;
pub mod urdf;

pub use urdf::write_stl;
