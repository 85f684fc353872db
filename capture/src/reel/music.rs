//! A reel's music, faded and ducked.

use ebur128::{EbuR128, Mode};
use glam::Vec2;
use pitcrew_base::FileError;
use pitcrew_project::File;

use super::script::Mixing;
use crate::sound::RATE;
use crate::stage::ramp;

/// Beside the effects and before the mix is mastered, in LUFS.
const LOUDNESS: f64 = -21.0;
/// Under a blow it falls to this gain, 9 dB down. It does so over some seconds before, stays, and comes back.
const DUCKED: f32 = 0.35;
const ATTACK: f32 = 0.04;
const HOLD: f32 = 0.2;
const RELEASE: f32 = 0.7;
/// Where it repeats, each end fades over this many seconds.
const SEAM: f32 = 0.01;

pub struct Music {
    sides: [Vec<f32>; 2],
    gain: f32,
    mixing: Mixing,
    /// The reel's length, and when each blow lands, in order.
    seconds: f32,
    blows: Vec<f64>,
}

impl Music {
    pub fn read(mixing: Mixing, script: &File, seconds: f64, mut blows: Vec<f64>) -> Result<Self, FileError> {
        let file = script.beside(&mixing.file)?;
        let fault = |cause: &str| FileError::new(&file.path, cause);
        let mut sides = pitcrew_bakers::music("it", &file.bytes()?, mixing.start + seconds)
            .map_err(|it| fault(&it.cause))?;
        let skipped = (mixing.start * f64::from(RATE)) as usize;
        if skipped >= sides[0].len() {
            return Err(fault("it ends before its `start`"));
        }
        sides.iter_mut().for_each(|side| drop(side.drain(..skipped)));
        let mut meter = EbuR128::new(2, RATE, Mode::I).expect("stereo at 48 kHz is supported");
        // A meter needs 400 ms.
        let rounds = (RATE as usize).div_ceil(sides[0].len());
        let loudness = (0..rounds)
            .try_for_each(|_| meter.add_frames_planar_f32(&[&sides[0], &sides[1]]))
            .and_then(|()| meter.loudness_global());
        let loudness = loudness
            .ok()
            .filter(|it| it.is_finite())
            .ok_or_else(|| fault("it is silent for as long as the reel lasts"))?;
        blows.sort_by(f64::total_cmp);
        Ok(Self {
            sides,
            gain: libm::exp10((LOUDNESS + mixing.level - loudness) / 20.0) as f32,
            mixing,
            seconds: seconds as f32,
            blows,
        })
    }

    pub fn at(&self, sample: usize) -> Vec2 {
        let (time, length) = (sample as f64 / f64::from(RATE), self.sides[0].len());
        let next = self.blows.partition_point(|&blow| blow <= time);
        let coming = self.blows.get(next).map_or(1.0, |blow| ramp((blow - time) as f32, 0.0, ATTACK));
        let past = self.blows[..next].last().map_or(1.0, |blow| ramp((time - blow) as f32, HOLD, RELEASE));
        let fade = |elapsed: f32, over: f64| ramp(elapsed, -1e-6, (over as f32).min(self.seconds / 2.0));
        let fades =
            fade(time as f32, self.mixing.fade_in) * fade(self.seconds - time as f32, self.mixing.fade_out);
        let seam = ramp((sample % length).min(length - sample % length) as f32 / RATE as f32, 0.0, SEAM);
        let gain = self.gain * fades * seam * (DUCKED + (1.0 - DUCKED) * coming.min(past));
        Vec2::from(self.sides.each_ref().map(|side| side[sample % length])) * gain
    }
}
