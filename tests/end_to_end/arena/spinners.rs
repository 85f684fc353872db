use std::f64::consts::{FRAC_PI_2, PI, TAU};

use glam::DQuat;

use super::*;

fn energy(arena: &Arena) -> f64 {
    arena.robots().iter().map(Robot::energy).sum()
}

#[test]
fn a_drum_at_21000_rpm_keeps_its_speed_while_driving_and_turning() {
    let design = at_rpm("waist_drum", 21_000.0);
    let mut arena = on_floor(&design);
    run(&mut arena, SPINNING, 3.2);
    let (mut went, mut turned) = (0.0, 0.0);
    for (throttle, steer) in [(1.0, 0.0), (0.5, 0.4), (0.0, -0.4), (-0.7, 0.0)] {
        watch(&mut arena, Controls { throttle, steer, ..SPINNING }, 1.5, |arena, _| {
            let (robot, rpm) = (first(arena), first(arena).speed_of(spinner(&design)) * 60.0 / TAU);
            (went, turned) = (went + robot.velocity().length() * STEP, turned + robot.spin().y.abs() * STEP);
            assert!((rpm - 21_000.0).abs() < 1.0, "{rpm}");
        });
    }
    assert!(went > 4.0 && turned > TAU, "{went} m, {turned} rad");
}

#[test]
fn a_drum_never_passes_through_a_foe_unnoticed() {
    let design = at_rpm("waist_drum", 21_000.0);
    // A light post that stands between the forks, so that only the drum can meet it.
    let post = dummy(&design, 0.3, &[[[-0.01, 0.0, 0.0], [0.01, 0.08, 0.03]]]);
    for (speed, gap) in
        [0.5, 2.0, 5.0, 10.0, 20.0].into_iter().flat_map(|speed| [0.01, 0.023, 0.04].map(|gap| (speed, gap)))
    {
        let mut arena = on_floor(&design);
        add_ahead(&mut arena, &post, gap, 0.0);
        arena.spin_up(0, 1.0);
        arena.shove(1, DVec3::NEG_Z * speed);
        let axis = first(&arena).axis_of(spinner(&design)).unwrap();
        let noticed = until(&mut arena, Controls { throttle: 0.2, ..SPINNING }, 1.0, |arena, events| {
            assert!(arena.robots()[1].position().z > axis.point.z, "it got past the axis at {speed} m/s");
            hits(events).iter().any(|hit| hit.weapon == spinner(&design))
        });
        assert!(noticed.is_some(), "at {speed} m/s from {gap} m");
    }
}

#[test]
fn no_hit_creates_energy_and_each_one_moves_both_robots() {
    let mut count = 0;
    for (name, foe) in [
        ("waist_drum", "undercutter"),
        ("undercutter", "twin_ring"),
        ("windlass", "gavel"),
        ("millrace", "lily_pad"),
    ] {
        for (share, heading) in [0.25, 0.6, 1.0]
            .into_iter()
            .flat_map(|share| [0.0, FRAC_PI_2, 2.3, PI].map(|heading| (share, heading)))
        {
            let mut arena = on_floor(&design(name));
            add_ahead(&mut arena, &design(foe), 0.1, heading);
            (0..2).for_each(|robot| arena.spin_up(robot, share));
            arena.shove(1, DVec3::NEG_Z * design(foe).class.top_speed());
            let mut before = energy(&arena);
            watch(&mut arena, IDLE, 1.0, |arena, events| {
                let after = energy(arena);
                if has_bite(events)
                    || hits(events).iter().any(|hit| arena.robots()[hit.attacker].is_swept(hit.weapon))
                {
                    assert!(after < before, "{name} and {foe}: {before} J became {after} J");
                    count += 1;
                }
                before = after;
            });
        }
    }
    assert!(count > 40, "{count}");
}

#[test]
fn a_bite_slows_the_rotor_and_throws_the_robots_apart() {
    let design = design("undercutter");
    let mut arena = on_floor(&design);
    add_ahead(&mut arena, &dummy(&design, 1.3, &[[[-0.08, 0.0, 0.0], [0.08, 0.05, 0.15]]]), 0.15, 0.0);
    arena.spin_up(0, 1.0);
    until(&mut arena, Controls { throttle: 1.0, ..SPINNING }, 1.0, |_, events| !hits(events).is_empty())
        .unwrap();
    let [own, other] = [0, 1].map(|robot| arena.robots()[robot].velocity().x);
    assert!(charge(&arena) < 0.95 && own * other < 0.0 && own.abs().min(other.abs()) > 0.3, "{own}, {other}");
}

