//! The program itself: files, messages and exit statuses.

use serde_json::{Value, json};

use crate::dir::TestDir;
use crate::solids::{block, ell, moved, rod};

#[test]
fn by_default_it_writes_three_files_and_a_summary() {
    let dir = TestDir::with_robot();
    let run = dir.run("hitbox robot.glb");
    assert_eq!((run.status, run.stderr.as_str()), (0, ""));
    assert!(run.stdout.starts_with("robot: 31 parts, 172.0 × 64.4 × 204.0 mm\n"), "{}", run.stdout);
    let names: Vec<String> = dir.files("hitboxes").into_iter().map(|(name, _)| name).collect();
    assert_eq!(
        names,
        [".pitcrew-outputs.json", "robot.hitbox.glb", "robot.hitbox.html", "robot.hitbox.json"]
    );

    let report = dir.text("hitboxes/robot.hitbox.html");
    assert!(
        ["<b>Front</b>", "<b>Side</b>", "<b>Top</b>", "91290A115 &lt;3&gt;"]
            .iter()
            .all(|text| report.contains(text))
    );
    assert_eq!(report.matches("src=").count(), report.matches("src=\"data:").count());
}

#[test]
fn the_json_follows_the_contract() {
    let dir = TestDir::new();
    dir.put(
        "kit.obj",
        &[
            ("bracket", ell(50.0)),
            ("slab", block([0.0, -20.0, 0.0], [100.0, 0.0, 50.0])),
            ("pin", moved(&rod(5.0, 30.0, 32), [80.0, 50.0, 25.0])),
        ],
    );
    assert_eq!(dir.run("hitbox kit.obj --units mm --up y --format json").status, 0);

    let set = dir.json("hitboxes/kit.hitbox.json");
    assert_eq!(set["format"], 1);
    assert_eq!(set["output_from_file"], json!([[0.001, 0.0, 0.0], [0.0, 0.001, 0.0], [0.0, 0.0, 0.001]]));
    let body = &set["bodies"][0];
    assert_eq!(
        [&body["name"], &body["role"], &body["parts"], &body["absorbed"]],
        [&json!("frame"), &json!("frame"), &json!(["bracket", "slab", "pin"]), &json!([])]
    );
    let shapes = body["shapes"].as_array().unwrap();
    assert_eq!((&shapes[0]["kind"], shapes[0]["points"][0].as_array().unwrap().len()), (&json!("hull"), 3));
    assert!(shapes[0]["triangles"].as_array().unwrap().len() >= 8);
    assert_eq!(
        shapes[2],
        json!({"parts": ["slab"], "error": 0.0, "kind": "box", "centre": [0.05, -0.01, 0.025], "rotation": [0.0, 0.0, 0.0, 1.0], "half_extents": [0.05, 0.01, 0.025]})
    );
    let pin = ["kind", "centre", "axis", "radius", "half_height"].map(|key| shapes[3][key].clone());
    assert_eq!(json!(pin), json!(["cylinder", [0.08, 0.065, 0.025], [0.0, 1.0, 0.0], 0.005, 0.015]));
}

#[test]
fn the_obj_and_the_glb_hold_the_same_shapes_as_the_json() {
    let dir = TestDir::with_robot();
    dir.run("hitbox robot.glb --format json,obj,glb,obj");
    let count = dir.json("hitboxes/robot.hitbox.json")["bodies"][0]["shapes"].as_array().unwrap().len();
    let [from_obj, from_glb] = ["obj", "glb"].map(|ending| {
        let run = dir.run(&format!("parts hitboxes/robot.hitbox.{ending} --units m --up y --json"));
        serde_json::from_str::<Value>(&run.stdout).unwrap()["parts"].as_array().unwrap().clone()
    });
    assert_eq!((from_obj.len(), from_glb.len()), (count, count));
    for (obj, glb) in from_obj.iter().zip(&from_glb) {
        assert!((0..3).all(|axis| {
            (obj["centre"][axis].as_f64().unwrap() - glb["centre"][axis].as_f64().unwrap()).abs() < 1e-7
        }));
    }
    assert!(from_glb.windows(2).all(|pair| pair[0]["colour"] != pair[1]["colour"]));
}

#[test]
fn any_number_of_threads_gives_the_same_bytes() {
    let dir = TestDir::with_robot();
    for flags in ["--format json,obj,glb,html", "--merge", "--merge --max-hulls 10"] {
        let [one, five] = [1, 5].map(|threads| {
            assert_eq!(
                dir.run(&format!("hitbox robot.glb -o {threads} --threads {threads} {flags}")).status,
                0
            );
            dir.files(&threads.to_string())
        });
        assert!(one == five, "{flags}");
    }
}

