use pitcrew_export::write_stl;
use serde_json::json;

use super::*;
use crate::solids::{block, quad};

/// For OpenCASCADE's Draw: a box on two wheels.
const BUGGY: &str = "pload MODELING XDE OCAF VISUALIZATION
    box body -40 -50 4 80 100 30; pcylinder axle 2 110; pcylinder tyre 20 12; pcylinder bore 2 12; bcut wheel tyre bore
    foreach {name from x} {shaft axle -55 left wheel 42 right wheel -54} {
        tcopy $from $name; trotate $name 0 0 0 0 1 0 90; ttranslate $name $x 20 20 }
    XNewDoc D
    foreach name {body shaft left right} { SetName D [XAddShape D [set name] 0] $name }
    WriteStep D buggy.step";

#[test]
fn a_step_a_glb_and_a_folder_have_one_budget_and_title_in_the_bake_a_fight_and_a_reel() {
    let dir = crate::step::drawn(BUGGY).project();
    std::fs::copy("assets/cad/offset_disc.glb", dir.path("disc v2.glb")).unwrap();
    for (name, mesh) in Build::spinner().parts() {
        dir.write(&format!("files/{name}.stl"), write_stl(&mesh));
    }
    let robots = [("buggy.step", "buggy", 4), ("disc v2.glb", "disc_v2", 14), ("files", "files", 12)];
    for (source, name, budget) in robots {
        let run = crate::dir::Run::of(dir.command("add --json").arg(source));
        let (added, file) = (run.document(), format!("cad/{name}.pitcrew.toml"));
        assert!(added["name"] == name && added["shapes"].as_u64() <= Some(32), "{added}");
        assert!(dir.path(&format!("hitboxes/{name}.hitbox.html")).is_file());
        dir.edit(&file, "max_hulls = 32", &format!("max_hulls = {budget}"));
        dir.edit(&file, &format!("title = {}", added["title"]), &format!("title = 'The <{budget}>'"));
    }

    let bake = dir.done("bake --only cad/*");
    let scene = |(_, name, _)| format!("[[scene]]\nshow = 'hero'\nbots = ['{name}']\nseconds = 0.1\n");
    dir.write("all.toml", format!("format = 1\nsize = '96x54'\nfps = 10\n{}", robots.map(scene).concat()));
    let reel = dir.done("capture reel all.toml --format png --quality draft");
    assert_eq!([&bake["warnings"], &reel["warnings"]], [&json!([]); 2]);
    for (index, (_, name, budget)) in robots.into_iter().enumerate() {
        let baked = dir.json(&format!("baked/hitboxes/{name}.hitbox.json"));
        let (title, shapes) = (format!("The <{budget}>"), shapes_of(&baked));
        assert!(baked["rig"]["title"] == title && (3..=budget).contains(&shapes), "{name}: {shapes}");
        let side = dir.done(&format!("fight {name} --seconds 0.2"))["sides"][0].take();
        assert_eq!(
            [&side["title"], &side["shapes"], &side["warnings"]],
            [&json!(title), &json!(shapes), &json!([])]
        );
        assert_eq!(reel["cast"][index], json!({"name": name, "title": title, "shapes": shapes}));
    }
}

#[test]
fn an_added_robot_is_rigged_as_it_was_found_and_warns_only_of_what_is_new() {
    let dir = TestDir::new().project();
    let sheet = |y: f64| quad([[-9.0, y, -9.0], [-9.0, y, 9.0], [9.0, y, 9.0], [9.0, y, -9.0]]);
    let build = Build::saw_on_an_arm().with("sticker", "frame", sheet(41.5));
    dir.put("saw.obj", &build.parts());
    let parts = |document: &Value| {
        Value::from_iter(document["bodies"].as_array().unwrap().iter().map(|it| it["parts"].clone()))
    };
    let (found, added) =
        (dir.done("rig saw.obj --tolerance 5% --format json"), dir.done("add saw.obj --tolerance 5%"));
    assert_eq!(parts(&added), parts(&found));
    assert_eq!(added["warnings"][0]["kind"], "sheets");

    let check = dir.done("bot check saw");
    assert_eq!(check["warnings"], json!([]));
    assert!(
        check["guessed"].as_array().unwrap().iter().all(|it| it.as_str().unwrap().starts_with("material of")),
        "{check}"
    );
    dir.put("cad/saw.obj", &build.with("label", "frame", sheet(42.5)).parts());
    assert_eq!(dir.done("bot check saw")["warnings"][0]["parts"], json!(["sticker", "label"]));
}

