//! A struck solid, as the sum of its modes: decaying sines whose pitches are not in harmony.

use std::f64::consts::{PI, TAU};

use pitcrew_base::{Random, checked, checked_number};
use pitcrew_geometry::Mesh;
use pitcrew_hitbox::Material;
use pitcrew_kit::Armour;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::modes;
use super::units::{CEILING, RATE};

/// Half waves along each side, at most.
const ORDERS: u32 = 9;
/// In hertz.
const LOWEST: f64 = 25.0;
/// Of a solid. Those above are too finely folded for its polynomials.
const MOST_MODES: usize = 32;

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(example = json!({"material": "steel", "size": 0.25, "thickness": 0.003, "hardness": 0.8}))]
pub(super) struct Plate {
    material: Substance,
    /// Its length, in metres.
    #[serde(deserialize_with = "length")]
    size: f64,
    /// In metres.
    #[serde(deserialize_with = "length")]
    thickness: f64,
    /// How hard the striker is, from 0 to 1. A soft one stirs only the low modes.
    #[serde(deserialize_with = "checked::share")]
    hardness: f64,
}

/// Something of a robot's that rings.
pub(crate) struct Resonator {
    pub mesh: Mesh,
    pub material: Substance,
}

/// Its modes that can be heard.
#[derive(Clone, Debug)]
pub(super) struct Modes {
    hertz: Vec<f64>,
    loss: f64,
}

checked_number!(length, |it| (1e-4..=10.0).contains(&it), "is not from 0.0001 to 10; lengths are metres");

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Substance {
    Steel,
    Titanium,
    #[serde(alias = "aluminum")]
    Aluminium,
    Plastic,
    Custom {
        /// The speed of sound in it, in metres a second.
        #[serde(deserialize_with = "checked::positive")]
        speed: f64,
        /// The share of its energy that it loses in a radian.
        #[serde(deserialize_with = "checked::share")]
        loss: f64,
    },
}

impl Substance {
    /// The losses are of a plate that is bolted to a robot, and so far above the bare metal's.
    fn speed_and_loss(self) -> (f64, f64) {
        match self {
            Self::Steel => (5100.0, 0.000_7),
            Self::Titanium => (5000.0, 0.001_6),
            Self::Aluminium => (5050.0, 0.005),
            Self::Plastic => (1100.0, 0.07),
            Self::Custom { speed, loss } => (speed, loss),
        }
    }
}

impl From<Material> for Substance {
    fn from(material: Material) -> Self {
        match material {
            Material::Steel => Self::Steel,
            Material::Titanium => Self::Titanium,
            Material::Aluminium => Self::Aluminium,
            Material::Plastic | Material::Rubber => Self::Plastic,
        }
    }
}

/// A metal is told by its density.
impl From<&Armour> for Substance {
    fn from(armour: &Armour) -> Self {
        match armour.density {
            _ if armour.metallic < 0.5 => Self::Plastic,
            ..3500.0 => Self::Aluminium,
            ..6000.0 => Self::Titanium,
            _ => Self::Steel,
        }
    }
}

impl Modes {
    /// `None` if it has none.
    pub fn of(Resonator { mesh, material }: &Resonator) -> Option<Self> {
        let (speed, loss) = material.speed_and_loss();
        let heard =
            modes::frequencies(mesh, speed).into_iter().filter(|hertz| (LOWEST..CEILING).contains(hertz));
        Some(Self { hertz: heard.take(MOST_MODES).collect(), loss }).filter(|modes| !modes.hertz.is_empty())
    }

    pub fn strike(&self, frames: usize, random: &mut Random) -> Vec<f64> {
        let mut signal = vec![0.0; frames];
        for (order, &hertz) in (1..).map(f64::from).zip(&self.hertz) {
            let amplitude = (0.7 + 0.3 * random.unit()) * random.signed().signum() / order.sqrt();
            ring(&mut signal, amplitude, hertz, 3.0 + PI * hertz * self.loss);
        }
        signal
    }
}

impl Plate {
    pub fn strike(self, frames: usize, random: &mut Random) -> Vec<f64> {
        let (speed, loss) = self.material.speed_and_loss();
        let sides = [self.size, self.size * (0.68 + 0.08 * random.signed())];
        let struck_at = [(); 2].map(|()| 0.12 + 0.3 * random.unit());
        let brightest = 400.0 * libm::exp2(4.5 * self.hardness);

        let mut signal = vec![0.0; frames];
        for orders in (0..ORDERS * ORDERS).map(|mode| [mode % ORDERS + 1, mode / ORDERS + 1].map(f64::from)) {
            let waves: f64 = (0..2).map(|side| (orders[side] / sides[side]).powi(2)).sum();
            let hertz = 0.475 * self.thickness * speed * waves * (1.0 + 0.03 * random.signed());
            let weight: f64 = (0..2).map(|side| libm::sin(PI * orders[side] * struck_at[side])).product();
            let decay = 3.0 + PI * hertz * loss * (1.0 + 0.4 * random.signed());
            // No plate is perfectly even, so each mode is a close pair, which beats.
            for hertz in
                [hertz, hertz * (1.0 + 0.004 * random.unit())].into_iter().filter(|&hertz| hertz < CEILING)
            {
                ring(&mut signal, weight / (1.0 + (hertz / brightest).powi(2)), hertz, decay);
            }
        }
        signal
    }
}

fn ring(signal: &mut [f64], amplitude: f64, hertz: f64, decay: f64) {
    let ((sin, cos), fall) = (libm::sincos(TAU * hertz / RATE), libm::exp(-decay / RATE));
    let (mut real, mut imaginary) = (amplitude, 0.0);
    // After this long it is 120 dB down.
    for value in signal.iter_mut().take((14.0 / decay * RATE) as usize) {
        *value += imaginary;
        (real, imaginary) = (fall * (real * cos - imaginary * sin), fall * (real * sin + imaginary * cos));
    }
}
