//! Numbers that are checked as they are read. Use the functions with `#[serde(deserialize_with)]`.

pub use pitcrew_numbers::checked::*;
use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

/// Two numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, JsonSchema)]
pub struct Pair(#[schemars(with = "[f64; 2]")] pub glam::DVec2);

impl<'de> Deserialize<'de> for Pair {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        list::<_, f64, 2>(deserializer).map(|values| Self(values.into()))
    }
}

pub fn some_list<'de, D: Deserializer<'de>, const N: usize>(
    deserializer: D,
) -> Result<Option<[f64; N]>, D::Error> {
    list(deserializer).map(Some)
}

/// A whole number in a range. By default it is `DEFAULT`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(inline, extend("minimum" = MIN, "maximum" = MAX))]
pub struct Whole<const MIN: u32, const MAX: u32, const DEFAULT: u32 = MIN>(pub u32);

impl<const MIN: u32, const MAX: u32, const DEFAULT: u32> Default for Whole<MIN, MAX, DEFAULT> {
    fn default() -> Self {
        Self(DEFAULT)
    }
}

impl<'de, const MIN: u32, const MAX: u32, const DEFAULT: u32> Deserialize<'de> for Whole<MIN, MAX, DEFAULT> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match f64::deserialize(deserializer)? {
            value if value.fract() == 0.0 && (MIN.into()..=MAX.into()).contains(&value) => {
                Ok(Self(value as u32))
            }
            value => Err(D::Error::custom(format!("{value} is not a whole number from {MIN} to {MAX}"))),
        }
    }
}

/// For `skip_serializing_if`.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
