//! Targets, the roster, and whose robot is the player's.

use pitcrew_arena::ai::Lock;
use pitcrew_arena::{Battle, Call, Condition, Driver, Recording, Roster, Sparring, fight};

use super::*;

#[test]
fn a_target_is_the_nearest_enemy_and_is_held_until_its_time_is_up_or_it_is_too_far() {
    let bot = design("tracer");
    let robots =
        [(&bot, 0, [0.0, -2.0]), (&bot, 0, [1.0, -2.0]), (&bot, 1, [0.0, 0.0]), (&bot, 1, [-2.5, -2.0])];
    // The nearest enemy drives off, and is soon the further of the two.
    let changes = |tactics: Tactics| {
        let (mut arena, mut lock, mut picks) =
            (posed(&hall(&[]), Feel::default(), &robots), Lock::default(), Vec::new());
        arena.control(2, Controls { throttle: 0.2, ..IDLE });
        watch(&mut arena, IDLE, 3.0, |arena, _| {
            let target = lock.update(first(arena), arena.robots(), &tactics, arena.time());
            picks.push((
                target,
                arena.time() - 0.3,
                first(arena).position().distance(arena.robots()[2].position()),
            ));
        });
        picks.dedup_by_key(|&mut (target, ..)| target);
        picks
    };
    let usual = Tactics { retarget_seconds: 2.0, ..Tactics::default() };
    let [(Some(2), ..), (Some(3), time, _)] = changes(usual)[..] else { panic!("{:?}", changes(usual)) };
    assert!((time - 2.0).abs() < 0.02, "{time}");
    let near = Tactics { detect_range: Some(2.3), ..usual };
    let [(Some(2), ..), (None, _, distance)] = changes(near)[..] else { panic!("{:?}", changes(near)) };
    assert!((distance - 2.3).abs() < 0.02, "{distance}");
}

/// A robot that the AI drives, against one that stays put or charges. It gives how far apart they are at each step.
fn gaps(own: (Arc<Design>, Tactics), is_charged: bool, seconds: f64) -> Vec<f64> {
    let squads = [squad(&[own]), squad(&[(design("gavel"), Tactics::default())])];
    let feel = Feel { damage: 0.0, ..Feel::default() };
    let (mut battle, mut track) =
        Battle::new(Contest { squads: &squads, site: &hall(&[]), feel }, 0).unwrap();
    let step = |_| {
        battle.step((!is_charged).then_some((1, IDLE)), &mut track).unwrap();
        battle.robots()[0].position().distance(battle.robots()[1].position())
    };
    (0..(seconds / STEP) as usize).map(step).collect()
}

#[test]
fn a_gunner_stops_at_its_distance_and_one_that_sees_nobody_makes_for_the_middle() {
    let last = |tactics| *gaps((design("tracer"), tactics), false, 5.0).last().unwrap();
    let stopped = last(Tactics { stop_within: Some(4.2), ..Tactics::default() });
    assert!((2.0..4.2).contains(&stopped), "{stopped}");
    let in_the_middle = last(Tactics { detect_range: Some(1.0), ..Tactics::default() });
    assert!((3.0..4.3).contains(&in_the_middle), "{in_the_middle}");
}

#[test]
fn a_gunner_backs_away_from_a_charge() {
    let closes_at = |name| {
        let wary = Tactics { stop_within: Some(4.5), ..Tactics::default() };
        gaps((design(name), wary), true, 4.0)
            .array_windows()
            .filter(|[a, _]| (1.0..1.6).contains(a))
            .map(|[a, b]| (a - b) / STEP)
            .fold(f64::MAX, f64::min)
    };
    assert!(closes_at("tracer") < 0.5, "{}", closes_at("tracer"));
}

#[test]
fn a_gunner_that_has_lost_its_turret_rams() {
    let tireless = |name| Design { hit_points: 1e6, ..(*design(name)).clone() };
    let (mut gunner, turret) = (tireless("tracer"), design("tracer").turrets().next().unwrap().0);
    gunner.links[turret].hit_points = 1e-3;
    let squads = Squad::duel([gunner, tireless("toad")].map(Arc::new));
    let (mut battle, mut track) =
        Battle::new(Contest { squads: &squads, site: &ARENA, feel: Feel::default() }, 0).unwrap();
    let (mut nearest_armed, mut nearest) = (f64::MAX, f64::MAX);
    while battle.time() < 30.0 {
        let is_armed = battle.robots()[0].condition_of(turret) == Condition::Working;
        battle.step(Some((1, if is_armed { SHOOTING } else { IDLE })), &mut track).unwrap();
        nearest = nearest.min(battle.robots()[0].position().distance(battle.robots()[1].position()));
        nearest_armed = if is_armed { nearest } else { nearest_armed };
    }
    assert!(nearest_armed > 2.0 && nearest < 1.2, "{nearest_armed} {nearest}");
}

#[test]
fn a_charge_goes_round_a_wreck() {
    let wreck = Arc::new(Design { hit_points: -1.0, ..(*design("doorstop")).clone() });
    let squads = [design("gavel"), wreck, design("doorstop")].map(|it| squad(&[(it, Tactics::default())]));
    let site = hall(&[-4.0, 0.0, 4.0].map(|z| ("start_pad", [0.0, z])));
    for seed in 0..4 {
        let (mut battle, mut track) =
            Battle::new(Contest { squads: &squads, site: &site, feel: Feel::default() }, seed).unwrap();
        let lay = battle.robots()[1].place();
        while battle.robots()[0].place().distance(battle.robots()[2].place()) > 1.2 {
            battle.step(Some((2, IDLE)), &mut track).unwrap();
            assert!(battle.time() < 8.0 && battle.robots()[1].place().distance(lay) < 0.05, "seed {seed}");
        }
    }
}