#[test]
fn a_low_thin_probe_passes_between_the_rings() {
    let design = design("twin_ring");
    let Mount::Spinner(rotor) = &design.links[spinner(&design)].mount else { unreachable!() };
    let ring = rotor.bands.iter().max_by(|a, b| a.radius.total_cmp(&b.radius)).unwrap();
    let (middle, top) =
        (design.bounds().centre().x, rotor.axis.point.y - design.bounds().min.y - 0.6 * ring.radius);
    let probed = |x: f64| {
        let blade = [[x - 0.002, 0.0, 0.0], [x + 0.002, top, 0.2]];
        let mut arena = on_floor(&design);
        add_ahead(
            &mut arena,
            &dummy(&design, 5.0, &[blade, [[-0.1, 0.0, 0.2], [0.1, 0.02, 0.3]]]),
            0.01,
            0.0,
        );
        arena.spin_up(0, 1.0);
        let tip = |arena: &Arena| arena.robots()[1].pose().translation.z;
        let mut count = 0;
        let arrived = until(&mut arena, Controls { throttle: 0.05, ..SPINNING }, 2.0, |arena, events| {
            count += hits(events).len();
            first(arena).axis_of(spinner(&design)).unwrap().point.z > tip(arena)
        });
        (count, arrived.is_some())
    };
    assert_eq!(probed(0.0), (0, true));
    assert!(probed(ring.axis.point.x - middle).0 > 0);
}

#[test]
fn the_stages_swap_with_hysteresis_and_no_jump() {
    for design in ["undercutter", "offset_disc", "windlass", "millrace"].map(design) {
        let (mut arena, link) = (on_floor(&design), spinner(&design));
        let (mut swaps, mut before) = (Vec::new(), (false, first(&arena).pose_of(link), 0.0_f64));
        for (controls, seconds) in [(SPINNING, 1.5), (IDLE, 12.0)] {
            watch(&mut arena, controls, seconds, |arena, _| {
                let robot = first(arena);
                let now = (robot.is_swept(link), robot.pose_of(link), robot.speed_of(link));
                if now.0 != before.0 {
                    let turned =
                        DQuat::from_mat3(&now.1.matrix3).angle_between(DQuat::from_mat3(&before.1.matrix3));
                    assert!((turned / (before.2 * STEP) - 1.0).abs() < 0.15, "{}: {turned}", design.name);
                    assert!(
                        (now.2 / before.2 - 1.0).abs() < 0.1 && robot.velocity().length() < 0.1,
                        "{}",
                        design.name
                    );
                    swaps.push(now.2);
                }
                before = now;
            });
        }
        assert!(
            swaps.len() == 2 && swaps[1] < 0.7 * swaps[0] && before.2.abs() < 0.01,
            "{}: {swaps:?}",
            design.name
        );
    }
}

#[test]
fn a_free_unbalanced_bar_turns_heavy_side_down() {
    let mut design = (*design("heron")).clone();
    let link = spinner(&design);
    let tooth = design.links[link].mass.centre + DVec3::Z * 0.12;
    let weight = Moments::of_inertia(0.8, tooth, glam::DMat3::ZERO);
    design.links[link].mass = [design.links[link].mass, weight].into_iter().sum();
    let mut arena = on_floor(&Arc::new(design));
    run(&mut arena, IDLE, 5.0);
    let robot = first(&arena);
    let hangs = robot.pose_of(link).transform_point3(tooth).y - robot.axis_of(link).unwrap().point.y;
    assert!(hangs < -0.118 && robot.speed_of(link).abs() < 0.01, "{hangs}");
}

#[test]
fn a_hard_turn_lifts_one_side_of_a_vertical_spinner() {
    let lean = |share: f64| {
        let (mut arena, mut most) = (on_floor(&design("waist_drum")), 0.0_f64);
        arena.spin_up(0, share);
        watch(&mut arena, Controls { steer: 1.0, spin: share, ..IDLE }, 1.0, |arena, _| {
            most = most.max(first(arena).pose().matrix3.x_axis.y.abs().asin().to_degrees());
        });
        most
    };
    let (stopped, spinning) = (lean(0.0), lean(1.0));
    assert!(stopped < 2.0 && (5.0..45.0).contains(&spinning), "{stopped}°, {spinning}°");
}
