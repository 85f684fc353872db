//! `MODEL.pitcrew.toml`, as it is written. Points and directions are in the CAD file's own units and axes.

use std::fmt::Display;
use std::str::FromStr;

use pitcrew_base::{Length, Unit};
use pitcrew_cad::Axis;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::mass::Material;
use crate::{Drive, Mass, Role};

pub(crate) const FORMAT: u32 = 1;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct File {
    pub format: Option<u32>,
    pub units: Option<Text<Unit>>,
    pub up: Option<Text<Axis>>,
    pub forward: Option<Text<Axis>>,
    pub mass: Option<Text<Mass>>,
    pub class: Option<String>,
    pub split: Vec<Split>,
    pub wheel: Vec<Wheel>,
    pub part: Vec<Part>,
    pub body: Vec<Body>,
    pub drive: Drive,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Part {
    pub id: Option<Ids>,
    pub glob: Option<String>,
    pub at: Option<Vector>,
    pub body: Option<String>,
    #[serde(default)]
    pub ignore: bool,
    pub tolerance: Option<Text<Length>>,
    pub material: Option<Material>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Split {
    pub id: Option<Ids>,
    pub glob: Option<String>,
    pub at: Option<Vector>,
    pub point: Vector,
    pub normal: Direction,
    pub below: String,
    pub above: String,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Wheel {
    pub name: String,
    pub centre: Vector,
    pub axis: Direction,
    pub radius: Text<Length>,
    pub width: Text<Length>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Body {
    pub name: String,
    pub role: Option<Role>,
    pub axis: Option<Pivot>,
    pub radius: Option<Text<Length>>,
    /// In degrees.
    pub range: Option<[f64; 2]>,
    pub torque: Option<f64>,
    pub rpm: Option<f64>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Pivot {
    pub point: Vector,
    pub direction: Direction,
}

#[derive(Debug, Deserialize)]
#[serde(untagged, expecting = "an id, or a list of ids")]
pub(super) enum Ids {
    One(String),
    Many(Vec<String>),
}

/// A value that is written as a string.
#[derive(Clone, Copy, Debug)]
pub(super) struct Text<T>(pub T);

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Text<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Self).map_err(D::Error::custom)
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "[f64; 3]")]
pub(super) struct Vector(pub glam::DVec3);

impl TryFrom<[f64; 3]> for Vector {
    type Error = &'static str;

    fn try_from(values: [f64; 3]) -> Result<Self, Self::Error> {
        values
            .iter()
            .all(|value| value.abs() < 1e15)
            .then(|| Self(values.into()))
            .ok_or("each number must be finite, and under 1e15")
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Vector")]
pub(super) struct Direction(pub glam::DVec3);

impl TryFrom<Vector> for Direction {
    type Error = &'static str;

    fn try_from(vector: Vector) -> Result<Self, Self::Error> {
        vector.0.try_normalize().map(Self).ok_or("a direction cannot be all zeros")
    }
}
