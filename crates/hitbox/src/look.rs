//! What a robot file says of how it looks.

use pitcrew_base::{Colour, checked};
use pitcrew_kit::placement::Point;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::mass::Material;

#[derive(Clone, Copy, Debug, Default)]
pub struct Look {
    pub colour: Option<Colour>,
    pub finish: Option<Finish>,
    pub material: Option<Material>,
}

/// How a surface was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema, derive_more::Display)]
#[serde(rename_all = "snake_case")]
#[display(rename_all = "snake_case")]
pub enum Finish {
    Machined,
    Brushed,
    #[serde(alias = "anodized")]
    Anodised,
    BlackOxide,
    Paint,
    Plastic,
    /// Plastic, with its layers.
    Printed,
    Polycarbonate,
    Carbon,
    Rubber,
}

/// A decal on the robot.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Sticker {
    /// The name of a recipe in `decals`.
    pub id: String,
    /// In the CAD file's units and axes. It lies on the nearest point of the outside.
    pub at: Point,
    /// In degrees, anticlockwise seen from outside.
    #[serde(default)]
    pub turn: f64,
    /// At 1, its width is a fifth of the robot's diagonal.
    #[serde(default, deserialize_with = "checked::positive")]
    pub scale: Option<f64>,
}
