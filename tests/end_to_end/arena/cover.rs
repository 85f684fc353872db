//! Places to hide, and ducking into them.

use pitcrew_arena::Battle;
use pitcrew_arena::ai::{Claim, Covers, FloorPlan, Stance};

use super::*;

/// Of an enemy at the far end.
const EYE: DVec3 = DVec3::new(0.0, 0.2, 4.5);

struct Scene {
    arena: Arena,
    plan: FloorPlan,
    covers: Covers,
}

impl Scene {
    /// With a frail robot at each place.
    fn new(pieces: &[(&str, [f64; 2])], places: &[[f64; 2]]) -> Self {
        let (site, design) = (hall(pieces), frail("tracer"));
        let robots = Vec::from_iter(places.iter().enumerate().map(|(team, &at)| (&design, team, at)));
        let arena = posed(&site, Feel::default(), &robots);
        let plan = FloorPlan::new(arena.solids(), site.ring.half, first(&arena).radius(), 0.3);
        Self { covers: Covers::new(&site.covers, &plan, 0.3), arena, plan }
    }

    fn claim(&mut self, robot: usize, tactics: Tactics) -> Option<Claim> {
        self.covers.claim(robot, EYE, &tactics, &self.arena, &self.plan)
    }

    /// Whether the first robot still has its claim, after some seconds of driving.
    fn holds_after(&mut self, controls: Controls, seconds: f64) -> bool {
        watch(&mut self.arena, controls, seconds, |arena, _| self.covers.sweep(arena.robots(), arena.time()));
        self.covers.claim_of(0).is_some()
    }
}

fn spot_among(pieces: &[(&str, [f64; 2])], tactics: Tactics) -> Option<[f64; 2]> {
    Scene::new(pieces, &[[0.0, -3.0]]).claim(0, tactics).map(|claim| claim.spot.into())
}

#[test]
fn a_cover_takes_no_more_robots_than_it_holds_and_hides_each_apart() {
    let places = [[-2.0, -3.0], [-1.0, -3.0], [1.0, -3.0], [2.0, -3.0]];
    let mut scene = Scene::new(&[("low_wall", [0.0, 0.0]), ("crate", [3.0, 0.0])], &places);
    let claims = Vec::from_iter((0..4).filter_map(|robot| scene.claim(robot, Tactics::default())));
    let [a, b, c] = claims[..] else { panic!("{claims:?}") };
    assert!(
        a.cover == b.cover
            && b.cover != c.cover
            && a.spot.distance(b.spot) > 2.0 * first(&scene.arena).radius()
    );
    for spot in claims.iter().map(|claim| claim.spot) {
        assert!(!scene.arena.solids().is_clear(EYE, DVec3::new(spot.x, 0.2, spot.y)));
        assert!(scene.plan.clearance(spot) >= first(&scene.arena).radius() + 0.1 - 1e-9, "it stands off");
    }
    scene.covers.release(0);
    assert_eq!(scene.claim(3, Tactics::default()).map(|claim| claim.cover), Some(a.cover));
}

#[test]
fn better_cover_is_worth_a_longer_drive_but_not_any() {
    let at_the_wall = |z: f64| {
        spot_among(&[("crate", [1.5, -1.0]), ("low_wall", [-2.0, z])], Tactics::default()).unwrap()[0] < 0.0
    };
    assert_eq!([at_the_wall(0.0), at_the_wall(3.0)], [true, false]);
}

#[test]
fn a_spot_must_be_hidden_and_within_reach() {
    let usual = Tactics::default();
    assert!(spot_among(&[("crate", [0.0, 0.0])], usual).is_some());
    assert_eq!(spot_among(&[("crate", [0.0, 0.0])], Tactics { cover_reach: 1.0, ..usual }), None);

    let mut scene = Scene::new(&[("crate", [0.0, 0.0])], &[[0.0, -3.0]]);
    assert_eq!(scene.covers.claim(0, DVec3::new(0.0, 8.0, 2.0), &usual, &scene.arena, &scene.plan), None);

    // Clear walls are not marked, and these seal the crate off.
    let walls = [-4.0, -2.0, 0.0, 2.0, 4.0].map(|x| ("screen", [x, -1.5]));
    let sealed = [&walls[..], &[("crate", [0.0, 1.0])]].concat();
    assert_eq!(spot_among(&sealed, Tactics { unmarked_cover: false, cover_reach: 50.0, ..usual }), None);
}

