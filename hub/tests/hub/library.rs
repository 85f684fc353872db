use pitcrew_hub::Tab;
use pitcrew_hub::egui::Key;

use crate::user::Desk;

const RECIPE: &str = "sounds/beep.toml";
const BEEP: &str = "# A beep.\r\nformat = 1\r\nfamily = \"interface\"\r\nseconds = 0.5  # Short, or it annoys.\r\n\r\n# Its one voice.\r\n\
                    [[voice]]\r\nsource.tone = { wave = \"sine\", hertz = 440 }\r\n";

fn desk() -> Desk {
    let desk = Desk::with(&[]);
    desk.write(RECIPE, BEEP);
    desk
}

#[test]
fn an_edited_recipe_is_previewed_at_once_and_saved_with_its_comments_and_rebaked() {
    let desk = desk();
    let mut user = desk.open(Tab::Library);
    user.expect("0.50 s").type_into("seconds", "1.25").expect("1.25 s");
    assert_eq!(desk.text(RECIPE), BEEP, "a preview writes nothing");
    user.type_into("seconds", "100").expect("line 4").expect("1.25 s").press_with_ctrl(Key::Z);
    assert!(!user.sees("line 4"));

    user.click("Save and bake").expect("1 asset baked");
    assert_eq!(desk.text(RECIPE), BEEP.replace("0.5", "1.25"));
    let wav = std::fs::read(desk.path("baked/audio/beep.wav")).unwrap();
    assert_eq!(pitcrew_capture::sound::samples(&wav).unwrap().len(), 60_000);
}

#[test]
fn a_change_that_another_program_saved_meanwhile_is_kept() {
    let desk = desk();
    let (mut user, theirs) = (desk.open(Tab::Library), BEEP.replace("440", "880"));
    user.type_into("seconds", "2");
    desk.write(RECIPE, &theirs);
    user.press_with_ctrl(Key::S).expect("beep.toml.1.bak");
    assert_eq!([desk.text(RECIPE), desk.text("sounds/beep.toml.1.bak")], [BEEP.replace("0.5", "2"), theirs]);
}
