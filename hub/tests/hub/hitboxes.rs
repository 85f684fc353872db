use pitcrew_export::Format;
use pitcrew_hub::Tab;
use pitcrew_hub::egui::Key;
use serde_json::Value;

use crate::user::TestDir;

const ROBOT: &str = "cad/waist_drum.glb";
const CORRECTIONS: &str = "cad/waist_drum.pitcrew.toml";

#[test]
fn a_robot_is_imported_refitted_corrected_and_exported_as_its_command_would() {
    let dir = TestDir::with(&[ROBOT]);
    dir.write(CORRECTIONS, "# Weighed on the day.\nformat = 1\nclass = \"beetleweight\"  # 3 lb\n");
    let mut user = dir.open(Tab::Docs);
    user.drop_file(ROBOT).expect("weapon").click("Fit");
    let close = user.figure("Shapes");
    user.slide("Tolerance", 0.85);
    assert!(user.figure("Shapes") < close, "a looser fit takes fewer shapes");

    user.type_into("Search parts", "outer race <1>");
    assert!(!user.sees("Tire"));
    user.click("Bearing outer race <1>").pick("Body", "frame").pick("Export", "Any engine");

    let corrections = dir.text(CORRECTIONS);
    assert!(
        corrections.starts_with("# Weighed on the day.\nformat = 1\nclass = \"beetleweight\"  # 3 lb\n"),
        "{corrections}"
    );
    assert!(!dir.path("hitboxes/waist_drum.pitcrew.toml").exists(), "a starter would hide them");
    let written = dir.text("hitboxes/waist_drum.hitbox.json");
    let frame = &serde_json::from_str::<Value>(&written).unwrap()["bodies"][0];
    assert!(frame["parts"].as_array().unwrap().contains(&"Bearing outer race <1>".into()));

    let (progress, warnings) = Default::default();
    let robot = pitcrew_hitbox::read_robot(dir.path(ROBOT), &Default::default(), &warnings).unwrap();
    assert!(robot.options().fit.tolerance.is_some(), "{corrections}");
    let set = pitcrew_hitbox::rig(&robot, &robot.options(), &progress, &warnings).unwrap();
    assert!(pitcrew_export::export(&set, Format::Json, &[])[0].1 == written.as_bytes());
}

#[test]
fn parts_are_picked_isolated_and_left_out_and_the_fit_is_measured_and_dropped() {
    let dir = TestDir::with(&[ROBOT]);
    let mut user = dir.open(Tab::Hitboxes);
    user.click("Waist drum");
    // The top view's middle is over the lid.
    let (mass, top) =
        (user.figure("Weighs"), user.middle_of("Top view") - pitcrew_hub::egui::vec2(30.0, 0.0));
    user.type_into("Search parts", "plate").click_at(top).click("Isolate (I)").expect("Hide Top Plate");
    user.type_into("Search parts", "drum").expect("Show Drum").click("Show all parts").expect("Hide Drum");
    user.press(Key::Delete);
    assert!(user.figure("Weighs") < mass);
    user.press_with_ctrl(Key::Z);
    assert_eq!(user.figure("Weighs"), mass);

    user.click("Fit")
        .click("Keep to a budget of shapes")
        .click("Let a shape span parts")
        .type_into("Budget", "12");
    assert!(user.figure("Shapes") <= 12.0);
    user.click("Show the worst point").expect("mm into empty space");
    user.click("Checks").click("Run the audit").expect("Open the report").expect("It has not been baked yet");
    assert!(dir.text("hitboxes/waist_drum.audit.html").contains("Drum"));
    user.click("Run the drop test").expect("Upright: rests upright");
    user.press_with_ctrl(Key::S);
    assert!(dir.text(CORRECTIONS).ends_with("max_hulls = 12\nmerge = true\n"), "{}", dir.text(CORRECTIONS));
}

#[test]
fn a_folder_of_stl_files_opens_as_one_model_with_its_corrections() {
    let dir = TestDir::with(&[]);
    dir.write("parts/tooth.stl", include_str!("../../../tests/formats/1/models/kit/tooth.stl"));
    dir.write("parts.pitcrew.toml", include_str!("../../../tests/formats/1/models/kit.pitcrew.toml"));
    let mut user = dir.open(Tab::Docs);
    user.drop_file("parts").click("Text").expect("pitcrew rig parts --assembly");
    assert!(user.figure("Shapes") > 1.0);
    user.type_into("Search parts", "tooth")
        .click("tooth")
        .type_into("place 1 at 2", "7")
        .click("Add to project");
    user.expect("is in the project");
    assert_eq!(dir.toml("cad/parts.pitcrew.toml").number("place.0.at.1"), Some(7.0));
    assert!(
        dir.path("cad/parts/tooth.stl").is_file()
            && dir.text("cad/parts.pitcrew.toml").contains("max_hulls = 32")
    );
}

#[test]
fn a_bad_file_is_a_message_and_the_next_one_opens() {
    let dir = TestDir::with(&[ROBOT]);
    dir.write("page.glb", "<!doctype html><title>Sign in</title>");
    dir.write("bots/broken.toml", "format = 1\nname = 3\n");
    let mut user = dir.open(Tab::Hitboxes);
    user.drop_file("page.glb").expect("That did not work").expect("page.glb: ");
    user.drop_file("bots/broken.toml").expect("broken.toml: line 2");
    user.drop_file(ROBOT).click("Text").type_into("Corrections", "format = 1\nup = \"sideways\"");
    user.expect("waist_drum.pitcrew.toml: line 2").expect("Hide weapon");
    user.press_with_ctrl(Key::S).expect("Not saved");
    assert!(!dir.path(CORRECTIONS).exists());
}
