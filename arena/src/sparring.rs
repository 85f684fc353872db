//! A battle in which someone drives a robot of the first squad. What they do is recorded, so that it can be played
//! again.

use glam::DVec2;
use pitcrew_base::{Progress, Random, Warning, Warnings};
use pitcrew_kit::Feel;
use pitcrew_kit::set::{Pad, Ring, Site};

use crate::lineup::Lineup;
use crate::possession::Possession;
use crate::recording::{Recording, Start};
use crate::squad::members;
use crate::{ArenaError, Battle, Controls, Robot, Squad, Track, class_of};

/// Who has the controls of the player's robot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Driver {
    Player(Controls),
    Ai,
}

pub struct Sparring {
    battle: Battle,
    ring: Ring,
    possession: Possession,
    recording: Recording,
}

impl Sparring {
    /// One robot, or two teams of one. The first is put where it `was`, or else at its own end. An opponent faces it
    /// from across the floor.
    pub fn new(
        squads: &[Squad],
        was: Option<&Self>,
        site: &Site,
        feel: Feel,
        seed: u32,
    ) -> Result<(Self, Track), ArenaError> {
        let site_now = site.for_class(class_of(squads));
        let (half, pads) = (site_now.ring.half, &site_now.pads[..]);
        let on_pad = |pad: &Pad| Start { at: pad.at.into(), heading: pad.heading };
        let home = pads.first().map_or(Start { at: [0.0, -0.68 * half.y], heading: 0.0 }, on_pad);
        let own = was.map_or(home, |was| Start::of(&was.battle.robots()[0], half / was.ring.half));
        let away = -DVec2::from(own.at).normalize_or(DVec2::NEG_Y);
        let opposite = Start { at: (away * 0.68 * half).into(), heading: libm::atan2(-away.x, -away.y) };
        let starts = [own, opposite].into_iter().take(squads.len()).collect();
        Self::begin(squads, site, feel, Recording::new(seed, starts))
    }

    /// Everyone starts as in [`fight`](crate::fight).
    pub fn of_match(
        squads: &[Squad],
        site: &Site,
        feel: Feel,
        seed: u32,
    ) -> Result<(Self, Track), ArenaError> {
        Self::begin(squads, site, feel, Recording::new(seed, Vec::new()))
    }

    fn begin(
        squads: &[Squad],
        site: &Site,
        feel: Feel,
        recording: Recording,
    ) -> Result<(Self, Track), ArenaError> {
        let (battle, track) = if recording.starts.len() == members(squads).count() {
            let mut random = Random::new([recording.seed.into()]);
            let mut lineup = Lineup::new(site, class_of(squads), feel, random.bits());
            for (member, start) in members(squads).zip(&recording.starts) {
                lineup.stand(&member.design, start.at.into(), start.heading)?;
            }
            Battle::of(lineup, squads, random)
        } else {
            Battle::new(squads, site, feel, recording.seed.into())?
        };
        let possession = Possession::of(track.sides[0].robots.clone());
        Ok((Self { battle, ring: track.ring, possession, recording }, track))
    }

    /// Goes on by [`STEP`](crate::STEP). If the player's robot goes out, they are given the next.
    pub fn step(&mut self, driver: Driver, track: &mut Track) -> Result<(), ArenaError> {
        let controls = if let Driver::Player(controls) = driver { Some(controls) } else { None };
        self.play(controls.map(|controls| (self.possessed(), controls)), track)?;
        if self.battle.robots()[self.possessed()].is_out() {
            self.possess_next();
        }
        Ok(())
    }

    fn play(&mut self, player: Option<(usize, Controls)>, track: &mut Track) -> Result<(), ArenaError> {
        if track.sides.len() > 1 && self.battle.verdict().is_none() {
            self.recording.add(player);
        }
        self.battle.step(player, track)
    }

    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// The player's robot.
    pub fn possessed(&self) -> usize {
        self.possession.robot()
    }

    /// Gives the player the next robot of their squad that is not out, and the AI the one that they had.
    pub fn possess_next(&mut self) {
        self.possession.pass_on(self.battle.robots());
    }

    /// The fight so far. There is none without an opponent.
    pub fn recording(&self, track: &Track) -> Option<Recording> {
        let recording = &self.recording;
        (recording.steps > 0).then(|| recording.clone().sealed(track))
    }
}

impl Start {
    /// Where a robot is, on a floor that is `scale` times as wide and as long.
    fn of(robot: &Robot, scale: DVec2) -> Self {
        Self {
            at: (robot.place() * scale).into(),
            heading: libm::atan2(robot.forward().x, robot.forward().z),
        }
    }
}

/// Plays a recording. If that stops short of a verdict, the fight ends there with none. It warns if it turns out
/// otherwise than when it was recorded.
pub fn replay(
    squads: &[Squad],
    site: &Site,
    feel: Feel,
    recording: &Recording,
    aftermath: f64,
    progress: &Progress,
    warnings: &Warnings,
) -> Result<Track, ArenaError> {
    let blank = Recording::new(recording.seed, recording.starts.clone());
    let (mut sparring, mut track) = Sparring::begin(squads, site, feel, blank)?;
    progress.begin("fighting", recording.steps);
    for player in recording.players() {
        progress.check()?;
        sparring.play(player, &mut track)?;
        progress.advance(1);
    }
    if sparring.recording.sealed(&track).state_hash != recording.state_hash {
        warnings.push(Warning::RecordingStrays);
    }
    sparring.battle.play_out(&mut track, aftermath)?;
    Ok(track)
}
