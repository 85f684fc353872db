//! Where each robot of a sparring fight begins.

use glam::DVec2;
use pitcrew_base::Random;
use pitcrew_kit::Feel;
use pitcrew_kit::set::Site;
use serde::Deserialize;

use crate::lineup::Lineup;
use crate::squad::members;
use crate::{ArenaError, Battle, Robot, Squad, Track, class_of};

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Start {
    /// An x and a z.
    pub at: [f64; 2],
    /// In radians from +z.
    pub heading: f64,
}

impl Start {
    /// Where a robot is, on a floor that is `scale` times as wide and as long.
    pub fn of(robot: &Robot, scale: DVec2) -> Self {
        Self {
            at: (robot.place() * scale).into(),
            heading: libm::atan2(robot.forward().x, robot.forward().z),
        }
    }
}

/// Without a start for each robot, everyone starts as in [`fight`](crate::fight).
pub(crate) fn begin(
    squads: &[Squad],
    site: &Site,
    feel: Feel,
    seed: u32,
    starts: &[Start],
) -> Result<(Battle, Track), ArenaError> {
    if starts.len() != members(squads).count() {
        return Battle::new(squads, site, feel, seed.into());
    }
    let mut random = Random::new([seed.into()]);
    let mut lineup = Lineup::new(site, class_of(squads), feel, random.bits());
    for (member, start) in members(squads).zip(starts) {
        lineup.stand(&member.design, start.at.into(), start.heading)?;
    }
    Ok(Battle::of(lineup, squads, random))
}
