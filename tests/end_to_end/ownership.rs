//! Pitcrew replaces or removes only what it wrote.

use crate::dir::TestDir;

const DOT: &str = "format = 1\nsize = 32\n[[layer]]\ncolour = '#ff0000'\nshapes = [{ circle = 0.5 }]\n";
const SHOT: &str = "shots --only heron.side --size 32x32 --quality draft";

fn with_decal() -> TestDir {
    let dir = TestDir::new();
    dir.write("pitcrew.toml", "format = 1");
    dir.write("decals/logo.toml", DOT);
    dir
}

#[test]
fn a_bake_that_would_replace_someones_files_names_them_all_and_writes_nothing() {
    let dir = with_decal();
    dir.write("index.html", "my home page");
    dir.write("decals/logo.png", "my logo");
    std::fs::create_dir(dir.path("bots")).unwrap();
    std::fs::copy("assets/cad/twin_ring.glb", dir.path("bots/r.glb")).unwrap();
    let before = dir.files(".");

    let run = dir.run("bake -o . --only decals/* --only cad/*");
    std::fs::remove_dir_all(dir.path("cache")).unwrap();
    let names_all = ["bots/r.glb", "decals/logo.png", "index.html"].iter().all(|it| run.stderr.contains(it));
    assert!(run.status == 2 && names_all, "{}", run.stderr);
    assert!(dir.files(".") == before);
}

#[test]
fn a_bake_sets_an_edited_file_aside_and_leaves_others_alone() {
    let dir = with_decal();
    dir.write("baked/.pitcrew-notes.txt", "mine");
    dir.run("bake --only decals/*");
    let baked = dir.files("baked");
    dir.write("baked/decals/logo.png", "touched up");
    dir.write("baked/index.html", "restyled");

    let run = dir.run("bake --only decals/* --json");
    assert!(run.status == 0 && run.stderr.contains("logo.png.1.bak"), "{}", run.stderr);
    assert_eq!(run.document()["warnings"][0]["kind"], "set_aside");
    let kept = ["decals/logo.png.1.bak", "index.html.1.bak", ".pitcrew-notes.txt"];
    assert_eq!(kept.map(|name| dir.text(&format!("baked/{name}"))), ["touched up", "restyled", "mine"]);
    assert!(dir.files("baked").into_iter().filter(|(name, _)| !name.ends_with(".bak")).eq(baked));
}

#[test]
fn a_bake_puts_no_model_where_the_project_would_read_it() {
    let dir = with_decal();
    dir.write("cad/bracket.obj", dir.text("bracket.obj"));
    let run = dir.run("bake -o . --only cad/*");
    assert!(
        run.status == 2 && run.stderr.contains("bots/bracket.glb") && !dir.path("bots").exists(),
        "{}",
        run.stderr
    );
}

#[test]
fn a_picture_that_is_listed_with_no_hash_is_kept_too() {
    let dir = TestDir::new();
    for folder in ["screenshots", "baseline"] {
        dir.write(&format!("{folder}/shots.json"), include_str!("../formats/1/shots/shots.json"));
        dir.write(&format!("{folder}/sample.hero.png"), folder);
    }
    assert_eq!(dir.run("capture accept").status, 0);
    assert_eq!(dir.text("baseline/sample.hero.png.1.bak"), "baseline");
}

#[test]
fn a_renamed_project_replaces_its_own_contact_sheet_unremarked() {
    let dir = with_decal();
    dir.run("bake --only decals/*");
    dir.write("pitcrew.toml", "format = 1\nname = 'Scrapyard'");
    assert_eq!(dir.run("bake --only decals/*").stderr, "");
    assert!(dir.text("baked/index.html").contains("Scrapyard"));
}

#[test]
fn a_shorter_reel_removes_its_own_spare_frames_and_no_other_file() {
    let dir = TestDir::with_card();
    dir.write("screenshots/card.frames/notes.txt", "mine");
    dir.write("screenshots/card.frames/000001.png", "mine too");
    dir.run("capture reel card.toml --format png --fps 4");
    assert_eq!(dir.run("capture reel card.toml --format png --fps 2").stderr, "");

    let names = Vec::from_iter(dir.files("screenshots/card.frames").into_iter().map(|(name, _)| name));
    assert_eq!(names, ["000001.png", "000001.png.1.bak", "000002.png", "notes.txt"]);
    assert_eq!(dir.text("screenshots/card.frames/000001.png.1.bak"), "mine too");

    std::fs::remove_file(dir.path("screenshots/.pitcrew-outputs.json")).unwrap();
    dir.run("capture reel card.toml --format png --fps 1");
    let there = |name: &str| dir.path("screenshots/card.frames").join(name).exists();
    assert!(!there("000002.png") && there("000002.png.1.bak"));
}

#[test]
fn shots_and_accept_refuse_a_file_that_no_record_lists_and_set_an_edited_one_aside() {
    let dir = TestDir::new();
    dir.write("screenshots/report.html", "my report");
    dir.write("baseline/heron.side.png", "my picture");
    let run = dir.film(&format!("{SHOT} --baseline baseline"));
    assert!(run.status == 2 && run.stderr.contains("report.html"), "{}", run.stderr);
    assert_eq!(dir.film(SHOT).status, 0);
    assert_eq!(dir.text("screenshots/report.html"), "my report");

    let run = dir.run("capture accept");
    assert!(run.status == 2 && run.stderr.contains("heron.side.png"), "{}", run.stderr);
    assert_eq!(dir.files("baseline"), [("heron.side.png".to_owned(), b"my picture".to_vec())]);

    // A run's record travels with its pictures, as in an artifact that is unpacked over another run.
    dir.film(&format!("{SHOT} --transparent -o artifact"));
    for (name, bytes) in dir.files("artifact") {
        std::fs::write(dir.path("screenshots").join(name), bytes).unwrap();
    }
    assert_eq!(dir.film(SHOT).stderr, "");

    dir.run("capture accept --baseline kept");
    dir.write("kept/heron.side.png", "retouched");
    assert_eq!(dir.run("capture accept --baseline kept").status, 0);
    assert_eq!(dir.text("kept/heron.side.png.1.bak"), "retouched");
}

#[test]
fn an_edited_importer_is_set_aside_and_a_plain_rerun_sets_nothing_aside() {
    let dir = TestDir::new();
    dir.run("hitbox bracket.obj --format unity");
    dir.write("hitboxes/PitcrewImporter.cs", "// Ours now.");
    let run = dir.run("hitbox bracket.obj --format unity --max-hulls 1");
    assert!(run.status == 0 && run.stderr.matches("set aside").count() == 1, "{}", run.stderr);
    assert_eq!(dir.text("hitboxes/PitcrewImporter.cs.1.bak"), "// Ours now.");
}

#[test]
fn a_model_that_has_corrections_gets_no_starter_to_move_over_them() {
    let dir = TestDir::new();
    dir.write("bracket.pitcrew.toml", "format = 1\nmass = '1kg'");
    assert_eq!(dir.run("rig bracket.obj").status, 0);
    assert!(!dir.path("hitboxes/bracket.pitcrew.toml").exists());
}
