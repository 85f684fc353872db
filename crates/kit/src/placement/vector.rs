//! Vectors as they are written in TOML.

use glam::DVec3;
use pitcrew_base::checked;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

/// An x, a y and a z.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Point(#[schemars(with = "[f64; 3]")] pub DVec3);

impl<'de> Deserialize<'de> for Point {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        checked::list::<_, f64, 3>(deserializer).map(|values| Self(values.into()))
    }
}

/// An x, a y and a z, of any length but zero.
#[derive(Clone, Copy, Debug, PartialEq, JsonSchema)]
pub struct Direction(#[schemars(with = "[f64; 3]")] pub DVec3);

impl<'de> Deserialize<'de> for Direction {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        checked::direction(deserializer).map(Self)
    }
}
