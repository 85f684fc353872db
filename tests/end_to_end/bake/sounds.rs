//! Sounds, measured.

use std::f64::consts::TAU;

use ebur128::{EbuR128, Mode};

use super::{LIBRARY, files_like};
use crate::dir::TestDir;

fn samples(bytes: &[u8]) -> Vec<f64> {
    let reader = hound::WavReader::new(bytes).unwrap();
    assert_eq!(
        (reader.spec().sample_rate, reader.spec().bits_per_sample, reader.spec().channels),
        (48_000, 16, 1)
    );
    reader.into_samples::<i16>().map(|sample| f64::from(sample.unwrap()) / 32768.0).collect()
}

fn sound(name: &str) -> Vec<f64> {
    samples(&LIBRARY[&format!("audio/{name}.wav")])
}

/// One bin of the Fourier transform, under a Hann window.
pub fn strength(signal: &[f64], hertz: f64) -> f64 {
    let terms = (0..).map(f64::from).zip(signal).map(|(frame, value)| {
        glam::DVec2::from_angle(TAU * hertz * frame / 48_000.0)
            * value
            * (1.0 - (TAU * frame / signal.len() as f64).cos())
    });
    terms.sum::<glam::DVec2>().length() / signal.len() as f64
}

fn pitch(signal: &[f64]) -> f64 {
    let bins = (20..1000).map(f64::from).map(|hertz| (strength(&signal[..24_000], hertz), hertz));
    bins.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1
}

/// The loudest 400 ms in LUFS, and the true peak in dBTP.
fn meter(signal: &[f64]) -> (f64, f64) {
    let mut meter = EbuR128::new(1, 48_000, Mode::M | Mode::TRUE_PEAK).unwrap();
    let momentary = |chunk| meter.add_frames_f64(chunk).and_then(|()| meter.loudness_momentary()).unwrap();
    let padded = [signal, &[0.0; 19_200]].concat();
    (padded.chunks(480).map(momentary).fold(f64::MIN, f64::max), 20.0 * meter.true_peak(0).unwrap().log10())
}

#[test]
fn every_sound_is_under_the_peak_with_no_offset_and_either_loops_cleanly_or_ends_in_silence() {
    assert!(files_like("audio/", ".wav").count() >= 20);
    for (path, bytes) in files_like("audio/", ".wav") {
        let signal = samples(bytes);
        let (first, last) = (signal[0], signal[signal.len() - 1]);
        assert!(
            meter(&signal).1 <= -1.0 && (signal.iter().sum::<f64>() / signal.len() as f64).abs() < 1e-5,
            "{path}"
        );
        let word = |at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
        assert_eq!(word(4), bytes.len() - 8);
        let chunk = bytes.len() - 68;
        if &bytes[chunk..chunk + 4] == b"smpl" {
            assert_eq!([4, 36, 52, 56].map(|at| word(chunk + at)), [60, 1, 0, signal.len() - 1], "{path}");
            assert!(first.abs().max(last.abs()) < 0.002, "{path}");
        } else {
            assert_eq!([first, last], [0.0; 2], "{path}");
        }
    }
}

#[test]
fn a_loop_has_no_seam_anywhere() {
    let dir = TestDir::new();
    dir.write("pitcrew.toml", "format = 1");
    let voice = "source.tone = { wave = 'sine', hertz = [200.3, 230, 200.3] }\nfilter = { pass = 'low', hertz = 900 }";
    dir.write(
        "sounds/hum.toml",
        format!("format = 1\nfamily = 'motor'\nseconds = 0.77\nloop = true\nroom = 0.5\n[[voice]]\n{voice}"),
    );
    dir.run("bake --only audio/hum");
    let twice = samples(&std::fs::read(dir.path("baked/audio/hum.wav")).unwrap()).repeat(2);
    // A low tone bends very little from one frame to the next, and a seam would.
    assert!(twice.windows(3).all(|three| (three[0] - 2.0 * three[1] + three[2]).abs() < 0.000_4));
}

