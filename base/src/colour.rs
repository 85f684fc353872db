use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Red, green and blue, in sRGB. Shown and stored as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub struct Colour(pub [u8; 3]);

impl Colour {
    pub fn from_linear(linear: [f64; 3]) -> Self {
        let encode = |value: f64| {
            if value <= 0.003_130_8 { 12.92 * value } else { 1.055 * libm::pow(value, 1.0 / 2.4) - 0.055 }
        };
        Self(linear.map(|value| (encode(value) * 255.0).round() as u8))
    }

    pub fn to_linear(self) -> [f64; 3] {
        let decode = |value: f64| {
            if value <= 0.040_45 { value / 12.92 } else { libm::pow((value + 0.055) / 1.055, 2.4) }
        };
        self.0.map(|value| decode(f64::from(value) / 255.0))
    }
}

impl std::fmt::Display for Colour {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6 && !digits.starts_with('+'));
        let value = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, rgb @ ..] =
            value.ok_or_else(|| format!("`{text}` is not a colour; write one like #c8102e"))?.to_be_bytes();
        Ok(Self(rgb))
    }
}

impl From<Colour> for String {
    fn from(colour: Colour) -> Self {
        colour.to_string()
    }
}
