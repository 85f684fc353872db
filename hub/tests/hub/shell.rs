use pitcrew_hub::Tab;
use pitcrew_hub::egui::{Key, ViewportCommand, vec2};
use pitcrew_project::Project;

use crate::user::{TestDir, User};

const BOT: &str = "bots/gavel.toml";

fn with_unsaved_bot(dir: &TestDir) -> User {
    let mut user = dir.open(Tab::Jobs);
    user.drop_file(BOT).type_into("Bot name", "Mallet");
    user
}

#[test]
fn closing_with_unsaved_work_asks_first() {
    let dir = TestDir::with(&[BOT]);
    let mut user = with_unsaved_bot(&dir);
    let sends = |user: &User, command| {
        user.window.output().viewport_output.values().any(|it| it.commands.contains(&command))
    };
    let input = user.window.input_mut();
    input
        .viewports
        .entry(input.viewport_id)
        .or_default()
        .events
        .push(pitcrew_hub::egui::ViewportEvent::Close);
    assert!(sends(user.play(1), ViewportCommand::CancelClose));
    user.wait().expect("Mallet, in the workshop").click("Go back");
    assert!(!user.sees("Save your work first?") && !dir.text(BOT).contains("Mallet"));

    user.press_with_ctrl(Key::Q).click("Save all");
    assert!(dir.text(BOT).contains("name = \"Mallet\""));
    drop(user);
    assert!(!dir.open(Tab::Jobs).sees("unsaved"));
}

#[test]
fn unsaved_work_survives_a_crash_and_is_not_offered_while_its_hub_lives() {
    let dir = TestDir::with(&[BOT]);
    let doomed = with_unsaved_bot(&dir);
    assert!(!dir.open(Tab::Jobs).sees("unsaved"));
    drop(doomed);

    let mut user = dir.start(Project::built_in(), Some(Tab::Jobs));
    user.expect("Mallet, in the workshop").click("Restore it").expect("Test game").click("Save");
    assert!(dir.text(BOT).contains("name = \"Mallet\""));
}

#[test]
fn the_layout_is_remembered_and_can_be_reset() {
    let dir = TestDir::with(&[]);
    let mut user = dir.open(Tab::Jobs);
    let (tab, middle) = (user.middle_of("Docs tab"), pitcrew_hub::egui::pos2(640.0, 465.0));
    user.drag(tab, middle + vec2(110.0, 0.0)).click("Jobs tab");
    let shows_both = |user: &User| user.sees("Nothing has run yet") && user.sees("Search the manual");
    assert!(shows_both(&user));

    let mut user = dir.start(dir.project(), None);
    assert!(shows_both(&user));
    assert!(!shows_both(user.click("View").click("Reset the layout")));

    dir.write("../home/hub.toml", "format = 1\n[layout]\ntabs = [\"jobs\", \"jobs\"]\nshown = 9\n");
    dir.open(Tab::Docs).expect("Search the manual").expect("Garage tab");
}

#[test]
fn home_bakes_for_an_engine_and_the_garage_shows_a_trial() {
    let dir = TestDir::with(&["bots/sparring_brick.toml"]).with_library();
    let mut user = dir.open(Tab::Home);
    user.click("Rapier").expect("are up to date");
    assert!(dir.text("baked/rapier/robots/sparring_brick.json").contains("top_speed"));
    user.tap("Garage tab").watch_for("Turning, half lock");
    assert!(user.figure("Top speed") > 1.0);
}

#[test]
fn home_tells_what_is_stale_and_bakes_it_and_then_nothing_is_drawn() {
    let (dir, decal) = (TestDir::with(&["decals/star.toml", "bots/sparring_brick.toml"]), "decals/star.toml");
    let mut user = dir.open(Tab::Home);
    user.expect("is baked yet").expect("Showcase").click("Bake the library").expect("are up to date");
    dir.write(decal, dir.text(decal) + "\n# Edited.\n");
    user.window.event(pitcrew_hub::egui::Event::WindowFocused(true));
    user.wait().expect("Star: decals/star.toml changed").click("Dismiss");

    user.window.remove_cursor();
    for tab in ["Home", "Hitboxes", "Workshop", "Garage", "Docs"] {
        user.tap(&format!("{tab} tab")).window.remove_cursor();
        user.wait().play(20);
        assert!(!user.window.ctx.has_requested_repaint(), "{tab}: {:?}", user.window.ctx.repaint_causes());
    }
}

#[test]
fn with_no_project_work_is_saved_in_a_scratch_one_that_opens_next_time() {
    let dir = TestDir::with(&[]);
    let mut user = dir.start(Project::built_in(), Some(Tab::Workshop));
    user.expect("Built-in project").click("Heron").click("Save").expect("scratch project");
    assert!(dir.text("../home/scratch/bots/heron_2.toml").contains("name = \"Heron\""));
    dir.start(Project::built_in(), Some(Tab::Jobs)).expect("Scratch project");
}

#[test]
fn the_manual_is_searched_and_its_links_are_followed() {
    let mut user = TestDir::with(&[]).open(Tab::Docs);
    user.click("Hitboxes")
        .click("output files")
        .expect("output_from_file")
        .type_into("Search the manual", "MuJoCo")
        .expect("Exports for engines");
    assert!(!user.sees("The catalogue"));
}

#[test]
fn a_narrow_tab_folds_its_panels_away() {
    let mut user = TestDir::with(&[]).open(Tab::Workshop);
    user.window.set_size(vec2(100.0, 600.0));
    assert!(!user.wait().sees("Footprint grid"));
    user.window.set_size(vec2(640.0, 600.0));
    assert!(!user.wait().expect("Footprint grid").sees("Bot name"));
    user.click("Show the panel").expect("Bot name");
}

#[test]
fn settings_and_unsaved_work_of_format_1_are_taken_up() {
    let dir = TestDir::with(&[]);
    dir.write("../home/hub.toml", include_str!("../../../tests/formats/1/hub/hub.toml"));
    dir.write("../home/recovery/old/unsaved.toml", include_str!("../../../tests/formats/1/hub/unsaved.toml"));
    let mut user = dir.start(dir.project(), None);
    assert_eq!(user.expect("Search the manual").click("Restore it").figure("Pieces"), 3.0);
}

#[test]
fn a_restart_opens_the_last_project() {
    let dir = TestDir::with(&[]);
    drop(dir.open(Tab::Jobs));
    dir.start(Project::built_in(), None).expect("Test game");
}

#[test]
fn settings_that_cannot_be_read_are_backed_up() {
    let dir = TestDir::with(&[]);
    dir.write("../home/hub.toml", "format = 9");
    drop(dir.open(Tab::Jobs));
    assert_eq!(dir.text("../home/hub.toml.1.bak"), "format = 9");
}

#[test]
fn the_palette_opens_a_bot_which_is_saved_as_another_and_a_recent_project_is_in_the_menu() {
    let dir = TestDir::with(&[BOT]);
    let (mut user, before) = (dir.open(Tab::Jobs), dir.text(BOT));
    user.command("edit gav")
        .type_into("Bot name", "Mallet")
        .click("File")
        .click("Save as…")
        .type_into("Name", "Mallet");
    assert_eq!(
        [dir.text(BOT), dir.text("bots/mallet.toml")],
        [before.clone(), before.replace("\"Gavel\"", "\"Mallet\"")]
    );

    dir.write("../other/pitcrew.toml", "format = 1\nname = \"Another game\"\n");
    user.drop_file("../other")
        .expect("Another game")
        .click("File")
        .click("Open recent")
        .click("game")
        .expect("Test game");
}
