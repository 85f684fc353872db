//! What happens in a fight.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::{Flight, Surface};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    /// In seconds.
    pub time: f64,
    /// Whom it happened to.
    pub robot: usize,
    pub what: EventKind,
}

/// It is stored in recordings under these names, as is all that it holds. Places are in the world, and strengths are from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EventKind {
    Hit(Hit),
    /// Its spinner bit the ring, and it was thrown.
    Bite {
        link: usize,
        surface: Surface,
        at: DVec3,
        strength: f64,
    },
    /// Its spinner rubbed the ring, too slowly to bite. There is one for each step that it does.
    Scrape {
        link: usize,
        surface: Surface,
        at: DVec3,
    },
    /// It ran into the ring or another robot, or landed, and no harm was done.
    Bump {
        at: DVec3,
        strength: f64,
    },
    Fired {
        link: usize,
    },
    /// Its turret fired. Shells are numbered from 0.
    Shot {
        link: usize,
        shell: u32,
        flight: Flight,
    },
    /// Its shell met something, or burst in the air.
    Impact {
        link: usize,
        shell: u32,
        at: DVec3,
    },
    Failed {
        link: usize,
    },
    Lost {
        link: usize,
    },
    SelfRighted,
    KnockedOut,
    /// It is for a referee to add.
    CountedOut,
}

/// A weapon's damaging contact with a robot.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hit {
    pub attacker: usize,
    /// The attacker's link.
    pub weapon: usize,
    /// The victim's part.
    pub part: usize,
    /// Where on that part, as it lies in the design.
    pub place: DVec3,
    /// Into the part, as it lies in the design.
    pub direction: DVec3,
    /// Where in the world.
    pub at: DVec3,
    /// In hit points.
    pub damage: f64,
    /// The share of the weapon's best blow. For a shot, how grave it is to this victim.
    pub strength: f64,
    /// From 0 for a blunt weapon to 1 for one that only pierces.
    pub sharpness: f64,
}
