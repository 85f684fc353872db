//! `pitcrew new`, `bot` and `schemas`.

use serde_json::{Value, json};

use crate::dir::TestDir;

fn names(list: &Value, source: &str) -> Vec<String> {
    let bots = list.as_array().unwrap().iter().filter(|bot| bot["source"] == source);
    bots.map(|bot| bot["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn with_no_project_the_built_in_bots_are_listed_and_legal() {
    let dir = TestDir::new();
    let list = dir.run("bot list --json").document();
    assert_eq!((names(&list, "kit").len(), names(&list, "cad").len()), (15, 5));
    for name in [names(&list, "kit"), names(&list, "cad")].concat() {
        let report = dir.run(&format!("bot check {name} --json")).document();
        assert_eq!(
            [&report["legal"], &report["errors"], &report["status"]],
            [&json!(true), &json!([]), &json!(0)],
            "{name}"
        );
        assert!(report["mass"].as_f64() <= report["limit"].as_f64() && report["warnings"].is_array());
    }
    let run = dir.run("bot check herron");
    assert!(run.status == 2 && run.stderr.contains("did you mean `heron`?"), "{}", run.stderr);
}

#[test]
fn a_projects_toml_alone_adds_a_part_and_an_armour_that_build_a_legal_bot() {
    let dir = TestDir::new();
    assert_eq!(dir.run("new game").status, 0);
    let additions = "[[armour]]\nid = 'oak'\nname = 'Oak'\ndensity = 750\nthickness = 0.01\nhealth = 0.5\nhardness = 10\n\
        colour = '#a07840'\nmetallic = 0\nroughness = 0.8\n\
        [[part]]\nid = 'lead_acid'\nname = 'Lead-acid'\nmass = 2\nhit_points = 50\ncolour = '#222222'\n\
        collider.box = [0.1, 0.06, 0.06]\nkind.battery = { watt_hours = 60, volts = 12, peak_watts = 900 }";
    dir.write("game/catalogue.toml", &(dir.text("game/catalogue.toml") + additions));
    let bot = dir
        .text("game/bots/sparring_brick.toml")
        .replace("\"plastic\"", "'oak'")
        .replace("battery_3s", "lead_acid");
    dir.write("game/bots/log.toml", &bot);

    let report = dir.run("bot check log --project game --json").document();
    assert_eq!([&report["legal"], &report["volts"]], [&json!(true), &json!(12.0)]);
    assert!(
        (report["shell_mass"].as_f64().unwrap() - 750.0 * (0.4 * 0.4 * 0.14 - 0.38 * 0.38 * 0.12)).abs()
            < 1e-9
    );
    assert_eq!(dir.run("bot check game/bots/log.toml").status, 2, "the built-in catalogue has no oak");

    assert!(!dir.text("game/schemas/bot.schema.json").contains("lead_acid"));
    dir.run("schemas --project game");
    let schema = dir.text("game/schemas/bot.schema.json");
    assert!(
        ["lead_acid", "oak", "beetleweight", "skull", "lime"]
            .iter()
            .all(|id| schema.contains(&format!("\"{id}\"")))
    );
}

#[test]
fn a_project_is_found_from_inside_it_and_is_never_overwritten() {
    let dir = TestDir::new();
    dir.run("new .");
    dir.write("bots/heron.toml", "format = 1\nnmae = 'Mine'");
    assert_eq!(dir.run("new .").status, 2);

    let run = dir.run_in("cad", "bot list --json");
    assert_eq!(names(&run.document(), "cad"), ["waist_drum"]);
    assert!(
        run.status == 0 && run.stderr.contains("heron.toml: line 2: there is no key `nmae`"),
        "{}",
        run.stderr
    );
    assert!(dir.run("bot list --project cad").stderr.contains("no pitcrew.toml"));
}

#[test]
fn an_illegal_bot_exits_with_1_and_gives_each_reason_with_its_line() {
    let dir = TestDir::new();
    dir.run("new game");
    dir.write(
        "mine.toml",
        dir.text("game/bots/doorstop.toml")
            .replace("at = [0, -0.1]", "at = [0, 0.05]")
            .replace("lightweight", "featherweight"),
    );
    let run = dir.run("bot check mine.toml --json");
    let kinds = |report: Value| {
        [0, 1].map(|error| json!([report["errors"][error]["kind"], report["errors"][error]["line"]]))
    };
    assert_eq!((run.status, kinds(run.document())), (1, [json!(["clips", 18]), json!(["overweight", 5])]));
    assert!(run.stderr.contains("mine.toml: line 18: `battery_6s` clips `board_rugged`"), "{}", run.stderr);
}

#[test]
fn a_cad_robot_is_held_to_its_weight_and_its_wheels() {
    let dir = TestDir::with_robot();
    let check = |model: &str| dir.run(&format!("bot check {model} --json")).document();
    assert_eq!(check("bracket.obj")["errors"][0]["kind"], "too_few_wheels");
    for (corrections, kilograms, error) in [
        ("", 1.381, json!("overweight")),
        ("class = 'fairy'", 1.381, json!("overweight")),
        ("class = 'beetle'", 1.361, json!(null)),
        ("class = 'beetle'\nmass = '1.4kg'", 1.4, json!("overweight")),
        ("class = 'fairy'\n[[part]]\nglob = '*'\nmaterial = 'aluminium'", 1.117, json!("overweight")),
    ] {
        dir.write("robot.pitcrew.toml", format!("format = 1\n{corrections}"));
        let report = check("robot.glb");
        assert!((report["mass"].as_f64().unwrap() - kilograms).abs() < 0.001, "{report}");
        assert_eq!(report["errors"][0]["kind"], error, "{corrections}");
    }
}

#[test]
fn a_cad_robot_takes_the_projects_own_classes() {
    let dir = TestDir::with_robot();
    dir.write("pitcrew.toml", "format = 1");
    dir.write(
        "catalogue.toml",
        "format = 1\nclass = [{ id = 'club', limit = 2 }, { id = 'antweight', limit = 0.9 }]",
    );
    for (corrections, class, kilograms) in [
        ("class = 'club'", "club", 2.0),
        ("mass = '1.9kg'", "club", 1.9),
        ("class = 'ant'", "antweight", 0.9),
    ] {
        dir.write("robot.pitcrew.toml", format!("format = 1\n{corrections}"));
        let report = dir.run("bot check robot.glb --json").document();
        assert_eq!(
            json!([report["class"], report["mass"], report["legal"]]),
            json!([class, kilograms, true])
        );
    }
    let rigged = dir.run("rig bracket.obj --class club --json").document();
    assert!((rigged["bodies"][0]["mass"].as_f64().unwrap() - 2.0).abs() < 1e-9);
}

#[test]
fn the_manuals_recipes_work() {
    let blocks = |page: &str| -> String {
        page.split("```toml").skip(1).filter_map(|rest| rest.split("```").next()).collect()
    };
    let dir = TestDir::new();
    dir.run("new .");
    dir.write("catalogue.toml", format!("format = 1\n{}", blocks(include_str!("../../docs/catalogue.md"))));
    dir.write("bots/nipper.toml", blocks(include_str!("../../docs/kit.md")));
    let run = dir.run("bot check nipper");
    assert_eq!((run.status, run.stderr.as_str()), (0, ""));
    assert!(dir.run("bot parts").stdout.contains("lifter"));
}

#[test]
#[cfg(unix)]
fn a_new_projects_workflow_is_pinned_and_passes_with_no_baseline() {
    let dir = TestDir::new();
    dir.run("new .");
    let workflow = dir.text(".github/workflows/capture.yml");
    assert!(workflow.contains("ref: '") && !workflow.contains("github.repository"), "{workflow}");

    let step = workflow.split("- name: ").find(|step| step.starts_with("Take shots")).unwrap();
    let program = env!("CARGO_BIN_EXE_pitcrew");
    let quick =
        format!(r#"pitcrew() {{ '{program}' "$@" --only heron.side --size 32x32 --quality draft; }}"#);
    let mut shell = std::process::Command::new("bash");
    shell.args(["-ec", &format!("{quick}\n{}", step.split_once("run: |").unwrap().1)]);
    let run = crate::dir::Run::of(shell.env("GITHUB_OUTPUT", "outputs").current_dir(dir.path("")));
    assert_eq!((run.status, dir.text("outputs").as_str()), (0, "status=0\n"), "{}", run.stderr);
}

#[test]
fn a_committed_bake_is_up_to_date_where_git_changes_line_endings() {
    let dir = TestDir::new();
    dir.run("new game");
    assert_eq!(dir.run_in("game", "bake --only fx/sparks").status, 0);
    for words in ["init -q", "add -A", "checkout-index -a --prefix=../windows/"] {
        let mut git = std::process::Command::new("git");
        git.args(["-c", "core.autocrlf=true"]).args(words.split(' ')).current_dir(dir.path("game"));
        assert_eq!(crate::dir::Run::of(&mut git).status, 0);
    }
    assert!(dir.text("windows/schemas/reel.schema.json").contains("\r\n"));
    let run = dir.run_in("windows", "bake --only fx/sparks --check");
    assert_eq!(run.status, 0, "{}", run.stdout);

    dir.write("own/.gitattributes", "*.psd binary");
    assert_eq!((dir.run("new own").status, &*dir.text("own/.gitattributes")), (0, "*.psd binary"));
}

#[test]
fn a_folder_that_holds_other_things_gets_a_project_in_a_folder_of_its_own() {
    let documents = tempfile::tempdir().unwrap();
    std::fs::write(documents.path().join(".DS_Store"), "").unwrap();
    assert_eq!(pitcrew_scaffold::place_for_project(documents.path()), documents.path());

    std::fs::write(documents.path().join("letter.txt"), "").unwrap();
    for expected in ["my_game", "my_game_2"] {
        let place = pitcrew_scaffold::place_for_project(documents.path());
        assert_eq!(place, documents.path().join(expected));
        pitcrew_scaffold::new_project(&place).unwrap();
    }
}
