//! A battle in which someone drives a robot of the first squad.

use std::ops::Range;

use glam::DVec2;
use pitcrew_kit::set::{Pad, Ring};

use crate::battle::{Start, begin};
use crate::{AFTERMATH, Archive, ArenaError, Battle, Contest, Controls, Track, class_of};

/// Who has the controls of the player's robot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Driver {
    Player(Controls),
    Ai,
}

pub struct Sparring {
    battle: Battle,
    ring: Ring,
    /// The player's robots, and the one of them that they drive. That is a living one for as long as there is any.
    squad: Range<usize>,
    possessed: usize,
}

impl Sparring {
    /// One robot, or two teams of one. The first is put where it `was`, or else at its own end. An opponent faces it
    /// from across the floor.
    pub fn new(contest: Contest, was: Option<&Self>, seed: u32) -> Result<(Self, Track), ArenaError> {
        let site_now = contest.site.for_class(class_of(contest.squads));
        let (half, pads) = (site_now.ring.half, &site_now.pads[..]);
        let on_pad = |pad: &Pad| Start { at: pad.at.into(), heading: pad.heading };
        let home = pads.first().map_or(Start { at: [0.0, -0.68 * half.y], heading: 0.0 }, on_pad);
        let own = was.map_or(home, |was| Start::of(&was.battle.robots()[0], half / was.ring.half));
        let away = -DVec2::from(own.at).normalize_or(DVec2::NEG_Y);
        let opposite = Start { at: (away * 0.68 * half).into(), heading: libm::atan2(-away.x, -away.y) };
        let starts = Vec::from_iter([own, opposite].into_iter().take(contest.squads.len()));
        begin(contest, seed, &starts).map(Self::of)
    }

    /// Everyone starts as in [`fight`](crate::fight).
    pub fn of_match(contest: Contest, seed: u32) -> Result<(Self, Track), ArenaError> {
        begin(contest, seed, &[]).map(Self::of)
    }

    fn of((battle, track): (Battle, Track)) -> (Self, Track) {
        let squad = track.sides[0].robots.clone();
        (Self { battle, ring: track.ring, possessed: squad.start, squad }, track)
    }

    /// Goes on by [`STEP`](crate::STEP). If the player's robot goes out, they are given the next.
    pub fn step(&mut self, driver: Driver, track: &mut Track) -> Result<(), ArenaError> {
        let controls = if let Driver::Player(controls) = driver { Some(controls) } else { None };
        self.battle.step(controls.map(|controls| (self.possessed(), controls)), track)?;
        if self.battle.robots()[self.possessed()].is_out() {
            self.possess_next();
        }
        Ok(())
    }

    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// The player's robot.
    pub fn possessed(&self) -> usize {
        self.possessed
    }

    /// Gives the player the next robot of their squad that is not out, and the AI the one that they had.
    pub fn possess_next(&mut self) {
        let mut others = (self.possessed + 1..self.squad.end).chain(self.squad.start..self.possessed);
        self.possessed =
            others.find(|&robot| !self.battle.robots()[robot].is_out()).unwrap_or(self.possessed);
    }

    /// The fight so far, and its [`AFTERMATH`].
    pub fn archive(&self, track: &Track) -> Result<Archive, ArenaError> {
        let (mut track, now) = (track.clone(), self.battle.time());
        let end = self.battle.verdict().map_or(now, |verdict| verdict.seconds);
        self.battle.play_out(&mut track, end + AFTERMATH - now)?;
        Ok(Archive::of(track, end))
    }
}
