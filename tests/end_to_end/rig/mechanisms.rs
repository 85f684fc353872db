//! Shafts, bearings, belts and wheels of each kind, and what is measured of them.

use std::f64::consts::PI;

use glam::{DAffine3, DQuat, DVec2, DVec3};
use pitcrew::{FitError, Primitive, RigOptions, Role, Warning, WeaponChoice};

use super::workshop::{AXLE, Build, SPINDLE, circle, pin, plate, polar, rectangle, ring, spun};
use super::{axis, body, moving, rough};
use crate::checker::assert_promise;
use crate::solids::block;

#[test]
fn on_a_dead_shaft_the_outer_races_and_the_bolts_turn() {
    let bolts = [[112.0, 40.0], [88.0, 40.0]];
    let hub = plate(
        &[circle(SPINDLE, 17.0), circle(SPINDLE, 8.0), circle(bolts[0], 1.5), circle(bolts[1], 1.5)],
        [4.0, 14.0],
    );
    let disc = [
        polar(SPINDLE, 24, |i| if i % 12 == 0 { 35.0 } else { 26.0 }),
        circle(SPINDLE, 8.0),
        circle(bolts[0], 1.6),
        circle(bolts[1], 1.6),
    ];
    Build::spinner()
        .with("disc", "weapon", plate(&disc, [-4.0, 4.0]))
        .pair("flange", "weapon", hub)
        .with("bolt", "weapon", pin(bolts[0], 1.5, [-14.0, 17.0]))
        .with("other bolt", "weapon", pin(bolts[1], 1.5, [-14.0, 17.0]))
        .pair("outer race", "weapon", ring(SPINDLE, [6.2, 8.0], [9.0, 14.0]))
        .pair("inner race", "frame", ring(SPINDLE, [4.0, 5.8], [9.0, 14.0]))
        .sorted();
}

#[test]
fn a_live_shaft_turns_with_its_inner_races() {
    Build::spinner()
        .pair(
            "upright",
            "frame",
            plate(&[rectangle([55.0, 14.0], [112.0, 52.0]), circle(SPINDLE, 8.0)], [22.0, 28.0]),
        )
        .with("shaft", "weapon", pin(SPINDLE, 4.0, [-28.0, 28.0]))
        .pair("inner race", "weapon", ring(SPINDLE, [4.0, 5.8], [22.0, 28.0]))
        .pair("outer race", "frame", ring(SPINDLE, [6.2, 8.0], [22.0, 28.0]))
        .sorted();
}

#[test]
fn a_belt_and_its_motor_stay_out_of_the_weapon() {
    let motor = [58.0, 56.0];
    let stadium = |radius: f64| {
        let is_behind = |point: &DVec2| {
            (*point - DVec2::from(SPINDLE)).dot(DVec2::from(motor) - DVec2::from(SPINDLE)) > 0.0
        };
        let shift = |point: DVec2| {
            if is_behind(&point) { point + DVec2::from(motor) - DVec2::from(SPINDLE) } else { point }
        };
        circle(SPINDLE, radius).into_iter().map(shift).collect::<Vec<_>>()
    };
    Build::spinner()
        .with("pulley", "weapon", ring(SPINDLE, [4.1, 10.0], [4.0, 14.0]))
        .with("belt", "frame", plate(&[stadium(11.5), stadium(10.0)], [7.0, 13.0]))
        .with("motor pulley", "frame", ring(motor, [2.0, 10.0], [6.0, 14.0]))
        .with(
            "motor",
            "frame",
            spun(motor, &[[0.0, 6.0], [2.0, 6.0], [2.0, 15.0], [12.0, 15.0], [12.0, 22.0], [0.0, 22.0]]),
        )
        .sorted();
}

#[test]
fn a_stator_stays_across_a_narrow_air_gap_and_its_bell_turns() {
    let bell = [[4.2, 4.0], [14.0, 4.0], [14.0, 18.0], [12.0, 18.0], [12.0, 6.0], [4.2, 6.0], [4.2, 4.0]];
    Build::spinner()
        .with("bell", "weapon", spun(SPINDLE, &bell))
        .with("stator", "frame", ring(SPINDLE, [4.0, 11.7], [7.0, 22.0]))
        .sorted();
}

#[test]
fn a_cleated_wheel_on_a_dead_bolt_is_one_body() {
    let front = [30.0, 24.0];
    let cleat =
        |span| plate(&[polar(front, 36, |i| if i % 2 == 0 { 24.0 } else { 21.0 }), circle(front, 5.0)], span);
    let bolt = [[0.0, 46.0], [3.0, 46.0], [3.0, 67.0], [5.4, 67.0], [5.4, 71.0], [0.0, 71.0]];
    Build::pusher()
        .pair("axle bolt", "frame", spun(front, &bolt))
        .pair("inner cleat", "wheel front", cleat([52.0, 53.0]))
        .pair("core", "wheel front", ring(front, [3.1, 20.0], [53.0, 65.0]))
        .pair("outer cleat", "wheel front", cleat([65.0, 66.0]))
        .sorted();
}

