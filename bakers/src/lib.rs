//! Bakes a project's recipes into an asset library, rebuilding only what has changed. Internal: the supported
//! API is the `pitcrew` crate's.

mod audio;
mod bake;
mod contact_sheet;
mod effect;
mod fetch;
mod jobs;
mod mesh;
mod noise;
mod picture;
mod robot;
mod warning;

pub use bake::{BakeError, BakeOptions, Outcome, Shard, State, bake};
pub use fetch::{Asset, fetch};
pub use jobs::recipe_schemas;
pub use mesh::bot::shell_glb;
