//! Bakes a project's recipes into an asset library, rebuilding only what has changed. Internal: the supported
//! API is the `pitcrew` crate's.

mod art;
mod audio;
mod bake;
mod effect;
mod engine;
mod fetch;
mod jobs;
mod mesh;
mod noise;
mod picture;
mod recipe;
mod rigged;
mod robot;
mod roster;
mod warning;

pub use art::Art;
pub use audio::music;
pub use bake::{AssetLoader, BakeError, BakeOptions, Outcome, Shard, State};
pub use engine::Engine;
pub use fetch::Asset;
pub use jobs::{bake, recipe_schemas};
pub use mesh::bot::shell_glb;
pub use picture::logo;
pub use roster::roster;
