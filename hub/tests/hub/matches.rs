use pitcrew_hub::Tab;
use pitcrew_hub::egui::Key;

use crate::user::{TestDir, User};

const MATCH: &str = "format = 1\n[[team]]\nname = 'Us'\npaint = 'lime'\n\
    robot = [{ bot = 'tracer', name = 'Alpha' }, { bot = 'tracer', name = 'Bravo' }, { bot = 'tracer', name = 'Delta' }]\n\
    [[team]]\nname = 'Them'\nrobot = [{ bot = 'doorstop' }]\n";

impl User {
    /// Its card comes before the roster.
    fn robot_in_hand(&self) -> String {
        self.words().into_iter().find(|text| ["Alpha", "Bravo", "Delta"].contains(&text.as_str())).unwrap()
    }
}

#[test]
fn a_key_steps_through_the_squad_once_for_each_press_and_the_match_is_saved_as_a_reel() {
    let dir = TestDir::with(&[]).with_library();
    dir.write("matches/trio.toml", MATCH);
    let mut user = dir.open(Tab::Garage);
    user.click("Match").tap("Trio").watch_for("3 of 3 standing").expect("E takes the next robot");
    assert_eq!(user.robot_in_hand(), "Alpha");

    // A key that is held repeats.
    for _ in 0..4 {
        user.window.key_down(Key::E);
        assert_eq!(user.play(1).robot_in_hand(), "Bravo");
    }
    user.window.key_up(Key::E);
    user.window.key_down(Key::W);
    user.play(3).expect("Hold Space to shoot").window.key_up(Key::W);
    assert_eq!(
        user.words().iter().filter(|text| *text == "You").count(),
        2,
        "on its card, and in the roster"
    );
    user.window.key_press(Key::E);
    assert_eq!(user.play(2).robot_in_hand(), "Delta");

    user.click("Save as a reel").expect("Fight 1").expect("Timeline");
    assert!(!user.sees("was recorded") && dir.text("reels/fight_1/1/tracer.toml").contains("lime"));
    assert!(dir.path("reels/fight_1/recording.zip").is_file());
}
