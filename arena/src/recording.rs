//! What a player did in a fight, as it is stored. The physics repeats, so that is enough to play it again.

use pitcrew_base::{FileError, Format, TomlFile};
use serde::{Deserialize, Serialize};

use crate::{Controls, STEP, Track};

const FORMAT: u32 = 1;
const MAX_SECONDS: f64 = 3600.0;

/// Who has the controls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Driver {
    Player(Controls),
    Ai,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recording {
    format: Format<FORMAT>,
    pub(crate) seed: u32,
    pub(crate) steps: u64,
    /// Of the Track, up to the last step.
    pub(crate) state_hash: String,
    #[serde(rename = "start")]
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
    /// With none, the AI drives.
    controls: Option<Controls>,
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
            Self { starts, .. } if starts.len() != 2 => {
                ("start", "it needs a [[start]] for each of two bots")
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
    pub(crate) fn add(&mut self, driver: Driver) {
        let controls = if let Driver::Player(controls) = driver { Some(controls) } else { None };
        if self.inputs.last().is_none_or(|last| last.controls != controls) {
            self.inputs.push(Input { step: self.steps, controls });
        }
        self.steps += 1;
    }

    pub(crate) fn sealed(self, track: &Track) -> Self {
        Self { state_hash: track.state_hash_until(self.seconds()), ..self }
    }

    /// One for each step.
    pub(crate) fn drivers(&self) -> impl Iterator<Item = Driver> {
        (0..self.steps).map(|step| {
            let latest = self.inputs[..self.inputs.partition_point(|input| input.step <= step)].last();
            latest.and_then(|input| input.controls).map_or(Driver::Ai, Driver::Player)
        })
    }
}
