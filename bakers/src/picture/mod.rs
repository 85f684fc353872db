//! Decals and tiling textures. A picture runs from -1 to 1 each way, with y up.

pub mod atlas;
pub mod decal;
mod image;
mod layer;
mod logo;
mod raster;
mod shape;
mod stamp;
mod svg;
pub mod texture;

pub(crate) use image::{Image, Texel, png};
pub use logo::logo;
pub(crate) use raster::Raster;
