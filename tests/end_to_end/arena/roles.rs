//! What a CAD robot's hinges and wedges do.

use pitcrew_arena::design::ArmKind;
use pitcrew_arena::{Bout, Swing, fight};

use super::*;
use crate::dir::TestDir;
use crate::rig::workshop::Build;
use crate::solids::{block, convex};

/// A plate between two values of x, whose side view has these z and y.
fn ramp(corners: [[f64; 2]; 3], [left, right]: [f64; 2]) -> Mesh {
    convex(corners.map(|[z, y]| [DVec3::new(left, y, z), DVec3::new(right, y, z)]).as_flattened())
}

fn built(build: &Build, robot_file: &str) -> Arc<Design> {
    let dir = TestDir::new();
    dir.put("robot.obj", &build.parts());
    dir.write(
        "robot.pitcrew.toml",
        format!("format = 1\nunits = 'mm'\nup = 'y'\nforward = 'z'\n{robot_file}"),
    );
    Arc::new(load(&dir.path("robot.obj")))
}

/// It has 6 mm under it, and a skid at the nose.
fn brick() -> Arc<Design> {
    built(
        &Build::pusher().with("lip", "frame", block([-3.0, 0.0, 30.0], [3.0, 6.0, 36.0])),
        "class = 'antweight'",
    )
}

fn hinged(part: Mesh, [z, y]: [f64; 2], keys: &str) -> Arc<Design> {
    let build = Build::pusher()
        .with("lip", "frame", block([-3.0, 0.0, 50.0], [3.0, 6.0, 56.0]))
        .with("arm", "hinge", part);
    let axis = format!("axis = {{ point = [0, {y}, {z}], direction = [1, 0, 0] }}");
    built(
        &build,
        &format!(
            "class = 'antweight'\n[[part]]\nid = 'arm'\nbody = 'hinge'\n[[body]]\nname = 'hinge'\n{axis}\n{keys}"
        ),
    )
}

fn scoop(keys: &str) -> Arc<Design> {
    hinged(ramp([[62.0, 38.0], [62.0, 35.0], [160.0, 0.2]], [-45.0, 45.0]), [62.0, 37.0], keys)
}

fn fought(designs: [&Arc<Design>; 2], seed: u64) -> Bout {
    let (squads, feel) =
        (Squad::duel(designs.map(Arc::clone)), Feel { match_seconds: 30.0, ..Feel::default() });
    fight(Contest { squads: &squads, site: &ARENA, feel }, seed, 0.0, &Progress::default()).unwrap()
}

fn healths(bout: &Bout) -> [f32; 2] {
    [0, 1].map(|robot| bout.track.snapshots.last().unwrap().robots[robot].health)
}

/// Drives under a foe that stands side on, and returns once that rests on the arm.
fn under_a_brick(design: &Arc<Design>) -> Arena {
    let mut arena = on_floor(design);
    add_ahead(&mut arena, &brick(), 0.1, std::f64::consts::PI);
    let start = arena.robots()[1].position().y;
    let is_under = |arena: &Arena, _: &[Event]| arena.robots()[1].position().y > start + 0.002;
    until(&mut arena, Controls { throttle: 0.6, ..IDLE }, 2.0, is_under).expect("it gets under");
    arena
}

#[test]
fn a_plate_that_opens_125_degrees_is_a_flipper_and_turns_a_foe_of_its_class_over() {
    let flipper = scoop("range = [-125, 30]");
    let is_flipper = |mount: &Mount| matches!(mount, Mount::Arm(arm) if arm.is_flipper());
    assert!(flipper.links.iter().any(|link| is_flipper(&link.mount)));
    let (mut arena, mut lowest) = (under_a_brick(&flipper), 1.0_f64);
    let events = watch(&mut arena, Controls { fire: true, ..IDLE }, 0.6, |arena, _| {
        lowest = lowest.min(arena.robots()[1].up().y);
    });
    assert!(lowest < -0.7 && hits(&events).len() == 1, "{lowest} {events:?}");
}

