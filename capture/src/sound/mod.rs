//! A soundtrack, mixed from baked sounds.

mod bank;
mod cues;
mod mixer;
mod tape;
mod voice;

pub use bank::{Bank, samples};
pub use mixer::{Mixer, RATE};
pub(crate) use tape::Tape;
pub use voice::Voice;

/// What is heard during one frame.
#[derive(Default)]
pub struct Cues {
    /// Each with how far through the frame it starts, from 0 to 1, and a number that picks its variant.
    pub starts: Vec<(Cue, f64, u64)>,
    /// Each goes on from the last frame's that had its number.
    pub loops: Vec<(Cue, u64)>,
}

#[derive(Clone, Debug)]
pub struct Cue {
    /// Its path in a library, without `audio/`, a variant's number or the ending.
    pub sound: String,
    pub gain: f32,
    /// From -1 on the left to 1.
    pub pan: f32,
    /// How many times as fast as it was baked it plays.
    pub rate: f32,
}

impl Cue {
    pub fn centred(sound: &str, gain: f32) -> Self {
        Self { sound: sound.to_owned(), gain, pan: 0.0, rate: 1.0 }
    }
}