#[test]
fn a_spinners_pitch_is_its_teeth_times_its_speed() {
    let drum = 65.0 / 0.03 / TAU;
    for (name, hertz) in [
        ("spinner_disc", 200.0),
        ("spinner_bar", 86.7),
        ("spinner_saw", 693.2),
        ("whir/waist_drum.1", 2.0 * drum),
    ] {
        assert!((pitch(&sound(name)) / hertz - 1.0).abs() < 0.01, "{name} is at {} Hz", pitch(&sound(name)));
    }
}

#[test]
fn loudness_is_set_by_family() {
    for (name, target) in [
        ("blast.1", -13.0),
        ("knock_out", -15.0),
        ("impact_steel_heavy.2", -19.0),
        ("impact_plastic_heavy.1", -19.0),
        ("spinner_drum", -21.0),
        ("fire", -24.0),
    ] {
        assert!((meter(&sound(name)).0 - target).abs() < 0.5, "{name} is at {} LUFS", meter(&sound(name)).0);
    }
}

#[test]
fn the_materials_ring_for_different_times_and_variants_differ() {
    let ring = |material: &str| {
        let signal = sound(&format!("impact_{material}_light.1"));
        let peak = signal.iter().fold(0.0, |peak: f64, value| peak.max(value.abs()));
        signal.iter().rposition(|value| value.abs() > peak / 100.0).unwrap()
    };
    let rings = ["plastic", "aluminium", "titanium", "steel"].map(ring);
    assert!(rings.is_sorted() && rings[3] > 3 * rings[0], "{rings:?}");
    assert_ne!(sound("impact_steel_light.1"), sound("impact_steel_light.2"));
}

#[test]
fn a_high_saw_wave_does_not_alias() {
    let dir = TestDir::new();
    dir.write("pitcrew.toml", "format = 1");
    dir.write("sounds/buzz.toml", "format = 1\nfamily = 'motor'\nseconds = 1\nloop = true\n[[voice]]\nsource.tone = { wave = 'saw', hertz = 7000 }");
    dir.run("bake --only audio/buzz");
    let signal = samples(&std::fs::read(dir.path("baked/audio/buzz.wav")).unwrap());
    // The fourth to seventh harmonics would fold back to these.
    assert!(
        [20e3, 13e3, 6e3, 1e3].iter().all(|&hertz| strength(&signal, hertz) < 1e-4 * strength(&signal, 7e3))
    );
    assert!(strength(&signal, 14e3) > 0.4 * strength(&signal, 7e3));
}

/// A second of 440 Hz in stereo at 44.1 kHz, after half a second of silence.
fn record(dir: &TestDir, name: &str) {
    let tone = "-v error -f lavfi -i sine=440:duration=1:sample_rate=44100 -af adelay=500:all=1 -ac 2";
    assert!(
        std::process::Command::new("ffmpeg")
            .args(tone.split(' '))
            .arg(dir.path(name))
            .status()
            .unwrap()
            .success()
    );
}

#[test]
fn a_recording_in_any_format_is_added_trimmed_resampled_and_mastered() {
    let dir = TestDir::new().project();
    for ending in ["wav", "flac", "ogg", "mp3"] {
        record(&dir, &format!("Take1.{ending}"));
        dir.done(&format!("add Take1.{ending} --name {ending}"));
        dir.done(&format!("bake --only audio/{ending}"));
        let signal = samples(&std::fs::read(dir.path(&format!("baked/audio/{ending}.wav"))).unwrap());
        let (seconds, (loudness, _)) = (signal.len() as f64 / 48_000.0, meter(&signal));
        assert!(
            (0.98..1.1).contains(&seconds) && (loudness + 19.0).abs() < 0.5,
            "{ending}: {seconds} s, {loudness} LUFS"
        );
        assert_eq!(pitch(&signal), 440.0, "{ending}");
    }
    let before = dir.files("sounds");
    assert_ne!(dir.run("add Take1.flac --name wav").status, 0);
    dir.write("broken.wav", &std::fs::read(dir.path("Take1.wav")).unwrap()[..5000]);
    let run = dir.run("add broken.wav");
    assert!(
        run.status == 2 && run.stderr.contains("broken.wav is not a whole") && dir.files("sounds") == before,
        "{}",
        run.stderr
    );
}

