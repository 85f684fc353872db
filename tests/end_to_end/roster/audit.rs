use serde_json::json;

use super::*;

#[test]
fn the_roster_is_gated_on_error_on_shapes_and_on_each_robots_own_tolerance() {
    let dir = TestDir::new().project();
    dir.enter("fine", &Build::pusher(), "tolerance = '1mm'");
    dir.enter("rough", &Build::pusher(), "max_hulls = 3\nmerge = true");
    let statuses = |words: &str| {
        let document = dir.run(&format!("{words} --json")).document();
        let own = document["robots"].as_array().unwrap().iter().map(|robot| robot["status"].clone());
        (document["status"].clone(), Value::from_iter(own))
    };
    assert_eq!(statuses("audit"), (json!(0), json!([0, 0])));
    assert_eq!(statuses("audit --max-error 1.5mm"), (json!(1), json!([0, 1])));
    assert_eq!(statuses("audit rough fine --max-shapes 3"), (json!(1), json!([0, 1])));
    assert_eq!(statuses("audit rough --max-shapes 3"), (json!(0), json!([0])));
    assert!(dir.path("hitboxes/fine.audit.html").is_file());

    dir.edit("cad/rough.pitcrew.toml", "merge", "tolerance = '1mm'\nmerge");
    dir.write("cad/fine.obj", "<html>");
    assert_eq!(statuses("audit"), (json!(2), json!([2, 1])));
    assert!(dir.run("audit rough ruogh").stderr.contains("did you mean `rough`"));
}

#[test]
fn an_earlier_set_of_other_cad_is_no_share_of_this_model() {
    let dir = TestDir::new().project();
    dir.enter("bot", &Build::spinner(), "tolerance = '3%'");
    dir.done("rig cad/bot.obj -o old --format json");
    let reach = || {
        let table = dir.run("audit bot --before old/bot.hitbox.json").stdout;
        table
            .lines()
            .find(|line| line.contains("at speed: reach"))
            .unwrap()
            .split('|')
            .nth(3)
            .unwrap()
            .trim()
            .to_owned()
    };
    assert!(reach().ends_with("(100%)") || reach().ends_with("(101%)"), "{}", reach());
    let moved = ["disc", "shaft", "upright"]
        .into_iter()
        .fold(Build::spinner(), |it, part| it.nudged(part, [0.0, 0.0, 30.0]));
    dir.enter("bot", &moved, "tolerance = '3%'");
    assert!(reach().starts_with("35") && reach().ends_with(" mm"), "{}", reach());
}
