//! `MODEL.pitcrew.toml`, as it is written. Points and directions are in the CAD file's own units and axes.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use pitcrew_base::checked::Whole;
use pitcrew_base::{Colour, Format, Length, Unit, checked};
use pitcrew_cad::SignedAxis;
use pitcrew_colliders::{Drive, HingeAction, Role};
use pitcrew_kit::placement::{Direction, Point};
use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::mass::Material;
use crate::{Finish, Mass, Sticker};

pub(crate) const FORMAT: u32 = 1;

/// All that is stated of the CAD file that this is beside.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct File {
    #[serde(rename = "format")]
    _format: Format<FORMAT>,
    /// What an audience calls it.
    #[serde(deserialize_with = "title")]
    pub title: Option<String>,
    /// The furthest that the hitboxes may reach into empty space.
    pub tolerance: Option<Text<Length>>,
    /// A cap on shapes. It wins over the tolerance.
    pub max_hulls: Option<Whole<1, { u32::MAX }>>,
    /// A cap on a hull's vertices.
    pub max_vertices: Option<Whole<8, { u32::MAX }>>,
    /// Lets a shape span parts and fill sealed insides.
    pub merge: Option<bool>,
    /// Lets a body's shapes only touch.
    pub no_overlap: Option<bool>,
    /// Holes that are less wide than this count as solid.
    pub fill_holes: Option<Text<Length>>,
    /// The diameter of the smallest ball that will touch it. Shapes may fill all that it cannot reach from outside.
    pub probe: Option<Text<Length>>,
    /// The deepest that its surface may lie inside a shape.
    pub crevice: Option<Text<Length>>,
    /// The id of a part of the only spinning weapon, or `none`.
    pub weapon: Option<String>,
    /// The game's physics steps a second.
    #[serde(deserialize_with = "checked::positive")]
    pub step_rate: Option<f64>,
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
    pub sticker: Vec<Sticker>,
    #[serde(deserialize_with = "DriveTable::deserialize")]
    pub drive: Drive,
    pub accept: Vec<Accept>,
}

fn title<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    match String::deserialize(deserializer)?.trim() {
        title if title.is_empty() || title.contains(char::is_control) => {
            Err(D::Error::custom("it must be one line of text"))
        }
        title => Ok(Some(title.to_owned())),
    }
}

/// A warning that has been seen, and is not to be given again. Its other keys are the warning's own fields.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(super) struct Accept {
    pub kind: String,
    #[serde(flatten)]
    pub fields: BTreeMap<String, serde_json::Value>,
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
#[derive(Clone, Debug, Deserialize, JsonSchema)]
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

#[derive(Clone, Debug, Deserialize, JsonSchema)]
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
    pub role: Option<PartRole>,
    pub colour: Option<Colour>,
    pub finish: Option<Finish>,
}

/// A wedge and a fork are alike: each gets under a foe.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum PartRole {
    Wedge,
    Fork,
    /// Neither, whatever it is called.
    Plain,
}

/// A [`Role`], or what a hinge is for.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum BodyRole {
    Frame,
    Wheel,
    Weapon,
    /// What it is for is then guessed.
    Hinge,
    Flipper,
    Lifter,
    Hammer,
    Passive,
}

impl BodyRole {
    pub fn role(self) -> Role {
        match self {
            Self::Frame => Role::Frame,
            Self::Wheel => Role::Wheel,
            Self::Weapon => Role::Weapon,
            Self::Hinge | Self::Flipper | Self::Lifter | Self::Hammer | Self::Passive => Role::Hinge,
        }
    }

    pub fn action(self) -> Option<HingeAction> {
        match self {
            Self::Frame | Self::Wheel | Self::Weapon | Self::Hinge => None,
            Self::Flipper => Some(HingeAction::Flipper),
            Self::Lifter => Some(HingeAction::Lifter),
            Self::Hammer => Some(HingeAction::Hammer),
            Self::Passive => Some(HingeAction::Passive),
        }
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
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

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Wheel {
    pub name: String,
    pub centre: Point,
    pub axis: Direction,
    pub radius: Text<Length>,
    pub width: Text<Length>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Body {
    pub name: String,
    pub role: Option<BodyRole>,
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
    /// How fast a flipper throws a foe, in metres a second.
    #[serde(default, deserialize_with = "checked::positive")]
    pub launch_speed: Option<f64>,
}

/// Empty space that no shape enters, whatever the tolerance.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub(super) enum KeepOut {
    Box { min: Point, max: Point },
    Cylinder { centre: Point, axis: Direction, radius: Text<Length>, length: Text<Length> },
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Pivot {
    pub point: Point,
    pub direction: Direction,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "an id, or a list of ids")]
pub(super) enum Ids {
    One(String),
    Many(Vec<String>),
}

// A value that is written as a string. A doc comment would be shown as each key's description.
#[derive(Clone, Copy, Debug, JsonSchema)]
#[schemars(with = "String", bound = "", inline)]
pub(super) struct Text<T>(pub T);

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Text<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Self).map_err(D::Error::custom)
    }
}