#[test]
fn a_recording_is_mentioned_until_a_recipe_uses_it_and_loops_with_no_seam_at_any_length() {
    let dir = TestDir::new().project();
    dir.write("sounds/notes.md", "");
    record(&dir, "sounds/hum.wav");
    let warnings = |only: &str| dir.done(&format!("bake --only {only}"))["warnings"].to_string();
    assert!(warnings("parts/axe").contains("nothing uses sounds/hum.wav"));
    for seconds in ["", "seconds = 0.61", "seconds = 2.37"] {
        dir.write(
            "sounds/hum.toml",
            format!(
                "format = 1\nfamily = 'motor'\nloop = true\n{seconds}\n[[voice]]\nsource.file = 'hum.wav'"
            ),
        );
        assert_eq!(warnings("audio/hum"), "[]");
        let signal = samples(&std::fs::read(dir.path("baked/audio/hum.wav")).unwrap()).repeat(2);
        let peak = signal.iter().fold(0.0, |peak: f64, it| peak.max(it.abs()));
        let leap = signal.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f64::max);
        assert!(leap < 1.2 * peak * TAU * 440.0 / 48_000.0, "{seconds}: a step of {leap} in {peak}");
    }
}

/// The frequency that is strongest within a tenth of another.
fn peak_near(signal: &[f64], hertz: f64) -> (f64, f64) {
    let bins = (-50..=50).map(|step| hertz * (1.0 + f64::from(step) / 500.0));
    bins.map(|hertz| (hertz, strength(signal, hertz))).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap()
}

#[test]
fn a_steel_bar_rings_within_five_percent_of_its_first_three_bending_modes() {
    let dir = TestDir::new().project();
    let [width, thickness, length] = [70.0, 10.0, 700.0];
    // It is modelled on its side.
    dir.put("bar.obj", &[("bar", crate::solids::block([0.0; 3], [thickness, width, length]))]);
    dir.done("add bar.obj --as part --name blade --units mm");
    let spinner = "kind.spinner = { form = 'bar', teeth = 2, bite = { piercing = 0.4, concussion = 0.8 } } #";
    dir.write("catalogue.toml", dir.text("catalogue.toml").replace("kind = ", spinner));
    dir.write("bots/b.toml", include_str!("../../../assets/bots/windlass.toml").replace("bar_long", "blade"));
    dir.done("bake --only bots/b");
    let ring = samples(&std::fs::read(dir.path("baked/audio/hit/b.1.wav")).unwrap());
    for root in [4.730, 7.853, 10.996_f64] {
        // Euler and Bernoulli's beam, free at both ends.
        let theory = root * root / TAU * (thickness / 1000.0) / (length / 1000.0_f64).powi(2)
            * (205e9 / 7850.0 / 12.0_f64).sqrt();
        let (hertz, level) = peak_near(&ring[6000..30_000], theory);
        assert!((hertz / theory - 1.0).abs() < 0.05 && level > 0.003, "{hertz} Hz at {level}, for {theory}");
    }
}

#[test]
fn a_long_bar_rings_lower_than_a_small_disc() {
    let lowest = |name: &str| {
        let ring = sound(name);
        (6..400)
            .map(|step| 8.0 * f64::from(step))
            .find(|&hertz| strength(&ring[7200..16_800], hertz) > 0.005)
            .unwrap()
    };
    assert!(4.0 * lowest("hit/windlass.1") < lowest("hit/heron.1"));
}

#[test]
fn a_spinners_whine_stands_out_from_its_air_and_its_hum() {
    for name in ["spinner_bar", "spinner_disc", "spinner_drum", "whir/waist_drum.1"] {
        let signal = sound(name);
        let mut levels =
            Vec::from_iter((220..260).map(|step| strength(&signal[..4800], 10.0 * f64::from(step))));
        levels.sort_by(f64::total_cmp);
        assert!(
            levels[39] > 6.0 * levels[20] && levels[39] > 0.1 * strength(&signal[..4800], pitch(&signal)),
            "{name}"
        );
    }
}
