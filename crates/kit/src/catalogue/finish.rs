//! What a chassis is made of, and what goes on its skin.

use pitcrew_base::{Colour, checked, checked_number};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::placement::size;

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Armour {
    pub id: String,
    pub name: String,
    /// In kilograms a cubic metre.
    #[serde(deserialize_with = "checked::positive")]
    pub density: f64,
    /// Of the shell, in metres.
    #[serde(deserialize_with = "thickness")]
    pub thickness: f64,
    /// It multiplies the hit points of the bot and its parts.
    #[serde(deserialize_with = "checked::positive")]
    pub health: f64,
    /// It blunts piercing: 100 halves it.
    #[serde(deserialize_with = "checked::not_negative")]
    pub hardness: f64,
    pub colour: Colour,
    /// From 0, for plastic, to 1.
    #[serde(deserialize_with = "checked::share")]
    pub metallic: f64,
    /// From 0, for a mirror, to 1.
    #[serde(deserialize_with = "checked::share")]
    pub roughness: f64,
}

// Under half a step of the grid, so that the narrowest chassis is still hollow.
checked_number!(
    thickness,
    |it| it > 0.0 && it <= 0.02,
    "is not above 0 and at most 0.02; lengths are metres"
);

/// A colour that is washed over the armour. It weighs nothing.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Paint {
    pub id: String,
    pub name: String,
    pub colour: Colour,
}

/// A picture for the skin.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Sticker {
    pub id: String,
    pub name: String,
    /// Its width and height, in metres.
    #[serde(deserialize_with = "size")]
    pub size: f64,
    /// It reads as a hole or a slot, for where a shaft or an arm passes through the shell.
    #[serde(default)]
    pub mask: bool,
}
