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

#[test]
fn voices_are_added_changed_reordered_and_removed_with_their_comments() {
    let dir = dir();
    let mut user = dir.open(Tab::Library);
    user.click("Add voice").click("voice 1").pick("voice 2 source", "Noise").pick("More voice 2", "Decay");
    user.click("Move voice 2 up").press_with_ctrl(Key::S);
    let (toml, text) = (dir.toml(RECIPE), dir.text(RECIPE));
    assert!(toml.has("voice.0.source.noise") && toml.has("voice.0.decay"), "{text}");
    assert!(text.ends_with(&BEEP[BEEP.find("# Its one").unwrap()..]), "{text}");
    user.click("Remove voice 1").press_with_ctrl(Key::S);
    assert_eq!(dir.text(RECIPE), BEEP);
}

#[test]
fn a_decal_is_made_coloured_duplicated_renamed_and_deleted_and_nothing_is_lost() {
    let dir = TestDir::with(&["bots/sparring_brick.toml"]);
    let (mut user, bot) = (dir.open(Tab::Library), "bots/sparring_brick.toml");
    user.click("Decals").pick("New", "Decal…").type_into("Name", "Team Badge");
    user.type_into("layer 1 colour", "#123abc").press_with_ctrl(Key::S);
    let badge = dir.text("decals/team_badge.toml");
    assert!(badge.contains("colour = \"#123abc\""), "{badge}");

    let worn = dir.text(bot).replace("\"target\"", "\"team_badge\"");
    dir.write(bot, &worn);
    user.right_click("decals/team_badge").click("Duplicate…").type_into("Name", "Spare");
    user.right_click("decals/team_badge")
        .click("Rename…")
        .type_into("Name", "spare")
        .expect("of that name already");
    user.right_click("decals/team_badge").click("Rename…").type_into("Name", "Crest");
    assert_eq!(dir.text(bot), worn.replace("team_badge", "crest"));
    user.right_click("decals/crest")
        .click("Delete…")
        .expect("bots/sparring_brick.toml uses it")
        .click("Delete");
    assert_eq!([dir.text("decals/spare.toml"), dir.text("decals/crest.toml.1.bak")], [&*badge; 2]);
    assert!(!dir.path("decals/crest.toml").exists());
}

#[test]
fn a_recipe_a_recording_and_a_part_are_dropped_in_and_a_bad_file_is_not() {
    let dir = dir();
    let mut user = dir.open(Tab::Library);
    user.type_into("seconds", "2").command("save as").type_into("Name", "Long beep");
    assert_eq!(
        [dir.text(RECIPE), dir.text("sounds/long_beep.toml")].map(|it| it.contains("0.5")),
        [true, false]
    );
    user.click("Dismiss").type_into("seconds", "1").press_with_ctrl(Key::S);

    dir.write("../clang.wav", std::fs::read(dir.path("baked/audio/long_beep.wav")).unwrap());
    dir.write("../beep.toml", BEEP.replace("440", "880"));
    dir.write("../bad.toml", BEEP.replace("sine", "sigh"));
    dir.write("../tooth.stl", include_str!("../../../tests/formats/1/models/kit/tooth.stl"));
    user.click("Sounds")
        .drop_file("../clang.wav")
        .expect("audio/clang")
        .drop_file("../beep.toml")
        .expect("audio/beep_2");
    user.drop_file("../bad.toml").expect("bad.toml: line");
    assert!(!dir.path("sounds/bad.toml").exists() && dir.text(RECIPE) == BEEP);

    user.click("Parts").drop_file("../tooth.stl").type_into("part 1 mass", "0.25").press_with_ctrl(Key::S);
    assert_eq!(dir.project().catalogue.part("tooth").unwrap().mass, 0.25);
}
