//! Puts baked assets into frames. It needs no device.

mod badge;
mod blur;
mod bursts;
mod dent;
pub mod draw;
pub mod effect;
pub mod exhibit;
pub mod figure;
pub mod follow;
mod gunfire;
pub mod hitboxes;
mod material;
pub mod model;
pub mod outline;
pub mod props;
pub mod replay;
pub mod scar;
pub mod scenery;
#[cfg(test)]
mod tests;
pub mod venue;
pub mod wear;

/// From 0 before `from` to 1 after `to`, with no jolt at either.
pub fn ramp(value: f32, from: f32, to: f32) -> f32 {
    let along = ((value - from) / (to - from)).clamp(0.0, 1.0);
    along * along * (3.0 - 2.0 * along)
}

pub fn single(pose: glam::DAffine3) -> glam::Affine3A {
    glam::Affine3A::from_mat3_translation(pose.matrix3.as_mat3(), pose.translation.as_vec3())
}