#[test]
fn a_screw_in_the_end_of_a_live_shaft_turns() {
    let screw = [[0.0, 22.0], [2.0, 22.0], [2.0, 30.0], [3.6, 30.0], [3.6, 33.0], [0.0, 33.0]];
    let upright = plate(&[rectangle([55.0, 14.0], [112.0, 52.0]), circle(SPINDLE, 8.0)], [22.0, 28.0]);
    Build::spinner()
        .pair("upright", "frame", upright)
        .with("shaft", "weapon", pin(SPINDLE, 4.0, [-30.0, 30.0]))
        .pair("bushing", "frame", ring(SPINDLE, [4.1, 8.0], [22.0, 28.0]))
        .with("screw", "weapon", spun(SPINDLE, &screw))
        .sorted();
}

#[test]
fn a_saw_turns_on_its_hinged_arm() {
    let (set, _) = Build::saw_on_an_arm().sorted();
    let parent = |name| body(&set, name).joint.as_ref().unwrap().parent.as_str();
    assert_eq!(["weapon", "hinge", "wheel1"].map(parent), ["hinge", "frame", "frame"]);
    let file = |format| String::from_utf8(pitcrew::export(&set, format, &[]).remove(0).1).unwrap();
    assert!(file(pitcrew::Format::Urdf).contains("<parent link=\"hinge\"/>\n    <child link=\"weapon\"/>"));
    assert!(file(pitcrew::Format::Mjcf).contains("\n        <body name=\"weapon\" pos=\"0.08 "));
}

#[test]
fn a_loose_tooth_in_the_rotors_path_turns_with_it() {
    let tooth = block([-4.0, 35.0, 128.0], [4.0, 45.0, 133.0]);
    let turn = pitcrew_geometry::Axis { point: DVec3::new(0.0, 40.0, 100.0), direction: DVec3::X }
        .rotation(PI / 2.0);
    Build::spinner().with("tooth", "weapon", tooth.transformed(turn)).sorted();
}

/// A bar with one heavy end, above the lid, on an axle that leans forward and is off to one side.
fn with_tilted_bar(build: Build, body: &str) -> (Build, DAffine3) {
    let upright = DQuat::from_rotation_x(0.2) * DQuat::from_rotation_z(PI / 2.0);
    let place = DAffine3::from_rotation_translation(upright, DVec3::new(12.0, 62.0, -20.0));
    let outline = [[-45.0, -8.0], [70.0, -12.0], [70.0, 12.0], [-45.0, 8.0]].map(DVec2::from).to_vec();
    let build = build.with("post", "frame", pin([0.0; 2], 3.0, [-24.0, 6.0]).transformed(place)).with(
        "bar",
        body,
        plate(&[outline, circle([0.0; 2], 3.1)], [0.0, 4.0]).transformed(place),
    );
    (build, place)
}

#[test]
fn an_unbalanced_bar_turns_about_its_tilted_axle_and_not_its_centroid() {
    let (build, place) = with_tilted_bar(Build::pusher(), "weapon");
    let (set, _) = build.sorted();
    let (weapon, found) = (body(&set, "weapon"), axis(body(&set, "weapon")));
    assert!(found.direction.cross(place.transform_vector3(DVec3::X)).length() < 1e-4);
    assert!(
        found.distance(place.translation / 1000.0) < 1e-5 && found.distance(weapon.centre.into()) > 0.015
    );
    assert!((weapon.joint.as_ref().unwrap().radius - 0.070_f64.hypot(0.012)).abs() < 1e-6);
}

#[test]
fn a_robot_may_have_two_weapons_or_none_and_may_be_told() {
    let (build, _) = with_tilted_bar(Build::spinner(), "weapon two");
    build.sorted();
    let weapons = |choice: WeaponChoice| {
        let mut options = rough();
        options.weapon = choice;
        let (set, _) = build.rig(&options);
        set.bodies
            .into_iter()
            .filter(|body| body.role == Role::Weapon)
            .flat_map(|body| body.parts)
            .collect::<Vec<_>>()
    };
    assert_eq!(weapons(WeaponChoice::Part("disc".into())), ["disc"]);
    assert_eq!(weapons(WeaponChoice::None), [""; 0]);
}

#[test]
fn a_weapon_that_is_no_part_is_refused_with_likely_ids() {
    let robot = crate::read(&[("Big Drum", block([0.0; 3], [0.1; 3]))], &Default::default()).unwrap();
    let mut options = rough();
    options.weapon = WeaponChoice::Part("drum".into());
    let error = pitcrew::rig(&robot, &options, &Default::default(), &Default::default()).unwrap_err();
    assert!(matches!(error, FitError::NoSuchPart { similar, .. } if similar == ["Big Drum"]));
}

