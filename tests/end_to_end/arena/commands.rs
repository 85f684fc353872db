//! `pitcrew fight` and `pitcrew drop`.

use serde_json::json;

use crate::dir::TestDir;

#[test]
fn one_seed_gives_one_fight_at_any_thread_count_and_other_seeds_give_others() {
    let dir = TestDir::new();
    for bots in ["heron springtail", "undercutter waist_drum"] {
        let fight = |flags: &str| dir.run(&format!("fight {bots} --seconds 6 --json {flags}")).document();
        let one = fight("--seed 1 --threads 1");
        // So that it is rigged again too.
        let _ = std::fs::remove_dir_all(dir.path("cache"));
        assert_eq!(one, fight("--seed 1 --threads 4"));
        assert_ne!(one["state_hash"], fight("--seed 2")["state_hash"]);
        assert_eq!(
            [&one["ended_by"], &one["seconds"], &one["status"]],
            [&json!("decision"), &json!(6.0), &json!(0)]
        );
        assert!(one["hits"].as_u64() > Some(0) && bots.contains(one["winner"].as_str().unwrap()));
    }
}

#[test]
fn a_cad_robot_says_which_figures_it_took_from_its_class() {
    let dir = TestDir::with_robot();
    let run = dir.run("fight robot.glb --seconds 1");
    assert!(run.stdout.contains("robot 1") && run.stdout.contains("robot 2"), "{}", run.stdout);
    for figure in ["beetleweight class's", "top speed", "wheel torque", "weapon speed", "health"] {
        assert!(run.stderr.contains(figure), "{}", run.stderr);
    }
    let stated = "format = 1\nclass = 'beetleweight'\nhealth = 500\n[drive]\ntop_speed = 2\ntorque = 0.3\ngrip = 1\n\
        [[body]]\nname = 'weapon'\nrpm = 12000\ntorque = 0.1";
    dir.write("robot.pitcrew.toml", stated);
    let run = dir.run("fight robot.glb --seconds 1");
    assert_eq!((run.status, run.stderr.as_str()), (0, ""));
}

#[test]
fn flags_that_describe_a_file_leave_the_projects_robot_alone() {
    let run =
        TestDir::with_robot().run("fight robot.glb waist_drum --weapon none --seconds 1 --json").document();
    let has_weapon = |side: usize| run["sides"][side]["warnings"].to_string().contains("weapon speed");
    assert_eq!([0, 1].map(has_weapon), [false, true], "{run}");
}

#[test]
fn a_lone_bot_meets_a_sparring_bot_and_a_mismatch_is_warned_of() {
    let dir = TestDir::new();
    let alone = dir.run("fight heron --seconds 1 --json").document();
    assert!(alone["sides"][1]["name"].as_str().unwrap().starts_with("sparring_"));
    let run = dir.run("fight garage_built heron --seconds 1 --json");
    assert!(run.document()["class"] == "lightweight" && run.stderr.contains("outmatched"), "{}", run.stderr);
}

#[test]
fn the_projects_feel_rules_its_fights() {
    let dir = TestDir::new();
    dir.run("new game");
    let manifest = dir.text("game/pitcrew.toml");
    let fight = |feel: &str| {
        dir.write("game/pitcrew.toml", format!("{manifest}\n[feel]\n{feel}"));
        dir.run("fight millrace gavel --project game --json")
    };
    let harmless = fight("damage = 0\nmatch_seconds = 4").document();
    assert_eq!(
        [&harmless["hits"], &harmless["seconds"], &harmless["winner"]],
        [&json!(0), &json!(4.0), &json!(null)]
    );
    assert_eq!(fight("damage = 10\nmatch_seconds = 20").document()["ended_by"], "knock_out");
    let run = fight("gyroscopic = 2");
    assert!(run.status == 2 && run.stderr.contains("pitcrew.toml: line"), "{}", run.stderr);
}

#[test]
fn drop_reports_each_pose_and_exits_1_on_a_fault() {
    let dir = TestDir::with_sample("twin_ring");
    let run = dir.run("drop undercutter --json");
    let document = run.document();
    let poses = document["poses"].as_array().unwrap();
    let names: Vec<_> = poses.iter().map(|pose| pose["name"].as_str().unwrap()).collect();
    assert_eq!((run.status, names), (0, vec!["upright", "inverted", "nose", "tail", "left", "right"]));
    assert!(poses.iter().all(|pose| pose["settled"] == true && pose["sink"].as_f64() < Some(0.001)));

    let run = dir.run("drop robot.glb --up -y --forward z");
    assert!(run.status == 1 && run.stderr.contains("it is propped"), "{}", run.stderr);
}

#[test]
fn bad_input_is_named() {
    let dir = TestDir::new();
    let cases = [
        ("fight heron herron", "did you mean `heron`?"),
        ("fight heron gavel --seconds -1", "above 0"),
        ("fight heron gavel --seconds NaN", "above 0"),
        ("drop missing.glb", "missing.glb"),
    ];
    for (words, cause) in cases {
        let run = dir.run(words);
        assert!(run.status == 2 && run.stderr.contains(cause), "{words}: {}", run.stderr);
    }

    dir.run("new game");
    dir.write("game/catalogue.toml", "format = 1\nclass = [{ id = 'lightweight', limit = 27.2, arena = 1 }]");
    let run = dir.run("fight heron gavel --project game");
    assert!(run.status == 2 && run.stderr.contains("the set `arena` takes 0.50 m"), "{}", run.stderr);
}

#[test]
fn writing_the_grip_that_a_warning_gives_changes_nothing() {
    let dir = TestDir::with_robot();
    let fight = || dir.run("fight robot.glb --tolerance 3% --seconds 2 --json");
    let before = fight();
    let grip = before.stderr.split_once("grip ").unwrap().1.split([',', '\n']).next().unwrap();
    assert!(grip.parse::<f64>().unwrap() > 1.0, "its forks bear some of its weight");
    dir.write("robot.pitcrew.toml", format!("format = 1\ndrive.grip = {grip}"));
    assert_eq!(fight().document()["state_hash"], before.document()["state_hash"]);
}
