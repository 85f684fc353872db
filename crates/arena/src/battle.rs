//! A fight that is being played, a step at a time. A duel is a battle between teams of one.

use glam::DVec2;
use pitcrew_base::Random;
use pitcrew_kit::Feel;
use pitcrew_kit::set::Site;
use serde::Deserialize;

use crate::ai::{Brain, Covers, Field, FloorPlan, Stance};
use crate::lineup::Lineup;
use crate::referee::Referee;
use crate::squad::{class_of, members};
use crate::{Arena, ArenaError, Controls, Robot, Side, Squad, Track, Verdict};

/// Who fights, where, and by what rules. Robots are numbered squad by squad.
#[derive(Clone, Copy)]
pub struct Contest<'a> {
    pub squads: &'a [Squad],
    pub site: &'a Site,
    pub feel: Feel,
}

pub struct Battle {
    arena: Arena,
    plan: FloorPlan,
    covers: Covers,
    /// One for each robot.
    brains: Vec<Brain>,
    /// There is none for one team alone.
    referee: Option<Referee>,
    verdict: Option<Verdict>,
}

impl Battle {
    /// Each squad starts at an end of its own.
    pub fn new(Contest { squads, site, feel }: Contest, seed: u64) -> Result<(Self, Track), ArenaError> {
        let mut random = Random::new([seed]);
        let mut lineup = Lineup::new(site, class_of(squads), feel, random.bits());
        for (team, squad) in squads.iter().enumerate() {
            lineup.muster(squad, [team, squads.len()], &mut random)?;
        }
        Ok(Self::of(lineup, squads, random))
    }

    /// The lineup has stood each member, in order.
    pub(crate) fn of(lineup: Lineup, squads: &[Squad], mut random: Random) -> (Self, Track) {
        let (mut arena, mut track, site) = lineup.finish();
        track.sides = Side::all(squads);
        for (team, side) in track.sides.iter().enumerate() {
            side.robots.clone().for_each(|robot| arena.enlist(robot, team));
        }
        track.names = members(squads).map(|member| member.name.clone()).collect();
        let brains = members(squads).map(|member| Brain::new(member, random.bits())).collect();

        let radius = arena.robots().iter().map(Robot::radius).fold(f64::MAX, f64::min);
        let height = arena.robots().iter().map(|robot| robot.bounds().size().y).fold(0.0, f64::max);
        let plan = FloorPlan::new(arena.solids(), site.ring.half, radius, height);
        let covers = Covers::new(&site.covers, &plan, height);
        let referee = (squads.len() > 1).then(|| Referee::new(&arena));
        (Self { arena, plan, covers, brains, referee, verdict: None }, track)
    }

    /// Goes on by [`STEP`](crate::STEP). The AI drives all but a `player`'s robot. After the verdict nobody drives,
    /// and with no enemy the AI does not.
    pub fn step(&mut self, player: Option<(usize, Controls)>, track: &mut Track) -> Result<(), ArenaError> {
        let is_on = self.verdict.is_none();
        let (arena, plan, covers) = (&mut self.arena, &self.plan, &mut self.covers);
        covers.sweep(arena.robots(), arena.time());
        for (robot, brain) in self.brains.iter_mut().enumerate() {
            let target = brain.pick_target(robot, arena).filter(|_| is_on);
            arena.aim(robot, target);
            let controls = match player {
                _ if !is_on || arena.robots()[robot].is_out() => Controls::default(),
                Some((driven, controls)) if driven == robot => controls,
                _ if self.referee.is_none() => Controls::default(),
                _ => brain.drive(robot, &mut Field { arena, plan, covers }),
            };
            arena.control(robot, controls);
        }
        track.step(arena)?;
        if let Some(referee) = self.referee.as_mut().filter(|_| is_on) {
            self.verdict = referee.watch(arena, track);
        }
        Ok(())
    }

    /// Adds what would follow if nobody drove. The battle itself stays where it is.
    pub(crate) fn play_out(&self, track: &mut Track, seconds: f64) -> Result<(), ArenaError> {
        track.play_out(&mut self.arena.clone(), seconds)
    }

    pub fn robots(&self) -> &[Robot] {
        self.arena.robots()
    }

    /// What the AI is doing with a robot.
    pub fn stance_of(&self, robot: usize) -> Stance {
        self.brains[robot].stance()
    }

    /// In seconds.
    pub fn time(&self) -> f64 {
        self.arena.time()
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }
}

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
pub(crate) fn begin(contest: Contest, seed: u32, starts: &[Start]) -> Result<(Battle, Track), ArenaError> {
    let Contest { squads, site, feel } = contest;
    if starts.len() != members(squads).count() {
        return Battle::new(contest, seed.into());
    }
    let mut random = Random::new([seed.into()]);
    let mut lineup = Lineup::new(site, class_of(squads), feel, random.bits());
    for (member, start) in members(squads).zip(starts) {
        lineup.stand(&member.design, start.at.into(), start.heading)?;
    }
    Ok(Battle::of(lineup, squads, random))
}