#[test]
fn six_wheels_of_two_sizes_each_roll_on_a_true_cylinder() {
    let mut build = Build::pusher();
    for (name, centre) in [("middle", [8.0, 14.0]), ("front", [42.0, 14.0])] {
        build = build.pair(&format!("{name} axle"), "frame", pin(centre, 2.0, [46.0, 62.0]));
        build = build.pair(name, &format!("wheel {name}"), ring(centre, [2.0, 14.0], [52.0, 62.0]));
    }
    let (set, _) = build.sorted();
    let radius = |body: &pitcrew::Body| match body.shapes[0].primitive {
        Some(Primitive::Cylinder { radius, .. }) => radius,
        _ => panic!("{} has no cylinder", body.name),
    };
    assert_eq!(
        set.bodies[1..].iter().map(radius).collect::<Vec<_>>(),
        [0.014, 0.014, 0.014, 0.014, 0.024, 0.024]
    );
}

#[test]
fn a_balloon_tyre_with_no_flat_face_is_a_wheel() {
    let section: Vec<[f64; 2]> =
        polar([16.0, 61.0], 16, |_| 8.0).iter().cycle().take(17).map(DVec2::to_array).collect();
    Build::pusher()
        .pair("hub", "wheel", ring(AXLE, [2.0, 9.0], [55.0, 67.0]))
        .pair("tyre", "wheel", spun(AXLE, &section))
        .sorted();
}

#[test]
fn a_spoked_wheel_keeps_the_promise_and_says_why_it_is_hulls() {
    let windows = [[-26.0, 24.0], [-44.0, 24.0]].map(|centre| circle(centre, 4.5));
    let hub = plate(&[&[circle(AXLE, 14.0), circle(AXLE, 2.0)], &windows[..]].concat(), [54.0, 68.0]);
    let options = RigOptions::default();
    let (set, warnings) = Build::pusher().pair("hub", "wheel", hub).rig(&options);
    let metal = crate::solids::joined(set.model().parts().iter().map(|part| set.model().placed_mesh(part)));
    assert_promise(&metal.iter_triangles().collect::<Vec<_>>(), &set, &options.fit);
    assert!(warnings.contains(&Warning::OpenWheel { body: "wheel1".into() }) && moving(&set).len() == 2);
}

#[test]
fn a_drum_on_a_shaft_needs_few_sectors_and_its_widest_bands_are_true_at_any_tolerance() {
    let waisted = [
        [4.1, -20.0],
        [35.0, -20.0],
        [35.0, -12.0],
        [12.0, -12.0],
        [12.0, 12.0],
        [35.0, 12.0],
        [35.0, 20.0],
        [4.1, 20.0],
        [4.1, -20.0],
    ];
    for tolerance in ["1%", "10%"] {
        let mut options = rough();
        (options.weapon, options.fit.tolerance) = (WeaponChoice::Part("disc".into()), tolerance.parse().ok());
        let (set, _) = Build::spinner().with("disc", "weapon", spun(SPINDLE, &waisted)).rig(&options);
        let weapon = body(&set, "weapon");
        assert!(weapon.shapes.len() <= 7, "{} sectors", weapon.shapes.len());
        let joint = weapon.joint.as_ref().unwrap();
        let widest = joint
            .bands
            .iter()
            .filter(|band| band.radius > 0.026)
            .flat_map(|band| [band.from, band.to, band.radius]);
        let widest: Vec<f64> = widest.collect();
        let true_ones = [-0.02, -0.012, 0.035, 0.012, 0.02, 0.035];
        assert!(
            widest.len() == 6 && widest.iter().zip(true_ones).all(|(a, b)| (a - b).abs() < 0.000_3),
            "{widest:?}"
        );
        assert!((joint.sector_speed_limit.unwrap() * 30.0 / PI - 450.0).abs() < 1e-9);
    }
}

#[test]
fn mass_comes_from_the_solids_and_the_weapon_stays_steel() {
    let mut options = rough();
    (options.weapon, options.mass) = (WeaponChoice::Part("disc".into()), "3lb".parse().ok());
    let (set, _) =
        Build::spinner().with("disc", "weapon", ring(SPINDLE, [4.0, 30.0], [-4.0, 4.0])).rig(&options);
    assert!((set.bodies.iter().map(|body| body.mass).sum::<f64>() - 1.360_777).abs() < 1e-6);

    // Its polygon has 0.6% less area than a circle.
    let (weapon, [inner, outer]) = (body(&set, "weapon"), [0.004_f64, 0.03].map(|radius| radius * radius));
    let mass = 7850.0 * PI * (outer - inner) * 0.008;
    assert!((weapon.mass / mass - 0.9936).abs() < 1e-3, "{}", weapon.mass);
    assert!((weapon.inertia[0][0] / (weapon.mass * (outer + inner) / 2.0) - 0.9936).abs() < 1e-3);
    assert!(DVec3::from(weapon.centre).distance(DVec3::new(0.0, 0.04, 0.1)) < 1e-7);
}
