//! Brings a mix to its loudness, under the peak limit, with no offset and no click.

use ebur128::{EbuR128, Mode};
use schemars::JsonSchema;
use serde::Deserialize;

use super::filter::{self, Pass};
use super::units::{RATE, amplitude};
use crate::noise::eased;

/// In dBTP. It leaves room under the promised -1 for rounding, and for meters that differ.
const PEAK: f64 = -1.3;
/// The limiter looks this many frames each way: 1.5 ms.
const LOOK: usize = 72;

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Family {
    Blast,
    Stinger,
    Impact,
    Weapon,
    Motor,
    Ambience,
    Interface,
}

impl Family {
    /// The loudest 400 ms, in LUFS.
    pub fn loudness(self) -> f64 {
        match self {
            Self::Blast => -13.0,
            Self::Stinger => -15.0,
            Self::Impact => -19.0,
            Self::Weapon => -18.0,
            Self::Motor => -21.0,
            Self::Ambience => -24.0,
            Self::Interface => -27.0,
        }
    }
}

/// `None` if it is silent.
pub(super) fn finished(mut mix: Vec<f64>, loudness: f64, loops: bool) -> Option<Vec<f64>> {
    filter::apply(&mut mix, loops, Pass::High, 0.7, |_| 18.0);
    let frames = mix.len();
    // The tail fades over its last tenth, so that a ring which is cut short dies away.
    let ends = |frame: usize| {
        if loops {
            1.0
        } else {
            eased(frame as f64 / 16.0) * eased((frames - 1 - frame) as f64 / (0.1 * frames as f64))
        }
    };
    mix.iter_mut().enumerate().for_each(|(frame, value)| *value *= ends(frame));

    // Limiting takes some loudness off, so it is tried again with that added.
    let (mut gain, mut limited) = (1.0, mix.clone());
    for _ in 0..4 {
        gain *= amplitude(loudness - Some(measure(&limited, loops).0).filter(|&now| now > -120.0)?);
        limited = limit(&mix, gain, amplitude(PEAK - 0.7), loops);
    }
    let offset = limited.iter().sum::<f64>() / (0..frames).map(ends).sum::<f64>();
    limited.iter_mut().enumerate().for_each(|(frame, value)| *value -= offset * ends(frame));
    let trim = (amplitude(PEAK) / measure(&limited, loops).1).min(1.0);
    limited.iter_mut().for_each(|value| *value *= trim);

    // A loop starts where it is nearest to silence, for players that do not fade it in.
    if loops {
        let stir = |frame: &usize| limited[*frame].abs() + limited[(frame + frames - 1) % frames].abs();
        let quietest = (0..frames).min_by(|a, b| stir(a).total_cmp(&stir(b)))?;
        limited.rotate_left(quietest);
    }
    Some(limited)
}

/// The highest momentary loudness, and the true peak. A short sound is followed by silence, and a loop by itself.
fn measure(signal: &[f64], loops: bool) -> (f64, f64) {
    let mut meter =
        EbuR128::new(1, RATE as u32, Mode::M | Mode::TRUE_PEAK).expect("mono at 48 kHz is supported");
    let after =
        signal.iter().cycle().take((0.4 * RATE) as usize).map(|&value| if loops { value } else { 0.0 });
    let padded: Vec<f64> = signal.iter().copied().chain(after).collect();
    let momentary =
        |chunk| meter.add_frames_f64(chunk).and_then(|()| meter.loudness_momentary()).unwrap_or(f64::MIN);
    let loudest = padded.chunks((0.02 * RATE) as usize).map(momentary).fold(f64::MIN, f64::max);
    (loudest, meter.true_peak(0).unwrap_or(1.0))
}

/// Turns each peak down smoothly, which bends the waveform far less than clipping would.
fn limit(signal: &[f64], gain: f64, ceiling: f64, loops: bool) -> Vec<f64> {
    let frames = signal.len();
    let near = |frame: usize| {
        let window = (frames + frame - LOOK..=frames + frame + LOOK)
            .filter(move |at| loops || (frames..2 * frames).contains(at));
        window.map(move |at| at % frames)
    };
    let (mut held, mut cuts) = (vec![0.0_f64; frames], vec![0.0; frames]);
    for frame in (0..frames).filter(|&frame| gain * signal[frame].abs() > ceiling) {
        near(frame).for_each(|at| held[at] = held[at].max(1.0 - ceiling / (gain * signal[frame].abs())));
    }
    for frame in (0..frames).filter(|&frame| held[frame] > 0.0) {
        near(frame).for_each(|at| cuts[at] += held[frame]);
    }
    let cut = |frame: usize| if cuts[frame] > 0.0 { cuts[frame] / near(frame).count() as f64 } else { 0.0 };
    (0..frames).map(|frame| signal[frame] * gain * (1.0 - cut(frame))).collect()
}
