//! Weapons that shoot.

use pitcrew_numbers::checked;
use serde::{Deserialize, Serialize};

use super::Bite;

/// A weapon on a turret, which turns about its own y and at rest points along its +z.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Gun {
    pub shot: Shot,
    pub bite: Bite,
    /// In metres, from the middle of its robot to the middle of its target.
    #[serde(deserialize_with = "checked::positive")]
    pub range: f64,
    /// The seconds between two shots.
    #[serde(deserialize_with = "checked::positive")]
    pub cooldown: f64,
    /// Each hit does up to this share more damage, or less.
    #[serde(default, deserialize_with = "checked::share")]
    pub variance: f64,
    /// Whether it holds its fire while its target is hidden. By default it does, unless it lobs.
    needs_sight: Option<bool>,
    /// The radius that each shot hurts within, in metres. With none, it hurts only what it strikes.
    #[serde(default, deserialize_with = "checked::not_negative")]
    pub blast: f64,
    /// How fast it turns, in degrees a second.
    #[serde(deserialize_with = "checked::positive")]
    pub traverse: f64,
    /// The most that it draws.
    #[serde(default, deserialize_with = "checked::not_negative")]
    pub watts: f64,
}

/// How a shot gets there.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Shot {
    /// At once.
    Hitscan,
    /// In a straight line, so that cover stops it.
    Direct {
        /// In metres a second.
        #[serde(deserialize_with = "checked::positive")]
        speed: f64,
    },
    /// Over cover, to where its target was.
    Lobbed {
        /// How far it rises, in metres. It goes up to twice as high to clear something.
        #[serde(deserialize_with = "checked::positive")]
        arc: f64,
    },
}

impl Gun {
    /// No shot is in the air for longer, in seconds.
    pub const LONGEST_FLIGHT: f64 = 8.0;

    pub fn needs_sight(&self) -> bool {
        self.needs_sight.unwrap_or(!matches!(self.shot, Shot::Lobbed { .. }))
    }

    /// Its figures, in a few words.
    pub fn summary(&self) -> String {
        let blast = if self.blast > 0.0 { format!(", blast {} m", self.blast) } else { String::new() };
        let Self { bite, cooldown, range, .. } = self;
        format!("damage {:.0} every {cooldown} s, range {range} m{blast}", bite.potential())
    }

    /// Why it could not work, if it could not.
    pub fn flaw(&self) -> Option<&'static str> {
        match self.shot {
            _ if self.bite.face.is_some() => Some("a shot has no `face`"),
            _ if self.cooldown < 0.02 => Some("`cooldown` is at least 0.02 seconds"),
            Shot::Direct { speed } if self.range / speed > Self::LONGEST_FLIGHT => {
                Some("a shot would take over 8 seconds to cross its `range`; raise its `speed`")
            }
            Shot::Lobbed { arc } if arc > 20.0 => Some("`arc` is at most 20 metres"),
            _ => None,
        }
    }
}

impl Shot {
    /// What a weapon that fires it is called, and so its sound.
    pub fn weapon(self) -> &'static str {
        match self {
            Self::Hitscan => "gun",
            Self::Direct { .. } => "rocket",
            Self::Lobbed { .. } => "mortar",
        }
    }
}
