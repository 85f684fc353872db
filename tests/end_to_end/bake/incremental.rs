//! What is rebuilt, what is removed, and what survives a failure.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::Value;

use crate::dir::TestDir;

const DOT: &str = "format = 1\nsize = 32\n[[layer]]\ncolour = '#ff0000'\nshapes = [{ circle = 0.5 }]\n";
const BEEP: &str = "format = 1\nfamily = 'interface'\nseconds = 0.1\n[[voice]]\nsource.tone = { wave = 'sine', hertz = 440 }\n";
/// One triangle, whose vertices are in `my data.bin`.
const FIN: &str = r#"{"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5121, "type": "VEC3", "count": 3}],
    "bufferViews": [{"buffer": 0, "byteLength": 9}], "buffers": [{"uri": "my%20data.bin", "byteLength": 9}]}"#;

fn project() -> TestDir {
    let dir = TestDir::new();
    dir.write("pitcrew.toml", "format = 1");
    [("decals/dot.toml", DOT), ("decals/spot.toml", DOT), ("sounds/beep.toml", BEEP)]
        .iter()
        .for_each(|(name, text)| dir.write(name, text));
    dir
}

/// The exit status, and each job that was not up to date, with its state and its reason.
fn bake(dir: &TestDir, flags: &str) -> (i32, Vec<String>) {
    let run = dir.run(format!("bake --json {flags}").trim());
    let text = |value: &Value| value.as_str().map(str::to_owned);
    let line = |job: &Value| {
        Some(format!("{} {}: {}", text(&job["state"])?, text(&job["name"])?, text(&job["reason"])?))
    };
    (run.status, run.document()["jobs"].as_array().unwrap().iter().filter_map(line).collect())
}

fn baked() -> TestDir {
    let dir = project();
    assert_eq!(bake(&dir, "").0, 0);
    dir
}

#[test]
fn editing_one_decal_rebuilds_it_and_the_atlas_and_touches_nothing_else() {
    let dir = baked();
    let times = || -> Vec<_> {
        dir.files("baked")
            .into_iter()
            .map(|(path, _)| (dir.path("baked").join(&path).metadata().unwrap().modified().unwrap(), path))
            .collect()
    };
    let before = times();
    assert_eq!((bake(&dir, ""), times()), ((0, vec![]), before.clone()));

    dir.write("decals/dot.toml", DOT.replace("ff0000", "00ff00"));
    assert_eq!(
        bake(&dir, "").1,
        ["baked atlas: decals/dot.toml changed", "baked decals/dot: decals/dot.toml changed"]
    );
    let touched: Vec<String> =
        times().into_iter().filter(|file| !before.contains(file)).map(|(_, path)| path).collect();
    assert_eq!(touched, ["decals/atlas/colour.png", "decals/dot.png", "manifest.json"]);
}

#[test]
fn a_file_that_a_recipe_names_is_one_of_its_inputs() {
    let dir = baked();
    let svg = |fill| {
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1"><rect width="2" height="1" fill="{fill}"/></svg>"#
        )
    };
    dir.write("decals/dot.toml", "format = 1\nsize = 32\nsvg = 'logo.svg'");
    for (fill, colour) in [("blue", [0, 0, 255]), ("lime", [0, 255, 0])] {
        dir.write("decals/logo.svg", svg(fill));
        assert_eq!(bake(&dir, "--only decals/dot").1.len(), 1);
        let picture = image::open(dir.path("baked/decals/dot.png")).unwrap().into_rgba8();
        assert_eq!(
            (&picture[(16, 16)].0[..3], picture[(16, 16)].0[3], picture[(16, 2)].0[3]),
            (&colour[..], 255, 0)
        );
    }

    dir.write("cad/fin.gltf", FIN);
    dir.write("cad/my data.bin", "\0\0\0\u{1}\0\0\0\u{1}\0");
    bake(&dir, "");
    dir.write("cad/my data.bin", "\0\0\0\u{2}\0\0\0\u{1}\0");
    assert_eq!(bake(&dir, "--only cad/*"), (0, vec!["baked cad/fin: cad/my data.bin changed".to_owned()]));
}

