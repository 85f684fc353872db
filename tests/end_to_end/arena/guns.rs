//! Turrets, shots and blasts.

use std::f64::consts::PI;

use glam::DAffine3;
use pitcrew_arena::Readiness;
use pitcrew_base::TomlFile;
use pitcrew_kit::{Catalogue, Layout};

use super::*;

const WALL: (&str, [f64; 2]) = ("low_wall", [0.0, 1.0]);

/// A gunner at -2 m, which has a target that is some metres ahead.
fn range(gunner: &Arc<Design>, distance: f64, pieces: &[(&str, [f64; 2])]) -> Arena {
    let robots = [(gunner, 0, [0.0, -2.0]), (&design("doorstop"), 1, [0.0, distance - 2.0])];
    let mut arena = posed(&hall(pieces), Feel::default(), &robots);
    arena.aim(0, Some(1));
    arena
}

fn times(events: &[Event], is_it: fn(&EventKind) -> bool) -> Vec<f64> {
    events.iter().filter(|event| is_it(&event.what)).map(|event| event.time).collect()
}

fn shots(events: &[Event]) -> Vec<f64> {
    times(events, |what| matches!(what, EventKind::Shot { .. }))
}

fn first_impact(events: &[Event]) -> DVec3 {
    events
        .iter()
        .find_map(|event| if let EventKind::Impact { at, .. } = event.what { Some(at) } else { None })
        .unwrap()
}

fn turret(arena: &Arena) -> usize {
    first(arena).design().turrets().next().unwrap().0
}

/// A built-in bot, with a change to the catalogue's text.
fn with_part(bot: &str, [from, to]: [&str; 2]) -> Result<Arc<Design>, pitcrew_base::FileError> {
    let text = std::fs::read_to_string("assets/catalogue.toml").unwrap();
    assert!(text.contains(from));
    let catalogue =
        Catalogue::built_in().with(&TomlFile::new("catalogue.toml", text.replace(from, to).as_bytes()))?;
    let file = Project::built_in().bot(bot.as_ref())?.file.toml()?;
    Ok(Arc::new(pitcrew_arena::design::of_kit(&Layout::load(&file, &catalogue)?)))
}

#[test]
fn a_hitscan_lands_at_once_and_keeps_to_its_cooldown_and_its_variance() {
    let mut arena = range(&design("tracer"), 4.0, &[]);
    assert_eq!(shots(&run(&mut arena, IDLE, 0.5)), [0.0; 0]);
    let events = run(&mut arena, SHOOTING, 6.0);
    assert_eq!(shots(&events), times(&events, |what| matches!(what, EventKind::Hit(_))));
    assert!(
        shots(&events).len() > 20
            && shots(&events).array_windows().all(|[a, b]| (b - a - 0.25).abs() < 1.5 * STEP)
    );

    let usual = design("tracer").turrets().next().unwrap().1.gun.bite.against(design("doorstop").hardness);
    let shares = Vec::from_iter(hits(&events).iter().map(|hit| hit.damage / usual));
    assert!(shares.iter().all(|share| (0.6..=1.4).contains(share)), "{shares:?}");
    assert!(shares.iter().any(|&share| share < 0.8) && shares.iter().any(|&share| share > 1.2), "{shares:?}");
}

#[test]
fn a_turret_holds_its_fire_out_of_range_and_out_of_sight_unless_it_needs_none() {
    for (distance, pieces, why) in [(4.8, &[][..], Readiness::OutOfRange), (4.0, &[WALL], Readiness::Blocked)]
    {
        let mut arena = range(&design("tracer"), distance, pieces);
        assert!(shots(&run(&mut arena, SHOOTING, 1.0)).is_empty());
        assert_eq!(first(&arena).readiness_of(turret(&arena)), Some(why));
    }
    let blind = with_part("tracer", ["range = 4.5", "range = 4.5\nneeds_sight = false"]).unwrap();
    let events = run(&mut range(&blind, 4.0, &[WALL]), SHOOTING, 1.0);
    assert!(hits(&events).is_empty() && (first_impact(&events).z - 0.9).abs() < 0.01);
}

#[test]
fn a_robot_on_its_back_cannot_fire() {
    let mut arena = posed(&hall(&[]), Feel::default(), &[(&design("doorstop"), 1, [0.0, 2.0])]);
    let on_its_back = DAffine3::from_translation(0.6 * DVec3::Y) * DAffine3::from_rotation_z(PI);
    let gunner = arena.spawn(design("tracer"), on_its_back).unwrap();
    arena.enlist(gunner, 0);
    arena.aim(gunner, Some(0));
    arena.control(gunner, SHOOTING);
    assert!(shots(&run(&mut arena, IDLE, 1.0)).is_empty());
    let link = design("tracer").turrets().next().unwrap().0;
    assert_eq!(arena.robots()[gunner].readiness_of(link), Some(Readiness::Disabled));
}

