//! Each way that published robots have misled a rig, and the rarer kinds of machine, in small. No part has a telling name.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::{DAffine3, DMat3, DVec2, DVec3};
use pitcrew::HitboxSet;

use super::body;
use super::workshop::{AXLE, Build, SPINDLE, circle, pin, plate, polar, rectangle, ring, spun};
use crate::solids::{block, joined, moved, rod, tube, turned};

/// It must also stand as it is drawn.
#[track_caller]
fn rigged(mut build: Build) -> HitboxSet {
    (0..).zip(&mut build.0).for_each(|(number, (name, ..))| *name = format!("part {number}"));
    let (set, _) = build.sorted();
    assert_eq!(DMat3::from_cols_array_2d(&set.output_from_file), DMat3::IDENTITY);
    set
}

fn blade(span: [f64; 2], holes: &[Vec<DVec2>]) -> pitcrew_geometry::Mesh {
    plate(&[&[polar(SPINDLE, 24, |i| if i % 12 == 0 { 35.0 } else { 26.0 })], holes].concat(), span)
}

fn flat(mesh: pitcrew_geometry::Mesh, at: [f64; 3]) -> pitcrew_geometry::Mesh {
    moved(&mesh.transformed(DAffine3::from_rotation_z(FRAC_PI_2)), at)
}

#[test]
fn a_spinner_whose_shaft_butts_against_a_frame_with_no_bore() {
    let upright = block([22.0, 14.0, 55.0], [28.0, 52.0, 110.0]);
    rigged(Build::spinner().pair("upright", "frame", upright).with(
        "shaft",
        "weapon",
        pin(SPINDLE, 4.0, [-22.0, 22.0]),
    ));
}

#[test]
fn a_spinner_whose_hub_a_square_post_overlaps() {
    let bar = plate(&[rectangle([-90.0, -12.0], [90.0, 12.0]), circle([0.0; 2], 3.0)], [0.0, 5.0]);
    let post = block([-5.0, 41.0, 15.0], [5.0, 55.0, 25.0]);
    rigged(Build::pusher().with("post", "frame", post).with("bar", "weapon", flat(bar, [0.0, 54.0, 20.0])));
}

#[test]
fn a_spinner_whose_bore_is_keyed_to_a_hub_motor() {
    let keyed = |radius: f64| polar(SPINDLE, 48, move |i| if i % 16 < 2 { radius - 2.0 } else { radius });
    let can = plate(&[keyed(12.0), circle(SPINDLE, 4.1)], [-10.0, 10.0]);
    rigged(Build::spinner().with("can", "weapon", can).with(
        "disc",
        "weapon",
        blade([-4.0, 4.0], &[keyed(12.0)]),
    ));
}

#[test]
fn a_deck_on_posts_is_no_spinner() {
    let deck = plate(&[rectangle([-50.0, -30.0], [50.0, 30.0]), circle([0.0; 2], 1.5)], [0.0, 2.0]);
    let posts = [[0.0, 0.0], [24.0, 40.0], [-24.0, 40.0], [0.0, -40.0]]
        .map(|[x, z]| moved(&rod(2.5, 19.0, 16), [x, 41.0, z]));
    rigged(Build::pusher().with("deck", "frame", joined([flat(deck, [0.0, 60.0, 0.0]), joined(posts)])));
}

#[test]
fn a_robot_stands_on_its_wheels_though_it_is_top_heavy() {
    rigged(Build::pusher().with("weight", "frame", block([-45.0, 41.0, -55.0], [45.0, 62.0, 50.0])));
}

#[test]
fn plain_discs_that_are_flush_with_the_body_are_wheels() {
    rigged(Build::pusher().without("gearmotor").without("hub").pair(
        "tyre",
        "wheel",
        pin(AXLE, 24.0, [50.0, 56.0]),
    ));
}

#[test]
fn a_flag_changes_nothing() {
    let flag = joined([
        moved(&rod(0.8, 900.0, 8), [0.0, 41.0, -40.0]),
        block([-0.3, 900.0, -80.0], [0.3, 940.0, -40.0]),
    ]);
    rigged(Build::spinner().with("flag", "frame", flag));
}

