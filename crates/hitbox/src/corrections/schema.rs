//! `MODEL.pitcrew.toml`, as it is written. Points and directions are in the CAD file's own units and axes.

use std::fmt::Display;
use std::str::FromStr;

use pitcrew_base::{Format, Length, Unit, checked};
use pitcrew_cad::SignedAxis;
use pitcrew_colliders::{Drive, Role};
use pitcrew_kit::placement::{Direction, Point};
use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::Mass;
use crate::mass::Material;

pub(crate) const FORMAT: u32 = 1;

/// Corrections for the CAD file that this is beside.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct File {
    #[serde(rename = "format")]
    _format: Format<FORMAT>,
    pub units: Option<Text<Unit>>,
    pub up: Option<Text<SignedAxis>>,
    pub forward: Option<Text<SignedAxis>>,
    pub mass: Option<Text<Mass>>,
    pub class: Option<String>,
    /// The hit points that a knock-out takes.
    #[serde(deserialize_with = "checked::positive")]
    pub health: Option<f64>,
    pub place: Vec<Place>,
    pub split: Vec<Split>,
    pub wheel: Vec<Wheel>,
    pub part: Vec<Part>,
    pub body: Vec<Body>,
    pub keep_out: Vec<KeepOut>,
    #[serde(deserialize_with = "DriveTable::deserialize")]
    pub drive: Drive,
}

/// A [`Drive`], checked as it is read.
#[derive(Deserialize)]
#[serde(remote = "Drive", deny_unknown_fields)]
struct DriveTable {
    #[serde(default, deserialize_with = "checked::positive")]
    top_speed: Option<f64>,
    #[serde(default, deserialize_with = "checked::positive")]
    torque: Option<f64>,
    #[serde(default, deserialize_with = "checked::positive")]
    grip: Option<f64>,
    #[serde(default, deserialize_with = "checked::share")]
    straight: Option<f64>,
    #[serde(default, deserialize_with = "checked::share")]
    turn: Option<f64>,
    #[serde(default, deserialize_with = "checked::positive")]
    steering: Option<f64>,
}

/// One copy of a file of an assembly. It is centred, flipped, turned, moved and mirrored, in that order.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Place {
    /// Its name in the folder. The ending may be left off.
    pub file: String,
    /// The part's id. By default, the file's name.
    pub name: Option<String>,
    /// Whether the middle of its box stands in for its origin.
    #[serde(default)]
    pub centred: bool,
    /// It is reflected along this axis of its own, as a left hand becomes a right.
    pub flip: Option<Text<SignedAxis>>,
    /// Degrees about x, then about y, then about z.
    #[serde(default, deserialize_with = "checked::list")]
    pub turn: [f64; 3],
    /// Where its origin goes.
    pub at: Option<Point>,
    /// Each axis adds a reflection of the copies so far, across the assembly's origin.
    #[serde(default)]
    pub mirror: Vec<Text<SignedAxis>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Part {
    pub id: Option<Ids>,
    pub glob: Option<String>,
    pub at: Option<Point>,
    pub body: Option<String>,
    #[serde(default)]
    pub ignore: bool,
    pub tolerance: Option<Text<Length>>,
    pub material: Option<Material>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Split {
    pub id: Option<Ids>,
    pub glob: Option<String>,
    pub at: Option<Point>,
    pub point: Point,
    pub normal: Direction,
    pub below: String,
    pub above: String,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Wheel {
    pub name: String,
    pub centre: Point,
    pub axis: Direction,
    pub radius: Text<Length>,
    pub width: Text<Length>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Body {
    pub name: String,
    pub role: Option<Role>,
    pub parent: Option<String>,
    pub axis: Option<Pivot>,
    pub radius: Option<Text<Length>>,
    /// In degrees.
    #[serde(default, deserialize_with = "checked::some_list")]
    pub range: Option<[f64; 2]>,
    #[serde(default, deserialize_with = "checked::positive")]
    pub torque: Option<f64>,
    #[serde(default, deserialize_with = "checked::positive")]
    pub rpm: Option<f64>,
}

/// Empty space that no shape enters, whatever the tolerance.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub(super) enum KeepOut {
    Box { min: Point, max: Point },
    Cylinder { centre: Point, axis: Direction, radius: Text<Length>, length: Text<Length> },
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Pivot {
    pub point: Point,
    pub direction: Direction,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "an id, or a list of ids")]
pub(super) enum Ids {
    One(String),
    Many(Vec<String>),
}

/// A value that is written as a string.
#[derive(Clone, Copy, Debug, JsonSchema)]
#[schemars(with = "String", bound = "", inline)]
pub(super) struct Text<T>(pub T);

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Text<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Self).map_err(D::Error::custom)
    }
}