#[test]
fn what_a_robot_file_states_is_kept_and_a_flag_wins_for_one_run() {
    let dir = TestDir::new().project();
    dir.put("mine.obj", &Build::spinner().parts());
    let own = "# Weighed on the day.\nformat = 1\nmass = '400g'\nmax_hulls = 9\nmerge = true\nbody = [{ name = 'weapon', rpm = 9000 }]\n";
    dir.write("mine.pitcrew.toml", own);
    dir.done("add mine.obj --title Mine!");
    let file = dir.text("cad/mine.pitcrew.toml");
    assert!(
        file.starts_with("# Weighed on the day.") && file.contains("rpm = 9000") && file.contains("Mine!"),
        "{file}"
    );

    let shapes =
        |flags: &str| dir.done(&format!("rig cad/mine.obj --format json{flags}"))["shapes"].as_u64().unwrap();
    assert!(shapes(" --max-hulls 5") <= 5 && shapes(" --tolerance 1mm") > 9 && (6..=9).contains(&shapes("")));

    assert_eq!(dir.done("bot check mine")["mass"], 0.4);
}

#[test]
fn a_models_other_files_come_too_and_are_zipped_if_they_are_anothers() {
    let dir = TestDir::new().project();
    for (name, red) in [("one", 1), ("two", 0)] {
        let obj = crate::obj_text(&[("box", block([0.0; 3], [90.0; 3]))]);
        dir.write(&format!("{name}/model.obj"), format!("mtllib paint.mtl\nusemtl paint\n{obj}"));
        dir.write(&format!("{name}/paint.mtl"), format!("newmtl paint\nKd {red} 0 1\n"));
        dir.done(&format!("add {name}"));
    }
    let colour = |file: &str| dir.done(&format!("parts cad/{file}"))["parts"][0]["colour"].take();
    assert_eq!([colour("one.obj"), colour("two.zip")], ["#ff00ff", "#0000ff"]);
}

#[test]
fn what_cannot_be_added_leaves_the_project_as_it_was() {
    let dir = TestDir::new();
    assert!(dir.run("add bracket.obj").stderr.contains("no project here"));
    let dir = dir.project();
    dir.done("add bracket.obj");
    dir.write("page.glb", "<!doctype html>");
    let before = dir.files("cad");
    for (words, cause) in [
        ("bracket.obj", "already"),
        ("bracket.obj --name ../up", "cannot be its name"),
        ("bracket.obj --name other --class flyweight", "flyweight"),
        ("page.glb", "error: page.glb: "),
    ] {
        let run = dir.run(&format!("add {words}"));
        assert!(run.status == 2 && run.stderr.contains(cause), "{words}: {}", run.stderr);
    }
    assert!(dir.files("cad") == before);
}

#[test]
fn a_baked_set_has_every_figure_that_a_fight_uses() {
    let dir = TestDir::new().project();
    dir.enter("saw", &Build::saw_on_an_arm(), "tolerance = '5%'");
    dir.done("bake --only cad/*");
    let set = dir.json("baked/hitboxes/saw.hitbox.json");
    let (rig, bodies) = (&set["rig"], set["bodies"].as_array().unwrap());
    let hash = || dir.done("fight saw --seconds 2")["state_hash"].take();
    let by_its_class = hash();

    // With them written out, it fights the same.
    let drive = rig["drive"].as_object().unwrap().iter().map(|(key, value)| format!("{key} = {value}\n"));
    let body = |body: &Value| {
        let (role, rpm) = (
            body.get("action").unwrap_or(&body["role"]),
            body["speed"].as_f64().unwrap() * 60.0 / std::f64::consts::TAU,
        );
        let launch =
            body.get("launch_speed").map_or(String::new(), |speed| format!("launch_speed = {speed}\n"));
        format!(
            "[[body]]\nname = {}\nrole = {role}\ntorque = {}\nrpm = {rpm}\n{launch}",
            body["name"], body["torque"]
        )
    };
    let stated =
        format!("tolerance = '5%'\nhealth = {}\n[drive]\n{}", rig["health"], String::from_iter(drive));
    dir.enter("saw", &Build::saw_on_an_arm(), &(stated + &String::from_iter(bodies[1..].iter().map(body))));
    let fight = dir.done("fight saw --seconds 2");
    assert!(!fight["sides"][0]["warnings"].to_string().contains("class_defaults"), "{fight}");
    assert_eq!((hash(), &rig["class"]), (by_its_class, &json!("antweight")));
}
