//! What is rebuilt, what is removed, and what survives a failure.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::Value;

use crate::desk::Desk;

const DOT: &str = "format = 1\nsize = 32\n[[layer]]\ncolour = '#ff0000'\nshapes = [{ circle = 0.5 }]\n";
const BEEP: &str = "format = 1\nfamily = 'interface'\nseconds = 0.1\n[[voice]]\nsource.tone = { wave = 'sine', hertz = 440 }\n";
/// One triangle, whose vertices are in `my data.bin`.
const FIN: &str = r#"{"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5121, "type": "VEC3", "count": 3}],
    "bufferViews": [{"buffer": 0, "byteLength": 9}], "buffers": [{"uri": "my%20data.bin", "byteLength": 9}]}"#;

fn project() -> Desk {
    let desk = Desk::new();
    desk.write("pitcrew.toml", "format = 1");
    [("decals/dot.toml", DOT), ("decals/spot.toml", DOT), ("sounds/beep.toml", BEEP)]
        .iter()
        .for_each(|(name, text)| desk.write(name, text));
    desk
}

/// The exit status, and each job that was not up to date, with its state and its reason.
fn bake(desk: &Desk, flags: &str) -> (i32, Vec<String>) {
    let run = desk.run(format!("bake --json {flags}").trim());
    let text = |value: &Value| value.as_str().map(str::to_owned);
    let line = |job: &Value| {
        Some(format!("{} {}: {}", text(&job["state"])?, text(&job["name"])?, text(&job["reason"])?))
    };
    (run.status, run.document()["jobs"].as_array().unwrap().iter().filter_map(line).collect())
}

fn baked() -> Desk {
    let desk = project();
    assert_eq!(bake(&desk, "").0, 0);
    desk
}

#[test]
fn editing_one_decal_rebuilds_it_and_the_atlas_and_touches_nothing_else() {
    let desk = baked();
    let times = || -> Vec<_> {
        desk.files("baked")
            .into_iter()
            .map(|(path, _)| (desk.path("baked").join(&path).metadata().unwrap().modified().unwrap(), path))
            .collect()
    };
    let before = times();
    assert_eq!((bake(&desk, ""), times()), ((0, vec![]), before.clone()));

    desk.write("decals/dot.toml", &DOT.replace("ff0000", "00ff00"));
    assert_eq!(
        bake(&desk, "").1,
        ["baked atlas: decals/dot.toml changed", "baked decals/dot: decals/dot.toml changed"]
    );
    let touched: Vec<String> =
        times().into_iter().filter(|file| !before.contains(file)).map(|(_, path)| path).collect();
    assert_eq!(touched, ["decals/atlas/colour.png", "decals/dot.png", "manifest.json"]);
}

#[test]
fn a_file_that_a_recipe_names_is_one_of_its_inputs() {
    let desk = baked();
    let svg = |fill| {
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1"><rect width="2" height="1" fill="{fill}"/></svg>"#
        )
    };
    desk.write("decals/dot.toml", "format = 1\nsize = 32\nsvg = 'logo.svg'");
    for (fill, colour) in [("blue", [0, 0, 255]), ("lime", [0, 255, 0])] {
        desk.write("decals/logo.svg", &svg(fill));
        assert_eq!(bake(&desk, "--only decals/dot").1.len(), 1);
        let picture = image::open(desk.path("baked/decals/dot.png")).unwrap().into_rgba8();
        assert_eq!(
            (&picture[(16, 16)].0[..3], picture[(16, 16)].0[3], picture[(16, 2)].0[3]),
            (&colour[..], 255, 0)
        );
    }

    desk.write("cad/fin.gltf", FIN);
    desk.write("cad/my data.bin", "\0\0\0\u{1}\0\0\0\u{1}\0");
    bake(&desk, "");
    desk.write("cad/my data.bin", "\0\0\0\u{2}\0\0\0\u{1}\0");
    assert_eq!(bake(&desk, "--only cad/*"), (0, vec!["baked cad/fin: cad/my data.bin changed".to_owned()]));
}

#[test]
fn stale_files_go_but_only_those_that_we_wrote() {
    let desk = baked();
    ["decals/dot.toml", "decals/spot.toml"]
        .iter()
        .for_each(|name| std::fs::remove_file(desk.path(name)).unwrap());
    desk.write("baked/decals/spot.png", "repainted by hand");
    desk.write("baked/decals/notes.txt", "mine");
    let manifest = desk.text("baked/manifest.json").replace("decals/atlas/atlas.json", "../bracket.obj");
    desk.write("baked/manifest.json", &manifest);
    assert_eq!(bake(&desk, "").1.len(), 3);
    let left: Vec<String> = desk.files("baked/decals").into_iter().map(|(path, _)| path).collect();
    assert_eq!(left, ["atlas/atlas.json", "notes.txt", "spot.png"]);
    assert!(desk.path("bracket.obj").exists());
}

#[test]
fn a_check_writes_nothing_and_finds_what_is_stale_or_changed() {
    let desk = project();
    assert!(bake(&desk, "--check").0 == 1 && !desk.path("baked").exists());
    bake(&desk, "");
    assert_eq!(bake(&desk, "--check"), (0, vec![]));

    desk.write("baked/audio/beep.wav", "torn");
    let before = desk.files("baked");
    assert_eq!(
        bake(&desk, "--check"),
        (1, vec!["stale audio/beep: audio/beep.wav has been changed".to_owned()])
    );
    assert!(desk.files("baked") == before);
    assert_eq!((bake(&desk, "").1.len(), bake(&desk, "--check").0), (1, 0));
}

