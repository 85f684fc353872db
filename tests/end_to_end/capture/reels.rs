//! Reels, read back with ffprobe and ffmpeg.

use std::sync::LazyLock;

use serde_json::{Value, json};

use super::distance;
use crate::dir::TestDir;

const FPS: usize = 25;
const FRAME_BYTES: usize = 160 * 90 * 3;
/// The hit lands 0.6 s in. What follows it is at half speed.
const CLASH: &str = "format = 1\nsize = '160x90'\nfps = 25\n\
    [[scene]]\nshow = 'fight'\nbots = ['heron', 'doorstop']\nseed = 1\nhealth_bars = false\ncut = [\n\
    { camera = 'mid', from = 'first_hit - 0.6', until = 'first_hit + 0.2' },\n\
    { camera = 'ringside', until = 'first_hit + 0.4', speed = 0.5 },\n]";

/// It has filmed `CLASH` in every container.
static FILMED: LazyLock<(TestDir, Value)> = LazyLock::new(|| {
    let dir = TestDir::new();
    dir.write("clash.toml", CLASH);
    let document = dir.run("capture reel clash.toml --format mp4,webm,gif,png --json").document();
    (dir, document)
});

fn streams(dir: &TestDir, file: &str) -> Value {
    let text = dir.ask("ffprobe", &format!("-count_frames -show_streams -of json {file}"));
    serde_json::from_slice::<Value>(&text).unwrap()["streams"].take()
}

fn frames(dir: &TestDir, file: &str) -> Vec<Vec<u8>> {
    let bytes = dir.ask("ffmpeg", &format!("-i {file} -f rawvideo -pix_fmt rgb24 -"));
    bytes.chunks(FRAME_BYTES).map(<[u8]>::to_vec).collect()
}

/// Left and right.
fn sound(dir: &TestDir, file: &str) -> Vec<[f32; 2]> {
    let bytes = dir.ask("ffmpeg", &format!("-i {file} -f f32le -"));
    let samples: Vec<f32> = bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
    samples.as_chunks().0.to_vec()
}

#[test]
fn each_container_has_its_streams_and_exactly_the_frames_that_the_cuts_ask_for() {
    let (dir, document) = &*FILMED;
    assert_eq!([&document["frames"], &document["file"]], [&json!(30), &json!("screenshots/clash.mp4")]);
    for (ending, codecs) in [("mp4", &["h264", "aac"][..]), ("webm", &["vp9", "opus"]), ("gif", &["gif"])] {
        let streams = streams(dir, &format!("screenshots/clash.{ending}"));
        assert_eq!(
            Vec::from_iter(streams.as_array().unwrap().iter().map(|it| &it["codec_name"])),
            Vec::from_iter(codecs)
        );
        let video = ["width", "height", "nb_read_frames", "r_frame_rate"].map(|key| &streams[0][key]);
        assert_eq!(json!(video), json!([160, 90, "30", "25/1"]), "{ending}");
    }
    assert_eq!(dir.files("screenshots/clash.frames").len(), 30);

    let [video, audio] = [0, 1].map(|stream| streams(dir, "screenshots/clash.mp4")[stream].take());
    assert!(["color_space", "color_primaries", "color_transfer"].iter().all(|key| video[key] == "bt709"));
    assert_eq!(
        json!([video["duration"], audio["duration"], audio["channels"]]),
        json!(["1.200000", "1.200000", 2])
    );
    let file = std::fs::read(dir.path("screenshots/clash.mp4")).unwrap();
    let [index, media] =
        [b"moov", b"mdat"].map(|name| file.array_windows().position(|four| four == name).unwrap());
    assert!(index < media, "it cannot start until it has all loaded");
}

#[test]
fn the_pictures_move_and_come_back_in_the_colours_that_were_drawn() {
    let dir = &FILMED.0;
    let (played, drawn) =
        (frames(dir, "screenshots/clash.mp4"), frames(dir, "screenshots/clash.frames/%06d.png"));
    assert!(played.array_windows().all(|[before, after]| distance(before, after) > 0.5));
    let source = |frame: &Vec<u8>| {
        (0..30).min_by(|&a, &b| distance(frame, &drawn[a]).total_cmp(&distance(frame, &drawn[b])))
    };
    assert_eq!(Vec::from_iter(played.iter().filter_map(source)), Vec::from_iter(0..30));

    let dir = TestDir::with_card();
    dir.film("reel card.toml --size 160x90");
    let middle = &frames(&dir, "screenshots/card.mp4")[10][FRAME_BYTES / 2 + 240..][..3];
    assert!(distance(middle, &[230, 120, 20]) < 3.0, "{middle:?}");
}