/// Three frail robots, which stand still, against a gunner.
fn firing_squad() -> [Squad; 2] {
    let still = (frail("doorstop"), Tactics { stop_within: Some(50.0), ..Tactics::default() });
    let patient = Tactics { retarget_seconds: 100.0, ..Tactics::default() };
    [squad(&[still.clone(), still.clone(), still]), squad(&[(design("tracer"), patient)])]
}

#[test]
fn a_dead_target_is_dropped_on_the_next_step_and_each_call_is_made_once() {
    let (mut battle, mut track) = Battle::new(
        Contest { squads: &firing_squad(), site: &hall(&[("crate", [4.0, 0.0])]), feel: Feel::default() },
        0,
    )
    .unwrap();
    while battle.time() < 10.0 {
        let dead = Vec::from_iter((0..3).filter(|&robot| battle.robots()[robot].is_out()));
        battle.step(None, &mut track).unwrap();
        assert!(battle.robots()[3].target().is_none_or(|target| !dead.contains(&target)));
    }
    // The turret shot whom the robot had picked, and wasted nothing on a wreck.
    assert_eq!(track.events.iter().filter(|event| matches!(event.what, EventKind::Shot { .. })).count(), 3);
    let end = track.verdict.unwrap().seconds;
    assert_eq!(track.calls, [(end, Call::TeamEliminated(0)), (end, Call::LastTeamStanding(1))]);
}

#[test]
fn the_roster_counts_robots_and_not_scenery_and_tells_when_all_are_out() {
    let bot = frail("tracer");
    let robots = [(&bot, 0, [0.0, -1.0]), (&bot, 1, [0.0, 1.0]), (&bot, 2, [0.0, 3.0])];
    let mut arena = posed(&hall(&[("crate", [3.0, 0.0])]), Feel::default(), &robots);
    let mut roster = Roster::new(arena.robots());
    let mut calls_after = |pairs: &[[usize; 2]]| {
        for &[robot, target] in pairs {
            arena.aim(robot, Some(target));
            arena.control(robot, IDLE);
        }
        run(&mut arena, IDLE, 1.0);
        pairs.iter().for_each(|&[robot, _]| arena.control(robot, SHOOTING));
        let mut calls = Vec::new();
        for _ in 0..20 {
            arena.step().unwrap();
            calls.extend(roster.update(arena.robots()));
        }
        (calls, roster.counts().to_vec())
    };
    assert_eq!(calls_after(&[[1, 2]]), (vec![Call::TeamEliminated(2)], vec![1, 1, 0]));
    let together = vec![Call::TeamEliminated(0), Call::TeamEliminated(1), Call::AllEliminated];
    assert_eq!(calls_after(&[[0, 1], [1, 0]]), (together, vec![0; 3]));
}

#[test]
fn three_teams_fight_on_until_one_is_left() {
    let squads = ["tracer", "wasp", "millrace"].map(|name| squad(&[(design(name), Tactics::default())]));
    let bout = fight(
        Contest { squads: &squads, site: &ARENA, feel: Feel { damage: 3.0, ..Feel::default() } },
        0,
        0.0,
        &Progress::default(),
    )
    .unwrap();
    let [(sooner, Call::TeamEliminated(_)), (later, Call::TeamEliminated(_)), (_, last)] =
        bout.track.calls[..]
    else {
        panic!("{:?}", bout.track.calls)
    };
    assert!(sooner < later && Some(last) == bout.verdict.winner.map(Call::LastTeamStanding));
}

#[test]
fn the_player_has_one_living_robot_which_passes_on_at_death_and_the_recording_follows() {
    let (squads, site) = (firing_squad(), hall(&[]));
    let (mut sparring, mut track) =
        Sparring::of_match(Contest { squads: &squads, site: &site, feel: Feel::default() }, 0).unwrap();
    let mut turns = vec![sparring.possessed()];
    for _ in 0..4 {
        sparring.possess_next();
        turns.push(sparring.possessed());
    }
    assert_eq!(turns, [0, 1, 2, 0, 1]);

    // The player's robot drives at the gunner, and so it is shot first.
    let (forward, mut had) = (Driver::Player(Controls { throttle: 0.3, ..IDLE }), vec![1]);
    while sparring.battle().verdict().is_none() {
        let robots = sparring.battle().robots();
        assert!(!robots[sparring.possessed()].is_out());
        let advances = |robot: usize| robots[robot].velocity().dot(robots[robot].forward()) > 0.5;
        assert!((0..3).all(|robot| had.contains(&robot) || !advances(robot)));
        sparring.step(forward, &mut track).unwrap();
        had.push(sparring.possessed());
    }
    had.dedup();
    assert!(had.len() > 1, "{had:?}");

    let recording =
        Recording::read("fight.zip".as_ref(), &sparring.archive(&track).unwrap().to_zip()).unwrap();
    let again = recording
        .play(
            Contest { squads: &squads, site: &site, feel: Feel::default() },
            &Progress::default(),
            &Warnings::default(),
        )
        .unwrap();
    assert_eq!((again.verdict, again.calls, again.sides), (track.verdict, track.calls, track.sides));
}
