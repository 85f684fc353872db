use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Invalid, invalid};

/// Red, green and blue, in sRGB. Shown and stored as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, derive_more::Display)]
#[serde(try_from = "String", into = "String")]
#[display("#{:02x}{:02x}{:02x}", _0[0], _0[1], _0[2])]
pub struct Colour(pub [u8; 3]);

impl Colour {
    pub fn from_linear(linear: [f64; 3]) -> Self {
        /// The light at which each byte gives way to the next. Searching it is quicker than taking a power.
        static STEPS: LazyLock<[f64; 255]> =
            LazyLock::new(|| std::array::from_fn(|byte| light_of(byte as f64 + 0.5)));
        Self(linear.map(|light| STEPS.partition_point(|&step| step <= light) as u8))
    }

    pub fn to_linear(self) -> [f64; 3] {
        self.0.map(|byte| light_of(byte.into()))
    }
}

/// The linear light of an sRGB level from 0 to 255.
fn light_of(level: f64) -> f64 {
    let share = level / 255.0;
    if share <= 0.040_45 { share / 12.92 } else { libm::pow((share + 0.055) / 1.055, 2.4) }
}

impl TryFrom<String> for Colour {
    type Error = Invalid;

    fn try_from(text: String) -> Result<Self, Invalid> {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6 && !digits.starts_with('+'));
        let value = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, rgb @ ..] =
            value.ok_or_else(|| invalid!("`{text}` is not a colour; write one like #c8102e"))?.to_be_bytes();
        Ok(Self(rgb))
    }
}

impl From<Colour> for String {
    fn from(colour: Colour) -> Self {
        colour.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn light_becomes_the_nearest_byte() {
        for colour in (0..=255).map(|byte| Colour([byte; 3])) {
            assert_eq!(Colour::from_linear(colour.to_linear()), colour);
        }
        assert_eq!(Colour::from_linear([0.001, 0.18, 0.5]), Colour([3, 118, 188]));
        assert_eq!(Colour::from_linear([-1.0, 2.0, f64::NAN]), Colour([0, 255, 0]));
    }
}