#[test]
fn omni_wheels_at_120_degrees_turn_with_their_rollers() {
    let mut build = Build::default().with("deck", "frame", moved(&rod(58.0, 30.0, 6), [0.0, 12.0, 0.0]));
    for wheel in 0..3 {
        let (place, centre, name) =
            (DAffine3::from_rotation_y(TAU * f64::from(wheel) / 3.0), [0.0, 25.0], format!("wheel {wheel}"));
        let roller = |index: u32| {
            let barrel = turned(&[[0.0, -4.5], [3.5, -4.5], [4.0, 0.0], [3.5, 4.5], [0.0, 4.5]], 12);
            let turn = DAffine3::from_rotation_x(TAU * f64::from(index) / 12.0);
            barrel.transformed(
                DAffine3::from_translation(DVec3::new(70.0, 25.0, 0.0))
                    * turn
                    * DAffine3::from_translation(DVec3::Z * 21.0),
            )
        };
        build = build
            .with(&format!("axle {wheel}"), "frame", pin(centre, 2.0, [50.0, 76.0]).transformed(place))
            .with(&format!("hub {wheel}"), &name, ring(centre, [2.1, 19.0], [65.0, 75.0]).transformed(place));
        for index in 0..12 {
            build = build.with(&format!("roller {wheel} {index}"), &name, roller(index).transformed(place));
        }
    }
    (0..).zip(&mut build.0).for_each(|(number, (name, ..))| *name = format!("part {number}"));
    assert_eq!(build.sorted().0.output_from_file[1], [0.0, 1.0, 0.0]);
}

#[test]
fn legs_that_trail_behind_a_spinner_between_the_wheels_are_the_tail() {
    let hub = [0.0, 100.0];
    let bar = plate(&[rectangle([-80.0, 88.0], [80.0, 112.0]), circle(hub, 4.1)], [-3.0, 3.0]);
    let leg = plate(
        &[[[-20.0, 85.0], [-150.0, 4.0], [-145.0, 1.0], [-10.0, 85.0]].map(DVec2::from).to_vec()],
        [30.0, 34.0],
    );
    let build = Build::default()
        .pair(
            "pod",
            "frame",
            plate(&[rectangle([-30.0, 85.0], [30.0, 120.0]), circle(hub, 4.0)], [10.0, 80.0]),
        )
        .with("axle", "frame", pin(hub, 4.0, [-96.0, 96.0]))
        .pair("leg", "frame", leg)
        .pair("tyre", "wheel", ring(hub, [4.1, 100.0], [86.0, 94.0]));
    rigged(build.with("bar", "weapon", bar));
}

#[test]
fn a_caster_is_at_the_tail() {
    let ball = moved(&turned(&crate::solids::arc(6.0, 1.0, 8), 16), [0.0, 6.0, -110.0]);
    let tail = block([-50.0, 11.0, -125.0], [50.0, 39.0, -60.0]);
    let build = Build::pusher()
        .without("lip")
        .without("battery")
        .with("tail", "frame", tail)
        .with("ball", "frame", ball);
    let short = |[z0, z1]: [f64; 2]| block([-50.0, z0, -60.0], [50.0, z1, 0.0]);
    let side = plate(&[rectangle([-60.0, 9.0], [0.0, 39.0]), circle(AXLE, 3.0)], [46.0, 50.0]);
    rigged(
        build
            .with("base", "frame", short([6.0, 9.0]))
            .with("lid", "frame", short([39.0, 41.0]))
            .pair("side", "frame", side),
    );
}

#[test]
fn a_tyre_keeps_its_own_axis_on_a_shaft_that_is_off_centre() {
    let set = rigged(Build::pusher().nudged("gearmotor", [0.0, 1.0, 0.0]));
    assert!((body(&set, "wheel1").joint.as_ref().unwrap().radius - 0.024).abs() < 1e-5);
}

#[test]
fn a_chassis_on_a_pin_is_no_hinge() {
    let pivot = [40.0, 60.0];
    let lug = plate(&[rectangle([30.0, 41.0], [50.0, 68.0]), circle(pivot, 2.1)], [-10.0, 10.0]);
    let cheek = plate(&[rectangle([32.0, 52.0], [48.0, 110.0]), circle(pivot, 2.0)], [10.5, 14.0]);
    let build = Build::pusher()
        .with("lid", "frame", joined([block([-50.0, 39.0, -60.0], [50.0, 41.0, 60.0]), lug]))
        .with("pin", "frame", pin(pivot, 2.0, [-16.0, 16.0]))
        .pair("cheek", "frame", cheek)
        .with("mast", "frame", block([-14.0, 110.0, 20.0], [14.0, 150.0, 60.0]));
    let (set, _) = build.rig(&super::rough());
    assert!(body(&set, "frame").parts.contains(&"base".to_owned()), "{:?}", super::moving(&set));
}

#[test]
fn a_flipper_on_a_servos_horn_with_no_pin() {
    let pivot = [0.0, 52.0];
    let build = Build::pusher()
        .with("servo", "frame", block([-40.0, 41.0, -25.0], [-22.0, 60.0, 8.0]))
        .with("spline", "frame", pin(pivot, 2.5, [-22.0, -19.0]))
        .with("horn", "hinge", pin(pivot, 8.0, [-19.0, -17.0]))
        .with("plate", "hinge", plate(&[rectangle([-8.0, 44.0], [85.0, 58.0])], [-17.0, 25.0]));
    rigged(build);
}

