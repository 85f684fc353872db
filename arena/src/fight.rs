//! A duel between two pilots, from the start to the verdict.

use std::f64::consts::PI;
use std::sync::Arc;

use pitcrew_base::{Progress, Random, Warning};
use pitcrew_kit::{Class, Feel, Ring};

use crate::referee::Referee;
use crate::{Arena, ArenaError, Design, Pilot, STEP, Track, Verdict};

#[derive(Clone, Debug)]
pub struct Bout {
    /// That of the heavier robot, whose arena it was in.
    pub class: Class,
    pub verdict: Verdict,
    pub track: Track,
}

/// The same designs, feel and seed give the same fight. After the verdict nobody drives, and the Track goes on
/// for `aftermath` seconds.
pub fn fight(
    designs: [Arc<Design>; 2],
    feel: Feel,
    seed: u64,
    aftermath: f64,
    progress: &Progress,
) -> Result<Bout, ArenaError> {
    let class = heavier_class(&designs).clone();
    let mut random = Random::new([seed]);
    let mut arena = Arena::new(&class, feel, random.bits());
    for (side, design) in designs.iter().enumerate() {
        arena.spawn(design.clone(), start(design, &class, side, &mut random)?)?;
    }
    let mut pilots = designs.each_ref().map(|design| Pilot::new(design, random.bits()));
    let mut referee = Referee::new(&arena);
    let mut track = Track::begin(&arena, &class);

    progress.begin("fighting", (feel.match_seconds / STEP) as u64);
    let verdict = loop {
        progress.check()?;
        for (side, pilot) in pilots.iter_mut().enumerate() {
            arena.control(side, pilot.controls(&arena.robots()[side], &arena.robots()[1 - side], &feel));
        }
        track.step(&mut arena)?;
        progress.advance(1);
        if let Some(verdict) = referee.watch(&arena) {
            break verdict;
        }
    };
    track.conclude(&arena, verdict);
    track.play_out(&mut arena, aftermath)?;
    Ok(Bout { class, verdict, track })
}

/// There must be a design.
pub(crate) fn heavier_class(designs: &[Arc<Design>]) -> &Class {
    let classes = designs.iter().map(|design| &design.class);
    classes.fold(&designs[0].class, |first, second| if second.limit > first.limit { second } else { first })
}

/// Names the one that is of a lighter class than the other.
pub fn outmatched(designs: &[Arc<Design>; 2]) -> Option<Warning> {
    let fight = heavier_class(designs);
    let lighter = designs.iter().find(|design| design.class.limit < fight.limit)?;
    let [bot, class, fight] = [&lighter.name, &lighter.class.id, &fight.id].map(String::clone);
    Some(Warning::Outmatched { bot, class, fight })
}

/// From corner to corner, if it fits in a class's ring.
pub(crate) fn size_on_floor(design: &Design, class: &Class) -> Result<f64, ArenaError> {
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
    Ok(size)
}

/// Somewhere at its own end, and roughly facing the other.
fn start(
    design: &Design,
    class: &Class,
    side: usize,
    random: &mut Random,
) -> Result<glam::DAffine3, ArenaError> {
    let size = size_on_floor(design, class)?;
    let room = (class.arena() - size) / 2.0;
    let (end, heading) = if side == 0 { (-1.0, 0.0) } else { (1.0, PI) };
    let spot = [0.4 * room * random.signed(), end * (0.75 * room).max(size / 2.0)];
    Ok(design.standing(spot, heading + 0.3 * random.signed()))
}
