//! Draws a reel's frames, and hands each to ffmpeg or the disk while the next is drawn.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ChildStdin;
use std::sync::mpsc;
use std::time::Duration;

use image::RgbaImage;
use image::codecs::png::CompressionType;
use pitcrew_base::{Progress, WriteError};
use pitcrew_project::LoadedBot;
use pitcrew_render::{Adapter, Look, Renderer};

use super::ffmpeg::{self, Container, Ffmpeg};
use crate::exposure::Exposure;
use crate::{CaptureError, Quality, Size, picture};

/// What was written.
#[derive(Clone, Debug)]
pub struct Film {
    pub name: String,
    pub files: Vec<PathBuf>,
    pub frames: u64,
    pub fps: u32,
    pub size: Size,
    pub quality: Quality,
    pub adapter: Adapter,
    /// Each robot that is in it.
    pub cast: Vec<Credit>,
    /// It was not drawn, since its files were already just as they would be.
    pub is_unchanged: bool,
}

#[derive(Clone, Debug, serde::Serialize)]
pub struct Credit {
    pub name: String,
    pub title: String,
    pub shapes: usize,
}

impl Credit {
    pub(super) fn of(bot: &LoadedBot) -> Self {
        Self { name: bot.entry.name.clone(), title: bot.title(), shapes: bot.shapes() }
    }
}

const POLL: Duration = Duration::from_millis(2);

/// Why frames stopped being taken.
enum Stop {
    Pipe,
    Disk(WriteError),
}

/// They are numbered from 1.
pub fn frame_name(number: u64) -> String {
    format!("{number:06}.png")
}

pub fn encode(
    frames: impl Iterator<Item = Exposure>,
    (mut renderer, look): (Renderer, Look),
    film: &Film,
    containers: &[Container],
    folder: &Path,
    progress: &Progress,
) -> Result<(), CaptureError> {
    let started = (containers != [Container::Png])
        .then(|| Ffmpeg::encode(folder, containers, film.size, film.fps, film.quality));
    let (mut ffmpeg, pipe) = started.transpose()?.unzip();
    let stills = containers.contains(&Container::Png).then_some(folder);
    progress.begin("drawing", film.frames);
    let stop = std::thread::scope(|scope| {
        let (sender, pictures) = mpsc::sync_channel(2);
        let writer = scope.spawn(|| write_frames(pictures, pipe, stills, progress));
        let draw = || -> Result<(), CaptureError> {
            let mut last = None;
            for frame in frames.map(Some).chain([None]) {
                let next = frame.map(|frame| frame.render(&mut renderer, look)).transpose()?;
                let Some(pending) = std::mem::replace(&mut last, next) else { continue };
                if !hand_over(pending.read_back()?, &sender, progress)? {
                    break;
                }
            }
            drop(sender);
            while !writer.is_finished() {
                progress.check()?;
                std::thread::sleep(POLL);
            }
            Ok(())
        };
        // Killing it frees a writer that is blocked on its pipe.
        draw().inspect_err(|_| ffmpeg.iter_mut().for_each(Ffmpeg::kill))?;
        Ok::<_, CaptureError>(writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).err())
    })?;
    if let Some(Stop::Disk(error)) = stop {
        return Err(error.into());
    }
    progress.begin("encoding", 0);
    ffmpeg.map_or(Ok(()), |ffmpeg| ffmpeg.finish(progress))?;
    if stop.is_some() {
        return Err(CaptureError::Ffmpeg("ended before it had taken every frame".to_owned()));
    }
    if containers.contains(&Container::Gif) { ffmpeg::make_gif(folder, progress) } else { Ok(()) }
}

/// Waits for room, unless it is cancelled. It is false if the writer has stopped.
fn hand_over(
    mut picture: RgbaImage,
    sender: &mpsc::SyncSender<RgbaImage>,
    progress: &Progress,
) -> Result<bool, CaptureError> {
    loop {
        progress.check()?;
        match sender.try_send(picture) {
            Err(mpsc::TrySendError::Full(again)) => picture = again,
            sent => return Ok(sent.is_ok()),
        }
        std::thread::sleep(POLL);
    }
}

fn write_frames(
    pictures: mpsc::Receiver<RgbaImage>,
    mut pipe: Option<ChildStdin>,
    stills: Option<&Path>,
    progress: &Progress,
) -> Result<(), Stop> {
    for (picture, number) in pictures.into_iter().zip(1..) {
        pipe.iter_mut().try_for_each(|pipe| pipe.write_all(&picture)).or(Err(Stop::Pipe))?;
        if let Some(folder) = stills {
            let path = folder.join(frame_name(number));
            std::fs::write(&path, picture::png(picture, CompressionType::Fast))
                .map_err(|source| Stop::Disk(WriteError::new(&path, source)))?;
        }
        progress.advance(1);
    }
    Ok(())
}
