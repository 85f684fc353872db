//! How hard a blow lands.

use glam::DVec3;
use pitcrew_numbers::checked;
use serde::{Deserialize, Serialize};

const PIERCING_WORTH: f64 = 183.9;
const CONCUSSION_WORTH: f64 = 100.0;
/// Armour of this hardness halves the piercing share.
const HALVING_HARDNESS: f64 = 100.0;

/// How a weapon hurts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Bite {
    /// The sharp share, which hard armour blunts. Usually from 0 to 1.
    #[serde(deserialize_with = "checked::not_negative")]
    pub piercing: f64,
    /// The blunt share, which goes through any armour. Usually from 0 to 1.
    #[serde(deserialize_with = "checked::not_negative")]
    pub concussion: f64,
    /// The working face. Without one, it bites all round.
    pub face: Option<Face>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Face {
    /// Which way it strikes, in the part's own frame.
    #[serde(deserialize_with = "checked::direction")]
    #[cfg_attr(feature = "schemars", schemars(with = "[f64; 3]"))]
    pub direction: DVec3,
    /// How far from that a blow still lands in full, in degrees.
    #[serde(deserialize_with = "checked::positive")]
    pub cone: f64,
    /// The share that lands outside the cone.
    #[serde(deserialize_with = "checked::share")]
    pub floor: f64,
}

impl Bite {
    /// The damage of a square blow on no armour.
    pub fn potential(self) -> f64 {
        self.against(0.0)
    }

    /// The damage of a square blow on armour of this hardness.
    pub fn against(self, hardness: f64) -> f64 {
        let blunting = HALVING_HARDNESS / (HALVING_HARDNESS + hardness);
        PIERCING_WORTH * self.piercing * blunting + CONCUSSION_WORTH * self.concussion
    }

    /// The damage of a blow in a direction, which points at the victim and is in the weapon's own frame.
    pub fn blow(self, towards: DVec3, hardness: f64) -> f64 {
        let is_outside = |face: &Face| {
            towards.normalize_or_zero().dot(face.direction) < libm::cos(face.cone.min(180.0).to_radians())
        };
        self.against(hardness) * self.face.filter(is_outside).map_or(1.0, |face| face.floor)
    }
}