#[test]
fn stale_files_go_but_only_those_that_we_wrote() {
    let dir = baked();
    ["decals/dot.toml", "decals/spot.toml"]
        .iter()
        .for_each(|name| std::fs::remove_file(dir.path(name)).unwrap());
    dir.write("baked/decals/spot.png", "repainted by hand");
    dir.write("baked/decals/notes.txt", "mine");
    let manifest = dir.text("baked/manifest.json").replace("decals/atlas/atlas.json", "../bracket.obj");
    dir.write("baked/manifest.json", &manifest);
    assert_eq!(bake(&dir, "").1.len(), 3);
    let left: Vec<String> = dir.files("baked/decals").into_iter().map(|(path, _)| path).collect();
    assert_eq!(left, ["atlas/atlas.json", "notes.txt", "spot.png"]);
    assert!(dir.path("bracket.obj").exists());
}

#[test]
fn a_check_writes_nothing_and_finds_what_is_stale_or_changed() {
    let dir = project();
    assert!(bake(&dir, "--check").0 == 1 && !dir.path("baked").exists());
    bake(&dir, "");
    assert_eq!(bake(&dir, "--check"), (0, vec![]));

    dir.write("baked/audio/beep.wav", "torn");
    let before = dir.files("baked");
    assert_eq!(
        bake(&dir, "--check"),
        (1, vec!["stale audio/beep: audio/beep.wav has been changed".to_owned()])
    );
    assert!(dir.files("baked") == before);
    assert_eq!((bake(&dir, "").1.len(), bake(&dir, "--check").0), (1, 0));
}

#[test]
fn a_bad_recipe_fails_alone_and_keeps_its_earlier_files() {
    let dir = baked();
    let before = dir.files("baked/decals");
    dir.write("decals/dot.toml", DOT.replace("circle", "cirle"));
    dir.write("sounds/beep.toml", BEEP.replace("440", "880"));
    let run = dir.run("bake --only decals/* --only audio/* --json");
    assert_eq!((run.status, &run.document()["baked"], &run.document()["failed"]), (2, &1.into(), &1.into()));
    assert!(
        run.stderr.contains("dot.toml: line 5: there is no key `cirle` here; did you mean `circle`?"),
        "{}",
        run.stderr
    );
    assert!(dir.files("baked/decals") == before);
}

#[test]
fn what_is_made_from_a_bad_recipe_fails_too_and_is_not_baked_without_it() {
    let dir = baked();
    let before = dir.files("baked/decals/atlas");
    dir.write("decals/dot.toml", DOT.replace("circle", "cirle"));
    let run = dir.run("bake --only atlas --only decals/*");
    assert!(run.stdout.contains("2 failed") && run.stderr.matches("cirle").count() == 1, "{}", run.stderr);
    assert!(dir.files("baked/decals/atlas") == before);

    dir.write("textures/floor.toml", "format = 1\nsise = 32");
    assert_eq!(dir.run("bake --only sets/arena").status, 2);
}

#[test]
fn absurd_recipes_are_refused_at_once() {
    let heavy = DOT.replace("size = 32", "size = 4096\nvariants = 16").replace("0.5", "0.5, copies = 500");
    for (name, text, cause) in [
        (
            "decals/dot.toml",
            DOT.replace("32", "100000"),
            "line 2: `size`: 100000 is not a whole number from 8 to 4096",
        ),
        ("decals/dot.toml", heavy, "too long to draw"),
        ("decals/dot.toml", DOT.replace("0.5", "0.5, box = [1, 1]"), "line 5: a shape is one of"),
        (
            "decals/dot.toml",
            "format = 1\nsvg = '../../x.svg'".to_owned(),
            "line 2: ../../x.svg: it is outside the folder",
        ),
        ("decals/Dot.2.toml", DOT.to_owned(), "name must be lower-case"),
        ("sounds/beep.toml", BEEP.replace("0.1", "1e9"), "line 3: `seconds`"),
        (
            "sounds/beep.toml",
            BEEP.replace("0.1", "1\nloop = true").replace("440", "[440, 880]"),
            "must end where it began",
        ),
    ] {
        let dir = project();
        dir.write(name, &text);
        let run = dir.run("bake --check");
        assert!(run.status == 2 && run.stderr.contains(cause), "{}", run.stderr);
    }
}

