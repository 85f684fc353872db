//! Ways across a floor.

use glam::DVec2;
use pitcrew_arena::ai::{FloorPlan, Route};
use pitcrew_arena::{Solids, fight};

use super::*;

const SOUTH: DVec2 = DVec2::new(0.0, -3.0);
const NORTH: DVec2 = DVec2::new(0.0, 3.0);

fn plan_of(site: &Site) -> FloorPlan {
    FloorPlan::new(&Solids::new(&site.blocks), site.ring.half, 0.25, 0.3)
}

/// Low walls, which are 2 m long, across the middle.
fn walled(places: &[f64]) -> FloorPlan {
    plan_of(&hall(&Vec::from_iter(places.iter().map(|&x| ("low_wall", [x, 0.0])))))
}

/// The least that there is anywhere along some points.
fn clearance(plan: &FloorPlan, from: DVec2, points: &[DVec2]) -> f64 {
    let legs = [from].into_iter().chain(points.iter().copied()).zip(points);
    let samples = legs.flat_map(|(a, &b)| (0..=400).map(move |step| a.lerp(b, f64::from(step) / 400.0)));
    samples.map(|point| plan.clearance(point)).fold(f64::MAX, f64::min)
}

#[test]
fn a_clear_way_is_straight_and_a_blocked_one_is_taut_and_cuts_no_corner() {
    assert_eq!(walled(&[3.0]).path(SOUTH, NORTH, 0.4).points, [NORTH]);
    let plan = walled(&[0.0]);
    let path = plan.path(SOUTH, NORTH, 0.4);
    assert!(path.arrives && path.points.len() <= 4, "{path:?}");
    // The shortest way wraps round the end of the wall, 1.4 m to one side.
    assert!((6.6..6.85).contains(&path.length(SOUTH)), "{}", path.length(SOUTH));
    assert!(clearance(&plan, SOUTH, &path.points) > 0.4 - 1e-6);
}

#[test]
fn no_route_goes_through_a_gap_that_is_narrower_than_the_robot() {
    // There is 0.7 m between the middle two, and the way round is at the far side.
    let plan = walled(&[-3.35, -1.35, 1.35]);
    let [slim, wide] = [0.34, 0.36].map(|radius| plan.path(SOUTH, NORTH, radius));
    assert_eq!(slim.points, [NORTH]);
    assert!(wide.arrives && wide.points.iter().any(|point| point.x > 2.7), "{wide:?}");

    // Two crates that are corner to corner, 0.71 m apart, and a robot that comes at them from every side.
    let plan = plan_of(&hall(&[("crate", [-0.55, -0.55]), ("crate", [0.55, 0.55])]));
    for turn in 0..24 {
        let from = DVec2::from_angle(f64::from(turn) * 0.27) * 2.5;
        let path = plan.path(from, -from, 0.36);
        assert!(path.arrives && clearance(&plan, from, &path.points) > 0.36 - 1e-6, "{path:?}");
    }
}

#[test]
fn no_route_goes_round_the_outside_of_the_stage() {
    let path = walled(&[-4.0, -2.0, 0.0, 2.0, 4.0]).path(SOUTH, NORTH, 0.3);
    assert!(
        !path.arrives && path.points.iter().all(|point| point.y < 0.0 && point.x.abs() < 5.0),
        "{path:?}"
    );
    assert!(path.points.last().unwrap().y > -0.6, "it gets as near as it can");
}

#[test]
fn a_route_keeps_off_a_hole_in_the_floor() {
    let rows = "{ id = 'floor', at = [-2, 0, -2], repeat = [3, 1] }, { id = 'floor', at = [-2, 0, 2], repeat = [3, 1] }";
    let plan = plan_of(&site_of(&format!("{rows}, {{ id = 'floor', at = [2, 0, 0] }}")));
    let path = plan.path(DVec2::splat(-2.0), DVec2::new(-2.0, 2.0), 0.3);
    assert!(path.arrives && path.points.iter().any(|point| point.x > 1.25), "{path:?}");
}

#[test]
fn what_stops_a_robot_stops_its_sight_and_nothing_else_does() {
    for (piece, is_open) in [("crate", false), ("barrel", false), ("table", true), ("centre_mark", true)] {
        let site = hall(&[(piece, [0.0, 0.0])]);
        let sees = Solids::new(&site.blocks).is_clear(DVec3::new(0.0, 0.2, -3.0), DVec3::new(0.0, 0.1, 3.0));
        assert_eq!([sees, plan_of(&site).is_clear(SOUTH, NORTH, 0.25)], [is_open; 2], "{piece}");
    }
}

#[test]
fn a_path_is_kept_until_it_is_used_up_or_stale_or_its_goal_has_moved() {
    let (plan, mut route) = (walled(&[0.0]), Route::default());
    let mut searches = |from: DVec2, goal: DVec2, time: f64| {
        route.next(&plan, [from, goal], 0.4, time).unwrap();
        route.searches()
    };
    assert_eq!(searches(SOUTH + 3.0 * DVec2::X, NORTH + 3.0 * DVec2::X, 0.0), 0);
    assert_eq!(searches(SOUTH, NORTH, 0.0), 1);
    assert_eq!(searches(SOUTH + 0.3, NORTH + 0.3, 1.0), 1);
    assert_eq!(searches(SOUTH, NORTH, 2.0), 2);
    assert_eq!(searches(SOUTH, NORTH + DVec2::Y, 2.1), 3);

    // It is led along the whole path, and then thrown back.
    let (mut route, mut here) = (Route::default(), DVec2::new(0.0, -0.6));
    let goal = DVec2::new(0.0, 0.6);
    while here != goal {
        here = route.next(&plan, [here, goal], 0.4, 0.0).unwrap();
    }
    assert_eq!(route.searches(), 1);
    assert_ne!(route.next(&plan, [SOUTH, goal], 0.4, 0.0), Some(goal));
    assert_eq!(route.searches(), 2);
}

#[test]
fn a_duel_finds_its_way_through_a_zigzag() {
    let walls =
        [-4.0, -2.0, 0.0, 2.0].into_iter().flat_map(|x| [("low_wall", [x, -1.0]), ("low_wall", [-x, 1.0])]);
    let (site, feel) = (hall(&Vec::from_iter(walls)), Feel { match_seconds: 15.0, ..Feel::default() });
    for seed in 0..3 {
        let squads = Squad::duel(["millrace", "gavel"].map(design));
        let bout =
            fight(Contest { squads: &squads, site: &site, feel }, seed, 0.0, &Progress::default()).unwrap();
        assert!(bout.track.hits().next().is_some(), "seed {seed}");
    }
}
