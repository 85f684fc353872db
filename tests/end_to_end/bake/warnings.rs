//! What a bake has to say about CAD, and what it takes from the project for it.

use crate::dir::TestDir;
use crate::solids::block;

/// A project with a CAD robot, `cad/robot.glb`.
fn with_robot() -> TestDir {
    let dir = TestDir::with_sample("twin_ring");
    dir.write("pitcrew.toml", "format = 1");
    std::fs::create_dir(dir.path("cad")).unwrap();
    std::fs::rename(dir.path("robot.glb"), dir.path("cad/robot.glb")).unwrap();
    dir
}

/// A project with a set, `pen`, that has a CAD piece. Its unit and its up axis must be guessed.
fn with_piece() -> TestDir {
    let dir = TestDir::new();
    dir.write("pitcrew.toml", "format = 1");
    let pieces = "{ id = 'floor', at = [-1, 0, -1], repeat = [2, 2] }, { id = 'lump', at = [1.5, 0.15, 0] }";
    dir.write("sets/pen.toml", format!("format = 1\npiece = [{pieces}]"));
    dir.write("pieces/lump.obj", crate::obj_text(&[("lump", block([0.0; 3], [300.0; 3]))]));
    dir
}

#[test]
fn a_warning_is_given_once_whether_its_job_is_baked_up_to_date_or_from_a_cache() {
    let dir = with_piece();
    dir.write("sets/twin.toml", dir.text("sets/pen.toml"));
    dir.write("cad/bracket.obj", dir.text("bracket.obj"));
    let jobs = "--only sets/pen --only sets/twin --only cad/* --only sets/showcase --json";
    let runs = ["--cache cache", "-o baked", "--check", "--cache cache -o other"]
        .map(|flags| dir.run(&format!("bake {jobs} {flags}")));
    assert_eq!(runs.each_ref().map(|run| run.document()["baked"].clone()), [4, 0, 0, 0]);
    for run in &runs {
        for about in
            ["warning: bracket: the file states no unit", "warning: the piece lump: the file states no unit"]
        {
            assert_eq!(run.stderr.matches(about).count(), 1, "{}", run.stderr);
        }
        assert_eq!(run.document()["warnings"].as_array().unwrap().len(), run.stderr.lines().count());
        assert_eq!(run.stderr, runs[0].stderr);
    }
    for words in ["set check pen --json", "fight bracket --set pen --seconds 0.1 --json"] {
        let run = dir.run(words);
        assert!(run.document()["warnings"].to_string().contains("the piece lump"), "{}", run.stderr);
    }
}

#[test]
fn a_correction_that_matches_nothing_fails_every_command() {
    let dir = with_piece();
    dir.write("cad/bracket.obj", dir.text("bracket.obj"));
    for file in ["cad/bracket", "pieces/lump"] {
        dir.write(&format!("{file}.pitcrew.toml"), "format = 1\n[[part]]\nid = 'Antenna'\nignore = true");
    }
    for words in [
        "hitbox cad/bracket.obj",
        "bot check bracket",
        "drop bracket",
        "bake --only cad/*",
        "bake --only sets/showcase",
        "bake --only sets/pen",
        "set check pen",
    ] {
        let run = dir.run(words);
        let is_named = run.stderr.contains(r#"line 2: id = "Antenna" matches nothing"#);
        assert!(run.status == 2 && is_named, "{words}: {}", run.stderr);
    }
    dir.write("pieces/lump.pitcrew.toml", "format = 1\n[[body]]\nname = 'flipper'\nrpm = 1");
    assert!(dir.run("set check pen").stderr.contains(r#"name = "flipper" matches nothing"#));

    std::fs::rename(dir.path("cad/bracket.obj"), dir.path("cad/bracket_v2.obj")).unwrap();
    let run = dir.run("bake --only cad/*");
    assert_eq!(run.stderr.matches("is beside no model").count(), 1, "{}", run.stderr);
}

#[test]
fn a_whir_follows_the_projects_tip_speed() {
    let dir = with_robot();
    let whirs = [65, 30].map(|speed| {
        let class = format!("format = 1\n[[class]]\nid = 'beetleweight'\nlimit = 1.361\ntip_speed = {speed}");
        dir.write("catalogue.toml", &class);
        assert_eq!(dir.run("bake --only cad/* --json").document()["baked"], 1);
        dir.files("baked/audio/whir")
    });
    assert!(whirs[0] != whirs[1]);
}