#[test]
fn a_bad_recipe_fails_alone_and_keeps_its_earlier_files() {
    let desk = baked();
    let before = desk.files("baked/decals");
    desk.write("decals/dot.toml", &DOT.replace("circle", "cirle"));
    desk.write("sounds/beep.toml", &BEEP.replace("440", "880"));
    let run = desk.run("bake --only decals/* --only audio/* --json");
    assert_eq!((run.status, &run.document()["baked"], &run.document()["failed"]), (2, &1.into(), &1.into()));
    assert!(
        run.stderr.contains("dot.toml: line 5: there is no key `cirle` here; did you mean `circle`?"),
        "{}",
        run.stderr
    );
    assert!(desk.files("baked/decals") == before);
}

#[test]
fn what_is_made_from_a_bad_recipe_fails_too_and_is_not_baked_without_it() {
    let desk = baked();
    let before = desk.files("baked/decals/atlas");
    desk.write("decals/dot.toml", &DOT.replace("circle", "cirle"));
    let run = desk.run("bake --only atlas --only decals/*");
    assert!(run.stdout.contains("2 failed") && run.stderr.matches("cirle").count() == 1, "{}", run.stderr);
    assert!(desk.files("baked/decals/atlas") == before);

    desk.write("textures/floor.toml", "format = 1\nsise = 32");
    assert_eq!(desk.run("bake --only sets/arena").status, 2);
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
        let desk = project();
        desk.write(name, &text);
        let run = desk.run("bake --check");
        assert!(run.status == 2 && run.stderr.contains(cause), "{}", run.stderr);
    }
}

#[test]
fn shards_fill_a_cache_that_can_be_moved_and_gives_the_same_library() {
    let (desk, other) = (baked(), project());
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
    assert!(counts.iter().all(|&count| count > 0) && other.files("baked") == desk.files("baked"));
}

#[test]
fn two_bakes_at_once_take_turns() {
    let desk = project();
    let runs = [(); 2].map(|()| desk.command("bake --json").stdout(Stdio::piped()).spawn().unwrap());
    let counts = runs.map(|run| {
        serde_json::from_slice::<Value>(&run.wait_with_output().unwrap().stdout).unwrap()["baked"]
            .as_u64()
            .unwrap()
    });
    assert!(counts[0].min(counts[1]) == 0 && bake(&desk, "--check").0 == 0, "{counts:?}");
}

#[test]
fn a_write_that_fails_leaves_a_true_manifest_and_no_orphan() {
    let desk = baked();
    desk.write("decals/dot.toml", &DOT.replace("ff0000", "00ff00"));
    desk.write("decals/ink.toml", DOT);
    desk.write("sounds/boop.toml", BEEP);
    std::fs::remove_dir_all(desk.path("baked/audio")).unwrap();
    desk.write("baked/audio", "in the way of a folder");
    assert_eq!(desk.run("bake --only decals/* --only audio/*").status, 3);
    assert!(
        desk.json("baked/manifest.json")["jobs"]["decals/dot"].is_null()
            && desk.path("baked/decals/ink.png").exists()
    );

    ["decals/ink.toml", "sounds/boop.toml", "baked/audio"]
        .iter()
        .for_each(|name| std::fs::remove_file(desk.path(name)).unwrap());
    desk.write("baked/.pitcrew-staging-abc123/in-use", "");
    assert_eq!((desk.run("bake").stderr.as_str(), bake(&desk, "--check").0), ("", 0));
    assert!(
        !desk.path("baked/decals/ink.png").exists() && !desk.path("baked/.pitcrew-staging-abc123").exists()
    );
}

#[test]
fn watching_bakes_again_on_a_save() {
    let desk = baked();
    let mut watcher = desk.command("bake --watch").stdout(Stdio::piped()).spawn().unwrap();
    let (sender, lines) = std::sync::mpsc::channel();
    let output = BufReader::new(watcher.stdout.take().unwrap());
    std::thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
    let sees = |start: &str| {
        std::iter::from_fn(|| lines.recv_timeout(std::time::Duration::from_secs(120)).ok())
            .any(|line| line.starts_with(start))
    };

    let is_watching = sees("watching");
    desk.write("sounds/beep.toml", &BEEP.replace("440", "880"));
    let has_baked = sees("baked    audio/beep");
    watcher.kill().and_then(|()| watcher.wait()).unwrap();
    assert!(is_watching && has_baked);
}

#[test]
#[cfg(unix)]
fn a_link_may_lead_across_the_project_and_not_out_of_it() {
    let (desk, elsewhere) = (project(), Desk::new());
    let link =
        |target: std::path::PathBuf, name: &str| std::os::unix::fs::symlink(target, desk.path(name)).unwrap();
    let svg =
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><rect width="1" height="1"/></svg>"#;
    desk.write("art/logo.svg", svg);
    elsewhere.write("secret.svg", svg);
    elsewhere.write("secret.bin", "\0\0\0\u{1}\0\0\0\u{1}\0");
    desk.write("cad/fin.gltf", FIN);
    link("../art/logo.svg".into(), "decals/logo.svg");
    link(elsewhere.path(""), "decals/more");
    link(elsewhere.path("secret.bin"), "cad/my data.bin");

    desk.write("decals/dot.toml", "format = 1\nsvg = 'logo.svg'");
    desk.write("decals/spot.toml", "format = 1\nsvg = 'more/secret.svg'");
    assert_eq!(bake(&desk, "--only decals/dot").0, 0);
    for words in ["bake --only decals/spot", "bake --only cad/fin", "hitbox cad/fin.gltf"] {
        let run = desk.run(words);
        assert!(run.status == 2 && run.stderr.contains("a link to a file outside"), "{}", run.stderr);
    }
}
