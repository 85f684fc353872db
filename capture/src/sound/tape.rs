//! A whole mix, kept on disk so that memory hardly grows with its length, and then brought to its loudness.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use ebur128::{EbuR128, Mode};
use glam::{FloatExt, Vec2};
use pitcrew_base::{Progress, WriteError};

use super::RATE;
use crate::CaptureError;

/// In LUFS, as streaming sites play it.
const LOUDNESS: f64 = -14.0;
/// -2.5 dBTP. The room under -1 is for what a lossy codec overshoots by.
const CEILING: f32 = 0.75;
/// The limiter sets a gain for each millisecond, of so many samples.
const BLOCK: usize = 48;
/// How much that gain may fall from one to the next, and rise.
const ATTACK: f32 = 0.1;
const RELEASE: f32 = 0.006;

pub struct Tape {
    path: PathBuf,
    file: BufWriter<File>,
}

fn meter(mode: Mode) -> EbuR128 {
    EbuR128::new(2, RATE, mode).expect("stereo at 48 kHz is supported")
}

impl Tape {
    pub fn create(path: &Path) -> Result<Self, WriteError> {
        let file = File::create(path).map_err(|error| WriteError::new(path, error))?;
        Ok(Self { path: path.to_owned(), file: BufWriter::new(file) })
    }

    pub fn add(&mut self, samples: impl Iterator<Item = Vec2>) -> Result<(), WriteError> {
        let mut levels = samples.flat_map(|both| both.to_array());
        levels
            .try_for_each(|it| self.file.write_all(&it.to_le_bytes()))
            .map_err(|error| WriteError::new(&self.path, error))
    }

    /// Writes it as a WAV file, under the ceiling.
    pub fn master(mut self, wav: &Path, normalises: bool, progress: &Progress) -> Result<(), CaptureError> {
        let failed = |error| WriteError::new(wav, error);
        self.file.flush().map_err(failed)?;
        let (mut peaks, mut peak_meter) = (Vec::new(), meter(Mode::TRUE_PEAK));
        self.play(
            |_| 1.0,
            |block| {
                peak_meter.add_frames_f32(block).map_err(io::Error::other)?;
                peaks.push(
                    [0, 1]
                        .map(|side| peak_meter.prev_true_peak(side).unwrap_or(1.0) as f32)
                        .into_iter()
                        .fold(0.0, f32::max),
                );
                Ok(())
            },
        )
        .map_err(failed)?;

        // Limiting takes some loudness off, so it is tried again with that added.
        let mut gain = 1.0;
        for _ in (0..8).filter(|_| normalises) {
            progress.check()?;
            let (gains, mut meter) = (limited(&peaks, gain), meter(Mode::I | Mode::HISTOGRAM));
            self.play(|block| gains[block], |block| meter.add_frames_f32(block).map_err(io::Error::other))
                .map_err(failed)?;
            match meter.loudness_global().map(|now| LOUDNESS - now) {
                Ok(short) if short.is_finite() && short.abs() > 0.1 => {
                    gain = (gain * libm::exp10(short / 17.0) as f32).min(50.0)
                }
                _ => break,
            }
        }
        let spec = hound::WavSpec {
            channels: 2,
            sample_rate: RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let (gains, mut file) = (
            limited(&peaks, gain),
            hound::WavWriter::create(wav, spec).map_err(io::Error::other).map_err(failed)?,
        );
        let write = |block: &[f32]| {
            block
                .iter()
                .try_for_each(|it| file.write_sample((it * 32767.0).round() as i16))
                .map_err(io::Error::other)
        };
        self.play(|block| gains[block], write).map_err(failed)?;
        Ok(file.finalize().map_err(io::Error::other).map_err(failed)?)
    }

    /// Hands over each block, interleaved. Its gain glides to the next one's.
    fn play(
        &self,
        gain: impl Fn(usize) -> f32,
        mut take: impl FnMut(&[f32]) -> io::Result<()>,
    ) -> io::Result<()> {
        let (mut file, mut bytes, mut levels) =
            (BufReader::new(File::open(&self.path)?), Vec::new(), Vec::new());
        for block in 0.. {
            bytes.clear();
            if file.by_ref().take(8 * BLOCK as u64).read_to_end(&mut bytes)? == 0 {
                break;
            }
            let (from, to) = (gain(block), gain(block + 1));
            levels.clear();
            levels.extend(
                bytes
                    .as_chunks()
                    .0
                    .iter()
                    .enumerate()
                    .map(|(at, &it)| f32::from_le_bytes(it) * from.lerp(to, (at / 2) as f32 / BLOCK as f32)),
            );
            take(&levels)?;
        }
        Ok(())
    }
}

/// The gain at the start of each block, and at the end of the last.
fn limited(peaks: &[f32], gain: f32) -> Vec<f32> {
    let near = |block: usize| {
        peaks[block.saturating_sub(2)..peaks.len().min(block + 2)].iter().copied().fold(0.0, f32::max)
    };
    let mut gains = Vec::from_iter((0..=peaks.len()).map(|block| gain.min(CEILING / near(block))));
    for block in (1..gains.len()).rev() {
        gains[block - 1] = gains[block - 1].min(gains[block] * (1.0 + ATTACK));
    }
    for block in 1..gains.len() {
        gains[block] = gains[block].min(gains[block - 1] * (1.0 + RELEASE));
    }
    gains
}