#[test]
fn shards_fill_a_cache_that_can_be_moved_and_gives_the_same_library() {
    let (dir, other) = (baked(), project());
    let counts = [1, 2, 3]
        .map(|shard| bake(&other, &format!("--shard {shard}/3 -o shard{shard} --cache here")).1.len());
    std::fs::rename(other.path("here"), other.path("there")).unwrap();
    let (first, _) = other.files("there").remove(0);
    other.write(&format!("there/{first}"), "damaged");

    let report = other.run("bake --cache there --json").document();
    assert_eq!(
        (&report["baked"], &report["cached"]),
        (&1.into(), &(counts.iter().sum::<usize>() - 1).into())
    );
    assert!(counts.iter().all(|&count| count > 0) && other.files("baked") == dir.files("baked"));
}

#[test]
fn two_bakes_at_once_take_turns() {
    let dir = project();
    let runs = [(); 2].map(|()| dir.command("bake --json").stdout(Stdio::piped()).spawn().unwrap());
    let counts = runs.map(|run| {
        serde_json::from_slice::<Value>(&run.wait_with_output().unwrap().stdout).unwrap()["baked"]
            .as_u64()
            .unwrap()
    });
    assert!(counts[0].min(counts[1]) == 0 && bake(&dir, "--check").0 == 0, "{counts:?}");
}

#[test]
fn a_write_that_fails_leaves_a_true_manifest_and_no_orphan() {
    let dir = baked();
    dir.write("decals/dot.toml", DOT.replace("ff0000", "00ff00"));
    dir.write("decals/ink.toml", DOT);
    dir.write("sounds/boop.toml", BEEP);
    std::fs::remove_dir_all(dir.path("baked/audio")).unwrap();
    dir.write("baked/audio", "in the way of a folder");
    assert_eq!(dir.run("bake --only decals/* --only audio/*").status, 3);
    assert!(
        dir.json("baked/manifest.json")["jobs"]["decals/dot"].is_null()
            && dir.path("baked/decals/ink.png").exists()
    );

    ["decals/ink.toml", "sounds/boop.toml", "baked/audio"]
        .iter()
        .for_each(|name| std::fs::remove_file(dir.path(name)).unwrap());
    dir.write("baked/.pitcrew-staging-abc123/in-use", "");
    assert_eq!((dir.run("bake").stderr.as_str(), bake(&dir, "--check").0), ("", 0));
    assert!(
        !dir.path("baked/decals/ink.png").exists() && !dir.path("baked/.pitcrew-staging-abc123").exists()
    );
}

#[test]
fn watching_bakes_again_on_a_save() {
    let dir = baked();
    let mut watcher = dir.command("bake --watch").stdout(Stdio::piped()).spawn().unwrap();
    let (sender, lines) = std::sync::mpsc::channel();
    let output = BufReader::new(watcher.stdout.take().unwrap());
    std::thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
    let sees = |start: &str| {
        std::iter::from_fn(|| lines.recv_timeout(std::time::Duration::from_secs(120)).ok())
            .any(|line| line.starts_with(start))
    };

    let is_watching = sees("watching");
    dir.write("sounds/beep.toml", BEEP.replace("440", "880"));
    let has_baked = sees("baked    audio/beep");
    watcher.kill().and_then(|()| watcher.wait()).unwrap();
    assert!(is_watching && has_baked);
}

#[test]
#[cfg(unix)]
fn a_link_may_lead_across_the_project_and_not_out_of_it() {
    let (dir, elsewhere) = (project(), TestDir::new());
    let link =
        |target: std::path::PathBuf, name: &str| std::os::unix::fs::symlink(target, dir.path(name)).unwrap();
    let svg =
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><rect width="1" height="1"/></svg>"#;
    dir.write("art/logo.svg", svg);
    elsewhere.write("secret.svg", svg);
    elsewhere.write("secret.bin", "\0\0\0\u{1}\0\0\0\u{1}\0");
    dir.write("cad/fin.gltf", FIN);
    link("../art/logo.svg".into(), "decals/logo.svg");
    link(elsewhere.path(""), "decals/more");
    link(elsewhere.path("secret.bin"), "cad/my data.bin");

    dir.write("decals/dot.toml", "format = 1\nsvg = 'logo.svg'");
    dir.write("decals/spot.toml", "format = 1\nsvg = 'more/secret.svg'");
    assert_eq!(bake(&dir, "--only decals/dot").0, 0);
    for words in ["bake --only decals/spot", "bake --only cad/fin", "hitbox cad/fin.gltf"] {
        let run = dir.run(words);
        assert!(run.status == 2 && run.stderr.contains("a link to a file outside"), "{}", run.stderr);
    }
}
