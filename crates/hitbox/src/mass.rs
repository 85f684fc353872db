//! Mass from the CAD solids and their materials. Hulls overstate it, and overlap.

use std::str::FromStr;

use pitcrew_base::{Warning, Warnings};
use pitcrew_colliders::Role;
use pitcrew_geometry::Moments;
use pitcrew_kit::Catalogue;
use schemars::JsonSchema;
use serde::Deserialize;

const POUND: f64 = 0.453_592_37;

/// A robot's whole mass: `1.36kg`, `454g` or `3lb`.
#[derive(Clone, Copy, Debug, PartialEq, derive_more::Display)]
#[display("{}kg", (_0 * 1e9).round() / 1e9)]
pub struct Mass(f64);

/// Some text is not a [`Mass`], or not a weight class.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MassError {
    #[error("`{0}` is not a mass above zero; write one like 1.36kg, 454g or 3lb")]
    NotAMass(String),
    #[error("{0}")]
    UnknownClass(String),
}

impl Mass {
    /// The limit of a built-in weight class, such as `beetleweight` or `beetle`.
    pub fn of_class(name: &str) -> Result<Self, MassError> {
        Self::of_class_in(name, Catalogue::built_in())
    }

    #[doc(hidden)]
    pub fn of_class_in(name: &str, catalogue: &Catalogue) -> Result<Self, MassError> {
        let class = catalogue.class(&name.trim().to_lowercase());
        class.map(|class| Self(class.limit)).map_err(|error| MassError::UnknownClass(error.to_string()))
    }

    pub fn kilograms(self) -> f64 {
        self.0
    }
}

impl FromStr for Mass {
    type Err = MassError;

    fn from_str(text: &str) -> Result<Self, MassError> {
        let lower = text.trim().to_lowercase();
        let in_unit = |(unit, kilograms): (&str, f64)| {
            Some(lower.strip_suffix(unit)?.trim().parse::<f64>().ok()? * kilograms)
        };
        let mass = [("kg", 1.0), ("g", 0.001), ("lb", POUND)].into_iter().find_map(in_unit);
        mass.filter(|mass| mass.is_finite() && *mass > 0.0)
            .map(Self)
            .ok_or_else(|| MassError::NotAMass(text.to_owned()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema, derive_more::Display)]
#[serde(rename_all = "snake_case")]
#[display(rename_all = "snake_case")]
pub enum Material {
    Plastic,
    Rubber,
    #[serde(alias = "aluminum")]
    Aluminium,
    Titanium,
    Steel,
}

impl Material {
    /// For a part that is given none.
    pub fn usual(role: Role) -> Self {
        match role {
            Role::Weapon => Self::Steel,
            Role::Wheel => Self::Plastic,
            _ => Self::Aluminium,
        }
    }

    /// In kilograms a cubic metre.
    fn density(self) -> f64 {
        match self {
            Self::Plastic => 1200.0,
            Self::Rubber => 1150.0,
            Self::Aluminium => 2700.0,
            Self::Titanium => 4430.0,
            Self::Steel => 7850.0,
        }
    }
}

/// What is known of a robot's whole mass.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Total {
    Stated(Mass),
    /// Its class's, in kilograms. Builders use nearly all of it.
    Limit(f64),
}

impl Total {
    /// What the parts are scaled to. A limit stands in for guessed materials, and never overrules known ones.
    pub fn target(self, parts: &[Weighed]) -> Option<Mass> {
        let known = parts.iter().filter_map(|part| Some(part.volume.amount * part.known()?.density()));
        match self {
            Self::Stated(mass) => Some(mass),
            Self::Limit(limit) => {
                let has_guess = parts.iter().any(|part| part.known().is_none());
                (has_guess && known.sum::<f64>() <= limit).then_some(Mass(limit))
            }
        }
    }
}

pub(crate) struct Weighed {
    pub volume: Moments,
    pub role: Role,
    pub stated: Option<Material>,
}

impl Weighed {
    /// A weapon's steel is no guess: its energy depends on it.
    fn known(&self) -> Option<Material> {
        self.stated.or((self.role == Role::Weapon).then_some(Material::usual(self.role)))
    }
}

/// Each part's mass. To reach `total`, only the parts whose material is a guess are scaled.
pub(crate) fn of_parts(parts: &[Weighed], total: Option<Mass>, warnings: &Warnings) -> Vec<Moments> {
    let natural =
        |part: &Weighed| part.volume.scaled(part.stated.unwrap_or(Material::usual(part.role)).density());
    let sum = |is_known: bool| {
        parts
            .iter()
            .filter(|part| part.known().is_some() == is_known)
            .map(|part| natural(part).amount)
            .sum::<f64>()
    };

    let (known_mass, guessed_mass) = (sum(true), sum(false));
    let (known_scale, guessed_scale) = match total {
        Some(Mass(total)) if guessed_mass > 0.0 && known_mass < 0.9 * total => {
            (1.0, (total - known_mass) / guessed_mass)
        }
        Some(Mass(total)) if known_mass > 0.0 => {
            warnings.push(Warning::MassTooLow);
            (total / (known_mass + guessed_mass), total / (known_mass + guessed_mass))
        }
        _ => (1.0, 1.0),
    };
    parts
        .iter()
        .map(|part| natural(part).scaled(if part.known().is_some() { known_scale } else { guessed_scale }))
        .collect()
}
