//! The tutorial, as it is written.

use std::f64::consts::TAU;

use crate::dir::TestDir;

/// The first line and the text of each block of code.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

#[test]
fn every_step_works_and_what_was_corrected_ships() {
    let (dir, mut folder) = (TestDir::new(), String::new());
    for (kind, text) in blocks(include_str!("../../docs/tutorial.md")) {
        let here = |name: &str, folder: &str| format!("{folder}{name}");
        match kind.split_once(" file=").map(|(kind, name)| (kind, here(name, &folder))) {
            Some(("diff", name)) => {
                let [old, new] =
                    ["-", "+"].map(|sign| text.lines().find_map(|it| it.strip_prefix(sign)).unwrap());
                assert!(dir.text(&name).contains(old), "{}", dir.text(&name));
                dir.write(&name, dir.text(&name).replace(old, new));
            }
            Some((_, name)) => {
                dir.write(&name, std::fs::read_to_string(dir.path(&name)).unwrap_or_default() + text)
            }
            None => {}
        }
        for line in text.lines().filter(|_| kind == "sh") {
            match Vec::from_iter(line.split(' '))[..] {
                ["cd", name] => folder = format!("{name}/"),
                ["cp", from, to] => {
                    dir.write(&here(to, &folder), std::fs::read(dir.path(&here(from, &folder))).unwrap())
                }
                _ => {
                    let run = dir.run_in(&folder, line.strip_prefix("pitcrew ").unwrap());
                    assert_eq!(run.status, 0, "{line}\n{}{}", run.stdout, run.stderr);
                }
            }
        }
    }
    let set = dir.json("my_game/baked/hitboxes/nipper.hitbox.json");
    let weapon = set["bodies"].as_array().unwrap().iter().find(|body| body["role"] == "weapon").unwrap();
    assert_eq!((weapon["speed"].as_f64().unwrap() * 60.0 / TAU).round(), 14_000.0);
    for file in ["baked/godot/robots/nipper.tscn", "screenshots/trailer.mp4", "baseline/nipper.hero.png"] {
        assert!(dir.path("my_game").join(file).is_file(), "{file}");
    }
}
