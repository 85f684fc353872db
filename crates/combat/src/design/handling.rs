//! How a robot handles.

use pitcrew_numbers::checked;
use serde::{Deserialize, Serialize};

/// How a bot answers its controls.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, smart_default::SmartDefault)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Handling {
    /// The share of its top speed that full throttle asks for.
    #[serde(deserialize_with = "checked::share")]
    #[default(1.0)]
    pub straight: f64,
    /// The share of their top speed that full lock asks of the wheels.
    #[serde(deserialize_with = "checked::share")]
    #[default(0.5)]
    pub turn: f64,
    /// It multiplies the steering, so 2 gives full lock at half a stick.
    #[serde(deserialize_with = "checked::positive")]
    #[default(1.0)]
    pub steering: f64,
}
