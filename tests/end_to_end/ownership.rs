//! Pitcrew replaces or removes only what it wrote.

use crate::desk::Desk;

const DOT: &str = "format = 1\nsize = 32\n[[layer]]\ncolour = '#ff0000'\nshapes = [{ circle = 0.5 }]\n";
const SHOT: &str = "shots --only heron.side --size 32x32 --quality draft";

fn with_decal() -> Desk {
    let desk = Desk::new();
    desk.write("pitcrew.toml", "format = 1");
    desk.write("decals/logo.toml", DOT);
    desk
}

#[test]
fn a_bake_that_would_replace_someones_files_names_them_all_and_writes_nothing() {
    let desk = with_decal();
    desk.write("index.html", "my home page");
    desk.write("decals/logo.png", "my logo");
    std::fs::create_dir(desk.path("bots")).unwrap();
    std::fs::copy("assets/cad/twin_ring.glb", desk.path("bots/r.glb")).unwrap();
    let before = desk.files(".");

    let run = desk.run("bake -o . --only decals/* --only cad/*");
    let names_all = ["bots/r.glb", "decals/logo.png", "index.html"].iter().all(|it| run.stderr.contains(it));
    assert!(run.status == 2 && names_all, "{}", run.stderr);
    assert!(desk.files(".") == before);
}

#[test]
fn a_bake_sets_an_edited_file_aside_and_leaves_others_alone() {
    let desk = with_decal();
    desk.write("baked/.pitcrew-notes.txt", "mine");
    desk.run("bake --only decals/*");
    let baked = desk.files("baked");
    desk.write("baked/decals/logo.png", "touched up");
    desk.write("baked/index.html", "restyled");

    let run = desk.run("bake --only decals/* --json");
    assert!(run.status == 0 && run.stderr.contains("logo.png.1.bak"), "{}", run.stderr);
    assert_eq!(run.document()["warnings"][0]["kind"], "set_aside");
    let kept = ["decals/logo.png.1.bak", "index.html.1.bak", ".pitcrew-notes.txt"];
    assert_eq!(kept.map(|name| desk.text(&format!("baked/{name}"))), ["touched up", "restyled", "mine"]);
    assert!(desk.files("baked").into_iter().filter(|(name, _)| !name.ends_with(".bak")).eq(baked));
}

#[test]
fn a_bake_puts_no_model_where_the_project_would_read_it() {
    let desk = with_decal();
    desk.write("cad/bracket.obj", &desk.text("bracket.obj"));
    let run = desk.run("bake -o . --only cad/*");
    assert!(
        run.status == 2 && run.stderr.contains("bots/bracket.glb") && !desk.path("bots").exists(),
        "{}",
        run.stderr
    );
}

#[test]
fn a_picture_that_is_listed_with_no_hash_is_kept_too() {
    let desk = Desk::new();
    for folder in ["screenshots", "baseline"] {
        desk.write(&format!("{folder}/shots.json"), include_str!("../formats/1/shots/shots.json"));
        desk.write(&format!("{folder}/sample.hero.png"), folder);
    }
    assert_eq!(desk.run("capture accept").status, 0);
    assert_eq!(desk.text("baseline/sample.hero.png.1.bak"), "baseline");
}

#[test]
fn a_renamed_project_replaces_its_own_contact_sheet_unremarked() {
    let desk = with_decal();
    desk.run("bake --only decals/*");
    desk.write("pitcrew.toml", "format = 1\nname = 'Scrapyard'");
    assert_eq!(desk.run("bake --only decals/*").stderr, "");
    assert!(desk.text("baked/index.html").contains("Scrapyard"));
}

#[test]
fn a_shorter_reel_removes_its_own_spare_frames_and_no_other_file() {
    let desk = Desk::with_card();
    desk.write("screenshots/card.frames/notes.txt", "mine");
    desk.write("screenshots/card.frames/000001.png", "mine too");
    desk.run("capture reel card.toml --format png --fps 4");
    assert_eq!(desk.run("capture reel card.toml --format png --fps 2").stderr, "");

    let names = Vec::from_iter(desk.files("screenshots/card.frames").into_iter().map(|(name, _)| name));
    assert_eq!(names, ["000001.png", "000001.png.1.bak", "000002.png", "notes.txt"]);
    assert_eq!(desk.text("screenshots/card.frames/000001.png.1.bak"), "mine too");

    std::fs::remove_file(desk.path("screenshots/.pitcrew-outputs.json")).unwrap();
    desk.run("capture reel card.toml --format png --fps 1");
    let there = |name: &str| desk.path("screenshots/card.frames").join(name).exists();
    assert!(!there("000002.png") && there("000002.png.1.bak"));
}

#[test]
fn shots_and_accept_refuse_a_file_that_no_record_lists_and_set_an_edited_one_aside() {
    let desk = Desk::new();
    desk.write("screenshots/report.html", "my report");
    desk.write("baseline/heron.side.png", "my picture");
    let run = desk.film(&format!("{SHOT} --baseline baseline"));
    assert!(run.status == 2 && run.stderr.contains("report.html"), "{}", run.stderr);
    assert_eq!(desk.film(SHOT).status, 0);
    assert_eq!(desk.text("screenshots/report.html"), "my report");

    let run = desk.run("capture accept");
    assert!(run.status == 2 && run.stderr.contains("heron.side.png"), "{}", run.stderr);
    assert_eq!(desk.files("baseline"), [("heron.side.png".to_owned(), b"my picture".to_vec())]);

    // A run's record travels with its pictures, as in an artifact that is unpacked over another run.
    desk.film(&format!("{SHOT} --transparent -o artifact"));
    for (name, bytes) in desk.files("artifact") {
        std::fs::write(desk.path("screenshots").join(name), bytes).unwrap();
    }
    assert_eq!(desk.film(SHOT).stderr, "");

    desk.run("capture accept --baseline kept");
    desk.write("kept/heron.side.png", "retouched");
    assert_eq!(desk.run("capture accept --baseline kept").status, 0);
    assert_eq!(desk.text("kept/heron.side.png.1.bak"), "retouched");
}

#[test]
fn an_edited_importer_is_set_aside_and_a_plain_rerun_sets_nothing_aside() {
    let desk = Desk::new();
    desk.run("hitbox bracket.obj --format unity");
    desk.write("hitboxes/PitcrewImporter.cs", "// Ours now.");
    let run = desk.run("hitbox bracket.obj --format unity --max-hulls 1");
    assert!(run.status == 0 && run.stderr.matches("set aside").count() == 1, "{}", run.stderr);
    assert_eq!(desk.text("hitboxes/PitcrewImporter.cs.1.bak"), "// Ours now.");
}

#[test]
fn a_model_that_has_corrections_gets_no_starter_to_move_over_them() {
    let desk = Desk::new();
    desk.write("bracket.pitcrew.toml", "format = 1\nmass = '1kg'");
    assert_eq!(desk.run("rig bracket.obj").status, 0);
    assert!(!desk.path("hitboxes/bracket.pitcrew.toml").exists());
}
