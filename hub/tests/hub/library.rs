use pitcrew_hub::Tab;
use pitcrew_hub::egui::Key;

use crate::user::TestDir;

const RECIPE: &str = "sounds/beep.toml";
const BEEP: &str = "# A beep.\r\nformat = 1\r\nfamily = \"interface\"\r\nseconds = 0.5  # Short, or it annoys.\r\n\r\n# Its one voice.\r\n\
                    [[voice]]\r\nsource.tone = { wave = \"sine\", hertz = 440 }\r\n";

fn dir() -> TestDir {
    let dir = TestDir::with(&[]);
    dir.write(RECIPE, BEEP);
    dir
}

#[test]
fn an_edited_recipe_is_previewed_at_once_and_saved_with_its_comments_and_rebaked() {
    let dir = dir();
    let mut user = dir.open(Tab::Library);
    user.expect("0.50 s").type_into("seconds", "1.25").expect("1.25 s");
    assert_eq!(dir.text(RECIPE), BEEP, "a preview writes nothing");
    user.type_into("seconds", "100").expect("line 4").expect("1.25 s").press_with_ctrl(Key::Z);
    assert!(!user.sees("line 4"));

    user.click("Save and bake").expect("1 asset baked");
    assert_eq!(dir.text(RECIPE), BEEP.replace("0.5", "1.25"));
    let wav = std::fs::read(dir.path("baked/audio/beep.wav")).unwrap();
    assert_eq!(pitcrew_capture::sound::samples(&wav).unwrap().len(), 60_000);
}

#[test]
fn a_change_that_another_program_saved_meanwhile_is_kept() {
    let dir = dir();
    let (mut user, theirs) = (dir.open(Tab::Library), BEEP.replace("440", "880"));
    user.type_into("seconds", "2");
    dir.write(RECIPE, &theirs);
    user.press_with_ctrl(Key::S).expect("beep.toml.1.bak");
    assert_eq!([dir.text(RECIPE), dir.text("sounds/beep.toml.1.bak")], [BEEP.replace("0.5", "2"), theirs]);
}

#[test]
fn a_number_that_is_still_being_typed_is_saved() {
    let dir = dir();
    let mut user = dir.open(Tab::Library);
    user.begin_typing("seconds", "2").click("Save and bake");
    assert_eq!(dir.text(RECIPE), BEEP.replace("0.5", "2"));
    user.begin_typing("seconds", "3").press_with_ctrl(Key::S);
    assert_eq!(dir.text(RECIPE), BEEP.replace("0.5", "3"));
}

#[test]
fn undo_in_one_recipes_text_never_brings_back_anothers() {
    let dir = dir();
    dir.write("sounds/boop.toml", BEEP.replace("beep", "boop"));
    let mut user = dir.open(Tab::Library);
    user.click("Text").click("Recipe").click("audio/boop").click("Recipe").press_with_ctrl(Key::Z);
    user.press_with_ctrl(Key::S);
    assert_eq!(dir.text("sounds/boop.toml"), BEEP.replace("beep", "boop"));
}

#[test]
#[cfg(unix)]
fn a_link_is_saved_through_and_a_read_only_file_is_left_alone() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let (dir, real) = (dir(), "../beep.toml");
    let set_mode = |mode| std::fs::set_permissions(dir.path(real), PermissionsExt::from_mode(mode)).unwrap();
    std::fs::rename(dir.path(RECIPE), dir.path(real)).unwrap();
    symlink(dir.path(real), dir.path(RECIPE)).unwrap();
    set_mode(0o440);
    let mut user = dir.open(Tab::Library);
    user.type_into("seconds", "2").press_with_ctrl(Key::S).expect("read-only");
    set_mode(0o640);
    user.press_with_ctrl(Key::S);
    assert_eq!(dir.text(real), BEEP.replace("0.5", "2"));
    assert_eq!(dir.path(real).metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_recipe_that_cannot_be_read_is_not_saved_over_the_good_one() {
    let dir = dir();
    let mut user = dir.open(Tab::Library);
    user.click("Text")
        .begin_typing("Recipe", "format = 1\nseconds = ")
        .press_with_ctrl(Key::S)
        .expect("Not saved");
    user.press_with_ctrl(Key::Q).click("Save all");
    assert_eq!(dir.text(RECIPE), BEEP);
}
