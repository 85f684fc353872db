//! What is said, and what is left, when capture cannot go on.

use std::process::Output;

use super::STILL;
use crate::dir::TestDir;

fn said(output: &Output) -> (Option<i32>, String) {
    (output.status.code(), String::from_utf8_lossy(&output.stderr).into_owned())
}

#[test]
fn with_no_ffmpeg_a_reel_is_frames_and_a_wav_with_a_warning() {
    let dir = TestDir::with_card();
    let (status, stderr) = said(&dir.command("capture reel card.toml").env("PATH", "").output().unwrap());
    assert!(status == Some(0) && stderr.contains("apt-get install ffmpeg"), "{stderr}");
    assert_eq!(dir.files("screenshots/card.frames").len(), 30);
    assert_eq!(hound::WavReader::open(dir.path("screenshots/card.wav")).unwrap().duration(), 48_000);

    let asked = dir.command("capture reel card.toml --format mp4").env("PATH", "").output().unwrap();
    assert_eq!(asked.status.code(), Some(3), "a format that is asked for is made, or the run fails");
}

#[test]
fn with_no_adapter_the_package_is_named_and_an_odd_size_is_caught_sooner() {
    let dir = TestDir::with_card();
    let run = |words: &str| said(&dir.command(words).env("WGPU_BACKEND", "noop").output().unwrap());
    for words in ["capture shots", "capture reel card.toml"] {
        let (status, stderr) = run(words);
        assert!(status == Some(3) && stderr.contains("mesa-vulkan-drivers"), "{stderr}");
    }
    let (status, stderr) = run("capture reel card.toml --size 641x360");
    assert!(status == Some(2) && stderr.contains("try 642x360"), "{stderr}");
    assert!(!dir.path("screenshots").exists());
}

#[test]
fn a_mistake_in_a_script_is_named_with_its_line() {
    let dir = TestDir::with_card();
    let fight = "format = 1\n[[scene]]\nshow = 'fight'\nbots = ['heron', 'gavel']\n";
    for (script, expected) in [
        (fight.replace("gavel", "gavle"), "line 4: gavle"),
        (fight.replace(", 'gavel'", ""), "line 4: a `fight` scene takes two `bots`"),
        (format!("{fight}cut = [{{ until = 'first_hot' }}]"), "did you mean `first_hit`?"),
        (format!("{fight}cut = [{{ camera = 'drone' }}]"), "line 5"),
        (format!("{fight}cut = [{{ speed = 0 }}]"), "is not from 0.01 to 10"),
        (format!("{fight}title = '{{winer}}'"), "line 5: there is no value `winer`; did you mean `winner`?"),
        (
            format!("{fight}overlay = [{{ text = 'a', when = 'red.count' }}]"),
            "line 5: there is no value `red.count`",
        ),
        (format!("{fight}cut = [{{ follow = 3 }}]"), "the scene has 2 robots"),
        (format!("{fight}match = 'rumble'"), "a `match` or two `bots`, and not both"),
        (format!("{STILL}caption = '{{clock}}'"), "only a `fight` scene has values"),
        (STILL.replace("card.png", "missing.png"), "missing.png"),
        (STILL.replace("format = 1", "format = 2"), "upgrade"),
    ] {
        dir.write("bad.toml", &script);
        let run = dir.run("capture reel bad.toml");
        assert!(run.status == 2 && run.stderr.contains(expected), "{script}: {}", run.stderr);
    }
    assert!(dir.run("capture reel batle").stderr.contains("did you mean `battle`?"));
}

#[cfg(unix)]
mod processes {
    use std::process::Command;

    use super::*;
    use crate::dir::signal;

    /// A long reel, whose `ffmpeg` is a shell script. A short one is there already.
    fn with_ffmpeg(script: &str) -> (TestDir, Command) {
        let dir = TestDir::with_card();
        assert_eq!(dir.run("capture reel card.toml").status, 0);
        dir.script("bin/ffmpeg", &format!("case \"$*\" in *-version*) exit; esac\n{script}"));
        let mut command = dir.command("capture reel card.toml --seconds 60");
        command.env("PATH", format!("{}:{}", dir.path("bin").display(), std::env::var("PATH").unwrap()));
        (dir, command)
    }

    #[test]
    fn a_missing_encoder_is_named_before_anything_is_drawn() {
        let dir = TestDir::with_card();
        dir.script("bin/ffmpeg", "echo ffmpeg version 9; echo ' V....D libx264rgb'");
        let mut command = dir.command("capture reel card.toml");
        let (status, stderr) =
            said(&command.env("PATH", dir.path("bin")).env("WGPU_BACKEND", "noop").output().unwrap());
        assert!(status == Some(3) && stderr.contains("lacks libx264, the H.264 encoder"), "{stderr}");
    }

    #[test]
    fn if_ffmpeg_dies_its_last_words_are_shown_and_the_earlier_reel_is_whole() {
        // It says more than a pipe holds before it reads anything.
        let (dir, mut command) = with_ffmpeg(
            "seq 100000 >&2; head -c 50000 >reel.mp4; echo 'No space left on device' >&2; exit 1",
        );
        let earlier = dir.files("screenshots");
        let (status, stderr) = said(&command.output().unwrap());
        assert!(status == Some(3) && stderr.contains("No space left on device"), "{stderr}");
        assert!(dir.files("screenshots") == earlier);
    }

    #[test]
    fn an_interrupt_ends_even_an_ffmpeg_that_is_stuck_and_the_earlier_reel_is_whole() {
        let (dir, mut command) = with_ffmpeg("echo $$ >pid; mv pid ../../pid; exec sleep 600");
        let earlier = dir.files("screenshots");
        let child = dir.spawn_until(&mut command, "pid");
        assert!(signal("TERM", &child.id().to_string()));
        let (status, stderr) = said(&child.wait_with_output().unwrap());
        assert!(status == Some(130) && stderr.contains("interrupted"), "{stderr}");
        assert!(!signal("0", dir.text("pid").trim()) && dir.files("screenshots") == earlier);
    }
}
