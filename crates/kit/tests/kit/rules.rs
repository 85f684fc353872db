//! Each rule of building, broken, and the snap that they guard.

use glam::{DQuat, DVec2, DVec3};
use pitcrew_geometry::OrientedBox;
use pitcrew_kit::placement::Rules;
use pitcrew_kit::{Adjustment, Assembler, Catalogue, Fault, Layout, Refusal, building_rules};

use crate::{bare, runner, runner_with};

fn refusals(layout: &Layout) -> Vec<Refusal> {
    let building = |fault| if let Fault::Building(refusal) = fault { Some(refusal) } else { None };
    layout.check().errors.into_iter().filter_map(|finding| building(finding.reason)).collect()
}

#[track_caller]
fn the_refusal(parts: &[&str]) -> Refusal {
    let [only] = <[Refusal; 1]>::try_from(refusals(&runner_with(parts))).unwrap();
    only
}

#[test]
fn a_socket_must_be_real() {
    let refusal = the_refusal(&["id = 'wheel_small'; on = 'drive_brushed'; socket = 'axle_rr'"]);
    assert!(
        matches!(refusal, Refusal::NoSuchSocket { .. })
            && refusal.to_string().ends_with("did you mean `axle_r`?")
    );
    let refusal = the_refusal(&["id = 'wheel_small'; on = 'drive_brushd'; socket = 'axle_r'"]);
    assert!(
        matches!(refusal, Refusal::NoSuchParent { .. }) && refusal.to_string().ends_with("`drive_brushed`?")
    );
}

#[test]
fn a_socket_must_be_of_the_right_type_and_free() {
    let mut bot = runner();
    let before = bot.layout().bot.clone();
    assert_eq!(
        bot.attach("saw", "drive_brushed", "axle_r").unwrap_err().to_string(),
        "`saw` cannot go on a socket of type `axle`; it fits a socket of type `mount`"
    );
    assert!(matches!(
        bot.floor("wheel_small", [0.0, 0.1], Adjustment::default()),
        Err(Refusal::WrongSeat { .. })
    ));
    let taken = bot.attach("wheel_small", "drive_brushed", "axle_l");
    assert!(matches!(taken, Err(Refusal::SocketTaken { by, .. }) if by == "wheel_medium"));
    assert!(matches!(bot.attach("whel_small", "drive_brushed", "axle_r"), Err(Refusal::Unknown { .. })));
    assert_eq!(bot.finish(), before);
}

#[test]
fn an_attachment_must_sit_where_the_snap_puts_it() {
    let mut layout = runner_with(&[]);
    let wheel = layout.parts[1].pose.as_mut().unwrap();
    // The axle ends 60 mm from the motor's middle, and the wheel is 45 mm wide. The floor plate is 4 mm thick.
    assert!(wheel.position.abs_diff_eq(DVec3::new(0.15 + 0.06 + 0.0225, 0.004 + 0.025, -0.2), 1e-12));
    assert!((wheel.rotation * DVec3::Y).abs_diff_eq(DVec3::X, 1e-12));
    wheel.position.x += 0.002;
    assert!(
        matches!(refusals(&layout)[..], [Refusal::OffItsSeat { distance, .. }] if (distance - 0.002).abs() < 1e-9)
    );
}

#[test]
fn a_floor_part_must_be_on_the_grid_and_the_assembler_puts_it_there() {
    let refusal = the_refusal(&["id = 'ballast_small'; at = [0.04, 0.13]"]);
    assert!(matches!(refusal, Refusal::OffGrid { nearest, .. } if nearest == DVec2::new(0.05, 0.15)));

    let mut bot = runner();
    bot.floor("ballast_small", [0.04, 0.13], Adjustment { height: 0.02, turn: DVec3::new(10.0, 90.0, 0.0) })
        .unwrap();
    let written =
        runner_with(&["id = 'ballast_small'; at = [0.05, 0.15]; height = 0.02; turn = [10, 90, 0]"]);
    assert_eq!(bot.layout().parts[6].pose, written.parts[6].pose);
    assert_eq!(bot.finish().to_toml(), written.bot.to_toml());
}

