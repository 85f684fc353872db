//! Spinners against the bumpers and the floor.

use std::f64::consts::PI;

use glam::DQuat;
use pitcrew_arena::design::{Spinner, convex_hull};

use super::*;

/// A beetleweight drum at 12,000 rpm, with its forks taken off so that the drum arrives first.
fn bare_drum() -> Arc<Design> {
    let mut design = (*at_rpm("waist_drum", 12_000.0)).clone();
    for link in design.links.iter_mut().filter(|link| matches!(link.mount, Mount::Weld)) {
        let heel = |solid: &LinkShape| {
            let points = solid.convex.mesh().positions;
            let back = points.iter().map(|point| point.z).fold(f64::MAX, f64::min) + 0.02;
            LinkShape {
                convex: convex_hull(points.into_iter().map(|point| point.with_z(point.z.min(back)))),
                ..solid.clone()
            }
        };
        link.solids = link.solids.iter().map(heel).collect();
    }
    Arc::new(design)
}

/// In the middle of its ring, with its spinner at a share of its speed.
fn facing_a_bumper(design: &Arc<Design>, share: f64) -> Arena {
    let mut arena = arena_for(design, Feel::default(), 0);
    arena.spawn(design.clone(), design.standing([0.0, 0.0], 0.0)).unwrap();
    run(&mut arena, IDLE, 0.3);
    arena.spin_up(0, share);
    arena
}

fn is_floor_bite(event: &Event) -> bool {
    matches!(event.what, EventKind::Bite { surface: Surface::Floor, .. })
}

#[test]
fn a_spinner_gets_up_to_speed_as_its_torque_says() {
    for (share, strength) in [(0.0, 1.0), (0.45, 1.0), (0.0, 0.7), (0.2, 1.5)] {
        let mut design = (*bare_drum()).clone();
        let link = spinner(&design);
        let link = &mut design.links[link];
        let Mount::Spinner(Spinner { axis, motor: Some(motor), .. }) = &mut link.mount else {
            unreachable!()
        };
        motor.torque *= strength;
        let momentum = (1.0 - share) * motor.speed * link.mass.about(*axis);
        let wanted = momentum / motor.torque;

        let mut arena = on_floor(&Arc::new(design));
        arena.spin_up(0, share);
        let seconds = until(&mut arena, SPINNING, 2.0 * wanted, |arena, _| charge(arena) > 0.999).unwrap();
        assert!((seconds / wanted - 1.0).abs() < 0.02, "{seconds} s, and not {wanted}, from {share}");
    }
}

/// Just after a full-speed charge from `start` has bitten the bumper. Also the energy that the robot had before.
fn after_a_charge(start: f64, feel: Feel) -> (Arena, f64) {
    let design = bare_drum();
    let mut arena = posed(&ARENA.for_class(&design.class), feel, &[(&design, 0, [0.0, start])]);
    arena.spin_up(0, 1.0);
    let mut energy = 0.0;
    let bitten = until(&mut arena, Controls { throttle: 1.0, ..SPINNING }, 3.0, |arena, events| {
        energy = if has_bite(events) { energy } else { first(arena).energy() };
        has_bite(events)
    });
    assert!(bitten.is_some());
    (arena, energy)
}

#[test]
fn a_bumper_throws_a_robot_only_as_hard_as_its_rotor_pays_for() {
    let outcomes = [0.0001, 0.002, 0.3, 0.8].map(|bumper_cost| {
        let (arena, before) = after_a_charge(0.0, Feel { bumper_cost, ..Feel::default() });
        assert!(first(&arena).energy() < before, "energy from nowhere at {bumper_cost}");
        (charge(&arena), first(&arena).velocity().y)
    });
    assert!(outcomes.is_sorted_by(|a, b| a.0 > b.0 && a.1 <= b.1), "{outcomes:?}");
    // A rotor that can pay for the whole throw gains nothing by paying more.
    assert!(outcomes[0].1 < outcomes[1].1 && outcomes[1].1 < outcomes[2].1, "{outcomes:?}");
    assert_eq!(outcomes[2].1, outcomes[3].1);
}

