//! `pitcrew audit`.

use serde_json::{Value, json};

use crate::dir::TestDir;
use crate::solids::{block, rod};

#[track_caller]
fn assert_near(value: &Value, expected: f64) {
    assert!(
        (value.as_f64().unwrap() - expected).abs() <= 0.005 * expected.abs(),
        "{value} is not {expected}"
    );
}

/// A drum of 30 mm radius and 80 mm length, along y, with a box of these half extents in metres.
fn drum_in_a_box(half_extents: [f64; 3]) -> TestDir {
    let dir = TestDir::new();
    dir.put("drum.obj", &[("drum", rod(30.0, 80.0, 256))]);
    let shape = json!({"kind": "box", "centre": [0, 0.04, 0], "half_extents": half_extents});
    dir.write("box.json", json!({"format": 1, "bodies": [{"shapes": [shape]}]}).to_string());
    dir
}

#[test]
fn an_oversized_box_round_a_cylinder_gives_the_figures_that_arithmetic_does() {
    let dir = drum_in_a_box([0.036, 0.1, 0.048]);
    dir.put("box.obj", &[("box", block([-0.036, -0.06, -0.048], [0.036, 0.14, 0.048]))]);
    dir.put("mm.obj", &[("box", block([-36.0, -60.0, -48.0], [36.0, 140.0, 48.0]))]);
    for file in ["box.json", "box.obj", "mm.obj"] {
        let report = dir.run(&format!("audit drum.obj {file} --json")).document();
        // The box's corners are 60 mm from the axis, and it is 200 mm long.
        let drum = &report["bodies"][0];
        assert_near(&drum["width"]["percent"], 250.0);
        assert_near(&drum["reach"]["percent"], 200.0);
        assert_near(&drum["swept_volume"]["percent"], 1000.0);
        assert_near(&report["excess"], 0.06_f64.hypot(0.03));
        assert_eq!((&report["miss"], &report["status"]), (&json!(0.0), &json!(0)));
        assert_eq!(report["parts"][0]["excess_at"], report["excess_at"]);
    }
}

#[test]
fn a_miss_is_found_between_the_metals_corners() {
    let dir = TestDir::new();
    dir.put("bar.obj", &[("bar", block([0.0; 3], [100.0, 10.0, 10.0]))]);
    dir.put(
        "ends.obj",
        &[("a", block([0.0; 3], [0.02, 0.01, 0.01])), ("b", block([0.06, 0.0, 0.0], [0.1, 0.01, 0.01]))],
    );
    let report = dir.run("audit bar.obj ends.obj --json").document();
    assert!((report["miss"].as_f64().unwrap() - 0.02).abs() < 0.000_3, "{}", report["miss"]);
    assert!((report["miss_at"][0].as_f64().unwrap() - 0.04).abs() < 0.000_3);
    assert_eq!(report["excess"], 0.0);
}

#[test]
fn max_error_is_a_gate_on_excess_and_on_miss() {
    let (loose, tight) = (drum_in_a_box([0.03, 0.04, 0.03]), drum_in_a_box([0.02, 0.035, 0.02]));
    let status =
        |dir: &TestDir, limit: &str| dir.run(&format!("audit drum.obj box.json --max-error {limit}")).status;
    assert_eq!([status(&loose, "12.3mm"), status(&loose, "12.6mm")], [1, 0]);
    assert_eq!([status(&tight, "11mm"), status(&tight, "11.4mm")], [1, 0]);
    assert!(loose.path("hitboxes/drum.audit.html").exists());
}

#[test]
fn our_own_hitboxes_pass_in_every_format_however_the_robot_was_turned() {
    let dir = TestDir::with_sample("garage_built");
    for command in ["hitbox", "rig", "rig --merge"] {
        dir.run(&format!("{command} robot.glb --format json,obj,glb,unreal"));
        for file in ["hitbox.json", "hitbox.obj", "hitbox.glb", "unreal.glb"] {
            let report =
                dir.run(&format!("audit robot.glb hitboxes/robot.{file} --max-error 1% --json")).document();
            assert_eq!((&report["status"], &report["miss"]), (&json!(0), &json!(0.0)), "{command}, {file}");
            assert_near(&report["bodies"][2]["reach"]["percent"], 100.0);
        }
    }
}

