//! Screenshots and their baselines.

use serde_json::{Value, json};

use super::share;
use crate::dir::TestDir;

fn verdicts(document: &Value) -> Value {
    document["shots"].as_array().unwrap().iter().map(|shot| json!([shot["name"], shot["verdict"]])).collect()
}

/// A project that has only `heron`, `gavel` and a CAD robot.
fn small_project() -> TestDir {
    let dir = TestDir::new();
    dir.run("new .");
    for (name, _) in
        dir.files("bots").into_iter().filter(|(name, _)| !["heron.toml", "gavel.toml"].contains(&&**name))
    {
        std::fs::remove_file(dir.path("bots").join(name)).unwrap();
    }
    dir
}

#[test]
fn every_bot_is_shot_whole_and_large_at_any_size_and_a_cad_robot_in_both_stages() {
    let dir = small_project();
    assert_eq!(dir.film("shots --size 151x203 --quality draft --transparent").status, 0);
    let names: Vec<String> =
        dir.json("screenshots/shots.json")["shots"].as_object().unwrap().keys().cloned().collect();
    assert_eq!(
        names.join(" ").replace("waist_drum", "cad"),
        "effects gavel.hero gavel.side heron.hero heron.side showcase cad.bands.front cad.bands.side cad.bands.top \
         cad.hero cad.sectors.front cad.sectors.side cad.sectors.top cad.side"
    );
    for name in &names {
        let picture = dir.picture(&format!("screenshots/{name}.png"));
        assert_eq!(picture.dimensions(), (151, 203));
        assert!(
            share(&picture, |[.., alpha]| alpha == 0) > 0.3
                && share(&picture, |[.., alpha]| alpha > 100) > 0.01,
            "{name}"
        );
        if name.ends_with(".hero") {
            let columns =
                || picture.enumerate_pixels().filter(|(.., pixel)| pixel[3] == 255).map(|(x, ..)| x);
            let (left, right) = (columns().min().unwrap(), columns().max().unwrap());
            assert!(left > 5 && right < 145 && right - left > 100, "{name}: {left} to {right}");
        }
    }
    let [slow, fast] =
        ["sectors", "bands"].map(|stage| dir.picture(&format!("screenshots/waist_drum.{stage}.side.png")));
    assert!(slow.rows().skip(70).take(60).flatten().ne(fast.rows().skip(70).take(60).flatten()));
}

#[test]
fn an_unchanged_project_passes_a_changed_paint_fails_and_accepting_it_draws_nothing() {
    let dir = small_project().with_library();
    let check = || {
        dir.run("capture shots --only heron.hero --only gavel.s* --size 240x135 --baseline kept --json")
            .document()
    };
    let accept =
        || dir.command("capture accept").env("WGPU_BACKEND", "noop").output().unwrap().status.success();
    assert_eq!(verdicts(&check()), json!([["gavel.side", "new"], ["heron.hero", "new"]]));
    assert!(accept());
    assert_eq!(check()["status"], 0);

    dir.write("bots/heron.toml", dir.text("bots/heron.toml").replace("\"blue\"", "'lime'"));
    let changed = check();
    assert_eq!(
        json!([changed["status"], verdicts(&changed)]),
        json!([1, [["gavel.side", "same"], ["heron.hero", "changed"]]])
    );
    let report = dir.text("screenshots/report.html");
    assert_eq!([report.matches("src=").count(), report.matches("src=\"data:image/png").count()], [3, 3]);
    assert!(accept());
    assert_eq!(check()["status"], 0);
}

#[test]
fn a_baseline_from_another_adapter_or_of_another_size_is_explained_and_a_lost_shot_is_a_change() {
    let dir = small_project().with_library();
    let shoot = |flags: &str| {
        dir.run(&format!("capture shots --only *l.side --only heron.side --quality draft {flags}"))
    };
    shoot("--size 64x64");
    dir.run("capture accept");
    let mut record = dir.json("baseline/shots.json");
    record["shots"]["heron.side"]["adapter"]["name"] = json!("Voodoo 2");
    dir.write("baseline/shots.json", record.to_string());

    let run = shoot("--size 64x64 --baseline baseline");
    assert!(run.status == 0 && run.stderr.contains("drawn by Voodoo 2"), "{}", run.stderr);
    let run = shoot("--size 96x64 --baseline baseline");
    assert!(run.status == 1 && run.stderr.contains("taken at 64x64"), "{}", run.stderr);
    assert_eq!(shoot("--baseline screenshots").status, 2);

    std::fs::rename(dir.path("bots/gavel.toml"), dir.path("bots/maul.toml")).unwrap();
    let renamed = shoot("--size 64x64 --baseline baseline --json").document();
    assert_eq!(
        verdicts(&renamed),
        json!([["heron.side", "same"], ["maul.side", "new"], ["gavel.side", "gone"]])
    );
    dir.run("capture accept");
    let kept: Vec<String> = dir.files("baseline").into_iter().map(|(name, _)| name).collect();
    assert_eq!(kept, ["heron.side.png", "maul.side.png", "shots.json"]);
}

#[test]
fn accept_finds_the_baseline_from_any_folder_and_nothing_stale_is_left() {
    let dir = small_project().with_library();
    let shots = "capture shots --only ?????.side --size 32x32 --quality draft";
    dir.run_in("bots", &format!("{shots} -o ../screenshots --baseline ../kept"));
    dir.run("capture accept");
    std::fs::remove_file(dir.path("bots/gavel.toml")).unwrap();
    dir.run(shots);
    dir.run("capture accept --baseline kept");
    for folder in ["kept", "screenshots"] {
        assert_eq!(
            Vec::from_iter(dir.files(folder).into_iter().map(|(name, _)| name)),
            ["heron.side.png", "shots.json"]
        );
    }
}

#[test]
fn a_bot_that_is_broken_or_gone_is_warned_of_and_the_copied_reels_still_play() {
    let dir = small_project().with_library();
    let run = dir.run("capture reel battle --size 32x32 --seconds 0.1");
    assert!(
        run.status == 0 && run.stderr.contains("no bot `millrace`, so `gavel` stands in"),
        "{}",
        run.stderr
    );
    dir.write("bots/gavel.toml", "broken");
    let document = dir.run("capture shots --only showcase --size 32x32 --json").document();
    assert_eq!(
        json!([document["warnings"][0]["kind"], document["warnings"][0]["bot"]]),
        json!(["not_in_showcase", "gavel"])
    );
}
