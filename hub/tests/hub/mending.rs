//! A robot that is mended, dressed and driven with the pointer and the keys alone.

use std::f64::consts::FRAC_PI_2;
use std::fmt::Write;

use glam::{DAffine3, DVec3};
use pitcrew_bakers::{Asset, AssetLoader};
use pitcrew_colliders::{Body, HingeAction, Role};
use pitcrew_geometry::{Aabb, Axis, Mesh};
use pitcrew_hub::Tab;
use pitcrew_hub::egui::{Key, vec2};
use pitcrew_project::{CadBot, CadSource};

use crate::user::TestDir;

const FILE: &str = "cad/nipper.pitcrew.toml";
const RIGHT: &str =
    "# From Sam.\nformat = 1\nunits = \"mm\"  # as drawn\nup = \"y\"\nforward = \"z\"\ntolerance = \"4%\"\n";

/// In millimetres, with y up: a box on two wheels, with a disc ahead and a flap that has no bore.
fn nipper() -> String {
    let block = |min: [f64; 3], max: [f64; 3]| Mesh::cuboid(Aabb { min: min.into(), max: max.into() });
    let ring = |centre: [f64; 3], [inner, outer]: [f64; 2], half: f64| {
        let profile = [[inner, -half], [outer, -half], [outer, half], [inner, half], [inner, -half]];
        let pose = DAffine3::from_translation(centre.into()) * DAffine3::from_rotation_z(FRAC_PI_2);
        Mesh::lathe(&profile, 24).transformed(pose)
    };
    let parts = [
        ("Body", block([-60.0, 8.0, -70.0], [60.0, 38.0, 50.0])),
        ("Axle", ring([0.0, 25.0, -40.0], [1.0, 4.0], 90.0)),
        ("Left", ring([72.0, 25.0, -40.0], [4.0, 25.0], 8.0)),
        ("Right", ring([-72.0, 25.0, -40.0], [4.0, 25.0], 8.0)),
        ("Arm", block([12.0, 28.0, 50.0], [22.0, 44.0, 96.0])),
        ("Shaft", ring([6.0, 36.0, 88.0], [1.0, 4.0], 14.0)),
        ("Disc", ring([0.0, 36.0, 88.0], [4.0, 30.0], 4.0)),
        ("Pin", ring([0.0, 44.0, -56.0], [2.0, 6.0], 56.0)),
        ("Flap", block([-30.0, 42.0, -50.0], [30.0, 46.0, 30.0])),
    ];
    let (mut text, mut first) = (String::new(), 1);
    for (name, mesh) in parts {
        writeln!(text, "o {name}").unwrap();
        mesh.positions.iter().for_each(|it| writeln!(text, "v {} {} {}", it.x, it.y, it.z).unwrap());
        for [a, b, c] in mesh.triangles.iter().map(|it| it.map(|vertex| vertex + first)) {
            writeln!(text, "f {a} {b} {c}").unwrap();
        }
        first += mesh.positions.len() as u32;
    }
    text
}

fn in_the_project() -> TestDir {
    let dir = TestDir::with(&[]);
    dir.write("cad/nipper.obj", nipper());
    dir.write(FILE, RIGHT);
    dir
}

/// As every command has it.
fn rigged(dir: &TestDir) -> CadBot {
    let project = dir.project();
    let file = project.bot("nipper".as_ref()).unwrap().file;
    let source = CadSource::open(&file, &Default::default(), &project.catalogue).unwrap();
    source.bot(&Default::default(), &Default::default()).unwrap()
}

#[track_caller]
fn body_of<'a>(bot: &'a CadBot, part: &str) -> &'a Body {
    let bodies = &bot.set.bodies;
    let Some(body) = bodies.iter().find(|body| body.parts.iter().any(|id| id == part)) else {
        panic!("{part} is not among {:?}", Vec::from_iter(bodies.iter().flat_map(|body| &body.parts)));
    };
    body
}

#[track_caller]
fn assert_turns_about(body: &Body, millimetres: [f64; 3]) {
    let axis = Axis::from(body.joint.as_ref().unwrap().axis);
    assert!(
        axis.direction.x.abs() > 0.999 && axis.distance(DVec3::from(millimetres) / 1000.0) < 1e-4,
        "{axis:?}"
    );
}

