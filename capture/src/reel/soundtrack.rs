//! Mixes a reel's sound a frame at a time: its effects, its music, and the room.

use std::collections::BTreeSet;
use std::path::Path;

use glam::Vec2;
use pitcrew_bakers::AssetLoader;

use super::Film;
use super::cast::Source;
use super::music::Music;
use super::timeline::Timeline;
use crate::CaptureError;
use crate::sound::{Bank, Cue, Mixer, RATE, Tape};
use crate::stage::ramp;

const ROOM_TONE: &str = "room_tone";
const ROOM_GAIN: f32 = 0.22;
/// How long the sound takes to die away at the very end, in seconds.
const LAST_FADE: f32 = 0.06;

/// Music is ducked under it.
fn is_blow(cue: &Cue) -> bool {
    cue.gain > 0.35
        && ["impact_", "hit/", "blast", "explosion", "flipper", "knock_out"]
            .iter()
            .any(|it| cue.sound.starts_with(it))
}

/// Writes a WAV file, and a temporary one beside it.
pub fn write(
    timeline: &mut Timeline,
    film: &Film,
    source: Source,
    path: &Path,
    loader: AssetLoader,
) -> Result<(), CaptureError> {
    let (progress, start) = (loader.progress, |frame: u64| frame * u64::from(RATE) / u64::from(film.fps));
    let (mut sounds, mut blows) = (BTreeSet::new(), Vec::new());
    for frame in 0..film.frames {
        progress.check()?;
        let cues = timeline.cues(frame, film.size);
        let landed = cues
            .starts
            .iter()
            .filter(|(cue, ..)| is_blow(cue))
            .map(|(_, delay, _)| (frame as f64 + delay) / f64::from(film.fps));
        blows.extend(landed);
        sounds.extend(
            cues.starts
                .into_iter()
                .map(|(cue, ..)| cue.sound)
                .chain(cues.loops.into_iter().map(|(cue, _)| cue.sound)),
        );
    }
    let seconds = film.frames as f64 / f64::from(film.fps);
    let music = timeline
        .script
        .music
        .as_ref()
        .map(|it| Music::read(it.mixing(), source.0, seconds, blows))
        .transpose();
    let music = music.map_err(|error| source.1.error("music", error))?;
    let is_only_the_room = sounds.is_empty() && music.is_none();
    sounds.insert(ROOM_TONE.to_owned());
    let bank = timeline
        .props
        .figures
        .iter()
        .fold(Bank::gather(sounds, loader)?, |bank, figure| bank.with_own(&figure.sounds));
    let room = bank.get(ROOM_TONE, 0).cloned().unwrap_or_default();

    let (mut tape, mut at) = (Tape::create(&path.with_extension("f32"))?, 0);
    let mut record = |effects: Vec<Vec2>| {
        let mixed = effects.into_iter().map(|effects| {
            // Each side hears another part of the loop, which makes the room wide.
            let room = Vec2::from(
                [at, at + room.len() / 2].map(|at| at.checked_rem(room.len()).map_or(0.0, |at| room[at])),
            );
            let all = effects + room * ROOM_GAIN + music.as_ref().map_or(Vec2::ZERO, |music| music.at(at));
            at += 1;
            all * ramp((start(film.frames) - at as u64) as f32 / RATE as f32, 0.0, LAST_FADE)
        });
        tape.add(mixed)
    };
    let mut mixer = Mixer::new(bank);
    progress.begin("mixing", film.frames);
    for frame in 0..film.frames {
        progress.check()?;
        let (length, level) = (
            (start(frame + 1) - start(frame)) as usize,
            [frame, (frame + 1).min(film.frames - 1)].map(|it| timeline.level(it)),
        );
        record(mixer.mix(timeline.cues(frame, film.size), length, level))?;
        progress.advance(1);
    }
    record(mixer.finish())?;
    // An empty room would be a roar at that loudness.
    tape.master(path, !is_only_the_room, progress)
}
