//! What a player did in a fight, as it is stored. The physics repeats, so that is enough to play it again.

use pitcrew_base::{FileError, Format, TomlFile};
use serde::{Deserialize, Serialize};

use crate::{Controls, STEP, Track};

const FORMAT: u32 = 1;
const MAX_SECONDS: f64 = 3600.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recording {
    format: Format<FORMAT>,
    pub(crate) seed: u32,
    pub(crate) steps: u64,
    /// Of the Track, up to the last step.
    pub(crate) state_hash: String,
    /// A match has none, since its seed says where everyone starts.
    #[serde(default, rename = "start", skip_serializing_if = "Vec::is_empty")]
    pub(crate) starts: Vec<Start>,
    /// In order. Each holds until the next.
    #[serde(rename = "input")]
    inputs: Vec<Input>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Start {
    /// An x and a z.
    pub at: [f64; 2],
    /// In radians from +z.
    pub heading: f64,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Input {
    step: u64,
    /// The one that is driven, from 0.
    #[serde(default)]
    robot: usize,
    /// With none, the AI drives.
    controls: Option<Controls>,
}

impl Input {
    fn player(&self) -> Option<(usize, Controls)> {
        Some((self.robot, self.controls?))
    }
}

impl Recording {
    pub(crate) fn new(seed: u32, starts: Vec<Start>) -> Self {
        Self { format: Format, seed, steps: 0, state_hash: String::new(), starts, inputs: Vec::new() }
    }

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

    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("a recording holds only what TOML can")
    }

    pub fn seconds(&self) -> f64 {
        self.steps as f64 * STEP
    }

    /// One more step.
    pub(crate) fn add(&mut self, player: Option<(usize, Controls)>) {
        if self.inputs.last().is_none_or(|last| last.player() != player) {
            let (robot, controls) = player.unzip();
            self.inputs.push(Input { step: self.steps, robot: robot.unwrap_or(0), controls });
        }
        self.steps += 1;
    }

    pub(crate) fn sealed(self, track: &Track) -> Self {
        Self { state_hash: track.state_hash_until(self.seconds()), ..self }
    }

    /// One for each step.
    pub(crate) fn players(&self) -> impl Iterator<Item = Option<(usize, Controls)>> {
        (0..self.steps).map(|step| {
            let latest = self.inputs[..self.inputs.partition_point(|input| input.step <= step)].last();
            latest.and_then(Input::player)
        })
    }
}
