//! Screenshots and reels, from baked assets and real physics. Internal: the supported API is the `pitcrew` crate's.
//!
//! `stage` turns a moment into a frame and `sound` turns it into cues. `shots` and `reel` say which moments.

mod error;
mod exposure;
mod overlay;
mod picture;
mod reel;
mod reuse;
mod shots;
pub mod sound;
pub mod stage;

pub use pitcrew_bakers::AssetLoader;

pub use error::{CaptureError, FFMPEG_ADVICE};
pub use picture::{Quality, Size, adapter, png};
pub use reel::{
    Chapter, Container, Fighters, Film, Mark, Moment, ReelEditor, ReelOptions, Store, StoreOptions, Timeline,
    bring_beside, check_reel, clock, ffmpeg_version, fight_as_reel, has_ffmpeg, reel, reel_schema, store,
};
pub use shots::{
    Accepted, Comparison, ShotChange, ShotOptions, ShotVerdict, Shots, USUAL_THRESHOLD, accept, review, shots,
};
