//! The hub, from the command line. Its interface is tested in its own crate.

use crate::dir::TestDir;

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_says_so_and_points_to_the_help() {
    let output = TestDir::new().command("--threads 1").env_remove("DISPLAY").output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(3));
    assert!(message.contains("no display") && message.contains("pitcrew --help"), "{message}");
}

#[test]
fn every_tab_is_drawn_filled_with_no_display_and_nothing_is_written_in_the_project() {
    let dir = TestDir::new();
    dir.write("game/pitcrew.toml", "format = 1\n");
    dir.write("game/bots/heron.toml", include_str!("../../assets/bots/heron.toml"));
    dir.write("game/decals/flames.toml", include_str!("../../assets/decals/flames.toml"));
    dir.write("game/reels/a.toml", "format = 1\n[[scene]]\nshow = \"hero\"\nbots = [\"heron\"]\n");
    let before = dir.files("game");
    let draw = |tab: &str| {
        let run = dir.run(&format!("hub --project game --tab {tab} --size 1000x600 --screenshot {tab}.png"));
        assert_eq!(run.status, 0, "{}", run.stderr);
        image::open(dir.path(&format!("{tab}.png"))).unwrap().into_rgb8()
    };
    for tab in ["home", "hitboxes", "library", "workshop", "sets", "garage", "capture", "jobs", "docs"] {
        // The interface is grey, so colour between its bars is a robot, a decal or a mark on a job.
        let is_vivid = |(_, y, pixel): &(u32, u32, &image::Rgb<u8>)| {
            (110..530).contains(y)
                && pixel.0.iter().max() > Some(&pixel.0.iter().min().unwrap().saturating_add(60))
        };
        let vivid = draw(tab).enumerate_pixels().filter(is_vivid).count();
        assert!(vivid > if ["jobs", "docs"].contains(&tab) { 100 } else { 2500 }, "{tab} has {vivid}");
    }
    assert!(dir.files("game") == before);
    assert!(draw("hitboxes") == draw("hitboxes"));

    let run = dir.run("hub --tab hitbox --screenshot a.png");
    assert!(run.status == 2 && run.stderr.contains("did you mean `hitboxes`?"), "{}", run.stderr);
}
