//! Format 1, which holds only what the player did. The fight must be simulated again, and may go otherwise.

use pitcrew_base::{FileError, Format, Progress, TomlFile, Warnings};
use serde::Deserialize;

use super::archive::MAX_SECONDS;
use crate::battle::{Start, begin};
use crate::error::ArenaWarning;
use crate::{AFTERMATH, ArenaError, Contest, Controls, STEP, Track};

const FORMAT: u32 = 1;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Inputs {
    #[serde(rename = "format")]
    _format: Format<FORMAT>,
    seed: u32,
    steps: u64,
    /// Of the Track, up to the last step.
    state_hash: String,
    /// A match has none, since its seed says where everyone starts.
    #[serde(default, rename = "start")]
    starts: Vec<Start>,
    /// In order. Each holds until the next.
    #[serde(rename = "input")]
    inputs: Vec<Input>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Input {
    step: u64,
    /// The one that is driven, from 0.
    #[serde(default)]
    robot: usize,
    /// With none, the AI drives.
    controls: Option<Controls>,
}

impl Inputs {
    pub fn read(file: &TomlFile) -> Result<Self, FileError> {
        let recording: Self = file.parse(FORMAT)?;
        let is_wild = |input: &Input| {
            input.controls.is_some_and(|it| [it.throttle, it.steer, it.spin].iter().any(|it| it.abs() > 1.0))
        };
        let (key, cause) = match &recording {
            _ if recording.seconds() > MAX_SECONDS => ("steps", "it is over an hour long"),
            Self { starts, .. } if ![0, 2].contains(&starts.len()) => {
                ("start", "it needs a [[start]] for each of two bots, or none")
            }
            Self { inputs, .. } if !inputs.is_sorted_by_key(|it| it.step) => {
                ("input", "its inputs are out of order")
            }
            Self { inputs, .. } if inputs.iter().any(is_wild) => ("input", "a control is not from -1 to 1"),
            _ => return Ok(recording),
        };
        Err(file.error(key, cause))
    }

    pub fn seconds(&self) -> f64 {
        self.steps as f64 * STEP
    }

    /// It warns if the fight turns out otherwise than when it was recorded.
    pub fn play(
        &self,
        contest: Contest,
        progress: &Progress,
        warnings: &Warnings,
    ) -> Result<Track, ArenaError> {
        let (mut battle, mut track) = begin(contest, self.seed, &self.starts)?;
        progress.begin("fighting", self.steps);
        for step in 0..self.steps {
            progress.check()?;
            let latest = self.inputs[..self.inputs.partition_point(|input| input.step <= step)].last();
            battle.step(latest.and_then(|input| Some((input.robot, input.controls?))), &mut track)?;
            progress.advance(1);
        }
        if track.state_hash_until(self.seconds()) != self.state_hash {
            warnings.push(ArenaWarning::RecordingStrays);
        }
        battle.play_out(&mut track, AFTERMATH)?;
        Ok(track)
    }
}
