//! The verdict on a bot.

use pitcrew_base::millimetres;
use serde::Serialize;

use super::Refusal;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    pub errors: Vec<Finding<Fault>>,
    pub warnings: Vec<Finding<Caution>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding<Reason> {
    /// The path of the key in the bot's file that it is about, such as `part.3`. It may be empty.
    pub key: String,
    pub reason: Reason,
}

/// Why a bot may not fight.
#[derive(Clone, Debug, PartialEq, Serialize, thiserror::Error)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Fault {
    #[error("it has {count} control boards, and needs exactly one")]
    Brains { count: usize },
    #[error("it has no battery")]
    NoBattery,
    #[error("it has {count} driven wheel{}, and needs two or more", if *count == 1 { "" } else { "s" })]
    TooFewWheels { count: usize },
    #[error("it weighs {mass:.3} kg, which is {:.3} kg over the {class} limit of {limit:.3} kg", mass - limit)]
    Overweight { mass: f64, class: String, limit: f64 },
    #[error("`{part}` takes at most {max_volts} V, and the packs give {volts} V")]
    Overvolted { part: String, volts: f64, max_volts: f64 },
    #[error(transparent)]
    #[serde(untagged)]
    Building(Refusal),
}

/// What is legal, but probably not meant.
#[derive(Clone, Debug, PartialEq, Serialize, thiserror::Error)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Caution {
    #[error(
        "it can draw {demand:.0} W, which is over the {supply:.0} W that its packs are rated for; fights still give it full power"
    )]
    BrownOut { demand: f64, supply: f64 },
    #[error("its packs have different voltages, so the highest, {volts} V, was used")]
    MixedPacks { volts: f64 },
    #[error("`{part}` would strike {obstacle} as it spins")]
    Strikes { part: String, obstacle: String },
    #[error("`{part}` reaches {} mm below the wheels, and will drag", millimetres(*depth))]
    Drags { part: String, depth: f64 },
    #[error("the sticker `{id}` is {} mm off the skin, and was moved onto it", millimetres(*distance))]
    StickerOffSkin { id: String, distance: f64 },
}

impl Report {
    pub fn is_legal(&self) -> bool {
        self.errors.is_empty()
    }
}
