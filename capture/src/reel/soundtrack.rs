//! Mixes a reel's sound a frame at a time, straight into a WAV file.

use std::collections::BTreeSet;
use std::path::Path;

use pitcrew_base::{Progress, WriteError};

use super::Film;
use super::timeline::Timeline;
use crate::CaptureError;
use crate::sound::{Bank, Mixer, RATE};
use crate::stage::ramp;

/// How long the sound takes to die away at the very end, in seconds.
const LAST_FADE: f32 = 0.06;

/// The names of those that are heard at all.
pub fn sounds(timeline: &Timeline, film: &Film) -> BTreeSet<String> {
    let frames = (0..film.frames.min(timeline.frames())).map(|frame| timeline.cues(frame, film.size));
    frames
        .flat_map(|cues| {
            let starts = cues.starts.into_iter().map(|(cue, ..)| cue.sound);
            starts.chain(cues.loops.into_iter().map(|(cue, _)| cue.sound))
        })
        .collect()
}

pub fn write(
    timeline: &Timeline,
    film: &Film,
    bank: Bank,
    path: &Path,
    progress: &Progress,
) -> Result<(), CaptureError> {
    let failed = |error| WriteError::new(path, std::io::Error::other::<hound::Error>(error));
    let spec = hound::WavSpec {
        channels: 2,
        sample_rate: RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut wav = hound::WavWriter::create(path, spec).map_err(failed)?;
    let mut write = |block: Vec<glam::Vec2>| {
        let mut samples = block.into_iter().flat_map(|both| both.to_array());
        samples.try_for_each(|sample| wav.write_sample((sample * 32767.0).round() as i16)).map_err(failed)
    };
    let (mut mixer, start) = (Mixer::new(bank), |frame: u64| frame * u64::from(RATE) / u64::from(film.fps));
    let level = |frame: u64| {
        timeline.level(frame) * ramp((film.frames - frame) as f32 / film.fps as f32, 0.0, LAST_FADE)
    };
    progress.begin("mixing", film.frames);
    for frame in 0..film.frames {
        progress.check()?;
        let length = (start(frame + 1) - start(frame)) as usize;
        write(mixer.mix(timeline.cues(frame, film.size), length, [frame, frame + 1].map(level)))?;
        progress.advance(1);
    }
    write(mixer.finish())?;
    Ok(wav.finalize().map_err(failed)?)
}
