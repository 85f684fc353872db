//! Mixes one frame's sound at a time, so memory does not grow with length.

use std::collections::BTreeMap;
use std::f32::consts::FRAC_PI_4;
use std::sync::Arc;

use glam::{FloatExt, Vec2};

use super::{Bank, Cue, Cues};

/// Samples a second, as sounds are baked.
pub const RATE: u32 = 48_000;
/// No sample is louder. The room above it is for what a lossy codec overshoots by.
const CEILING: f32 = 0.72;
/// How much of its gain the limiter gets back in a second.
const RELEASE: f32 = 2.0;

pub struct Mixer {
    bank: Bank,
    once: Vec<Playing>,
    loops: BTreeMap<(u64, String), Playing>,
    /// The limiter looks a frame ahead, so it holds one back. This is that, and the gain at its start.
    held: (Vec<Vec2>, f32),
}

struct Playing {
    samples: Arc<[f32]>,
    /// In samples. It is below zero until it starts.
    position: f64,
    rate: f32,
    /// Left and right.
    gains: Vec2,
}

/// They keep the power the same, and are 1 in the middle.
fn gains(cue: &Cue) -> Vec2 {
    Vec2::from_angle((cue.pan + 1.0) * FRAC_PI_4) * std::f32::consts::SQRT_2 * cue.gain
}

impl Playing {
    /// It glides to another rate and other gains on the way.
    fn add_to(&mut self, block: &mut [Vec2], rate: f32, gains: Vec2, loops: bool) {
        let (length, steps) = (self.samples.len(), block.len() as f32);
        for (step, out) in block.iter_mut().enumerate() {
            let sample = |at: usize| {
                if loops { self.samples[at % length] } else { self.samples.get(at).copied().unwrap_or(0.0) }
            };
            let (at, along) = (self.position as usize, step as f32 / steps);
            if self.position >= 0.0 {
                *out += self.gains.lerp(gains, along)
                    * sample(at).lerp(sample(at + 1), self.position.fract() as f32);
            }
            self.position += f64::from(self.rate.lerp(rate, along));
        }
        (self.rate, self.gains) = (rate, gains);
    }
}

impl Mixer {
    pub fn new(bank: Bank) -> Self {
        Self { bank, once: Vec::new(), loops: BTreeMap::new(), held: (Vec::new(), 1.0) }
    }

    /// Mixes a frame of some samples, whose level goes from one share to another. Returns the frame before.
    pub fn mix(&mut self, cues: Cues, length: usize, level: [f32; 2]) -> Vec<Vec2> {
        let mut block = vec![Vec2::ZERO; length];
        self.once.extend(cues.starts.into_iter().filter_map(|(cue, delay, variant)| {
            let (samples, position) =
                (self.bank.get(&cue.sound, variant)?.clone(), -delay * length as f64 * f64::from(cue.rate));
            Some(Playing { samples, position, rate: cue.rate, gains: gains(&cue) })
        }));
        self.once.retain_mut(|playing| {
            playing.add_to(&mut block, playing.rate, playing.gains, false);
            playing.position < playing.samples.len() as f64
        });

        let mut ended = std::mem::take(&mut self.loops);
        for (cue, number) in cues.loops {
            let Some(samples) = self.bank.get(&cue.sound, 0).filter(|samples| !samples.is_empty()).cloned()
            else {
                continue;
            };
            let key = (number, cue.sound.clone());
            // Twins start apart, or they would add up to one louder robot.
            let position = (pitcrew_base::Random::mix(number) % samples.len() as u64) as f64;
            let mut playing = ended.remove(&key).unwrap_or(Playing {
                samples,
                position,
                rate: cue.rate,
                gains: Vec2::ZERO,
            });
            playing.add_to(&mut block, cue.rate, gains(&cue), true);
            self.loops.insert(key, playing);
        }
        ended.values_mut().for_each(|playing| playing.add_to(&mut block, playing.rate, Vec2::ZERO, true));
        glide(&mut block, level);
        self.limit(block)
    }

    /// The last frame.
    pub fn finish(mut self) -> Vec<Vec2> {
        self.limit(Vec::new())
    }

    /// The gain at each end of a frame is one that the whole of it can bear, and so is every gain between.
    fn limit(&mut self, next: Vec<Vec2>) -> Vec<Vec2> {
        let bearable = |block: &[Vec2]| {
            CEILING / block.iter().map(|both| both.abs().max_element()).fold(CEILING, f32::max)
        };
        let (mut block, start) = std::mem::take(&mut self.held);
        let end =
            (start + RELEASE * block.len() as f32 / RATE as f32).min(bearable(&block)).min(bearable(&next));
        glide(&mut block, [start, end]);
        self.held = (next, end);
        block
    }
}

fn glide(block: &mut [Vec2], [from, to]: [f32; 2]) {
    let steps = block.len() as f32;
    block.iter_mut().enumerate().for_each(|(step, both)| *both *= from.lerp(to, step as f32 / steps));
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tone() -> Bank {
        Bank::of(
            "tone",
            (0..48_000).map(|at| 0.5 * (at as f32 * std::f32::consts::TAU / 96.0).cos()).collect(),
        )
    }

    fn mixed(bank: &Bank, cues: impl Fn(usize) -> Cues) -> Vec<Vec2> {
        let mut mixer = Mixer::new(bank.clone());
        let mut all: Vec<Vec2> = (0..30).flat_map(|frame| mixer.mix(cues(frame), 1600, [1.0; 2])).collect();
        all.extend(mixer.finish());
        all
    }

    #[test]
    fn a_pile_of_sounds_starts_on_its_sample_on_its_side_and_never_clips() {
        let start = (Cue { pan: -0.8, ..Cue::centred("tone", 1.0) }, 0.25, 0);
        let all = mixed(&tone(), |frame| Cues {
            starts: vec![start.clone(); if frame == 3 { 20 } else { 0 }],
            loops: vec![],
        });
        assert_eq!(
            (all.len(), all.iter().position(|both| *both != Vec2::ZERO)),
            (48_000, Some(3 * 1600 + 400))
        );
        let peak = all.iter().map(|both| both.abs()).fold(Vec2::ZERO, Vec2::max);
        assert!((peak.x - CEILING).abs() < 1e-4 && peak.y < 0.2 * peak.x, "{peak}");
    }

    #[test]
    fn a_loop_follows_its_rate_without_a_click() {
        let cue = |frame| Cue { rate: if frame < 15 { 1.0 } else { 2.0 }, ..Cue::centred("tone", 1.0) };
        let all = mixed(&tone(), |frame| Cues { starts: vec![], loops: vec![(cue(frame), 7)] });
        let cycles = |from: usize| {
            all[from..from + 9600].array_windows().filter(|[a, b]| a.x < 0.0 && b.x >= 0.0).count()
        };
        assert!(cycles(4800).abs_diff(100) <= 1 && cycles(30_000).abs_diff(200) <= 1);
        assert!(all.array_windows().all(|[a, b]| a.distance(*b) < 0.1));
    }
}
