//! What users have stored must go on opening. `tests/formats/1` has a sample of each format, as it was released.
//! Never edit one: add a folder for a new version.

use std::path::Path;

use pitcrew_arena::Contest;

use crate::dir::TestDir;

fn copy(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy(&entry.path(), &to.join(entry.file_name())),
            false => drop(std::fs::copy(entry.path(), to.join(entry.file_name())).unwrap()),
        }
    }
}

#[test]
fn every_file_of_format_1_opens() {
    let dir = TestDir::new();
    copy("tests/formats/1".as_ref(), &dir.path(""));
    for (words, expected) in [
        ("bot check sample", "Sample: legal"),
        ("set check pen", "9 pieces"),
        ("fight --match pairs", "after 1.0 s"),
        ("parts models/plate.obj", "3 parts"),
        ("parts models/kit --assembly", "2 parts"),
        ("audit models/plate.obj models/plate.hitbox.json --max-error 2mm", "excess"),
        (
            "bake -o library --only decals/dot --only textures/tread --only audio/ping --only fx/embers",
            "4 baked",
        ),
        ("capture reel short --size 64x36 --fps 2 --quality draft --format png", "6 frames"),
        ("capture accept -o shots --baseline accepted", "1 shot"),
    ] {
        let run = dir.run(words);
        assert!(run.status == 0 && run.stdout.contains(expected), "{words}: {}{}", run.stdout, run.stderr);
    }
    let file = pitcrew_base::TomlFile::read(&dir.path("blueprints/stack.toml")).unwrap();
    let blueprint = pitcrew_kit::set::BlueprintFile::read(&file, pitcrew_kit::Catalogue::built_in());
    assert!(blueprint.is_ok());
}

#[test]
fn a_recording_of_format_2_holds_the_same_fight() {
    use pitcrew_arena::{Design, Recording, Squad};

    let dir = TestDir::new();
    copy("tests/formats/2".as_ref(), &dir.path(""));
    let run = dir.film("reel reels/duel.toml --size 64x36 --fps 1 --quality draft --format png");
    assert!(run.stdout.contains("6 frames") && run.stderr.is_empty(), "{}{}", run.stdout, run.stderr);

    let (project, progress, warnings) =
        (pitcrew_project::Project::built_in(), Default::default(), Default::default());
    let design = |name: &str| {
        let bot = project.bot(&dir.path(&format!("reels/duel/{name}.toml"))).unwrap();
        Design::of_kit(&project.layout(&bot).unwrap()).into()
    };
    let (squads, path) =
        (Squad::duel(["heron", "sparring_brick"].map(design)), dir.path("reels/duel/recording.zip"));
    let site = project.site(&project.set("arena".as_ref()).unwrap(), &progress, &warnings).unwrap();
    let recording = Recording::read(&path, &std::fs::read(&path).unwrap()).unwrap();
    let track = recording
        .play(Contest { squads: &squads, site: &site, feel: project.feel }, &progress, &warnings)
        .unwrap();

    let last = track.snapshots.last().unwrap();
    let brick = &last.robots[1];
    assert!(
        brick.links[0].translation.abs_diff_eq(glam::vec3(-0.162_19, 0.037_7, -1.636_9), 1e-6),
        "{brick:?}"
    );
    assert!((brick.links[0].rotation.y - 0.995_74).abs() < 1e-4 && (brick.health - 0.978_14).abs() < 1e-5);
    assert_eq!((last.time, track.hits().count()), (3.0, 2));
}

#[test]
fn a_stored_ledger_still_says_which_files_are_ours() {
    let dir = TestDir::new();
    copy("tests/formats/1/models".as_ref(), &dir.path(""));
    copy("tests/formats/2".as_ref(), &dir.path(""));
    let before = dir.text("hitboxes/plate.hitbox.obj");
    let run = dir.run("hitbox plate.obj --format obj --merge --max-vertices 8");
    assert!(
        dir.text("hitboxes/plate.hitbox.obj") != before && !run.stderr.contains("set aside"),
        "{}",
        run.stderr
    );
}
