use glam::{DAffine3, DVec3};
use serde_json::json;

use super::*;
use crate::rig::workshop::{SPINDLE, circle, plate, polar};

#[test]
fn they_tell_who_came_and_went_and_what_a_player_would_feel_wherever_the_cad_has_moved() {
    let dir = TestDir::new().project();
    for name in ["disc", "gone", "same"] {
        dir.enter(name, &if name == "disc" { Build::spinner() } else { Build::pusher() }, "tolerance = '3%'");
    }
    dir.done("bake --only cad/* -o before");

    let wider = plate(
        &[polar(SPINDLE, 24, |i| if i % 12 == 0 { 35.0 } else { 26.0 }), circle(SPINDLE, 4.0)],
        [-8.0, 8.0],
    );
    let elsewhere = DAffine3::from_translation(DVec3::new(300.0, -50.0, 120.0));
    dir.enter(
        "disc",
        &Build::spinner().with("disc", "weapon", wider).transformed(elsewhere),
        "tolerance = '3%'",
    );
    dir.enter("new", &Build::pusher(), "tolerance = '3%'\ntitle = '<b>*New*</b>'");
    for ending in ["obj", "pitcrew.toml"] {
        std::fs::remove_file(dir.path(&format!("cad/gone.{ending}"))).unwrap();
    }
    dir.done("bake --only cad/*");

    let robots = dir.done("patch-notes before")["robots"].take();
    let states =
        Value::from_iter(robots.as_array().unwrap().iter().map(|it| json!([it["name"], it["state"]])));
    assert_eq!(
        states,
        json!([["new", "new"], ["disc", "changed"], ["gone", "removed"], ["same", "unchanged"]])
    );
    let change = |label: &str| {
        let row = robots[1]["figures"].as_array().unwrap().iter().find(|row| row["label"] == label).unwrap();
        row["change"].as_str().map_or(0, |text| text.trim_end_matches('%').parse::<i32>().unwrap())
    };
    let changes = ["reach", "ahead of the wheels", "width", "swept volume", "mass"]
        .map(|it| change(&format!("weapon: {it}")));
    assert!(
        changes.iter().zip([0, 0, 100, 100, 100]).all(|(got, wanted)| (got - wanted).abs() <= 2),
        "{changes:?}"
    );

    let [markdown, page] = ["md", "html"].map(|ending| dir.text(&format!("hitboxes/patch_notes.{ending}")));
    assert!(markdown.contains(r"## \<b\>\*New\*\</b\> (new)") && !page.contains("<b>*New"), "{markdown}");
    assert_eq!([page.matches("<img").count(), page.matches("<input").count()], [12, 3]);
    assert!(dir.run("patch-notes cad").stderr.contains("no library"));
}

#[test]
fn a_kit_bot_that_two_releases_baked_is_not_said_to_be_edited() {
    let dir = TestDir::new();
    for (library, release, recipe) in [("a", "1", "x"), ("b", "1", "y"), ("c", "2", "y")] {
        let job =
            json!({"key": "", "inputs": {"Pitcrew": release, "bots/heron.toml": recipe}, "outputs": {}});
        dir.write(
            &format!("{library}/manifest.json"),
            json!({"format": 1, "jobs": {"bots/heron": job}}).to_string(),
        );
    }
    let states =
        ["a", "b", "c"].map(|after| dir.done(&format!("patch-notes a {after}"))["robots"][0]["state"].take());
    assert_eq!(states, ["unchanged", "changed", "not_compared"]);
}