#[test]
fn before_and_after_show_a_weapon_that_struck_the_floor() {
    let dir = TestDir::with_robot();
    let front = block([-0.07, 0.002, 0.03], [0.07, 0.066, 0.095]);
    dir.put("old.obj", &[("body", block([-0.086, 0.0, -0.082], [0.086, 0.052, 0.03])), ("front <b>", front)]);
    dir.run("rig robot.glb");
    let run = dir.run("audit robot.glb hitboxes/robot.hitbox.json --before old.obj --json");
    let report = run.document();
    assert_near(&report["before"]["bodies"][2]["width"]["percent"], 175.0);
    let clearance =
        |set: &Value, pose: usize| set["floor"][pose]["hitboxes"]["weapon_clearance"].as_f64().unwrap();
    assert!(clearance(&report["before"], 0) < 0.0 && clearance(&report, 0) > 0.003);
    assert_near(&report["floor"][1]["metal"]["weapon_clearance"], 0.000_4);
    assert_eq!(report["floor"][2]["metal"]["touching"], json!(["Fork <1>", "Fork <2>"]));

    let notes = dir.text("hitboxes/robot.audit.md");
    let width = notes.lines().find(|line| line.contains("weapon: width")).unwrap();
    assert!(["140.0 mm (175%)", "80.0 mm (100%)", "-43%"].iter().all(|cell| width.contains(cell)), "{width}");
    assert_eq!(dir.text("hitboxes/robot.audit.html").matches("src=\"data:").count(), 8);
}

#[test]
fn bad_hitboxes_are_refused_with_the_cause() {
    let dir = TestDir::new();
    let with_shape = |shape: &str| format!(r#"{{"bodies": [{{"name": "a", "shapes": [{shape}]}}]}}"#);
    for (text, cause) in [
        ("{".to_owned(), "not a hitbox set"),
        (r#"{"format": 2}"#.to_owned(), "upgrade Pitcrew"),
        (with_shape(""), "no shapes"),
        (with_shape(r#"{"kind": "sphere"}"#), "unknown variant `sphere`"),
        (with_shape(r#"{"kind": "hull", "points": [[0, 0, 0]]}"#), "`a`: shape 1 has fewer than 4"),
        (with_shape(r#"{"kind": "box", "centre": [0, 0, 0], "half_extents": [1, 0, 1]}"#), "above zero"),
        (
            with_shape(r#"{"kind": "box", "centre": [1e300, 0, 0], "half_extents": [1, 1, 1]}"#),
            "lengths are metres",
        ),
    ] {
        dir.write("bad.json", &text);
        let run = dir.run("audit bracket.obj bad.json");
        assert!(
            run.status == 2 && run.stderr.contains("bad.json: ") && run.stderr.contains(cause),
            "{}",
            run.stderr
        );
    }
}

#[test]
fn max_error_holds_the_swept_stage_too() {
    let dir = TestDir::with_robot();
    dir.run("rig robot.glb --format json");
    let audit = |scale: f64| {
        let mut set = dir.json("hitboxes/robot.hitbox.json");
        let weapon =
            set["bodies"].as_array_mut().unwrap().iter_mut().find(|body| body["role"] == "weapon").unwrap();
        let radius = weapon["radius"].as_f64().unwrap();
        for band in weapon["bands"].as_array_mut().unwrap() {
            band["radius"] = (scale * band["radius"].as_f64().unwrap()).into();
        }
        dir.write("scaled.json", set.to_string());
        let report = dir.run("audit robot.glb scaled.json --max-error 1% --json").document();
        let weapon =
            report["bodies"].as_array().unwrap().iter().find(|body| body["role"] == "weapon").unwrap();
        let shares = ["excess", "miss"].map(|kind| weapon["bands"][kind].as_f64().unwrap() / radius);
        (report["status"].clone(), shares.map(|share| (10.0 * share).round() / 10.0))
    };
    assert_eq!(audit(1.0).0, 0);
    assert_eq!(audit(2.0), (json!(1), [1.0, 0.0]));
    assert_eq!(audit(0.5), (json!(1), [0.0, 0.5]));
}

#[test]
fn a_rigs_own_bands_keep_to_its_tolerance() {
    for (sample, tolerance, flags) in [("undercutter", "3%", " --merge"), ("garage_built", "0.4%", "")] {
        let dir = TestDir::with_sample(sample);
        dir.run(&format!("rig robot.glb --format json --tolerance {tolerance}{flags}"));
        let run = dir.run(&format!("audit robot.glb hitboxes/robot.hitbox.json --max-error {tolerance}"));
        assert_eq!(run.status, 0, "{}", run.stderr);
    }
}

#[test]
fn a_weapon_with_no_bands_fails_a_limit() {
    let dir = TestDir::with_robot();
    dir.run("rig robot.glb --format json --tolerance 3%");
    let mut set = dir.json("hitboxes/robot.hitbox.json");
    let weapon =
        set["bodies"].as_array_mut().unwrap().iter_mut().find(|body| body["role"] == "weapon").unwrap();
    assert!(!std::mem::replace(&mut weapon["bands"], serde_json::json!([])).is_null());
    dir.write("bare.hitbox.json", set.to_string());
    let run = dir.run("audit robot.glb bare.hitbox.json --max-error 3%");
    assert!(run.status == 1 && (run.stderr + &run.stdout).contains("miss of `weapon` at speed"));
}
