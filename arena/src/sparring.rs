//! A robot that someone drives, alone or against a pilot. What they do is recorded, so that it can be played again.

use std::sync::Arc;

use glam::{DVec2, Vec3Swizzles};
use pitcrew_base::{Progress, Random, Warning, Warnings};
use pitcrew_kit::{Class, Feel};

use crate::fight::{heavier_class, size_on_floor};
use crate::recording::{Driver, Recording, Start};
use crate::referee::Referee;
use crate::{Arena, ArenaError, Controls, Design, Pilot, Robot, Track, Verdict};

/// The driven robot is the first, and any opponent the second.
pub struct Sparring {
    arena: Arena,
    class: Class,
    pilots: Vec<Pilot>,
    /// There is none without an opponent.
    referee: Option<Referee>,
    verdict: Option<Verdict>,
    recording: Recording,
}

impl Sparring {
    /// The driven robot is put where it `was`, or else at its own end. An opponent faces it from across the floor.
    pub fn new(
        own: Arc<Design>,
        was: Option<&Self>,
        opponent: Option<Arc<Design>>,
        feel: Feel,
        seed: u32,
    ) -> Result<(Self, Track), ArenaError> {
        let designs: Vec<_> = [own].into_iter().chain(opponent).collect();
        let half = heavier_class(&designs).arena() / 2.0;
        let home = Start { at: [0.0, -0.68 * half], heading: 0.0 };
        let own = was.map_or(home, |was| Start::of(&was.robots()[0], half / was.class.arena() * 2.0));
        let away = -DVec2::from(own.at).normalize_or(DVec2::NEG_Y);
        let opposite = Start { at: (away * 0.68 * half).into(), heading: libm::atan2(-away.x, -away.y) };
        let starts = [own, opposite].into_iter().take(designs.len()).collect();
        Self::begin(designs, feel, Recording::new(seed, starts))
    }

    fn begin(
        designs: Vec<Arc<Design>>,
        feel: Feel,
        recording: Recording,
    ) -> Result<(Self, Track), ArenaError> {
        let (class, mut random) = (heavier_class(&designs).clone(), Random::new([recording.seed.into()]));
        let mut arena = Arena::new(&class, feel, random.bits());
        for (design, start) in designs.iter().zip(&recording.starts) {
            let room = (class.arena() - size_on_floor(design, &class)?) / 2.0;
            arena.spawn(
                design.clone(),
                design.standing(start.at.map(|it| it.clamp(-room, room)), start.heading),
            )?;
        }
        let pilots = designs.iter().map(|design| Pilot::new(design, random.bits())).collect();
        let (referee, track) =
            ((designs.len() == 2).then(|| Referee::new(&arena)), Track::begin(&arena, &class));
        Ok((Self { arena, class, pilots, referee, verdict: None, recording }, track))
    }

    /// Goes on by [`STEP`](crate::STEP). After the verdict nobody drives, and with no opponent the AI does not.
    pub fn step(&mut self, driver: Driver, track: &mut Track) -> Result<(), ArenaError> {
        let is_on = self.verdict.is_none();
        for side in 0..self.pilots.len() {
            let controls = match (self.arena.robots(), driver) {
                _ if !is_on => Controls::default(),
                (_, Driver::Player(controls)) if side == 0 => controls,
                (both @ [_, _], _) => {
                    self.pilots[side].controls(&both[side], &both[1 - side], self.arena.feel())
                }
                _ => Controls::default(),
            };
            self.arena.control(side, controls);
        }
        track.step(&mut self.arena)?;
        if let Some(referee) = self.referee.as_mut().filter(|_| is_on) {
            self.recording.add(driver);
            self.verdict =
                referee.watch(&self.arena).inspect(|&verdict| track.conclude(&self.arena, verdict));
        }
        Ok(())
    }

    pub fn robots(&self) -> &[Robot] {
        self.arena.robots()
    }

    /// In seconds.
    pub fn time(&self) -> f64 {
        self.arena.time()
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    /// The fight so far. There is none without an opponent.
    pub fn recording(&self, track: &Track) -> Option<Recording> {
        let recording = &self.recording;
        (recording.steps > 0).then(|| recording.clone().sealed(track))
    }
}

impl Start {
    /// Where a robot is, on a floor that is `scale` times as wide.
    fn of(robot: &Robot, scale: f64) -> Self {
        let (middle, nose) = (robot.pose().transform_point3(robot.bounds().centre()), robot.forward());
        Self { at: (middle.xz() * scale).into(), heading: libm::atan2(nose.x, nose.z) }
    }
}

/// Plays a recording. If that stops short of a verdict, the fight ends there with none. It warns if it turns out
/// otherwise than when it was recorded.
pub fn replay(
    designs: [Arc<Design>; 2],
    feel: Feel,
    recording: &Recording,
    aftermath: f64,
    progress: &Progress,
    warnings: &Warnings,
) -> Result<(Track, Option<Verdict>), ArenaError> {
    let blank = Recording::new(recording.seed, recording.starts.clone());
    let (mut sparring, mut track) = Sparring::begin(designs.into(), feel, blank)?;
    progress.begin("fighting", recording.steps);
    for driver in recording.drivers() {
        progress.check()?;
        sparring.step(driver, &mut track)?;
        progress.advance(1);
    }
    if sparring.recording.sealed(&track).state_hash != recording.state_hash {
        warnings.push(Warning::RecordingStrays);
    }
    track.play_out(&mut sparring.arena, aftermath)?;
    Ok((track, sparring.verdict))
}