#[test]
fn a_robot_whose_weapon_hinge_and_up_are_wrong_is_mended_added_and_driven_after_a_restart() {
    let dir = TestDir::with(&[]).with_library();
    let wrong = RIGHT.replace("up = \"y\"", "up = \"x\"")
        + "\n[[part]]\nid = [\"Disc\", \"Flap\", \"Pin\"]\nbody = \"frame\"\n";
    dir.write("../nipper.obj", nipper());
    dir.write("../nipper.pitcrew.toml", &wrong);
    let mut user = dir.open(Tab::Docs);
    user.drop_file("../nipper.obj")
        .click("Look from further right")
        .click("This side is down")
        .expect("180.0 × 66.0");

    user.click_model([-4.0, 56.0, 88.0]).pick("Body", "A new spinner").expect("Speed is a guess");
    user.type_into("Speed", "9000").type_into("Body name", "saw").expect("Hide saw");
    assert!(!user.sees("Speed is a guess"));
    user.press(Key::Escape).click_model([0.0, 46.0, 0.0]).pick("Body", "A new hinge");
    user.click("Pick a round face").click_model([-45.0, 50.0, -56.0]).pick("Role", "Flipper");
    user.type_into("Lowest angle", "-70").click("Add to project").expect("Nipper is in the project");
    assert!(!user.sees("Add to project"));
    drop(user);

    let (bot, text) = (rigged(&dir), dir.text(FILE));
    assert!(text.contains("# From Sam.\nformat = 1\nunits = \"mm\"  # as drawn\nup = \"y\""), "{text}");
    assert_eq!(dir.text("../nipper.pitcrew.toml"), wrong, "what the builder sent is left alone");
    let [saw, flap] = ["Disc", "Flap"].map(|part| body_of(&bot, part));
    assert_eq!((&*saw.name, saw.role, bot.wheels()), ("saw", Role::Weapon, 2));
    assert!((saw.joint.as_ref().unwrap().speed.unwrap() - 942.5).abs() < 0.1);
    assert_turns_about(saw, [0.0, 36.0, 88.0]);
    assert_turns_about(flap, [0.0, 44.0, -56.0]);
    let hinge = flap.joint.as_ref().unwrap();
    assert_eq!(
        (hinge.action, hinge.range.unwrap()[0].to_degrees().round()),
        (Some(HingeAction::Flipper), -70.0)
    );

    let mut user = dir.open(Tab::Hitboxes);
    user.click("Nipper").tap("Drive it").watch_for("WASD").window.key_press(Key::Space);
    user.window.key_down(Key::W);
    assert!(user.play(5).figure("Weapon") > 100.0 && user.figure("Speed") > 0.2);
}

#[test]
fn a_logo_is_imported_and_put_on_a_robot_that_is_painted() {
    let dir = in_the_project();
    image::RgbaImage::from_pixel(32, 32, [230, 20, 140, 255].into())
        .save(dir.path("../Team Logo.png"))
        .unwrap();
    let mut user = dir.open(Tab::Hitboxes);
    user.click("Nipper").drop_file("../Team Logo.png").expect("Click where the sticker goes");
    user.click_model([-60.0, 22.0, 20.0]).type_into("sticker 1 scale", "0.5");
    user.click_model([-30.0, 20.0, 50.0])
        .type_into("Colour", "E8590C")
        .pick("Finish", "Carbon")
        .press_with_ctrl(Key::S);

    let (toml, project) = (dir.toml(FILE), dir.project());
    assert!(dir.text(FILE).starts_with(RIGHT));
    assert!(DVec3::from(toml.numbers("sticker.0.at").unwrap()).distance([-60.0, 22.0, 20.0].into()) < 0.1);
    assert_eq!([toml.text("part.0.id"), toml.text("part.0.colour")], [Some("Body"), Some("#e8590c")]);
    let (progress, warnings) = (&Default::default(), &Default::default());
    let loader = AssetLoader { project: &project, library: &dir.path("baked"), progress, warnings };
    let files = loader.fetch(&[Asset::Bot(project.bot("nipper".as_ref()).unwrap())]).unwrap();
    let model = String::from_utf8_lossy(&files["bots/nipper.glb"]);
    assert!(model.contains("team_logo") && model.contains("carbon"));
}

