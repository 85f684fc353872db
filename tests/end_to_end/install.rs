//! What someone meets just after installing: help, completions and the doctor.

use crate::dir::TestDir;

/// The words of each command under some words, and those words too.
fn commands(dir: &TestDir, words: &str) -> Vec<String> {
    let help = dir.run(format!("{words} --help").trim()).stdout;
    let listed = help.split_once("Commands:\n").map_or("", |(_, rest)| rest.split("\n\n").next().unwrap());
    let names = listed.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let below = names
        .filter(|name| !["", "help"].contains(name))
        .flat_map(|name| commands(dir, &format!("{words} {name}")));
    [words.trim().to_owned()].into_iter().chain(below).collect()
}

#[test]
fn every_help_has_an_example_and_every_flag_is_in_the_manual() {
    let dir = TestDir::new();
    let pages = std::fs::read_dir("docs")
        .unwrap()
        .filter_map(|page| std::fs::read_to_string(page.unwrap().path()).ok());
    let (manual, commands) = (String::from_iter(pages), commands(&dir, ""));
    assert!(commands.len() > 20, "{commands:?}");
    for command in commands {
        let help = dir.run(format!("{command} --help").trim()).stdout;
        assert!(
            help.split_once("Example").is_some_and(|(_, rest)| rest.contains(&format!("pitcrew {command}"))),
            "{command}"
        );
        for flag in help.split([' ', '\n', '[']).filter(|word| word.starts_with("--")) {
            assert!(
                manual.contains(flag.trim_end_matches(|letter: char| !letter.is_alphabetic())),
                "{command} {flag}"
            );
        }
    }
}

#[test]
fn it_tells_its_version_and_completes_its_flags() {
    let dir = TestDir::new();
    assert_eq!(dir.run("--version").stdout.trim(), format!("pitcrew {}", env!("CARGO_PKG_VERSION")));
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = dir.run(&format!("completions {shell}")).stdout;
        assert!(script.contains("max-hulls") && script.contains("doctor"), "{shell}");
    }
}

#[test]
fn off_a_terminal_there_is_no_colour_and_no_progress() {
    let run = TestDir::new().run("hitbox bracket.obj --units mm --up y");
    assert!(run.stderr.is_empty() && !run.stdout.contains(['\x1b', '\r']), "{}", run.stderr);
    let is_coloured = |no_colour: &str| {
        let output =
            TestDir::new().command("--help").env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_colour).output();
        output.unwrap().stdout.contains(&0x1b)
    };
    assert_eq!([is_coloured(""), is_coloured("1")], [true, false]);
}

#[test]
fn the_doctor_says_what_is_missing_and_how_to_get_it() {
    let dir = TestDir::new();
    let checks = dir.run("doctor --json").document()["checks"].take();
    assert!(
        checks.as_array().unwrap().iter().all(|check| check["ok"] == true || check["name"] == "window"),
        "{checks}"
    );

    let bare = dir.command("doctor").env("PATH", "").env("WGPU_BACKEND", "noop").output().unwrap();
    let said = String::from_utf8(bare.stdout).unwrap();
    assert_eq!(bare.status.code(), Some(1));
    for advice in ["install ffmpeg", "install occt-draw", "install mesa-vulkan-drivers"] {
        assert!(said.contains(advice), "{said}");
    }
}
