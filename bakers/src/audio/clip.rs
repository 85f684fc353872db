//! A team's own recording.

use pitcrew_base::{Invalid, invalid};
use schemars::JsonSchema;
use serde::Deserialize;

use super::recording::{Decoded, resampled};
use super::source::Span;
use super::units::RATE;

/// In seconds.
const LONGEST: usize = 60;
/// Its ends are trimmed up to the first sample that is over this share of its peak: 60 dB down.
const SILENCE: f64 = 0.001;
/// A loop's end fades into its start over this many seconds, or a quarter of its length.
const CROSSFADE: f64 = 0.1;

/// The name of a WAV, FLAC, Ogg Vorbis or MP3 file in this folder.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
pub(super) struct Clip {
    pub name: String,
    /// Mono and trimmed, once it has been loaded.
    #[serde(skip)]
    samples: Vec<f64>,
    #[serde(skip)]
    rate: f64,
}

impl Clip {
    pub fn load(&mut self, bytes: &[u8]) -> Result<(), Invalid> {
        let name = &self.name;
        let Decoded { samples, channels, rate } = Decoded::read(name, bytes, LONGEST)?;
        if samples.len() > LONGEST * channels * rate as usize {
            return Err(invalid!("{name} is over {LONGEST} seconds long; cut it shorter"));
        }
        let mono = Vec::from_iter(samples.chunks(channels).map(|frame| frame.iter().sum::<f64>()));
        let peak = mono.iter().fold(0.0, |peak: f64, it| peak.max(it.abs()));
        let is_heard = |sample: &f64| sample.abs() > SILENCE * peak;
        let ends = mono.iter().position(is_heard).zip(mono.iter().rposition(is_heard));
        let (first, last) = ends.ok_or_else(|| invalid!("{name} is silent, or its channels cancel"))?;
        (self.samples, self.rate) = (mono[first..=last].iter().map(|it| it / peak).collect(), rate.into());
        Ok(())
    }

    /// How long it lasts, or one round of it.
    pub fn seconds(&self, loops: bool) -> f64 {
        let whole = self.samples.len() as f64 / self.rate;
        if loops { whole - CROSSFADE.min(whole / 4.0) } else { whole }
    }

    pub fn play(&self, Span { frames, loops }: Span, pitch: f64) -> Vec<f64> {
        let mut signal = resampled(&self.samples, RATE / (self.rate * pitch));
        if !loops {
            signal.resize(frames, 0.0);
            return signal;
        }
        let fade = ((CROSSFADE * RATE) as usize).min(signal.len() / 4);
        if signal.len() < frames + fade / 2 {
            signal = folded(&signal, signal.len() - fade).into_iter().cycle().take(frames + fade).collect();
        }
        signal.resize(signal.len().clamp(frames, frames + fade.min(frames)), 0.0);
        folded(&signal, frames)
    }
}

/// Its first `frames`, with the rest faded into the start at equal power, so that it repeats with no seam.
fn folded(signal: &[f64], frames: usize) -> Vec<f64> {
    let (mut round, rest) = (signal[..frames].to_vec(), &signal[frames..]);
    for (index, (start, end)) in round.iter_mut().zip(rest).enumerate() {
        let share = index as f64 / rest.len() as f64;
        *start = *start * share.sqrt() + end * (1.0 - share).sqrt();
    }
    round
}