#[test]
fn a_wheel_a_keep_out_and_a_split_are_added_by_pointing_and_an_axis_is_dragged() {
    let dir = in_the_project();
    dir.write(FILE, format!("{RIGHT}\n[[part]]\nid = \"Right\"\nignore = true\n"));
    let mut user = dir.open(Tab::Hitboxes);
    user.click("Nipper")
        .click("Extras")
        .click("Add a wheel")
        .click_model([-72.0, 29.0, -40.0])
        .expect("Hide added_wheel1");
    user.click("Add a box").click_model([-40.0, 22.0, 50.0]);
    user.click_model([-60.0, 22.0, 20.0])
        .click("Split it…")
        .click("Split it at the plane")
        .press_with_ctrl(Key::S);
    let bot = rigged(&dir);
    assert_turns_about(body_of(&bot, "added_wheel1"), [0.0, 25.0, -40.0]);
    assert!(
        body_of(&bot, "Body piece 1").parts.contains(&"Body piece 2".to_owned())
            && dir.toml(FILE).has("keep_out.0.box")
    );

    let handle = user.click("added_wheel1").middle_of("Axis middle");
    user.drag(handle, handle - vec2(0.0, 30.0)).click("Extras").click("Join Body").press_with_ctrl(Key::S);
    let bot = rigged(&dir);
    assert!(body_of(&bot, "added_wheel1").joint.as_ref().unwrap().axis.point[1] > 0.03);
    assert_eq!(body_of(&bot, "Body").role, Role::Frame);
}

#[test]
fn a_doubt_is_a_question_and_its_runner_up_is_one_click_away() {
    let dir = in_the_project();
    // A disc at one end and a flap at the other: either may be the front.
    dir.write(FILE, RIGHT.replace("forward = \"z\"\n", "") + "[[part]]\nid = \"Shaft\"\nignore = true\n");
    let (before, mut user) = (rigged(&dir).set.output_from_file, dir.open(Tab::Hitboxes));
    user.click("Nipper").expect("Yes, change it").click("Yes, change it").press_with_ctrl(Key::S);
    assert_ne!(rigged(&dir).set.output_from_file, before);
    user.press_with_ctrl(Key::Z);
    while user.sees("No, keep it") {
        user.click("No, keep it");
    }
    user.press_with_ctrl(Key::S);
    assert!(rigged(&dir).set.output_from_file == before && dir.toml(FILE).has("accept.0"));
}

#[test]
fn what_was_guessed_follows_a_new_class_and_the_garage_follows_a_rename() {
    let dir = TestDir::with(&[]).with_library();
    dir.write("../nipper.obj", nipper());
    dir.write("../nipper.pitcrew.toml", format!("{RIGHT}[[part]]\nid = \"Disc\"\nbody = \"weapon\"\n"));
    let mut user = dir.open(Tab::Docs);
    user.drop_file("../nipper.obj").click("Add to project").expect("Nipper is in the project");
    assert_eq!(dir.text(FILE).matches("body = \"weapon\"").count(), 1);

    let torque = |bot: CadBot| bot.set.rig.unwrap().drive.torque.unwrap();
    let before = torque(rigged(&dir));
    user.pick("Class", "Hobby, 5.44 kg").press_with_ctrl(Key::S);
    assert!((rigged(&dir).set.mass - 5.44).abs() < 0.01 && torque(rigged(&dir)) > 2.0 * before);
    user.type_into("Mass", "9").expect("It is not legal").press_with_ctrl(Key::Z);

    user.click("Drive it").expect("WASD").click("Library tab").click("Bots");
    user.right_click("cad/nipper").click("Rename…").type_into("Name", "NIPPER!");
    assert_eq!(rigged(&dir).title(), "NIPPER!");
    user.click("Garage tab").expect("Health");
    assert!(user.words().contains(&"NIPPER!".to_owned()), "{:?}", user.words());
}
