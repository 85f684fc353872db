//! Reads a WAV, FLAC, Ogg Vorbis or MP3 file.

use std::error::Error;
use std::io::Cursor;

use pitcrew_base::{Invalid, invalid};
use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Async, FixedAsync, Resampler, SincInterpolationParameters, WindowFunction};

use super::units::RATE;

/// In hertz.
const RATES: std::ops::RangeInclusive<u32> = 4000..=384_000;
/// No more of a piece of music is played, in seconds. An MP3 is decoded whole, so a longer one is refused.
const LONGEST_MUSIC: usize = 600;

/// Interleaved samples, at any scale.
pub(super) struct Decoded {
    pub samples: Vec<f64>,
    pub channels: usize,
    pub rate: u32,
}

impl Decoded {
    /// It stops soon after some seconds. `name` is for errors.
    pub fn read(name: &str, bytes: &[u8], seconds: usize) -> Result<Self, Invalid> {
        let decoded = decode(bytes, seconds)
            .map_err(|cause| invalid!("{name} is not a whole WAV, FLAC, Ogg Vorbis or MP3 file: {cause}"))?;
        let Self { ref samples, channels, rate } = decoded;
        if !RATES.contains(&rate) || channels == 0 || !samples.iter().all(|it| it.is_finite()) {
            return Err(invalid!("{name} is damaged, or its rate of {rate} Hz is not from 4 to 384 kHz"));
        }
        Ok(decoded)
    }
}

/// The left and the right of about its first `seconds`, at 48 kHz and with a peak of 1. `name` is for errors.
pub fn music(name: &str, bytes: &[u8], seconds: f64) -> Result<[Vec<f32>; 2], Invalid> {
    let Decoded { samples, channels, rate } =
        Decoded::read(name, bytes, (seconds as usize + 1).min(LONGEST_MUSIC))?;
    let peak = samples.iter().fold(1e-9, |peak: f64, it| peak.max(it.abs()));
    let frames = || samples.chunks_exact(channels).take(((seconds + 1.0) * f64::from(rate)) as usize);
    if frames().len() == 0 {
        return Err(invalid!("{name} has no samples"));
    }
    Ok([0, 1.min(channels - 1)].map(|side| {
        let own = Vec::from_iter(frames().map(|frame| frame[side] / peak));
        resampled(&own, RATE / f64::from(rate)).into_iter().map(|it| it as f32).collect()
    }))
}

/// By its contents, since a file's ending is often wrong.
fn decode(bytes: &[u8], seconds: usize) -> Result<Decoded, Box<dyn Error>> {
    let most = |channels: usize, rate: u32| seconds * channels * rate.min(*RATES.end()) as usize;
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
            if nanomp3::frames(bytes).nth(42 * (LONGEST_MUSIC + 1)).is_some() {
                return Err(format!("it is over {LONGEST_MUSIC} seconds long").into());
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
pub(super) fn resampled(samples: &[f64], ratio: f64) -> Vec<f64> {
    if ratio == 1.0 {
        return samples.to_vec();
    }
    let sinc = SincInterpolationParameters::new(128, WindowFunction::BlackmanHarris2);
    let mut resampler =
        Async::new_sinc(ratio, 1.0, &sinc, 1024, 1, FixedAsync::Input).expect("the ratio is above zero");
    let input = InterleavedSlice::new(samples, 1, samples.len()).expect("it is one channel");
    resampler.process_all(&input, samples.len(), None).expect("it is one channel").take_data()
}
