//! A set piece: one robot charges another that stands still.

use glam::DVec2;
use pitcrew_base::{Progress, Random};

use crate::ai::{Course, Pilot};
use crate::lineup::Lineup;
use crate::{ArenaError, Contest, Controls, EventKind, Track, class_of};

/// Two squads of one. The first starts with its spinners at full speed, drives straight, and brakes once it has landed a hit.
/// The seed rotates the second.
pub fn charge(contest: Contest, seed: u64, seconds: f64, progress: &Progress) -> Result<Track, ArenaError> {
    let (Contest { squads, site, feel }, mut random) = (contest, Random::new([seed]));
    let designs = [0, 1].map(|side| &squads[side].members[0].design);
    let mut lineup = Lineup::new(site, class_of(squads), feel, random.bits());
    let (half, sizes) = (lineup.ring().half.y, [lineup.size_of(designs[0])?, lineup.size_of(designs[1])?]);
    let start = (0.7 * half).min(half - sizes[0] / 2.0);
    lineup.stand(designs[0], DVec2::NEG_Y * start, 0.0)?;
    let (ahead, heading) = ((sizes[0].midpoint(sizes[1]) - start).max(-0.1 * half), random.signed());
    lineup.stand(designs[1], DVec2::Y * ahead, heading * std::f64::consts::PI)?;
    let (mut arena, mut track, _) = lineup.finish();
    arena.spin_up(0, 1.0);
    arena.aim(0, Some(1));

    let (mut pilot, mut has_hit) = (Pilot::new(designs[0], random.bits()), false);
    while arena.time() < seconds {
        progress.check()?;
        let controls = pilot.controls(Course::Charge, &arena.robots()[0], Some(&arena.robots()[1]), &feel);
        arena.control(0, Controls { throttle: if has_hit { 0.0 } else { 1.0 }, steer: 0.0, ..controls });
        let events = track.step(&mut arena)?;
        has_hit |= events.iter().any(|event| event.robot == 1 && matches!(event.what, EventKind::Hit(_)));
    }
    Ok(track)
}