#[test]
fn an_impact_is_heard_within_a_frame_of_when_it_is_seen_and_nothing_clips() {
    let (dir, contact) = (&FILMED.0, 15);
    let sparks = |frame: &Vec<u8>| frame.chunks(3).filter(|pixel| pixel[0] > 235 && pixel[1] > 200).count();
    let sparks: Vec<usize> = frames(dir, "screenshots/clash.mp4").iter().map(sparks).collect();
    let seen = (1..20).max_by_key(|&frame| sparks[frame].saturating_sub(sparks[frame - 1])).unwrap();
    assert!(seen.abs_diff(contact) <= 1, "{sparks:?}");

    for file in ["screenshots/clash.mp4", "screenshots/clash.webm"] {
        let sound = sound(dir, file);
        // In tenths of a frame. An impact is far brighter than a motor.
        let brightness = |slice: &[[f32; 2]]| slice.array_windows().map(|[a, b]| (b[0] - a[0]).abs()).sum();
        let levels: Vec<f32> = sound.chunks(4800 / FPS).map(brightness).collect();
        let rise = |&slice: &usize| levels[slice] - levels[slice - 2];
        let heard = (2..200).max_by(|a, b| rise(a).total_cmp(&rise(b))).unwrap();
        assert!(heard.abs_diff(10 * seen) <= 10 && heard.abs_diff(10 * contact) <= 2, "{file}: {heard}");

        let peak = sound.iter().flatten().map(|sample| sample.abs()).fold(0.0, f32::max);
        assert!((0.3..0.99).contains(&peak), "{file}: {peak}");
        assert!(sound.iter().any(|[left, right]| (left - right).abs() > 0.02), "{file} is not panned");
    }
}

#[test]
fn a_second_run_gives_the_same_files_from_a_baked_library_and_on_one_thread() {
    let dir = TestDir::new().with_library();
    dir.write("clash.toml", CLASH);
    let mut again = dir.command("capture reel clash.toml --format mp4,webm,gif,png --threads 1");
    assert!(again.env("PITCREW_SHOT_DIR", "again").output().unwrap().status.success());
    assert!(dir.files("again") == FILMED.0.files("screenshots"));
}

#[test]
fn dents_and_shake_can_be_turned_off_and_each_camera_sees_its_own_picture() {
    let dir = TestDir::new().with_library();
    let film = |settings: &str| {
        let cut = |camera| {
            format!("{{ camera = '{camera}', follow = 2, from = 'hardest_hit + 0.1', seconds = 0.04 }}")
        };
        let cuts = ["wide", "ringside", "far", "mid", "close"].map(cut).join(", ");
        let (scene, _) = CLASH.split_once("cut =").unwrap();
        dir.write("five.toml", format!("{settings}\n{scene}cut = [{cuts}]"));
        assert_eq!(dir.film("reel five.toml --format png").status, 0);
        frames(&dir, "screenshots/five.frames/%06d.png")
    };
    let [usual, steady, smooth] = ["", "shake = 0", "dents = false"].map(film);
    assert!(usual.len() == 5 && usual.array_windows().all(|[one, next]| distance(one, next) > 5.0));
    assert!(usual.iter().zip(&steady).all(|(usual, steady)| usual != steady));
    assert!(usual[4] != smooth[4] && distance(&usual[4], &smooth[4]) < 1.0);
}

#[test]
fn seconds_gives_an_exact_length_whether_the_script_is_shorter_or_longer() {
    let dir = TestDir::with_card();
    for (seconds, count) in [("0.5", 15), ("2.5", 75)] {
        assert_eq!(
            dir.film(&format!("reel card.toml --seconds {seconds} -o out --json")).document()["frames"],
            count
        );
        let streams = streams(&dir, "out/card.mp4");
        assert_eq!(streams[0]["nb_read_frames"], count.to_string());
        assert_eq!(streams[1]["duration"], format!("{seconds}00000"));
    }
}

