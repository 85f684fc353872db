//! What users have stored must go on opening. `tests/formats/1` has a sample of each format, as it was released.
//! Never edit one: add a folder for a new version.

use std::path::Path;

use crate::desk::Desk;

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
    let desk = Desk::new();
    copy("tests/formats/1".as_ref(), &desk.path(""));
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
        let run = desk.run(words);
        assert!(run.status == 0 && run.stdout.contains(expected), "{words}: {}{}", run.stdout, run.stderr);
    }
    let file = pitcrew_base::TomlFile::read(&desk.path("blueprints/stack.toml")).unwrap();
    let blueprint = pitcrew_kit::set::BlueprintFile::read(&file, pitcrew_kit::Catalogue::built_in());
    assert!(blueprint.is_ok());
}