#[test]
fn guesses_are_stated_and_flags_turn_the_model() {
    let dir = TestDir::new();
    let guessed = dir.run("hitbox bracket.obj");
    assert!(
        guessed.stderr.contains("mm was guessed") && guessed.stderr.contains("y was guessed"),
        "{}",
        guessed.stderr
    );
    assert!(guessed.stdout.contains("100.0 × 100.0 × 50.0 mm"));

    let told = dir.run("hitbox bracket.obj --units cm --up -z --forward x");
    assert_eq!(told.stderr, "");
    assert_eq!(
        dir.json("hitboxes/bracket.hitbox.json")["output_from_file"],
        json!([[0.0, -0.01, 0.0], [0.0, 0.0, -0.01], [0.01, 0.0, 0.0]])
    );
}

#[test]
fn a_bad_model_stops_no_other_and_leaves_its_earlier_output() {
    let dir = TestDir::new();
    dir.put("other.obj", &[("other", ell(20.0))]);
    dir.run("hitbox bracket.obj");
    let before = dir.files("hitboxes");
    std::fs::write(dir.path("bracket.obj"), "v 0 0 nan\n").unwrap();

    let run = dir.run("hitbox bracket.obj missing.glb other.obj --json");
    assert_eq!(run.status, 2);
    assert!(
        run.stderr.contains("error: bracket.obj: line 1: `nan` is not a finite number"),
        "{}",
        run.stderr
    );
    let report: Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!(json!([0, 1, 2].map(|model| &report["models"][model]["status"])), json!([2, 2, 0]));
    assert_eq!(report["models"][2]["shapes"], 2);
    assert_eq!(dir.files("hitboxes")[1..4], before[1..]);
    assert_eq!(dir.files("hitboxes").len(), 7);
}

#[test]
fn a_missed_tolerance_is_written_shown_and_exits_with_1() {
    let dir = TestDir::new();
    let run = dir.run("hitbox bracket.obj --tolerance 1mm --max-hulls 1");
    assert_eq!(run.status, 1);
    assert!(run.stderr.contains("over the tolerance of 1.00 mm"), "{}", run.stderr);
    assert!((dir.json("hitboxes/bracket.hitbox.json")["error"].as_f64().unwrap() - 0.025).abs() < 3e-4);
    assert!(dir.json("hitboxes/bracket.hitbox.json")["tolerance"].is_null(), "it was not kept");
    assert_eq!(dir.run("hitbox bracket.obj --max-hulls 1").status, 0);
}

#[test]
fn bad_usage_exits_with_2_and_writes_nothing() {
    let dir = TestDir::with_robot();
    for (words, cause) in [
        ("hitbox bracket.obj sub/Bracket.stl", "same stem"),
        ("hitbox bracket.obj --tolerance 1", "needs a unit"),
        ("hitbox bracket.obj --max-vertices 4", "room for 8"),
        ("hitbox bracket.obj --format json,fbx", "`fbx` is not a format"),
        ("hitbox bracket.obj --up y --forward -y", "in line with up"),
        ("rig robot.glb --max-hulls 2", "the least that would do is"),
    ] {
        let run = dir.run(words);
        assert!(run.status == 2 && run.stderr.contains(cause), "{words}: {}", run.stderr);
    }
    assert!(!dir.path("hitboxes").exists());
}

#[test]
fn an_output_folder_that_cannot_be_made_exits_with_3() {
    let run = TestDir::new().run("hitbox bracket.obj -o bracket.obj/out");
    assert!(run.status == 3 && run.stderr.contains("could not write"), "{}", run.stderr);
}

#[test]
fn names_stay_text() {
    let dir = TestDir::new();
    let name = "<script>\"a\" & \u{1b}[2J ../#b";
    dir.put("odd.obj", &[(name, ell(50.0))]);
    assert_eq!(dir.run("hitbox odd.obj --format json,obj,html").status, 0);
    assert_eq!(dir.json("hitboxes/odd.hitbox.json")["bodies"][0]["parts"][0], name);
    assert!(!dir.text("hitboxes/odd.hitbox.html").contains("<script"));
    assert!(
        dir.text("hitboxes/odd.hitbox.obj")
            .lines()
            .filter(|line| line.starts_with("o "))
            .all(|line| line.split([' ', '#']).count() == 2)
    );
    assert!(!dir.run("parts odd.obj").stdout.contains('\u{1b}'));
}

#[test]
fn parts_lists_every_id_and_draws_them() {
    let dir = TestDir::with_robot();
    let run = dir.run("parts robot.glb");
    assert_eq!(run.status, 0);
    assert!(
        run.stdout.lines().any(|line| line.split_whitespace().take(2).eq(["28", "Drum"])),
        "{}",
        run.stdout
    );

    let picture = image::open(dir.path("hitboxes/robot.parts.png")).unwrap().into_rgb8();
    let is_coloured =
        |pixel: &&image::Rgb<u8>| pixel.0.iter().max().unwrap() - pixel.0.iter().min().unwrap() > 30;
    assert!(picture.pixels().filter(is_coloured).count() > picture.pixels().len() / 10);
}
