//! The faults of real builders' files, one to a test.

use glam::{DAffine3, DMat3, DVec3};
use pitcrew::{Role, Warning};

use super::workshop::{AXLE, Build, SPINDLE, circle, gear, pin, plate, rectangle, ring, spun};
use super::{axis, body, moving, rough};
use crate::dir::TestDir;
use crate::solids::{block, convex, joined};

#[test]
fn any_axis_may_be_up_and_the_nose_may_point_along_any_other() {
    let axes = DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
    for (up, forward) in axes.clone().flat_map(|up| axes.clone().map(move |forward| (up, forward))) {
        if up.dot(forward) == 0.0 {
            let file_from_ours = DMat3::from_cols(up.cross(forward), up, forward);
            let (set, _) = Build::pusher().transformed(DAffine3::from_mat3(file_from_ours)).sorted();
            assert_eq!(DMat3::from_cols_array_2d(&set.output_from_file), file_from_ours);
        }
    }
}

#[test]
fn a_robot_pitches_eleven_degrees_onto_its_lip() {
    // The floor is 24 below the axle, and meets the lip 95 ahead of it.
    let tip = 24.0 + 95.0 * 11_f64.to_radians().tan() - 24.0 / 11_f64.to_radians().cos();
    let lip = [[40.0, 22.0], [40.0, 34.0], [60.0, tip]]
        .map(|[z, y]| [DVec3::new(-50.0, y, z), DVec3::new(50.0, y, z)]);
    let build = Build::pusher()
        .with("base", "frame", block([-50.0, 15.0, -55.0], [50.0, 16.0, 35.0]))
        .with("battery", "frame", block([-30.0, 16.0, -10.0], [30.0, 32.0, 25.0]))
        .with("lid", "frame", block([-50.0, 39.0, -55.0], [50.0, 41.0, 40.0]))
        .pair(
            "side",
            "frame",
            plate(&[rectangle([-55.0, 16.0], [40.0, 39.0]), circle(AXLE, 3.0)], [46.0, 50.0]),
        )
        .with("lip", "frame", convex(lip.as_flattened()))
        .with("switch", "frame", block([-5.0, 41.0, 0.0], [5.0, 55.0, 10.0]));
    let (set, _) = build.sorted();
    let upright = &set.rig.as_ref().unwrap().poses[0];
    assert!((upright.pitch.to_degrees() - 11.0).abs() < 0.1, "{upright:?}");
    assert_eq!(upright.touching, ["tyre L", "tyre R", "lip"]);
}

#[test]
fn wheels_that_touch_nothing_still_turn() {
    Build::pusher()
        .pair("hub", "wheel", ring(AXLE, [2.5, 14.0], [50.5, 68.0]))
        .pair("tyre", "wheel", ring(AXLE, [14.0, 24.0], [50.5, 68.0]))
        .sorted();
}

#[test]
fn hubs_that_touch_the_chassis_still_turn() {
    Build::pusher().pair("hub", "wheel", ring(AXLE, [2.0, 14.0], [50.0, 68.0])).sorted();
}

#[test]
fn fixed_parts_that_float_stay_fixed() {
    Build::spinner()
        .nudged("lid", [0.0, 0.3, 0.0])
        .nudged("gearmotor L", [-0.3, 0.0, 0.0])
        .nudged("battery", [0.0, 0.3, 0.0])
        .pair(
            "upright",
            "frame",
            plate(&[rectangle([60.3, 14.0], [110.0, 52.0]), circle(SPINDLE, 4.3)], [22.0, 28.0]),
        )
        .sorted();
}

#[test]
fn parts_that_overlap_everywhere_are_sorted_the_same() {
    let mut build = Build::spinner();
    for (.., mesh) in &mut build.0 {
        let (centre, swell) = (mesh.bounds().centre(), 1.0 + 0.5 / mesh.bounds().size());
        mesh.positions.iter_mut().for_each(|point| *point = centre + (*point - centre) * swell);
    }
    build.sorted();
}

#[test]
fn a_small_bore_off_its_shaft_takes_the_shafts_axis_with_a_warning() {
    let upright = plate(&[rectangle([55.0, 14.0], [110.0, 52.0]), circle(SPINDLE, 2.0)], [22.0, 28.0]);
    let build = Build::spinner().pair("upright", "frame", upright).with(
        "shaft",
        "frame",
        pin(SPINDLE, 2.0, [-28.0, 28.0]),
    );
    let (set, warnings) = build.with("disc", "weapon", Build::disc([100.75, 40.0], 1.5)).sorted();
    assert!(axis(body(&set, "weapon")).distance(DVec3::new(0.0, 0.04, 0.1)) < 1e-5);
    assert!(
        warnings
            .iter()
            .any(|warning| matches!(warning, Warning::OffCentreBore { part, .. } if part == "disc"))
    );
}

#[test]
fn a_rotor_may_graze_a_fixed_part() {
    for depth in [0.3, 2.0] {
        Build::spinner()
            .with("brace", "frame", block([-22.0, 72.0 + 3.0 - depth, 85.0], [22.0, 80.0, 115.0]))
            .sorted();
    }
}

#[test]
fn a_gearmotor_with_a_flat_on_its_shaft_stays_and_locks_nothing() {
    let mut build = Build::pusher();
    for (.., mesh) in
        build.0.iter_mut().filter(|(name, ..)| name.starts_with("gearmotor") || name.starts_with("hub"))
    {
        let on_shaft =
            mesh.positions.iter_mut().filter(|point| (point.y - AXLE[1]).hypot(point.z - AXLE[0]) < 2.1);
        on_shaft.for_each(|point| point.y = point.y.min(AXLE[1] + 1.2));
    }
    build.sorted();
}