#[test]
fn a_direct_shot_takes_its_time_and_cover_stops_it_and_its_blast() {
    let events = run(&mut range(&design("wasp"), 4.0, &[]), SHOOTING, 1.0);
    let flight = times(&events, |what| matches!(what, EventKind::Hit(_)))[0] - shots(&events)[0];
    assert!((0.35..0.45).contains(&flight), "{flight}");

    let blind = with_part("wasp", ["range = 5.5", "range = 5.5\nneeds_sight = false"]).unwrap();
    let events = run(&mut range(&blind, 3.45, &[WALL]), SHOOTING, 1.0);
    assert!(hits(&events).is_empty() && (first_impact(&events).z - 0.9).abs() < 0.01);
}

#[test]
fn a_rocket_leads_a_target_that_keeps_going() {
    let mut arena = range(&design("wasp"), 4.0, &[]);
    let crossing = arena.spawn(design("doorstop"), design("doorstop").standing([-3.0, 1.0], 1.57)).unwrap();
    arena.aim(0, Some(crossing));
    arena.control(crossing, Controls { throttle: 0.4, ..IDLE });
    run(&mut arena, IDLE, 0.8);
    let events = run(&mut arena, SHOOTING, 0.6);
    assert!(events.iter().any(
        |event| event.robot == crossing && matches!(event.what, EventKind::Hit(hit) if hit.damage > 55.0)
    ));
}

#[test]
fn a_gun_that_needs_no_sight_still_drives_round_what_stops_its_shots() {
    let blind = with_part("tracer", ["range = 4.5", "range = 4.5\nneeds_sight = false"]).unwrap();
    let site = hall(&[("low_wall", [0.0, 0.0]), ("start_pad", [0.0, -1.5]), ("start_pad", [0.0, 1.5])]);
    let (squads, feel) =
        (Squad::duel([blind.clone(), blind]), Feel { match_seconds: 6.0, ..Feel::default() });
    let bout =
        pitcrew_arena::fight(Contest { squads: &squads, site: &site, feel }, 0, 0.0, &Progress::default())
            .unwrap();
    assert!(bout.track.hits().count() > 5);
}

#[test]
fn a_lobbed_shot_clears_cover_and_lands_where_its_target_was() {
    for distance in [3.6, 6.0] {
        let events = run(&mut range(&design("toad"), distance, &[WALL]), SHOOTING, 2.5);
        assert_eq!(hits(&events).len(), 1, "{distance}");
    }
    let mut arena = range(&design("toad"), 4.0, &[]);
    until(&mut arena, SHOOTING, 1.0, |_, events| !shots(events).is_empty()).unwrap();
    arena.control(1, Controls { throttle: 1.0, ..IDLE });
    let events = run(&mut arena, IDLE, 1.3);
    assert!(hits(&events).is_empty() && (first_impact(&events).z - 2.1).abs() < 0.2);
}

#[test]
fn a_blast_fades_to_its_radius_and_hurts_friends_unless_that_is_turned_off() {
    let healths = |friendly_fire| {
        let (mortar, other) = (design("toad"), design("doorstop"));
        let robots = [
            (&mortar, 0, [0.0, -2.0]),
            (&other, 1, [0.0, 2.0]),
            (&other, 0, [1.0, 2.0]),
            (&other, 1, [-1.8, 2.0]),
        ];
        let mut arena = posed(&hall(&[]), Feel { friendly_fire, ..Feel::default() }, &robots);
        arena.aim(0, Some(1));
        run(&mut arena, SHOOTING, 2.0);
        [1, 2, 3].map(|robot| arena.robots()[robot].health())
    };
    let [target, friend, afar] = healths(true);
    assert!(target < friend && friend < 1.0 && afar == 1.0, "{target} {friend} {afar}");
    assert_eq!(healths(false), [target, 1.0, 1.0]);
}

#[test]
fn a_turret_faces_its_target_while_its_robot_drives_elsewhere() {
    let mut arena = range(&design("tracer"), 2.0, &[]);
    let (link, mut worst, mut noses) = (turret(&arena), 0.0_f64, Vec::new());
    let events = watch(&mut arena, Controls { throttle: -0.2, steer: 0.2, ..SHOOTING }, 3.0, |arena, _| {
        let toward = (arena.robots()[1].position() - first(arena).eye()).with_y(0.0);
        worst = worst.max(first(arena).pose_of(link).transform_vector3(DVec3::Z).angle_between(toward));
        noses.push(first(arena).forward().angle_between(toward));
    });
    assert!(worst < 0.06 && noses.iter().any(|&off| off > 2.0) && hits(&events).len() > 10, "{worst}");
}

#[test]
fn a_gun_that_could_not_work_is_refused() {
    for (change, cause) in [
        (["speed = 9 }", "speed = 0.1 }"], "raise its `speed`"),
        (["variance = 0.4", "variance = 4"], "not from 0 to 1"),
        (["shot = \"hitscan\"", "shot = \"laser\""], "`laser` is not known"),
        (
            ["collider.cylinder = { radius = 0.22, length = 0.12 }", "collider.box = [1, 1, 1]"],
            "is a cylinder",
        ),
    ] {
        let error = with_part("tracer", change).unwrap_err();
        assert!(error.cause.contains(cause) && error.line.is_some(), "{error}");
    }
}
