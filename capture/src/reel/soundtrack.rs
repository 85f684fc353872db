//! Mixes a reel's sound a frame at a time: its effects, its music, and the room.

use std::collections::BTreeSet;
use std::path::Path;

use glam::Vec2;
use pitcrew_bakers::AssetLoader;
use pitcrew_base::{FileError, WriteError, read_file};
use pitcrew_project::File;

use super::cast::Source;
use super::music::Music;
use super::timeline::Timeline;
use crate::sound::{Bank, Cue, Mixer, RATE, Tape, samples};
use crate::stage::ramp;
use crate::{CaptureError, Size};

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

impl Timeline {
    /// Left and right, as the film of its script has them.
    pub fn soundtrack(&mut self, script: &File, loader: AssetLoader) -> Result<Vec<Vec2>, CaptureError> {
        let folder = tempfile::tempdir().map_err(|error| WriteError::new(&std::env::temp_dir(), error))?;
        let path = folder.path().join("preview.wav");
        write(self, (self.frames(), self.size()), (script, &script.toml()?), &path, loader)?;
        let levels = samples(&read_file(&path)?).map_err(|error| FileError::new(&path, error))?;
        Ok(levels.as_chunks().0.iter().copied().map(Vec2::from).collect())
    }
}

/// Writes a WAV file, and a temporary one beside it.
pub fn write(
    timeline: &mut Timeline,
    (frames, size): (u64, Size),
    source: Source,
    path: &Path,
    loader: AssetLoader,
) -> Result<(), CaptureError> {
    let fps = timeline.fps();
    let (progress, start) = (loader.progress, |frame: u64| frame * u64::from(RATE) / u64::from(fps));
    let (mut sounds, mut blows) = (BTreeSet::new(), Vec::new());
    for frame in 0..frames {
        progress.check()?;
        let cues = timeline.cues(frame, size);
        let landed = cues
            .starts
            .iter()
            .filter(|(cue, ..)| is_blow(cue))
            .map(|(_, delay, _)| (frame as f64 + delay) / f64::from(fps));
        blows.extend(landed);
        sounds.extend(
            cues.starts
                .into_iter()
                .map(|(cue, ..)| cue.sound)
                .chain(cues.loops.into_iter().map(|(cue, _)| cue.sound)),
        );
    }
    let seconds = frames as f64 / f64::from(fps);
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
            all * ramp((start(frames) - at as u64) as f32 / RATE as f32, 0.0, LAST_FADE)
        });
        tape.add(mixed)
    };
    let mut mixer = Mixer::new(bank);
    progress.begin("mixing", frames);
    for frame in 0..frames {
        progress.check()?;
        let (length, level) = (
            (start(frame + 1) - start(frame)) as usize,
            [frame, (frame + 1).min(frames - 1)].map(|it| timeline.level(it)),
        );
        record(mixer.mix(timeline.cues(frame, size), length, level))?;
        progress.advance(1);
    }
    record(mixer.finish())?;
    // An empty room would be a roar at that loudness.
    tape.master(path, !is_only_the_room, progress)
}
