use pitcrew_arena::{Bout, Ending, fight};
use rayon::prelude::*;

use super::*;

const SEEDS: u64 = 3;

fn fought(designs: [Arc<Design>; 2], feel: Feel, seed: u64) -> Bout {
    fight(Contest { squads: &Squad::duel(designs), site: &ARENA, feel }, seed, 0.0, &Progress::default())
        .unwrap()
}

/// The first link, on or off, that has no place between the walls. A loose wheel that is run over may dip into the floor.
fn stray(bout: &Bout) -> Option<String> {
    let (ring, scale) = (bout.track.ring, bout.track.designs[0].class.scale());
    // The set is sized for the heavier robot, and its walls are 0.15 beyond bumpers at 3.
    let (wall, bumper_height) = (ring.half.x * 3.15 / 3.0, 0.24 * scale);
    let inside = Aabb {
        min: DVec3::new(-wall, -0.2 * bumper_height, -wall),
        max: DVec3::new(wall, ring.height, wall),
    };
    let robots =
        bout.track.snapshots.iter().flat_map(|snapshot| snapshot.robots.iter().zip(&bout.track.designs));
    let mut links = robots.flat_map(|(robot, design)| robot.links.iter().zip(&design.links));
    links.find_map(|(state, link)| {
        let place = state.pose().transform_point3(link.mass.centre);
        let is_inside = inside.contains(place) && state.speed.is_finite();
        (!is_inside).then(|| format!("{} at {place:.3}, {:?}", link.name, state.condition))
    })
}

/// With two `legs`, each pair meets from both ends.
fn round_robin(designs: &[Arc<Design>], legs: usize) {
    let pairs =
        (0..designs.len()).flat_map(|a| (0..a).flat_map(move |b| [[a, b], [b, a]].into_iter().take(legs)));
    let matches: Vec<_> = pairs.flat_map(|pair| (0..SEEDS).map(move |seed| (pair, seed))).collect();
    let play = |(pair, seed): ([usize; 2], u64)| {
        let bout = fought(pair.map(|bot| designs[bot].clone()), Feel::default(), seed);
        assert_eq!(stray(&bout), None, "{pair:?}, seed {seed}");
        let is_brisk = bout.track.hits().next().is_some_and(|(event, _)| event.time < 10.0);
        (is_brisk, bout.verdict.ending, bout.verdict.winner.map(|side| pair[side]))
    };
    let results: Vec<_> = matches.into_par_iter().map(play).collect();
    assert!(10 * results.iter().filter(|result| result.0).count() >= 9 * results.len());
    assert!(2 * results.iter().filter(|result| result.1 == Ending::KnockOut).count() >= results.len());
    for (bot, design) in designs.iter().enumerate() {
        let wins = results.iter().filter(|result| result.2 == Some(bot)).count();
        assert!(wins < (designs.len() - 1) * legs * SEEDS as usize, "{} won them all", design.name);
    }
}

#[test]
fn a_round_robin_of_the_presets_is_brisk_decisive_and_open() {
    round_robin(&PRESETS.map(design), 1);
}

#[test]
fn a_round_robin_of_the_samples_is_brisk_decisive_and_open() {
    // Two legs give each the 24 matches that a preset has.
    round_robin(&SAMPLES.map(design), 2);
}

#[test]
fn a_robot_that_cannot_move_is_counted_out() {
    let design = design("doorstop");
    let lump = dummy(&design, 20.0, &[[[0.0; 3], [0.4, 0.1, 0.4]]]);
    let bout = fought([design, lump], Feel::default(), 0);
    assert_eq!(
        (bout.verdict.ending, bout.verdict.winner, bout.verdict.seconds.round()),
        (Ending::CountOut, Some(0), 10.0)
    );
    assert!(matches!(bout.track.events.last(), Some(Event { robot: 1, what: EventKind::CountedOut, .. })));
}

#[test]
fn when_time_runs_out_the_healthier_robot_wins_or_they_draw() {
    let after = |match_seconds| {
        fought(["gavel", "millrace"].map(design), Feel { match_seconds, ..Feel::default() }, 0)
    };
    assert_eq!((after(0.1).verdict.ending, after(0.1).verdict.winner), (Ending::Decision, None));
    let bout = after(6.0);
    let (winner, end) = (bout.verdict.winner.unwrap(), bout.track.snapshots.last().unwrap());
    assert_eq!((bout.verdict.ending, end.time), (Ending::Decision, 6.0));
    assert!(end.robots[winner].health > end.robots[1 - winner].health);
}
