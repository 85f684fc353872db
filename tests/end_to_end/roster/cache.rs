//! Each stage that has to be done leaves one entry in the cache.

use super::*;

fn entries(dir: &TestDir) -> usize {
    dir.files("cache/rig-1").len()
}

#[test]
fn only_the_stages_that_a_change_bears_on_are_done_again() {
    let dir = TestDir::new().project();
    let stages_for = |robot_file: &str, words: &str| {
        let before = entries(&dir);
        dir.enter("bot", &Build::spinner(), robot_file);
        dir.done(words);
        entries(&dir) - before
    };
    dir.enter("bot", &Build::spinner(), "tolerance = '5%'");
    dir.done("bake --only cad/*");
    for words in ["fight bot --seconds 0.1", "bot check bot", "audit", "rig cad/bot.obj"] {
        assert_eq!(stages_for("tolerance = '5%'", words), 0, "{words}");
    }
    assert_eq!(
        stages_for("tolerance = '5%'\ntitle = 'New'\nhealth = 5\n[drive]\ngrip = 2", "bake --only cad/*"),
        0
    );
    assert_eq!(dir.json("baked/hitboxes/bot.hitbox.json")["rig"]["title"], "New");
    assert_eq!(stages_for("tolerance = '4%'", "bot check bot"), 1);
    assert_eq!(stages_for("tolerance = '4%'\n[[part]]\nid = 'lid'\ntolerance = '2%'", "bot check bot"), 1);
    assert_eq!(stages_for("tolerance = '4%'\n[[part]]\nid = 'lid'\nignore = true", "bot check bot"), 2);
}

#[test]
fn a_cached_rig_gives_the_same_files_and_warnings_and_a_damaged_one_is_made_again() {
    let dir = TestDir::with_sample("garage_built");
    let rig = || {
        let run = dir.run("rig robot.glb --tolerance 3% --format json,obj,godot,html");
        (run.stderr, dir.files("hitboxes"))
    };
    let first = rig();
    assert!(!first.0.is_empty() && rig() == first);
    for (name, bytes) in dir.files("cache/rig-1") {
        dir.write(&format!("cache/rig-1/{name}"), &bytes[..bytes.len() / 2]);
    }
    assert!(rig() == first);

    let (progress, warnings) = Default::default();
    let robot = pitcrew::read_robot(dir.path("robot.glb"), &Default::default(), &warnings).unwrap();
    let mut options = robot.options();
    options.fit.tolerance = Some("3%".parse().unwrap());
    let uncached = pitcrew::rig(&robot, &options, &progress, &warnings).unwrap();
    for (name, bytes) in [pitcrew::Format::Json, pitcrew::Format::Obj]
        .into_iter()
        .flat_map(|it| pitcrew::export(&uncached, it, &[]))
    {
        assert!(dir.text(&format!("hitboxes/{name}")).as_bytes() == bytes, "{name}");
    }
}

#[test]
fn a_change_to_a_file_that_the_model_names_is_seen() {
    let dir = TestDir::new();
    dir.write("bracket.obj", format!("mtllib paint.mtl\nusemtl paint\n{}", dir.text("bracket.obj")));
    let is_missing = || dir.run("rig bracket.obj --format json").stderr.contains("material library");
    assert!(is_missing());
    dir.write("PAINT.mtl", "newmtl paint\nKd 1 0 0\n");
    assert!(!is_missing());
}
