//! A reel's mix, metered.

use ebur128::{EbuR128, Mode};

use crate::bake::strength;
use crate::dir::TestDir;

/// No effect has much at this pitch.
const HERTZ: f64 = 11_025.0 / 16.0;

/// Interleaved.
fn heard(dir: &TestDir, file: &str) -> Vec<f32> {
    dir.ask("ffmpeg", &format!("-i {file} -f f32le -"))
        .as_chunks()
        .0
        .iter()
        .copied()
        .map(f32::from_le_bytes)
        .collect()
}

fn assert_mastered(sound: &[f32]) {
    let mut meter = EbuR128::new(2, 48_000, Mode::I | Mode::TRUE_PEAK).unwrap();
    meter.add_frames_f32(sound).unwrap();
    let (loudness, peaks) =
        (meter.loudness_global().unwrap(), [0, 1].map(|side| 20.0 * meter.true_peak(side).unwrap().log10()));
    assert!(
        (loudness + 14.0).abs() < 0.5 && peaks.iter().all(|&peak| peak < -1.0),
        "{loudness} LUFS, {peaks:?} dBTP"
    );
}

#[test]
fn music_repeats_fades_and_is_ducked_under_a_hit_and_the_mix_is_at_its_loudness_in_each_container() {
    let dir = TestDir::with_card();
    dir.ask("ffmpeg", &format!("-f lavfi -i sine={HERTZ}:d=2.2:r=44100 -ac 2 theme.flac"));
    let fight = "[[scene]]\nshow = 'fight'\nbots = ['heron', 'doorstop']\nseed = 2\ntransition = 'cut'\n\
        cut = [{ from = 'first_hit - 0.2', seconds = 0.6 }]";
    let card = "[[scene]]\nshow = 'still'\nfile = 'card.png'\nseconds = 3\ntransition = 'cut'";
    dir.write(
        "song.toml",
        format!("format = 1\nsize = '32x32'\nfps = 10\nmusic = 'theme.flac'\n{card}\n{fight}\n{card}"),
    );
    assert_eq!(dir.film("reel song.toml --quality draft --format mp4,webm,png").stderr, "");
    ["mp4", "webm", "wav"]
        .iter()
        .for_each(|ending| assert_mastered(&heard(&dir, &format!("screenshots/song.{ending}"))));

    let left = Vec::from_iter(heard(&dir, "screenshots/song.wav").into_iter().step_by(2).map(f64::from));
    let level = |time: f64| strength(&left[(time * 48_000.0) as usize..][..4800], HERTZ);
    let [opening, usual, again, ducked, back, closing] = [0.0, 1.0, 2.6, 3.3, 4.7, 6.4].map(level);
    assert!([again, back].iter().all(|it| (it / usual - 1.0).abs() < 0.1), "{usual} {again} {back}");
    assert!(
        [opening, ducked, closing].iter().all(|it| *it < 0.5 * usual),
        "{usual} {opening} {ducked} {closing}"
    );

    dir.write("theme.flac", "fLaC and no more");
    assert!(dir.film("reel song.toml").stderr.contains("theme.flac"));
}

#[test]
fn with_no_music_a_reel_is_as_loud_and_is_never_silent() {
    let dir = TestDir::new();
    let scenes = "[[scene]]\nshow = 'showcase'\nseconds = 2\n[[scene]]\nshow = 'fight'\nbots = ['millrace', 'heron']\ndirector = true\nseconds = 8";
    dir.write("plain.toml", format!("format = 1\nsize = '32x32'\nfps = 5\n{scenes}"));
    assert_eq!(dir.film("reel plain.toml --quality draft --json").document()["frames"], 50);
    let sound = heard(&dir, "screenshots/plain.mp4");
    assert_mastered(&sound);
    assert!(sound.chunks_exact(19_200).all(|it| it.iter().any(|level| level.abs() > 0.003)));
}