#[test]
fn a_smooth_drum() {
    rigged(Build::spinner().with("disc", "weapon", ring(SPINDLE, [4.1, 28.0], [-20.0, 20.0])));
}

#[test]
fn a_shell_and_a_ring() {
    let shell = turned(
        &[[4.1, 54.0], [92.0, 54.0], [104.0, 8.0], [108.0, 8.0], [95.0, 58.0], [4.1, 58.0], [4.1, 54.0]],
        48,
    );
    let build =
        || Build::pusher().without("lip").with("nose", "frame", block([-10.0, 0.0, 50.0], [10.0, 6.0, 75.0]));
    let mast = moved(&rod(4.0, 20.0, 24), [0.0, 41.0, 0.0]);
    let armed = [
        build().with("mast", "frame", mast).with("shell", "weapon", shell),
        build().with("ring", "weapon", moved(&tube(104.0, 92.0, 20.0, 48), [0.0, 12.0, 0.0])),
    ];
    for mut build in armed {
        (0..).zip(&mut build.0).for_each(|(number, (name, ..))| *name = format!("part {number}"));
        assert_eq!(build.sorted().0.output_from_file[1], [0.0, 1.0, 0.0]);
    }
}

#[test]
fn a_hub_motor_turns_with_its_tyre_and_its_stator_stays() {
    let bell =
        [[2.2, 66.0], [12.0, 66.0], [12.0, 54.0], [14.0, 54.0], [14.0, 68.0], [2.2, 68.0], [2.2, 66.0]];
    let build = Build::pusher().pair(
        "gearmotor",
        "frame",
        spun(AXLE, &[[0.0, 40.0], [3.0, 40.0], [3.0, 50.0], [2.0, 50.0], [2.0, 68.0], [0.0, 68.0]]),
    );
    rigged(build.pair("stator", "frame", ring(AXLE, [2.0, 11.7], [55.0, 65.0])).pair(
        "hub",
        "wheel",
        spun(AXLE, &bell),
    ));
}

#[test]
fn the_wheels_in_a_track_roll_on_its_outside() {
    let loop_of = |radius: f64| {
        let shifted = |point: DVec2| point + DVec2::X * if point.x > AXLE[0] + 1e-6 { 70.0 } else { 0.0 };
        Vec::from_iter(circle(AXLE, radius).into_iter().map(shifted))
    };
    let build = Build::pusher().without("hub").without("tyre").pair(
        "track",
        "frame",
        plate(&[loop_of(24.0), loop_of(21.0)], [54.0, 68.0]),
    );
    let build = [AXLE, [35.0, 24.0]].into_iter().fold(build, |build, centre| {
        build.pair(&format!("disc {centre:?}"), "wheel", ring(centre, [2.0, 21.0], [54.0, 68.0]))
    });
    let (set, _) = build.rig(&super::rough());
    let radii = Vec::from_iter(
        set.bodies[1..].iter().map(|wheel| (1000.0 * wheel.joint.as_ref().unwrap().radius).round()),
    );
    assert_eq!((radii, body(&set, "frame").parts.contains(&"track L".to_owned())), (vec![24.0; 4], true));
}

#[test]
fn a_close_runner_up_is_explained_and_one_line_of_the_starter_picks_it() {
    let build = Build::default()
        .with("body", "frame", block([-50.0, 8.0, -60.0], [50.0, 40.0, 0.0]))
        .with("axle", "frame", pin(AXLE, 2.0, [-64.0, 64.0]))
        .pair("tyre", "wheel", ring(AXLE, [2.1, 24.0], [54.0, 64.0]));
    let dir = crate::dir::TestDir::new();
    dir.put("box.obj", &build.parts());
    let rig = || dir.run("rig box.obj -o out --format json --explain --json").document();
    let forward = |report: &serde_json::Value| report["explanation"][1]["choice"].clone();

    let first = rig();
    let runner_up = &first["explanation"][1]["runner_up"];
    assert!(runner_up["margin"].as_f64().unwrap() < 1.5, "{runner_up}");
    let tyre = first["explanation"][2]["evidence"].as_array().unwrap();
    assert_eq!(tyre[0][0], "its outline is round");

    let line = runner_up["lines"].as_str().unwrap();
    let starter = dir.text("out/box.pitcrew.toml");
    assert!(starter.contains(&format!("# {line}\n")), "{starter}");
    dir.write("box.pitcrew.toml", starter.replace(&format!("# {line}\n"), &format!("{line}\n")));
    let second = rig();
    assert_ne!(forward(&first), forward(&second));
    assert_eq!(forward(&second), runner_up["choice"]);
}
