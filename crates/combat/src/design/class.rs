//! Weight classes, and what is usual in each.

use pitcrew_numbers::checked;
use serde::{Deserialize, Serialize};

/// The limit of a lightweight, which the built-in parts and the baked arena are sized for.
const LIGHTWEIGHT: f64 = 27.2155422;

/// A weight class. All but its limit are what is usual in it: the arena measures blows against them, and a CAD
/// robot takes those that its corrections leave out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Class {
    pub id: String,
    /// The most that a bot may weigh, in kilograms.
    #[serde(deserialize_with = "checked::positive")]
    pub limit: f64,
    /// From bumper to bumper, in metres. By default it follows from the limit.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "checked::positive")]
    arena: Option<f64>,
    /// In metres a second. By default it follows from the limit.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "checked::positive")]
    top_speed: Option<f64>,
    /// The drive's force at a stall, as a multiple of the robot's weight.
    #[serde(default = "PUSH", deserialize_with = "checked::positive")]
    pub push: f64,
    /// The tyres' coefficient of friction.
    #[serde(default = "GRIP", deserialize_with = "checked::positive")]
    pub grip: f64,
    /// Of a spinner's teeth, in metres a second.
    #[serde(default = "TIP_SPEED", deserialize_with = "checked::positive")]
    pub tip_speed: f64,
    /// How long a spinner takes to reach full speed, in seconds.
    #[serde(default = "SPIN_UP", deserialize_with = "checked::positive")]
    pub spin_up: f64,
    /// The hit points that a knock-out takes.
    #[serde(default = "HEALTH", deserialize_with = "checked::positive")]
    pub health: f64,
}

// Serde takes a default only from a function.
const PUSH: fn() -> f64 = || 1.5;
const GRIP: fn() -> f64 = || 1.0;
const TIP_SPEED: fn() -> f64 = || 65.0;
const SPIN_UP: fn() -> f64 = || 2.9;
const HEALTH: fn() -> f64 = || 1000.0;

impl Class {
    /// With the usual figures for a limit in kilograms.
    pub fn new(id: &str, limit: f64) -> Self {
        let (push, grip, tip_speed, spin_up, health) = (PUSH(), GRIP(), TIP_SPEED(), SPIN_UP(), HEALTH());
        Self {
            id: id.to_owned(),
            limit,
            arena: None,
            top_speed: None,
            push,
            grip,
            tip_speed,
            spin_up,
            health,
        }
    }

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
