//! One strand of a sound: a source, shaped and placed in time.

use pitcrew_base::{Invalid, Random, checked, invalid};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::curve::Curve;
use super::source::{Filter, Source, Span};
use super::units::{RATE, amplitude, decibels};
use crate::noise::eased;

/// No voice starts or stops faster than this, in seconds, or it would click.
const SHORTEST_ATTACK: f64 = 0.000_5;
const RELEASE: f64 = 0.02;
/// How far the pitch of a variant may be from what is written, in octaves.
const DETUNING: f64 = 0.08;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(example = json!({"source": {"tone": {"wave": "sine", "hertz": 440}}, "level": -6}))]
pub(super) struct Voice {
    pub source: Source,
    filter: Option<Filter>,
    /// Its peak, in decibels beside the other voices'.
    #[serde(default, deserialize_with = "decibels")]
    level: f64,
    /// In seconds.
    #[serde(default, deserialize_with = "checked::not_negative")]
    start: f64,
    /// By default, the rest of the sound.
    #[serde(default, deserialize_with = "checked::positive")]
    seconds: Option<f64>,
    /// The seconds that it takes to rise.
    #[serde(default, deserialize_with = "checked::not_negative")]
    attack: f64,
    /// The seconds that it takes to fall by 60 dB. By default, it does not.
    #[serde(default, deserialize_with = "checked::positive")]
    decay: Option<f64>,
    /// Its strength over its length.
    swell: Option<Curve>,
    /// A random wavering of its strength.
    flutter: Option<Flutter>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(example = json!({"hertz": 8, "depth": 0.4}))]
struct Flutter {
    #[serde(deserialize_with = "checked::positive")]
    hertz: f64,
    #[serde(deserialize_with = "checked::share")]
    depth: f64,
}

impl Voice {
    /// When it ends, if it is a recording.
    pub fn end(&self, loops: bool) -> Option<f64> {
        let Source::File(clip) = &self.source else { return None };
        Some(self.start + self.seconds.unwrap_or(clip.seconds(loops)))
    }

    pub fn check(&self, whole: f64, loops: bool) -> Result<(), Invalid> {
        let has_ends = self.start > 0.0 || self.attack > 0.0 || self.seconds.or(self.decay).is_some();
        let mut curves = self.swell.iter().chain(self.filter.iter().map(|filter| &filter.hertz));
        match loops {
            _ if self.start >= whole => Err(invalid!("it starts after the sound has ended")),
            true if has_ends => {
                Err(invalid!("a voice in a loop has no `start`, `seconds`, `attack` or `decay`"))
            }
            true if !self.source.can_loop() || !curves.all(Curve::returns) => {
                Err(invalid!("in a loop, every list must end where it began, and a `plate` cannot be struck"))
            }
            _ => Ok(()),
        }
    }

    pub fn add_to(&self, mix: &mut [f64], loops: bool, varies: bool, random: &mut Random) {
        let start = ((self.start * RATE) as usize).min(mix.len());
        let frames =
            self.seconds.map_or(usize::MAX, |seconds| (seconds * RATE) as usize).min(mix.len() - start);
        let span = Span { frames, loops };
        let pitch = if varies { libm::exp2(DETUNING * random.signed()) } else { 1.0 };

        let mut signal = self.source.play(span, pitch, random);
        self.filter.iter().for_each(|filter| filter.apply(&mut signal, span, pitch));
        let knots = self
            .flutter
            .map_or(1, |flutter| ((flutter.hertz * frames as f64 / RATE) as usize).clamp(2, frames.max(2)));
        let dips: Vec<f64> = (0..knots)
            .map(|_| 1.0 - self.flutter.map_or(0.0, |flutter| flutter.depth * random.unit()))
            .collect();
        for (frame, value) in signal.iter_mut().enumerate() {
            let at = span.along(frame) * knots as f64;
            let (from, to) = (dips[at as usize], dips[(at as usize + 1) % knots]);
            *value *= self.envelope(frame, span) * (from + (to - from) * eased(at.fract()));
        }
        let gain = amplitude(self.level) / signal.iter().fold(1e-9, |peak: f64, value| peak.max(value.abs()));
        mix[start..].iter_mut().zip(signal).for_each(|(sum, value)| *sum += gain * value);
    }

    fn envelope(&self, frame: usize, span: Span) -> f64 {
        let swell = self.swell.as_ref().map_or(1.0, |swell| swell.at(span.along(frame)));
        if span.loops {
            return swell;
        }
        let (time, left) = (frame as f64 / RATE, (span.frames - frame) as f64 / RATE);
        let fall = self.decay.map_or(1.0, |decay| amplitude(-60.0 * (time - self.attack).max(0.0) / decay));
        swell * fall * eased(time / self.attack.max(SHORTEST_ATTACK)) * eased(left / RELEASE)
    }
}