#[test]
fn one_node_may_hold_fixed_and_turning_solids() {
    let both = joined([pin(SPINDLE, 4.0, [-28.0, 28.0]), Build::disc(SPINDLE, 4.1)]);
    let (set, _) = Build::spinner().without("shaft").with("disc", "weapon", both).rig(&rough());
    assert_eq!(body(&set, "weapon").parts, ["disc/2"]);
    assert!(body(&set, "frame").parts.contains(&"disc/1".to_owned()));
}

#[test]
fn disc_guards_and_a_cone_on_the_weapons_axis_stay_fixed() {
    let cone = spun(SPINDLE, &[[4.0, 6.0], [7.0, 6.0], [11.0, 22.0], [4.0, 22.0], [4.0, 6.0]]);
    Build::spinner()
        .with("cone", "frame", cone)
        .pair("weapon guard", "frame", ring(SPINDLE, [4.0, 30.0], [28.0, 30.0]))
        .pair("wheel guard", "frame", ring(AXLE, [3.0, 21.0], [50.0, 52.0]))
        .pair("bumper", "frame", ring([30.0, 24.0], [2.0, 20.0], [50.0, 53.0]))
        .sorted();
}

#[test]
fn a_gear_between_two_wheels_is_no_wheel_and_locks_neither() {
    let (idler, front) = ([0.0, 24.0], [35.0, 24.0]);
    let mut odd = gear(idler, 14, 19.0);
    odd.iter_mut().for_each(|point| {
        *point = (*point - glam::DVec2::from(idler)).rotate(glam::DVec2::from_angle(0.224))
            + glam::DVec2::from(idler)
    });
    Build::pusher()
        .pair("gear", "wheel", plate(&[gear(AXLE, 12, 16.0), circle(AXLE, 2.0)], [50.5, 54.0]))
        .pair("idler", "frame", plate(&[odd, circle(idler, 2.0)], [50.5, 53.5]))
        .pair("idler pin", "frame", pin(idler, 2.0, [46.0, 54.0]))
        .pair("front axle", "frame", pin(front, 2.0, [46.0, 68.0]))
        .pair("front gear", "wheel front", plate(&[gear(front, 12, 16.0), circle(front, 2.1)], [50.5, 54.0]))
        .pair("front tyre", "wheel front", ring(front, [2.1, 24.0], [54.0, 68.0]))
        .sorted();
}

#[test]
fn a_robot_needs_no_names() {
    let (dir, build) = (TestDir::new(), Build::spinner());
    dir.put("robot.obj", &build.parts().into_iter().map(|(_, mesh)| ("Part 1", mesh)).collect::<Vec<_>>());
    let bodies = dir.run("rig robot.obj --tolerance 3% --json").document()["bodies"].take();
    let weapon = bodies.as_array().unwrap().iter().find(|body| body["role"] == "weapon").unwrap();
    assert_eq!(weapon["parts"], serde_json::json!([format!("Part 1#{}", build.0.len())]));
}

#[test]
fn a_flipper_on_two_screws_is_a_hinge() {
    let pivot = [0.0, 35.0];
    let side =
        plate(&[rectangle([-60.0, 9.0], [60.0, 39.0]), circle(AXLE, 3.0), circle(pivot, 1.5)], [46.0, 50.0]);
    let (set, warnings) = Build::pusher()
        .with("lid", "frame", block([-50.0, 39.0, -60.0], [50.0, 41.0, -12.0]))
        .pair("side", "frame", side)
        .pair("screw", "frame", pin(pivot, 1.5, [38.0, 52.0]))
        .with(
            "flipper",
            "hinge",
            plate(&[rectangle([-4.0, 32.0], [75.0, 38.0]), circle(pivot, 1.6)], [-45.5, 45.5]),
        )
        .sorted();
    let hinge = body(&set, "hinge");
    assert!(axis(hinge).distance(DVec3::new(0.0, 0.035, 0.0)) < 1e-5 && axis(hinge).direction == DVec3::X);
    // Lifting the nose is a turn backward about +X.
    let [up, down] = hinge.joint.as_ref().unwrap().range.unwrap().map(f64::to_degrees);
    assert!(up < -90.0 && (0.0..35.0).contains(&down), "{up} to {down}");
    assert!(warnings.iter().any(|warning| matches!(warning, Warning::SuggestedHinge { .. })));
    assert!(set.bodies.iter().all(|body| body.role != Role::Weapon) && moving(&set).len() == 3);
}

#[test]
fn posts_that_a_blade_is_drawn_through_are_a_clash_and_a_tooth_that_is_sunk_in_it_is_not() {
    let post = |z: f64| pin([z, 40.0], 3.0, [-22.0, 22.0]);
    let build = Build::spinner()
        .pair(
            "upright",
            "frame",
            plate(&[rectangle([-30.0, 14.0], [130.0, 52.0]), circle(SPINDLE, 4.0)], [22.0, 28.0]),
        )
        .without("battery")
        .with("tooth", "weapon", block([-6.0, 60.0, 96.0], [6.0, 72.0, 104.0]))
        .with("front post", "frame", post(118.0))
        .with("rear post", "frame", post(82.0));
    let (_, warnings) = build.sorted();
    let clash =
        Warning::Clash { body: "weapon".into(), parts: vec!["front post".into(), "rear post".into()] };
    assert!(warnings.contains(&clash), "{warnings:?}");
}
