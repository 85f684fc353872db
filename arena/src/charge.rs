//! A set piece: one robot charges another that stands still.

use std::sync::Arc;

use pitcrew_base::{Progress, Random};
use pitcrew_kit::Feel;

use crate::fight::{heavier_class, size_on_floor};
use crate::{Arena, ArenaError, Controls, Design, Happening, Pilot, Track};

/// The first starts with its spinners at full speed, drives straight, and brakes once it has landed a hit. The seed
/// turns the second.
pub fn charge(
    designs: [Arc<Design>; 2],
    feel: Feel,
    seed: u64,
    seconds: f64,
    progress: &Progress,
) -> Result<Track, ArenaError> {
    let (class, mut random) = (heavier_class(&designs), Random::new([seed]));
    let half = class.arena() / 2.0;
    let sizes = [size_on_floor(&designs[0], class)?, size_on_floor(&designs[1], class)?];
    let mut arena = Arena::new(class, feel, random.bits());
    let start = (0.7 * half).min(half - sizes[0] / 2.0);
    arena.spawn(designs[0].clone(), designs[0].standing([0.0, -start], 0.0))?;
    let (ahead, heading) = ((sizes[0].midpoint(sizes[1]) - start).max(-0.1 * half), random.signed());
    arena.spawn(designs[1].clone(), designs[1].standing([0.0, ahead], heading * std::f64::consts::PI))?;
    arena.spin_up(0, 1.0);

    let (mut pilot, mut has_hit) = (Pilot::new(&designs[0], random.bits()), false);
    let mut track = Track::begin(&arena, class);
    while arena.time() < seconds {
        progress.check()?;
        let controls = pilot.controls(&arena.robots()[0], &arena.robots()[1], &feel);
        arena.control(0, Controls { throttle: if has_hit { 0.0 } else { 1.0 }, steer: 0.0, ..controls });
        has_hit |= track
            .step(&mut arena)?
            .iter()
            .any(|event| event.robot == 1 && matches!(event.what, Happening::Hit(_)));
    }
    Ok(track)
}