#[test]
fn only_a_weapon_may_overhang_and_its_anchor_may_not() {
    for outside in [
        "at = [0.2, 0.1]",
        "at = [0.5, 0.1]",
        "at = [0, 0.1]; height = 0.07",
        "at = [0, 0.1]; height = -0.01",
    ] {
        assert!(
            matches!(
                the_refusal(&[&format!("id = 'ballast_small'; {outside}")]),
                Refusal::OutsideFrame { .. }
            ),
            "{outside}"
        );
    }
    assert_eq!(refusals(&runner_with(&["id = 'wedge'; at = [0, 0.25]"])), []);
    for outside in ["at = [0, 0.3]", "at = [0, 0.25]; height = 0.5"] {
        assert!(matches!(
            the_refusal(&[&format!("id = 'wedge'; {outside}")]),
            Refusal::AnchorOutsideFrame { .. }
        ));
    }
}

#[test]
fn a_part_may_not_bridge_a_notch_though_its_corners_are_inside() {
    let mut bot = bare();
    let notched = [[-0.2, -0.2], [0.2, -0.2], [0.2, 0.2], [0.05, 0.2], [0.0, 0.1], [-0.05, 0.2], [-0.2, 0.2]];
    bot.chassis.footprint = notched.to_vec().try_into().unwrap();
    let mut bot = Assembler::new(bot, Catalogue::built_in()).unwrap();
    assert!(matches!(
        bot.floor("battery_8s", [0.0, 0.1], Adjustment::default()),
        Err(Refusal::OutsideFrame { .. })
    ));
    assert!(bot.floor("battery_8s", [0.0, 0.05], Adjustment::default()).is_ok());
}

#[test]
fn no_two_parts_may_clip_and_turning_one_counts() {
    let refusal = the_refusal(&["id = 'battery_3s'; name = 'spare'; at = [0.1, -0.1]"]);
    assert_eq!(refusal.to_string(), "`spare` clips `battery_3s`, by 35.0 mm");
    assert_eq!(refusals(&runner_with(&["id = 'battery_3s'; at = [0, -0.05]"])), []);
    assert!(matches!(
        the_refusal(&["id = 'battery_3s'; at = [0, -0.05]; turn = [0, 20, 0]"]),
        Refusal::Clips { .. }
    ));
}

#[test]
fn boxes_that_only_an_edge_pair_parts_do_not_overlap() {
    let diamond = |centre, axis| OrientedBox {
        centre,
        rotation: DQuat::from_axis_angle(axis, 45_f64.to_radians()),
        half_extents: DVec3::ONE,
    };
    let overlap = |apart: f64| diamond(DVec3::ZERO, DVec3::X).overlap(diamond(DVec3::Y * apart, DVec3::Z));
    assert_eq!(overlap(2.9), None);
    assert!((overlap(2.7).unwrap() - (8_f64.sqrt() - 2.7)).abs() < 1e-9);
}

#[test]
fn a_spinner_must_clear_the_wheels_plane_by_four_centimetres() {
    let saw_raised_by = |height: f64| {
        [
            format!("id = 'weapon_motor_side'; at = [0, 0.2]; height = {height}"),
            "id = 'saw'; on = 'weapon_motor_side'; socket = 'mount'".into(),
        ]
    };
    // Its axis is 39 mm up, its radius is 120 mm, and the ground is 31 mm down.
    let refusal = the_refusal(&saw_raised_by(0.089).each_ref().map(String::as_str));
    assert!(matches!(refusal, Refusal::SpinnerTooLow { clearance, .. } if (clearance - 0.039).abs() < 1e-9));
    assert_eq!(refusals(&runner_with(&saw_raised_by(0.09).each_ref().map(String::as_str))), []);
}

#[test]
fn smaller_wheels_in_front_tilt_the_ground() {
    let front = [
        "id = 'drive_brushless'; at = [0, 0.1]",
        "id = 'wheel_small'; on = 'drive_brushless'; socket = 'axle_l'",
    ];
    let up = runner_with(&front).ground().unwrap().up;
    assert!((up.z + 0.015 / 0.3).abs() < 1e-3 && up.x.abs() < 1e-9, "{up}");
}

#[test]
fn a_caller_can_add_a_rule_or_make_a_list_for_another_scene() {
    let no_wheels = |layout: &Layout, &part: &usize| {
        layout.name(part).contains("wheel").then(|| Refusal::Unknown { cause: "walkers only".into() })
    };
    let (rules, layout) = (building_rules().with(no_wheels), runner_with(&[]));
    assert_eq!([0, 1].map(|part| rules.check(&layout, &part).len()), [0, 1]);
    let costs =
        Rules::default().with(|costs: &Vec<u32>, &piece: &usize| (costs[piece] > 5).then_some("too dear"));
    assert_eq!(costs.check(&vec![1, 9], &1), ["too dear"]);
}