#[test]
fn a_lifter_raises_a_foe_gently_and_stays_up_for_as_long_as_it_is_fired() {
    let lifter = scoop("role = 'lifter'\nrange = [-18, 0]");
    assert!(
        lifter.links.iter().any(|link| matches!(link.mount, Mount::Arm(arm) if arm.kind == ArmKind::Lifter))
    );
    let mut arena = under_a_brick(&lifter);
    let (link, start, mut rise) = (
        link_where(&lifter, |mount| matches!(mount, Mount::Arm(_))),
        arena.robots()[1].position().y,
        0.0_f64,
    );
    let events = watch(&mut arena, Controls { fire: true, ..IDLE }, 1.5, |arena, _| {
        rise = rise.max(arena.robots()[1].position().y - start)
    });
    assert!((0.004..0.03).contains(&rise) && hits(&events).is_empty(), "it rose {rise} m");
    assert_eq!(first(&arena).swing_of(link), Some(Swing::Holding));
    run(&mut arena, IDLE, 1.5);
    assert_eq!(first(&arena).swing_of(link), Some(Swing::Idle));
}

#[test]
fn a_passive_fork_that_is_drawn_raised_rides_the_floor_and_never_fires() {
    let fork = ramp([[62.0, 24.0], [62.0, 16.0], [130.0, 15.0]], [-10.0, 10.0]);
    let design = hinged(fork, [62.0, 20.0], "role = 'passive'\nrange = [-40, 40]");
    let (link, mut arena) =
        (link_where(&design, |mount| matches!(mount, Mount::FreeHinge(_))), on_floor(&design));
    let mut highest = 0.0_f64;
    let events = watch(&mut arena, Controls { throttle: 0.4, fire: true, ..IDLE }, 2.0, |arena, _| {
        let heights =
            design.vertices_of(link).map(|point| first(arena).pose_of(link).transform_point3(point).y);
        highest = highest.max(heights.fold(f64::MAX, f64::min).abs());
    });
    assert!(highest < 0.001 && first(&arena).position().z > 1.0, "{highest} m up");
    assert!(!events.iter().any(|event| matches!(event.what, EventKind::Fired { .. })));
}

#[test]
fn a_merged_wedge_with_no_weapon_beats_a_robot_that_it_can_get_under() {
    let nose = ramp([[60.0, 30.0], [60.0, 0.5], [150.0, 0.0]], [-70.0, 70.0]);
    let robot_file = "class = 'antweight'\nmerge = true\n[[part]]\nid = 'lip'\nrole = 'wedge'";
    let (wedge, brick) = (built(&Build::pusher().with("lip", "frame", nose), robot_file), brick());
    for seed in 0..3 {
        let bout = fought([&wedge, &brick], seed);
        let slams = bout.track.hits().filter(|(_, hit)| hit.attacker == 0 && hit.sharpness == 0.0).count();
        assert!(
            bout.verdict.winner == Some(0) && slams > 0,
            "seed {seed}: {slams} slams, {:?}",
            healths(&bout)
        );
    }
}

#[test]
fn a_spinner_of_a_third_of_the_weight_does_little_harm_even_in_the_same_class() {
    let (light, heavy) = (built(&Build::spinner(), "class = 'antweight'\nmass = '150g'"), brick());
    let equal = built(&Build::spinner(), "class = 'antweight'");
    let [by_light, by_equal] = [light, equal].map(|spinner| {
        let bout = fought([&spinner, &heavy], 1);
        let blows = bout.track.hits().filter(|(_, hit)| hit.attacker == 0);
        blows.map(|(_, hit)| hit.damage / hit.strength).fold(0.0, f64::max)
    });
    assert!(by_light > 0.0 && by_light < 0.2 * by_equal, "{by_light} against {by_equal}");
}
