use pitcrew_kit::Handling;

use super::*;

const AHEAD: Controls = Controls { throttle: 1.0, ..IDLE };

#[test]
fn top_speed_agrees_with_the_kit() {
    for design in PRESETS.map(design) {
        let mut arena = on_floor(&design);
        run(&mut arena, AHEAD, 4.0);
        let share = first(&arena).velocity().z / design.top_speed;
        assert!((0.97..=1.01).contains(&share), "{}: {share}", design.name);
    }
}

#[test]
fn every_sample_drives_straight_both_ways_with_no_corrections() {
    for (design, throttle) in
        SAMPLES.into_iter().flat_map(|name| [1.0, -1.0].map(|throttle| (design(name), throttle)))
    {
        let mut arena = on_floor(&design);
        let start = first(&arena).position();
        run(&mut arena, Controls { throttle, ..IDLE }, 2.0);
        let went = first(&arena).position() - start;
        assert!(
            went.z * throttle > design.top_speed && (went.x / went.z).abs() < 0.05,
            "{}: {went}",
            design.name
        );
    }
}

#[test]
fn every_bot_turns_the_way_it_is_steered_on_the_spot_and_on_the_move() {
    for design in SAMPLES.into_iter().chain(PRESETS).map(design) {
        for (throttle, steer) in [(0.0, 0.6), (0.0, -0.6), (0.5, 0.6), (0.5, -0.6)] {
            let (mut arena, mut turned) = (on_floor(&design), 0.0);
            watch(&mut arena, Controls { throttle, steer, ..IDLE }, 1.5, |arena, _| {
                turned -= first(arena).spin().y * STEP
            });
            assert!(turned * steer.signum() > 1.5, "{} at {throttle}, {steer}: {turned}", design.name);
        }
    }
}

#[test]
fn drive_settings_scale_the_speeds_and_the_steering() {
    let after = |handling: Handling, controls: Controls| {
        let mut arena = on_floor(&Arc::new(Design { handling, ..(*design("doorstop")).clone() }));
        run(&mut arena, controls, 2.0);
        (first(&arena).velocity().length(), first(&arena).spin().y)
    };
    let (usual, half_lock) = (Handling::default(), Controls { steer: 0.5, ..IDLE });
    let ratios = [
        after(Handling { straight: 0.5, ..usual }, AHEAD).0 / after(usual, AHEAD).0,
        after(Handling { turn: usual.turn / 2.0, ..usual }, half_lock).1 / after(usual, half_lock).1,
        after(usual, half_lock).1 / after(Handling { steering: 2.0, ..usual }, half_lock).1,
    ];
    assert!(ratios.iter().all(|ratio| (ratio - 0.5).abs() < 0.05), "{ratios:?}");
}

#[test]
fn an_invertible_robot_answers_the_same_controls_upside_down() {
    let design = design("undercutter");
    let mut arena = arena_for(&design, Feel::default(), 0);
    arena
        .spawn(design.clone(), design.posed(glam::DQuat::from_rotation_z(std::f64::consts::PI), DVec3::ZERO))
        .unwrap();
    run(&mut arena, IDLE, 0.5);
    run(&mut arena, Controls { throttle: 0.4, steer: 0.2, ..IDLE }, 0.6);
    let robot = first(&arena);
    assert!(robot.up().y < -0.9 && robot.velocity().dot(robot.forward()) > 0.5 && robot.spin().y < -0.3);
}

#[test]
fn a_fork_slides_under_a_foe_and_lifts_it() {
    // A slab on feet, which its forks fit under only at their tips.
    let feet = [-0.15, 0.14].map(|x| [[x, 0.0, 0.0], [x + 0.01, 0.0015, 0.2]]);
    let slab =
        dummy(&design("waist_drum"), 1.3, &[feet[0], feet[1], [[-0.15, 0.0015, 0.0], [0.15, 0.04, 0.2]]]);
    for (name, foe) in [("heron", design("gavel")), ("waist_drum", slab.clone()), ("offset_disc", slab)] {
        let design = design(name);
        let mut arena = on_floor(&design);
        add_ahead(&mut arena, &foe, 0.05, 0.0);
        run(&mut arena, IDLE, 0.3);
        let (fork, rested) =
            (link_where(&design, |mount| matches!(mount, Mount::Weld)), arena.robots()[1].position().y);
        let tip = design.vertices_of(fork).max_by(|a, b| a.z.total_cmp(&b.z)).unwrap();
        let is_under = |arena: &Arena, _: &[Event]| {
            let victim = &arena.robots()[1];
            let tip = victim.pose().inverse().transform_point3(first(arena).pose().transform_point3(tip));
            tip.z > foe.bounds().min.z + 0.05 * victim.size()
                && victim.position().y > rested + 0.001 * victim.size()
        };
        assert!(until(&mut arena, Controls { throttle: 0.5, ..IDLE }, 2.0, is_under).is_some(), "{name}");
    }
}
