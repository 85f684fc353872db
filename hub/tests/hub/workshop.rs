use glam::DVec3;
use pitcrew_hub::Tab;
use pitcrew_hub::egui::Key;
use pitcrew_kit::{Adjustment, Assembler, Bot, Catalogue, Chassis};

use crate::user::{TestDir, User};

const CORNERS: [[f64; 2]; 5] = [[0.15, -0.15], [0.15, 0.1], [0.0, 0.2], [-0.15, 0.1], [-0.15, -0.15]];
/// The top of a titanium floor plate.
const FLOOR: f64 = 0.003;

/// The bot that [`build`] clicks together.
fn assembled() -> Bot {
    let chassis =
        Chassis { armour: "titanium".into(), height: 0.08, footprint: CORNERS.to_vec().try_into().unwrap() };
    let mut assembler =
        Assembler::new(Bot::new("Nipper", "lightweight", chassis), Catalogue::built_in()).unwrap();
    let [left, right] =
        [0.1, -0.1].map(|x| assembler.floor("drive_brushed", [x, -0.05], Adjustment::default()).unwrap());
    assembler.attach("wheel_medium", &left, "axle_l").unwrap();
    assembler.attach("wheel_medium", &right, "axle_r").unwrap();
    assembler.floor("board_basic", [0.0, -0.05], Adjustment { height: 0.0, turn: DVec3::Y * 90.0 }).unwrap();
    assembler.floor("battery_4s", [0.0, 0.05], Adjustment::default()).unwrap();
    assembler.floor("spike", [0.0, 0.15], Adjustment { height: 0.01, turn: DVec3::ZERO }).unwrap();
    assembler.finish()
}

/// No click is exactly on the grid or on a socket.
fn build(user: &mut User) {
    for [x, z] in CORNERS.into_iter().chain([CORNERS[0]]) {
        user.click_bot([x + 0.011, 0.0, z - 0.008]);
    }
    user.type_into("Bot name", "Nipper").expect("Not legal yet");
    user.click("Next: height")
        .type_into("Shell height", "80")
        .click("Next: armour")
        .click("Titanium")
        .click("Next: components");
    user.click("From above")
        .click("Brushed gearmotor")
        .click_bot([0.15, FLOOR, -0.05])
        .expect("sticks out of the frame");
    user.click_bot([0.11, FLOOR, -0.04]).click_bot([-0.09, FLOOR, -0.06]);
    user.click("Treaded wheel").click_bot([0.18, 0.03, -0.04]).click_bot([-0.17, 0.03, -0.07]);
    user.click("Power")
        .click("Basic control board")
        .press(Key::R)
        .press(Key::R)
        .click_bot([0.01, FLOOR, -0.04]);
    user.click("4S pack").click_bot([0.0, FLOOR, -0.05]).expect("clips").click_bot([-0.01, FLOOR, 0.06]);
    user.click("Arms")
        .click("Spike")
        .press(Key::E)
        .press(Key::E)
        .click_bot([0.0, FLOOR, 0.14])
        .press(Key::Escape);
}

#[test]
fn a_bot_built_from_nothing_is_the_assemblers_byte_for_byte_and_is_painted_saved_and_driven() {
    let dir = TestDir::with(&[]).with_library();
    let mut user = dir.open(Tab::Workshop);
    build(&mut user);
    user.expect("Legal").click("Save");
    assert_eq!(dir.text("bots/nipper.toml"), assembled().to_toml());

    user.click("Next: paint")
        .click("Racing red")
        .click("Skull")
        .click_bot([0.0, 0.08, 0.0])
        .press(Key::Escape);
    user.click_bot([0.0, 0.08, 0.0]).press(Key::R).type_into("Scale", "1.5").press_with_ctrl(Key::S);
    let project = dir.project();
    let layout = project.layout(&project.bot("nipper".as_ref()).unwrap()).unwrap();
    let (sticker, (_, on_skin, normal)) = (&layout.bot.stickers[0], &layout.stickers[0]);
    assert_eq!((layout.bot.paint.as_deref(), sticker.turn, sticker.scale), (Some("red"), -135.0, Some(1.5)));
    assert!(layout.check().is_legal() && *normal == DVec3::Y && *on_skin == sticker.at.0);

    user.click("Next: validate and test").tap("Drive it").watch_for("WASD");
    assert!(user.play(3).figure("Speed") < 0.2);
    user.window.key_down(Key::W);
    assert!(user.play(8).figure("Speed") > 1.0, "{:?}", user.words());
}

#[test]
fn parts_are_moved_and_removed_and_undone_and_the_files_comments_are_kept() {
    let (dir, name) = (TestDir::with(&["bots/heron.toml"]).with_library(), "bots/heron.toml");
    let original =
        dir.text(name).replace("  { id = \"board_basic\"", "  # The brain.\n  { id = \"board_basic\"");
    dir.write(name, &original);
    let mut user = dir.open(Tab::Docs);
    user.drop_file(name).click("From above");
    let (mass, board) = (user.figure("Mass"), [0.0, 0.02, -0.05]);

    user.click_bot([0.15, 0.05, -0.25]).expect("Brushless gearmotor").press(Key::Delete);
    assert_eq!(user.figure("Driven wheels"), 3.0, "its wheel goes with it");
    user.click("Undo");
    assert_eq!(user.figure("Mass"), mass);
    user.click("Redo").click("Undo").click_bot(board);
    let [from, onto_battery, aside] =
        [board, [0.0, 0.02, -0.2], [0.1, 0.02, -0.1]].map(|point| user.on_bot(point));
    user.drag(from, onto_battery).expect("clips").drag(from, aside).click("Save");
    assert_eq!(dir.text(name), original.replace("at = [0, -0.05]", "at = [0.1, -0.1]"));
}

#[test]
fn a_pair_is_placed_at_once_and_what_was_just_placed_does_not_turn_red() {
    let dir = TestDir::with(&[]);
    let mut user = dir.open(Tab::Workshop);
    user.click("Box").click("Components").click("From above").click("Brushed gearmotor").press(Key::M);
    assert!(!user.click_bot([0.15, FLOOR, -0.05]).sees("clips"));
    user.click("Treaded wheel").click_bot([0.22, 0.03, -0.05]).press_with_ctrl(Key::S);
    let project = dir.project();
    assert_eq!(project.layout(&project.bots().unwrap()[0]).unwrap().stats().driven_wheels, 2);
}

#[test]
fn a_half_drawn_footprint_is_unsaved_work() {
    let dir = TestDir::with(&[]);
    let mut user = dir.open(Tab::Workshop);
    CORNERS[..3].iter().for_each(|&[x, z]| _ = user.click_bot([x, 0.0, z]));
    user.press_with_ctrl(Key::Q).expect("Save your work first?");
    drop(user);
    let mut user = dir.open(Tab::Jobs);
    user.click("Restore it").click_bot([CORNERS[0][0], 0.0, CORNERS[0][1]]).press_with_ctrl(Key::S);
    assert_eq!(dir.toml("bots/new_bot.toml").entries("chassis.footprint").len(), 3);
}