#[test]
fn the_built_in_reels_and_the_manuals_play_from_end_to_end_with_no_empty_stretch() {
    let dir = TestDir::new();
    let (_, example) = include_str!("../../../docs/reels.md").split_once("```toml\n").unwrap();
    dir.write("example.toml", example.split("```").next().unwrap());
    for name in ["battle", "rumble", "feature", "example.toml"] {
        let document =
            dir.film(&format!("reel {name} --size 160x90 --fps 1 --quality draft --json")).document();
        let frames = frames(&dir, document["file"].as_str().unwrap());
        // A scene begins with a dip to black.
        let is_full = |frame: &Vec<u8>| frame.iter().filter(|&&value| value > 100).count() > FRAME_BYTES / 50;
        assert!(
            frames.len() > 8 && frames.array_windows().all(|[one, next]| is_full(one) || is_full(next)),
            "{name}"
        );
    }
}

#[test]
fn each_cut_that_waits_for_the_next_hit_goes_on_to_a_later_one() {
    let dir = TestDir::new();
    let length = |waits: usize| {
        let (scene, _) = CLASH.split_once("cut =").unwrap();
        dir.write(
            "hits.toml",
            format!("{scene}cut = [{}]", "{ until = 'next_hit', speed = 4 },".repeat(waits)),
        );
        dir.film("reel hits.toml --size 16x16 --quality draft --json").document()["frames"].as_u64().unwrap()
    };
    assert!([1, 2, 3].map(length).is_sorted_by(|fewer, more| fewer < more));
}

#[test]
fn a_bot_beside_the_script_is_not_mistaken_for_the_projects_of_that_name() {
    let dir = TestDir::new();
    dir.write("own/heron.toml", include_str!("../../../assets/bots/heron.toml").replace("\"blue\"", "'red'"));
    let scene = |bot| format!("[[scene]]\nshow = 'hero'\nbots = ['{bot}']\nseconds = 2\n");
    dir.write("own/two.toml", format!("format = 1\n{}{}", scene("heron"), scene("heron.toml")));
    dir.film("reel own/two.toml --size 96x54 --fps 1 --format png");
    let blue = |frame| {
        let picture = dir.picture(&format!("screenshots/two.frames/00000{frame}.png"));
        super::share(&picture, |[red, _, blue, _]| blue.saturating_sub(red) > 80)
    };
    assert!(blue(2) > 0.03 && blue(4) < 0.005);
}

#[test]
fn an_overlay_shows_a_value_of_the_match_and_only_while_another_is_set() {
    let dir = TestDir::new();
    let teams = "[[team]]\nname = 'Guns'\nrobot = [{ bot = 'tracer', count = 2 }]\n[[team]]\nname = 'Saw'\nrobot = [{ bot = 'sparring_saw' }]";
    dir.write("uneven.toml", format!("format = 1\n{teams}"));
    // One frame from before the end, and one from after it.
    let film = |overlay: &str| {
        let cuts = "cut = [{ from = 'end - 1', seconds = 0.04 }, { from = 'end + 1', seconds = 0.04 }]";
        let scene = format!(
            "show = 'fight'\nmatch = 'uneven.toml'\nhealth_bars = false\n{cuts}\noverlay = [{overlay}]"
        );
        dir.write("told.toml", format!("format = 1\nsize = '160x90'\nfps = 25\n[[scene]]\n{scene}"));
        let run = dir.film("reel told.toml --format png --quality draft");
        assert_eq!(run.status, 0, "{}", run.stderr);
        Vec::from_iter(dir.files("screenshots/told.frames"))
    };
    let bound = film("{ text = '{winner} by {guns.count} to {saw.count}', when = 'saw.eliminated' }");
    let (bare, typed) = (film(""), film("{ text = 'Guns by 2 to 0' }"));
    assert!(bound[0] == bare[0] && bound[0] != typed[0]);
    assert!(bound[1] == typed[1] && bound[1] != bare[1]);
}
