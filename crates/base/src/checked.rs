//! Numbers that are checked as they are read. Use the functions with `#[serde(deserialize_with)]`.

use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

/// Defines a function that reads a number, or an `Option` of one, and refuses it with some words unless a test holds.
#[macro_export]
macro_rules! checked_number {
    ($visibility:vis $name:ident, $holds:expr, $or_else:literal) => {
        $visibility fn $name<'de, D: serde::Deserializer<'de>, T: From<f64>>(input: D) -> Result<T, D::Error> {
            let (value, holds): (f64, fn(f64) -> bool) = (serde::Deserialize::deserialize(input)?, $holds);
            holds(value).then(|| value.into()).ok_or_else(|| serde::de::Error::custom(format!("{value} {}", $or_else)))
        }
    };
}

checked_number!(pub positive, |it| it > 0.0, "is not above zero");
checked_number!(pub not_negative, |it| it >= 0.0, "is below zero");
checked_number!(pub share, |it| (0.0..=1.0).contains(&it), "is not from 0 to 1");
checked_number!(pub factor, |it| (0.0..=10.0).contains(&it), "is not from 0 to 10");
checked_number!(pub seconds, |it| it > 0.0 && it <= 3600.0, "is not above 0 and at most 3600 seconds");

/// Two numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, JsonSchema)]
pub struct Pair(#[schemars(with = "[f64; 2]")] pub glam::DVec2);

impl<'de> Deserialize<'de> for Pair {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        list::<_, f64, 2>(deserializer).map(|values| Self(values.into()))
    }
}

/// Unlike an array, this refuses a list that is too long.
pub fn list<'de, D: Deserializer<'de>, T: Deserialize<'de>, const N: usize>(
    deserializer: D,
) -> Result<[T; N], D::Error> {
    let wrong = |items: Vec<T>| D::Error::custom(format!("it needs {N} numbers, and has {}", items.len()));
    Vec::deserialize(deserializer)?.try_into().map_err(wrong)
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
