//! A duel between two pilots, from the start to the verdict.

use std::f64::consts::PI;
use std::sync::Arc;

use pitcrew_base::{Progress, Random};
use pitcrew_kit::{Class, Feel, Ring};

use crate::referee::Referee;
use crate::{Arena, ArenaError, Design, Ending, Event, Happening, Pilot, STEP, Snapshot, Track, Verdict};

const STEPS_PER_SNAPSHOT: u64 = 2;

#[derive(Clone, Debug)]
pub struct Bout {
    /// That of the heavier robot, whose arena it was in.
    pub class: Class,
    pub verdict: Verdict,
    pub track: Track,
}

/// The same designs, feel and seed give the same fight.
pub fn fight(
    designs: [Arc<Design>; 2],
    feel: Feel,
    seed: u64,
    progress: &Progress,
) -> Result<Bout, ArenaError> {
    let [first, second] = designs.each_ref().map(|design| &design.class);
    let class = if second.limit > first.limit { second } else { first }.clone();
    let mut random = Random::new([seed]);
    let mut arena = Arena::new(&class, feel, random.bits());
    for (side, design) in designs.iter().enumerate() {
        arena.spawn(design.clone(), start(design, &class, side, &mut random)?)?;
    }
    let mut pilots = designs.each_ref().map(|design| Pilot::new(design, random.bits()));
    let mut referee = Referee::new(&arena);
    let (mut snapshots, mut events) = (vec![Snapshot::of(0.0, arena.robots())], Vec::new());

    progress.begin("fighting", (feel.match_seconds / STEP) as u64);
    let mut steps = 0;
    let verdict = loop {
        progress.check()?;
        for (side, pilot) in pilots.iter_mut().enumerate() {
            arena.control(side, pilot.controls(&arena.robots()[side], &arena.robots()[1 - side], &feel));
        }
        events.extend(arena.step()?);
        progress.advance(1);
        steps += 1;
        let verdict = referee.watch(&arena);
        if steps % STEPS_PER_SNAPSHOT == 0 || verdict.is_some() {
            snapshots.push(Snapshot::of(arena.time(), arena.robots()));
        }
        if let Some(verdict) = verdict {
            break verdict;
        }
    };
    if verdict.ending == Ending::CountOut {
        let losers = (0..2).filter(|&side| verdict.winner != Some(side));
        events.extend(losers.map(|robot| Event {
            time: verdict.seconds,
            robot,
            what: Happening::CountedOut,
        }));
    }
    let track = Track { ring: Ring::of(&class), designs: designs.into(), snapshots, events };
    Ok(Bout { class, verdict, track })
}

/// Somewhere at its own end, and roughly facing the other.
fn start(
    design: &Design,
    class: &Class,
    side: usize,
    random: &mut Random,
) -> Result<glam::DAffine3, ArenaError> {
    let (half, size) = (class.arena() / 2.0, design.bounds().size().with_y(0.0).length());
    let measures =
        [("from corner to corner", size, half), ("tall", design.bounds().size().y, Ring::of(class).height)];
    if let Some((measure, size, most)) = measures.into_iter().find(|(_, size, most)| size > most) {
        return Err(ArenaError::TooBig {
            name: design.name.clone(),
            measure,
            size,
            class: class.id.clone(),
            most,
        });
    }
    let room = half - size / 2.0;
    let (end, heading) = if side == 0 { (-1.0, 0.0) } else { (1.0, PI) };
    let spot = [0.4 * room * random.signed(), end * (0.75 * room).max(size / 2.0)];
    Ok(design.standing(spot, heading + 0.3 * random.signed()))
}
