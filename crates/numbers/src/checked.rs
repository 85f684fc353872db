//! Use these with `#[serde(deserialize_with)]`.

use glam::DVec3;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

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

/// Unlike an array, this refuses a list that is too long.
pub fn list<'de, D: Deserializer<'de>, T: Deserialize<'de>, const N: usize>(
    deserializer: D,
) -> Result<[T; N], D::Error> {
    let wrong = |items: Vec<T>| D::Error::custom(format!("it needs {N} numbers, and has {}", items.len()));
    Vec::deserialize(deserializer)?.try_into().map_err(wrong)
}

/// An x, a y and a z, of any length but zero. It is given a length of one.
pub fn direction<'de, D: Deserializer<'de>>(deserializer: D) -> Result<DVec3, D::Error> {
    let vector = DVec3::from(list::<_, f64, 3>(deserializer)?);
    vector.try_normalize().ok_or_else(|| D::Error::custom("a direction cannot be all zeros"))
}
