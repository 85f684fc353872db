use pitcrew_capture::{AssetLoader, Timeline};
use pitcrew_hub::Tab;
use pitcrew_hub::egui::{Key, vec2};
use pitcrew_project::File;

use crate::user::TestDir;

#[test]
fn a_fight_in_the_garage_is_saved_as_a_reel_that_plays_as_it_went() {
    let dir = TestDir::with(&["bots/heron.toml", "bots/sparring_brick.toml"]).with_library();
    let mut user = dir.open(Tab::Jobs);
    user.tap("Garage tab").watch_for("WASD").window.key_press(Key::Space);
    assert!(user.play(10).figure("Weapon") > 500.0);
    user.window.key_press(Key::F);
    user.watch_for("Brick").window.key_down(Key::W);
    user.play(4).window.key_up(Key::W);
    [Key::P, Key::C].into_iter().for_each(|key| user.window.key_press(key));
    user.play(2).expect("The AI is driving").expect("Close camera");
    while user.play(1).figure("Health") == 100.0 {}

    user.window.key_press(Key::R);
    assert_eq!(user.play(2).figure("Health"), 100.0);
    user.window.key_down(Key::A);
    user.play(3).window.key_up(Key::A);
    user.play(12)
        .click("Save as a reel")
        .expect("Fight 1")
        .expect("pitcrew capture reel fight_1")
        .expect("Timeline");
    assert!(!user.sees("was recorded"));

    let copy = "reels/fight_1/1/heron.toml";
    dir.write(copy, dir.text(copy).replace("titanium", "plastic"));
    dir.write("pitcrew.toml", "format = 1\nfeel.damage = 5");
    user.window.event(pitcrew_hub::egui::Event::WindowFocused(true));
    assert!(!user.wait().expect("Timeline").sees("was recorded"));

    dir.write(copy, dir.text("bots/sparring_brick.toml"));
    user.window.event(pitcrew_hub::egui::Event::WindowFocused(true));
    user.wait().expect("has other parts than when the fight was recorded");
}

#[test]
fn a_render_is_cancelled_while_the_window_goes_on_and_leaves_nothing() {
    let dir = TestDir::with(&["bots/heron.toml"]).with_library();
    dir.write(
        "reels/long.toml",
        "format = 1\n[[scene]]\nshow = \"hero\"\nbots = [\"heron\"]\nseconds = 600\n",
    );
    let mut user = dir.open(Tab::Capture);
    user.slide("Timeline", 0.5).expect("300.0 / 600.0 s");
    user.tap("Render").tap("Jobs tab").watch_for("Drawing").expect("pitcrew capture reel long");
    user.click("Cancel").expect("Cancelled");
    assert_eq!(std::fs::read_dir(dir.path("screenshots")).map_or(0, Iterator::count), 0);
}

#[test]
fn a_changed_shot_is_reviewed_and_accepted() {
    let (dir, bot) = (TestDir::with(&["bots/heron.toml"]).with_library(), "bots/heron.toml");
    dir.write("reels/short.toml", "format = 1\n[[scene]]\nshow = \"hero\"\nbots = [\"heron\"]\n");
    let mut user = dir.open(Tab::Capture);
    user.click("Screenshots")
        .expect("No screenshots yet")
        .click("Draft")
        .type_into("Shots to take", "heron.hero");
    user.click("Take screenshots").expect("New").click("Accept all").expect("They all match the baseline");

    dir.write(bot, dir.text(bot).replace("\"blue\"", "\"red\""));
    user.click("Take screenshots")
        .expect("1 to review")
        .expect("What changed")
        .click("Accept this one")
        .expect("Unchanged");
    let [taken, kept] = ["screenshots", "baseline"]
        .map(|folder| std::fs::read(dir.path(&format!("{folder}/heron.hero.png"))).unwrap());
    assert!(taken == kept);
}

#[test]
fn a_reel_of_two_cuts_with_music_is_built_and_rendered() {
    let dir = TestDir::with(&["bots/heron.toml", "bots/sparring_brick.toml"]).with_library();
    dir.write("../Our Song.wav", std::fs::read(dir.path("baked/audio/spin_up.wav")).unwrap());
    dir.write("reels/a_teaser.toml", "# For the launch.\nformat = 1\nsize = \"160x90\"\nfps = 10  # It is a sketch.\n\n[[scene]]\nshow = \"hero\"\nbots = [\"heron\"]\nseconds = 3\n");
    let mut user = dir.open(Tab::Capture);
    user.pick("Shows", "Fight").slide("Timeline", 0.4).click("Cut here").expect("End of shot 2");
    user.type_into("scene 1 cut 2 speed", "0.5").type_into("scene 1 cut 2 caption", "First blood");
    let middle = user.middle_of("Reel view");
    user.drag(middle, middle + vec2(60.0, 10.0)).click("Film from here").expect("Placed");
    user.click("Remove this shot").press_with_ctrl(Key::Z).expect("End of shot 2");
    user.drop_file("../Our Song.wav")
        .type_into("music level", "-3")
        .click("Draft")
        .click("Render")
        .expect("wrote screenshots");

    let (text, toml) = (dir.text("reels/a_teaser.toml"), dir.toml("reels/a_teaser.toml"));
    assert!(
        text.starts_with("# For the launch.\n") && text.contains("fps = 10  # It is a sketch.\n"),
        "{text}"
    );
    assert_eq!((toml.text("music.file"), toml.number("music.level")), (Some("Our Song.wav"), Some(-3.0)));
    let (project, progress, warnings) = (&dir.project(), &Default::default(), &Default::default());
    let loader = AssetLoader { project, library: &dir.path("baked"), progress, warnings };
    let chapters = Timeline::of(&File::on_disk(dir.path("reels/a_teaser.toml")), loader).unwrap().chapters();
    let cuts = Vec::from_iter(chapters.iter().map(|it| (&*it.name, it.frames.clone(), it.caption())));
    assert_eq!(cuts, [("Wide", 0..12, None), ("Placed", 12..30, Some("First blood"))]);
    assert!(dir.path("screenshots/a_teaser.mp4").is_file());
}