#[test]
fn unmarked_scenery_is_a_fallback_that_can_be_turned_off() {
    let (barrel, usual) = (("barrel", [-0.5, -1.5]), Tactics::default());
    assert!(spot_among(&[barrel], usual).is_some());
    assert_eq!(spot_among(&[barrel], Tactics { unmarked_cover: false, ..usual }), None);
    assert!(spot_among(&[barrel, ("crate", [2.0, 1.0])], usual).unwrap()[0] > 1.0);
}

#[test]
fn a_claim_lapses_when_its_robot_never_arrives_or_leaves_or_dies() {
    let claimed = |places: &[[f64; 2]]| {
        let mut scene = Scene::new(&[("crate", [0.0, 0.0])], places);
        scene.claim(0, Tactics::default()).unwrap();
        scene
    };
    let mut idler = claimed(&[[0.0, -2.0]]);
    assert!(idler.holds_after(IDLE, 2.0) && !idler.holds_after(IDLE, 4.0));

    let mut sitter = claimed(&[[0.0, -0.85]]);
    assert!(sitter.holds_after(IDLE, 8.0) && !sitter.holds_after(Controls { throttle: -0.5, ..IDLE }, 1.0));

    let mut victim = claimed(&[[0.0, -0.85], [0.0, -4.0]]);
    victim.arena.aim(1, Some(0));
    victim.arena.control(1, SHOOTING);
    assert!(!victim.holds_after(IDLE, 0.5) && first(&victim.arena).is_out());
}

/// Each stance that a gunner takes up against an enemy that stays put, with when, and how many shots it fired.
fn stances(pieces: &[(&str, [f64; 2])]) -> (Vec<(Stance, f64)>, usize) {
    // It is hurt from the start.
    let timid = Tactics { cover_below: 2.0, cover_seconds: 2.0, cover_wait: 4.0, ..Tactics::default() };
    let squads = [squad(&[(design("tracer"), timid)]), squad(&[(design("doorstop"), Tactics::default())])];
    let feel = Feel { damage: 0.0, ..Feel::default() };
    let (mut battle, mut track) =
        Battle::new(Contest { squads: &squads, site: &hall(pieces), feel }, 0).unwrap();
    let mut stances: Vec<(Stance, f64)> = Vec::new();
    while battle.time() < 14.0 {
        battle.step(Some((1, IDLE)), &mut track).unwrap();
        let ([gunner, enemy], stance) = ([0, 1].map(|robot| &battle.robots()[robot]), battle.stance_of(0));
        if stances.last().is_none_or(|&(last, _)| last != stance) {
            stances.push((stance, battle.time()));
            let solids = pitcrew_arena::Solids::new(&hall(pieces).blocks);
            assert!(stance != Stance::InCover || !solids.is_clear(enemy.eye(), gunner.position()));
        }
    }
    assert_eq!(battle.verdict(), None, "neither is counted out for standing still");
    (stances, track.events.iter().filter(|event| matches!(event.what, EventKind::Shot { .. })).count())
}

#[test]
fn a_hurt_robot_ducks_holds_fights_again_and_waits_before_it_ducks_again() {
    use Stance::*;
    let (stances, shots) = stances(&[("low_wall", [0.0, -1.0])]);
    let [(Ducking, _), (InCover, arrived), (Fighting, left), (Ducking, again), ..] = stances[..] else {
        panic!("{stances:?}")
    };
    assert!((left - arrived - 2.0).abs() < 0.02 && (again - left - 4.0).abs() < 0.02, "{stances:?}");
    assert!(shots > 0);
}

#[test]
fn with_nowhere_to_hide_it_fights_on() {
    let (stances, shots) = stances(&[]);
    assert!(matches!(stances[..], [(Stance::Fighting, _)]) && shots > 30, "{stances:?}, {shots}");
}
