//! Times in a fight, by its events.

use pitcrew_base::{Invalid, invalid, suggestion};
use serde::Deserialize;

use super::script::MAX_SECONDS;

/// Some seconds after an event, or before it.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Moment(pub Mark, pub f64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Start,
    FirstHit,
    NextHit,
    HardestHit,
    /// A robot is knocked out or counted out.
    FirstOut,
    NextOut,
    /// However the match ends.
    KnockOut,
}

const MARKS: [(&str, Mark); 8] = [
    ("start", Mark::Start),
    ("first_hit", Mark::FirstHit),
    ("next_hit", Mark::NextHit),
    ("hardest_hit", Mark::HardestHit),
    ("first_out", Mark::FirstOut),
    ("next_out", Mark::NextOut),
    ("knock_out", Mark::KnockOut),
    ("end", Mark::KnockOut),
];

impl Mark {
    /// Each, with its name in a script.
    pub fn all() -> impl Iterator<Item = (&'static str, Self)> {
        MARKS.into_iter().filter(|(name, _)| *name != "end")
    }
}

impl std::fmt::Display for Moment {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let name = Mark::all().find(|(_, mark)| *mark == self.0).map_or("", |(name, _)| name);
        match (self.1 * 1000.0).round() / 1000.0 {
            0.0 => write!(f, "{name}"),
            seconds => write!(f, "{name} {} {}", if seconds < 0.0 { '-' } else { '+' }, seconds.abs()),
        }
    }
}

impl TryFrom<String> for Moment {
    type Error = Invalid;

    fn try_from(text: String) -> Result<Self, Invalid> {
        let (name, offset) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let unknown = || {
            invalid!(
                "`{}` is not an event; {}",
                name.trim(),
                suggestion(name.trim(), MARKS.map(|(name, _)| name))
            )
        };
        let (_, mark) = MARKS.into_iter().find(|(known, _)| *known == name.trim()).ok_or_else(unknown)?;
        let seconds = if offset.is_empty() {
            Some(0.0)
        } else {
            offset.replace(' ', "").trim_end_matches('s').parse().ok()
        };
        let seconds = seconds.filter(|seconds: &f64| seconds.abs() <= MAX_SECONDS);
        seconds
            .map(|seconds| Self(mark, seconds))
            .ok_or_else(|| invalid!("`{text}` is not a moment; write one like \"first_hit - 0.5\""))
    }
}
