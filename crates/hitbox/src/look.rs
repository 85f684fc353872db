//! What a robot file says of how a part looks.

use pitcrew_base::Colour;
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
