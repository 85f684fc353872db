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
    use pitcrew_arena::{Recording, Squad};

    let dir = TestDir::new();
    copy("tests/formats/2".as_ref(), &dir.path(""));
    let run = dir.film("reel reels/duel.toml --size 64x36 --fps 1 --quality draft --format png");
    assert!(run.stdout.contains("6 frames") && run.stderr.is_empty(), "{}{}", run.stdout, run.stderr);

    let (project, progress, warnings) =
        (pitcrew_project::Project::built_in(), Default::default(), Default::default());
    let design = |name: &str| {
        let bot = project.bot(&dir.path(&format!("reels/duel/{name}.toml"))).unwrap();
        pitcrew_arena::design::of_kit(&project.layout(&bot).unwrap()).into()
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

#[test]
fn a_stored_hitbox_set_is_written_back_to_the_same_bytes() {
    let dir = TestDir::with_robot();
    dir.run("rig robot.glb --tolerance 3% --format json");
    for text in
        [include_str!("../formats/1/models/plate.hitbox.json"), &dir.text("hitboxes/robot.hitbox.json")]
    {
        assert_eq!(pitcrew::Hitboxes::from_json(text).unwrap().to_json(), text);
    }
}

#[test]
fn text_is_read_in_unicode_and_any_other_encoding_is_named() {
    let dir = TestDir::new();
    let latin_1 = |text: &str| Vec::from_iter(text.chars().map(|letter| letter as u8));
    let utf_16 =
        |text: &str| Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes));
    let parts = |model: Vec<u8>, corrections: Vec<u8>| {
        std::fs::write(dir.path("m.obj"), model).unwrap();
        std::fs::write(dir.path("m.pitcrew.toml"), corrections).unwrap();
        dir.run("parts m.obj --units m --up y")
    };
    let model = "o Châssis\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    let (rule, remark) = ("format = 1\n[[part]]\nid = 'Châssis'\nmaterial = 'steel'", "format = 1 # Châssis");

    for run in [parts(utf_16(model), utf_16(rule)), parts(model.into(), latin_1(remark))] {
        assert!(run.stdout.contains("Châssis") && !run.stderr.contains("UTF-8"), "{}", run.stderr);
    }
    let run = parts(model.into(), latin_1(rule));
    assert!(
        run.status == 2 && run.stderr.contains("line 3") && run.stderr.contains("UTF-8"),
        "{}",
        run.stderr
    );
    let run = parts(latin_1(model), remark.into());
    assert!(run.status == 0 && run.stderr.contains("UTF-8"), "{}", run.stderr);
}
