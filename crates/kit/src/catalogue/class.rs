//! Weight classes, and what is usual in each.

use pitcrew_base::checked;
use schemars::JsonSchema;
use serde::Deserialize;

/// The limit of a lightweight, which the built-in parts and the baked arena are sized for.
const LIGHTWEIGHT: f64 = 27.2155422;

/// A weight class. All but its limit are what is usual in it: the arena measures blows against them, and a CAD
/// robot takes those that its corrections leave out.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Class {
    pub id: String,
    /// The most that a bot may weigh, in kilograms.
    #[serde(deserialize_with = "checked::positive")]
    pub limit: f64,
    /// From bumper to bumper, in metres. By default it follows from the limit.
    #[serde(default, deserialize_with = "checked::positive")]
    arena: Option<f64>,
    /// In metres a second. By default it follows from the limit.
    #[serde(default, deserialize_with = "checked::positive")]
    top_speed: Option<f64>,
    /// The drive's force at a stall, as a multiple of the robot's weight.
    #[serde(default = "hundredths::<150>", deserialize_with = "checked::positive")]
    pub push: f64,
    /// The tyres' coefficient of friction.
    #[serde(default = "hundredths::<100>", deserialize_with = "checked::positive")]
    pub grip: f64,
    /// Of a spinner's teeth, in metres a second.
    #[serde(default = "hundredths::<6500>", deserialize_with = "checked::positive")]
    pub tip_speed: f64,
    /// How long a spinner takes to reach full speed, in seconds.
    #[serde(default = "hundredths::<290>", deserialize_with = "checked::positive")]
    pub spin_up: f64,
    /// The hit points that a knock-out takes.
    #[serde(default = "hundredths::<100_000>", deserialize_with = "checked::positive")]
    pub health: f64,
}

/// Serde takes a default only from a function.
fn hundredths<const N: u32>() -> f64 {
    f64::from(N) / 100.0
}

impl Class {
    /// How long its robots are beside a lightweight, if they are as dense.
    pub fn scale(&self) -> f64 {
        libm::cbrt(self.limit / LIGHTWEIGHT)
    }

    pub fn arena(&self) -> f64 {
        self.arena.unwrap_or(6.0 * self.scale())
    }

    /// Speeds that go with the root of the scale look alike under gravity.
    pub fn top_speed(&self) -> f64 {
        self.top_speed.unwrap_or(4.5 * self.scale().sqrt())
    }
}
