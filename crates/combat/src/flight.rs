//! The way that a shot goes.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::design::{Gun, Shot};
use crate::{GRAVITY, STEP};

/// A straight shot that misses goes on for this many times its range.
const OVERSHOOT: f64 = 1.2;
/// A lobbed one tries these multiples of its arc, until one is clear.
const ARCS: [f64; 4] = [1.0, 1.3, 1.6, 2.0];
/// How many straight lines stand for an arc.
const CHORDS: u32 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flight {
    pub from: DVec3,
    pub velocity: DVec3,
    /// In m/s².
    gravity: f64,
    /// It bursts after this long, if it has met nothing.
    pub seconds: f64,
}

impl Flight {
    /// At a target that has a velocity. A direct shot leads it. `None` if no arc of a lobbed one is clear.
    pub(crate) fn aimed(
        gun: &Gun,
        from: DVec3,
        [at, velocity]: [DVec3; 2],
        is_clear: impl Fn(DVec3, DVec3) -> bool,
    ) -> Option<Self> {
        let straight = |at: DVec3, speed: f64| Self {
            from,
            velocity: (at - from).normalize_or(DVec3::Y) * speed,
            gravity: 0.0,
            seconds: (OVERSHOOT * gun.range / speed).min(Gun::LONGEST_FLIGHT),
        };
        match gun.shot {
            Shot::Hitscan => Some(Self { seconds: STEP, ..straight(at, OVERSHOOT * gun.range / STEP) }),
            Shot::Direct { speed } => {
                Some(straight(at + velocity.with_y(0.0) * from.distance(at) / speed, speed))
            }
            Shot::Lobbed { arc } => {
                ARCS.into_iter().find_map(|times| Self::lobbed(from, at, times * arc, &is_clear))
            }
        }
    }

    fn lobbed(from: DVec3, to: DVec3, arc: f64, is_clear: impl Fn(DVec3, DVec3) -> bool) -> Option<Self> {
        let top = from.y.max(to.y) + arc;
        let [rise, fall] = [from, to].map(|end| (2.0 * (top - end.y) / GRAVITY).sqrt());
        let velocity = ((to - from) / (rise + fall)).with_y(GRAVITY * rise);
        let flight = Self { from, velocity, gravity: GRAVITY, seconds: Gun::LONGEST_FLIGHT };
        let at = |chord: u32| flight.at((rise + fall) * f64::from(chord) / f64::from(CHORDS));
        (0..CHORDS).all(|chord| is_clear(at(chord), at(chord + 1))).then_some(flight)
    }

    /// Where it is, some seconds after it was fired.
    pub fn at(&self, age: f64) -> DVec3 {
        self.from + (self.velocity - DVec3::Y * self.gravity * age / 2.0) * age
    }
}

#[cfg(test)]
mod tests;