#[test]
fn a_full_speed_charge_throws_the_robot_back_and_up_and_its_rotor_recovers() {
    // A step is 8 mm at this speed, and the throw must not depend on where in one the tooth lands.
    let speeds = Vec::from_iter((0..9_u8).map(|millimetres| {
        let (mut arena, _) = after_a_charge(f64::from(millimetres) / 1000.0, Feel::default());
        let (start, left, mut rise) = (first(&arena).position(), charge(&arena), 0.0_f64);
        let recovery = until(&mut arena, SPINNING, 4.0, |arena, _| {
            rise = rise.max(first(arena).position().y - start.y);
            charge(arena) > 0.995
        });
        let back = start.z - first(&arena).position().z;
        assert!((0.09..0.18).contains(&rise) && back > 0.2, "{rise} m up, {back} m back");
        assert!(recovery.is_some());
        left
    }));
    assert!(speeds.iter().all(|left| (left - speeds[0]).abs() < 0.01), "{speeds:?}");
}

#[test]
fn at_30_percent_the_tooth_only_scrapes() {
    let (mut arena, mut highest) = (facing_a_bumper(&bare_drum(), 0.3), 0.0_f64);
    let start = first(&arena).position().y;
    let events = watch(&mut arena, Controls { throttle: 0.4, spin: 0.3, ..IDLE }, 3.0, |arena, _| {
        highest = highest.max(first(arena).position().y - start);
    });
    assert!(
        events.iter().any(|event| matches!(event.what, EventKind::Scrape { surface: Surface::Bumper, .. }))
    );
    assert!(!has_bite(&events) && highest < 0.02 && charge(&arena) > 0.28, "{highest}");
}

#[test]
fn a_robot_that_keeps_pressing_holds_its_weapon_between_a_third_and_a_half() {
    let (mut arena, pressing) = (facing_a_bumper(&bare_drum(), 0.3), Controls { throttle: 1.0, ..SPINNING });
    run(&mut arena, Controls { throttle: 0.4, spin: 0.3, ..IDLE }, 2.0);
    run(&mut arena, pressing, 0.5);
    watch(&mut arena, pressing, 6.0, |arena, _| {
        assert!((1.0 / 3.0..0.5).contains(&charge(arena)), "{} at {} s", charge(arena), arena.time());
    });
}

#[test]
fn a_fork_that_arrives_first_keeps_the_weapon_clear() {
    for design in ["waist_drum", "heron"].map(design) {
        let mut arena = facing_a_bumper(&design, 1.0);
        let events = run(&mut arena, Controls { throttle: 0.5, ..SPINNING }, 3.0);
        let gap = design.class.arena() / 2.0 - first(&arena).pose().transform_point3(design.bounds().max).z;
        assert!(gap.abs() < 0.01 && !has_bite(&events) && charge(&arena) > 0.999, "{}: {gap}", design.name);
    }
}

#[test]
fn a_weapon_does_not_bite_a_floor_that_it_cannot_reach() {
    for design in SAMPLES.into_iter().chain(["heron", "lily_pad", "millrace", "windlass"]).map(design) {
        let mut arena = on_floor(&design);
        let mut events = run(&mut arena, SPINNING, 3.0);
        arena.spin_up(0, 1.0);
        events.extend(
            [0.5, 0.0]
                .into_iter()
                .flat_map(|throttle| run(&mut arena, Controls { throttle, ..SPINNING }, 1.5)),
        );
        assert!(!has_bite(&events) && charge(&arena) > 0.999, "{}: {events:?}", design.name);
    }
}

/// Upside down, a little over the floor.
fn inverted(design: &Arc<Design>, feel: Feel) -> Arena {
    let mut arena = arena_for(design, feel, 0);
    arena.spawn(design.clone(), design.posed(DQuat::from_rotation_z(PI), DVec3::Y * 0.01)).unwrap();
    arena
}

#[test]
fn a_spinner_that_strikes_the_floor_hops() {
    let mut arena = inverted(&design("twin_ring"), Feel::default());
    arena.spin_up(0, 1.0);
    until(&mut arena, SPINNING, 1.0, |_, events| events.iter().any(is_floor_bite)).unwrap();
    assert!(first(&arena).velocity().y > 0.3 && charge(&arena) < 0.95);
}

#[test]
fn a_weapon_pops_a_stranded_robot_back_on_to_its_wheels() {
    let righted = |name, self_righting| {
        let mut arena = inverted(&design(name), Feel { self_righting, ..Feel::default() });
        let is_up = |arena: &Arena, _: &[Event]| first(arena).up().y > 0.99 && first(arena).has_grip();
        until(&mut arena, Controls { self_right: true, ..IDLE }, 6.0, is_up).is_some()
    };
    for name in ["twin_ring", "offset_disc", "heron", "springtail", "gavel"] {
        assert!(righted(name, true) && !righted(name, false), "{name}");
    }
    assert!(!righted("doorstop", true));
}
