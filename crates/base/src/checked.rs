//! Numbers that are checked as they are read. Use the functions with `#[serde(deserialize_with)]`.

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

pub fn positive<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    that(deserializer, |value| value > 0.0, "is not above zero")
}

pub fn some_positive<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f64>, D::Error> {
    positive(deserializer).map(Some)
}

pub fn not_negative<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    that(deserializer, |value| value >= 0.0, "is below zero")
}

pub fn some_not_negative<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f64>, D::Error> {
    not_negative(deserializer).map(Some)
}

pub fn share<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    that(deserializer, |value| (0.0..=1.0).contains(&value), "is not from 0 to 1")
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

pub fn that<'de, D: Deserializer<'de>>(
    deserializer: D,
    holds: fn(f64) -> bool,
    or_else: &str,
) -> Result<f64, D::Error> {
    let value = f64::deserialize(deserializer)?;
    if holds(value) { Ok(value) } else { Err(D::Error::custom(format!("{value} {or_else}"))) }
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
        let is_whole = |value: f64| f64::from(value as u32) == value && (MIN..=MAX).contains(&(value as u32));
        that(deserializer, is_whole, &format!("is not a whole number from {MIN} to {MAX}"))
            .map(|value| Self(value as u32))
    }
}

pub fn some_share<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f64>, D::Error> {
    share(deserializer).map(Some)
}
