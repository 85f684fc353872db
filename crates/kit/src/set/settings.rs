//! All that a set has besides its pieces.

use std::collections::BTreeMap;

use pitcrew_base::{checked, checked_number};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Piece;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    pub name: String,
    pub description: String,
    /// A fight resizes it to its class's arena.
    pub resize: bool,
    pub rules: HouseRules,
}

/// What may be built in one set.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, smart_default::SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct HouseRules {
    /// The side of the grid's cells, in metres. At 0 there is no grid.
    #[serde(deserialize_with = "grid")]
    #[default(0.5)]
    pub grid: f64,
    /// Whether pieces that go on the grid may be taken off it.
    #[default(true)]
    pub off_grid: bool,
    /// The widest gap under a corner that still counts as resting, in metres.
    #[serde(deserialize_with = "checked::share")]
    #[default(0.1)]
    pub support: f64,
    /// The most that all the pieces may cost.
    pub budget: Option<u32>,
    /// The most pieces that one owner may have.
    pub most_per_owner: Option<u32>,
    /// The most of each piece, by its id.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub most_of_piece: BTreeMap<String, u32>,
    /// The most in each category.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub most_of_category: BTreeMap<String, u32>,
}

checked_number!(
    grid,
    |it| it == 0.0 || (0.01..=10.0).contains(&it),
    "is not 0, or from 0.01 to 10; lengths are metres"
);

impl HouseRules {
    /// The side of the cells that a piece lines up with, if it does.
    pub fn grid_of(&self, piece: &Piece) -> Option<f64> {
        (self.grid > 0.0 && piece.allows(super::Mode::Grid)).then(|| piece.grid.unwrap_or(self.grid))
    }
}
