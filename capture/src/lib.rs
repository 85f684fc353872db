//! Screenshots and reels, from baked assets and real physics. Internal: the supported API is the `pitcrew` crate's.
//!
//! `stage` turns a moment into a frame and `sound` turns it into cues. `shots` and `reel` say which moments.

mod entrant;
mod error;
mod overlay;
mod picture;
mod reel;
mod shots;
mod sound;
mod stage;

pub use entrant::{Entrant, Origin};
pub use error::CaptureError;
pub use picture::{Quality, Size};
pub use reel::{Container, Film, ReelOptions, reel, reel_schema};
pub use shots::{Accepted, Change, Comparison, ShotOptions, Shots, Verdict, accept, shots};
