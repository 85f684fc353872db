//! A team's own recording.

use std::error::Error;
use std::io::Cursor;

use pitcrew_base::{Invalid, invalid};
use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Async, FixedAsync, Resampler, SincInterpolationParameters, WindowFunction};
use schemars::JsonSchema;
use serde::Deserialize;

use super::source::Span;
use super::units::RATE;

/// In seconds, and hertz.
const LONGEST: usize = 60;
const RATES: std::ops::RangeInclusive<u32> = 4000..=384_000;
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

/// Interleaved samples, at any scale. Decoding stops soon after they are too many.
struct Decoded {
    samples: Vec<f64>,
    channels: usize,
    rate: u32,
}

impl Clip {
    pub fn load(&mut self, bytes: &[u8]) -> Result<(), Invalid> {
        let name = &self.name;
        let Decoded { samples, channels, rate } = decode(bytes)
            .map_err(|cause| invalid!("{name} is not a whole WAV, FLAC, Ogg Vorbis or MP3 file: {cause}"))?;
        if !RATES.contains(&rate) || channels == 0 || !samples.iter().all(|it| it.is_finite()) {
            return Err(invalid!("{name} is damaged, or its rate of {rate} Hz is not from 4 to 384 kHz"));
        }
        if samples.len() > most(channels, rate) {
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

fn most(channels: usize, rate: u32) -> usize {
    LONGEST * channels * rate.min(*RATES.end()) as usize
}

/// By its contents, since a file's ending is often wrong.
fn decode(bytes: &[u8]) -> Result<Decoded, Box<dyn Error>> {
    Ok(match bytes.first_chunk() {
        Some(b"RIFF") => {
            let reader = hound::WavReader::new(bytes)?;
            let (channels, rate) = (reader.spec().channels.into(), reader.spec().sample_rate);
            let count = most(channels, rate) + 1;
            let samples: Result<_, _> = match reader.spec().sample_format {
                hound::SampleFormat::Float => {
                    reader.into_samples::<f32>().take(count).map(|it| it.map(f64::from)).collect()
                }
                hound::SampleFormat::Int => {
                    reader.into_samples::<i32>().take(count).map(|it| it.map(f64::from)).collect()
                }
            };
            Decoded { samples: samples?, channels, rate }
        }
        Some(b"fLaC") => {
            let mut reader = claxon::FlacReader::new(bytes)?;
            let (channels, rate) = (reader.streaminfo().channels as usize, reader.streaminfo().sample_rate);
            let samples = reader.samples().take(most(channels, rate) + 1).map(|it| it.map(f64::from));
            Decoded { samples: samples.collect::<Result<_, _>>()?, channels, rate }
        }
        Some(b"OggS") => {
            let (mut reader, mut samples) =
                (lewton::inside_ogg::OggStreamReader::new(Cursor::new(bytes))?, Vec::new());
            let (channels, rate) =
                (reader.ident_hdr.audio_channels.into(), reader.ident_hdr.audio_sample_rate);
            while samples.len() <= most(channels, rate)
                && let Some(packet) = reader.read_dec_packet_itl()?
            {
                samples.extend(packet.into_iter().map(f64::from));
            }
            Decoded { samples, channels, rate }
        }
        _ if nanomp3::detect(bytes) => {
            // No MP3 has over 42 frames a second.
            if nanomp3::frames(bytes).nth(42 * (LONGEST + 1)).is_some() {
                return Err(format!("it is over {LONGEST} seconds long").into());
            }
            let nanomp3::Decoded { samples, channels, sample_rate: rate, .. } =
                nanomp3::decode_all::<f32>(bytes);
            let channels = if channels.ok_or("it has no frames")? == nanomp3::Channels::Mono { 1 } else { 2 };
            Decoded { samples: samples.into_iter().map(f64::from).collect(), channels, rate }
        }
        _ => return Err("it begins as none of them does".into()),
    })
}

/// With this many times the samples.
fn resampled(samples: &[f64], ratio: f64) -> Vec<f64> {
    if ratio == 1.0 {
        return samples.to_vec();
    }
    let sinc = SincInterpolationParameters::new(128, WindowFunction::BlackmanHarris2);
    let mut resampler =
        Async::new_sinc(ratio, 1.0, &sinc, 1024, 1, FixedAsync::Input).expect("the ratio is above zero");
    let input = InterleavedSlice::new(samples, 1, samples.len()).expect("it is one channel");
    resampler.process_all(&input, samples.len(), None).expect("it is one channel").take_data()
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
