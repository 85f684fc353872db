//! Films a script: the soundtrack first, and then the frames, which are encoded while the next are drawn.

mod bout;
mod ffmpeg;
mod script;
mod timeline;
mod turntable;
mod workspace;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ChildStdin;
use std::sync::mpsc;

use image::RgbaImage;
use image::codecs::png::CompressionType;
use pitcrew_base::{
    FileError, Progress, Warning, Warnings, WriteError, checked::Whole, schema_of, suggestion,
};
use pitcrew_project::{File, Project};
use pitcrew_render::{Adapter, Gpu, Look, Renderer};

use crate::sound::{Bank, Mixer, RATE};
use crate::stage::ramp;
use crate::{CaptureError, Quality, Size, picture};
pub use ffmpeg::Container;
use ffmpeg::{Ffmpeg, SOUNDTRACK};
use script::{MAX_SECONDS, Script};
use timeline::Timeline;
use workspace::Workspace;

const FOLDER: &str = "reels";
const FRAMES: &str = "frames";
/// Browsers slow down a GIF that is any quicker.
const MOST_GIF_FPS: u32 = 50;
/// How long the sound takes to die away at the very end, in seconds.
const LAST_FADE: f32 = 0.06;

#[derive(Clone, Debug)]
pub struct ReelOptions {
    pub output: PathBuf,
    /// Where `pitcrew bake` wrote. What is up to date there is not baked again.
    pub library: PathBuf,
    /// These three win over the script.
    pub size: Option<Size>,
    pub fps: Option<u32>,
    pub seconds: Option<f64>,
    pub quality: Quality,
    pub containers: Vec<Container>,
}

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
}

pub fn reel_schema() -> serde_json::Value {
    schema_of::<Script>().into()
}

/// `name` is a reel of the project, a built-in one, or a script's path.
pub fn reel(
    project: &Project,
    name: &Path,
    options: &ReelOptions,
    progress: &Progress,
    warnings: &Warnings,
) -> Result<Film, CaptureError> {
    let file = find(project, name)?;
    let text = file.toml()?;
    let mut script = Script::read(&text)?;
    script.fps = options.fps.map_or(script.fps, Whole);
    let (size, fps) = (options.size.unwrap_or(script.size), script.fps.0);
    let containers = containers(options, size, fps, warnings)?;
    let gpu = Gpu::headless()?;
    gpu.check_size(size.0)?;
    let workspace = Workspace::new(&options.output)?;

    let mut timeline =
        Timeline::stage(script, (&file, &text), project, &options.library, progress, warnings)?;
    let frames = options
        .seconds
        .map_or(timeline.frames(), |seconds| (seconds * f64::from(fps)).round().max(1.0) as u64);
    if frames as f64 > MAX_SECONDS * f64::from(fps) {
        return Err(text
            .error(
                "scene",
                format!("it lasts {} s, and a reel is at most {MAX_SECONDS}", frames / u64::from(fps)),
            )
            .into());
    }
    let mut film = Film {
        name: file.stem(),
        files: Vec::new(),
        frames,
        fps,
        size,
        quality: options.quality,
        adapter: gpu.adapter().clone(),
    };
    let sounds =
        (0..frames.min(timeline.frames())).map(|frame| timeline.cues(frame, size)).flat_map(|cues| {
            cues.starts
                .into_iter()
                .map(|(cue, ..)| cue.sound)
                .chain(cues.loops.into_iter().map(|(cue, _)| cue.sound))
        });
    let bank = Bank::gather(sounds.collect(), &timeline.props.sounds, project, &options.library, progress)?;
    write_soundtrack(&timeline, &film, &bank, &workspace.path().join(SOUNDTRACK), progress)?;

    let look = [Look::Rough, Look::Smooth, Look::Layered(8)][options.quality as usize];
    let pictures = (0..frames).map(|frame| timeline.picture(frame, size, look));
    encode(pictures, (Renderer::new(gpu), look), &film, &containers, workspace.path(), progress)?;
    for container in containers {
        let made = match container {
            Container::Png => vec![(FRAMES.to_owned(), FRAMES), (SOUNDTRACK.to_owned(), "wav")],
            _ => vec![(format!("reel.{}", container.ending()), container.ending())],
        };
        for (made, ending) in made {
            film.files
                .push(workspace.publish(&made, options.output.join(format!("{}.{ending}", film.name)))?);
        }
    }
    Ok(film)
}

fn find(project: &Project, name: &Path) -> Result<File, FileError> {
    if name.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml")) {
        return Ok(File { path: name.to_owned(), embedded: None });
    }
    let files = [project.recipes(FOLDER)?, Project::built_in_recipes(FOLDER)?].concat();
    let (name, stems) =
        (name.to_string_lossy(), files.iter().map(File::stem).collect::<std::collections::BTreeSet<_>>());
    files.into_iter().find(|file| file.stem().eq_ignore_ascii_case(&name)).ok_or_else(|| {
        let cause =
            format!("the project has no such reel; {}", suggestion(&name, stems.iter().map(String::as_str)));
        FileError::new(Path::new(&*name), cause)
    })
}

/// Those that were asked for, each once, if they can be made. With no ffmpeg it is frames.
fn containers(
    options: &ReelOptions,
    size: Size,
    fps: u32,
    warnings: &Warnings,
) -> Result<Vec<Container>, CaptureError> {
    let mut containers = options.containers.clone();
    containers.sort();
    containers.dedup();
    let even = Size(size.0.map(|side| side.next_multiple_of(2)));
    if even != size && containers.iter().any(|it| matches!(it, Container::Mp4 | Container::Webm)) {
        return Err(CaptureError::Usage(format!(
            "{size} has an odd side, and video needs an even width and height; try {even}"
        )));
    }
    if fps > MOST_GIF_FPS && containers.contains(&Container::Gif) {
        return Err(CaptureError::Usage(format!(
            "a GIF plays at most {MOST_GIF_FPS} frames a second, and this has {fps}; lower --fps"
        )));
    }
    if containers != [Container::Png] && !ffmpeg::is_installed() {
        warnings.push(Warning::NoFfmpeg);
        return Ok(vec![Container::Png]);
    }
    Ok(containers)
}

fn write_soundtrack(
    timeline: &Timeline,
    film: &Film,
    bank: &Bank,
    path: &Path,
    progress: &Progress,
) -> Result<(), CaptureError> {
    let failed = |error| WriteError::new(path, std::io::Error::other::<hound::Error>(error));
    let spec = hound::WavSpec {
        channels: 2,
        sample_rate: RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut wav = hound::WavWriter::create(path, spec).map_err(failed)?;
    let mut write = |block: Vec<glam::Vec2>| {
        let mut samples = block.into_iter().flat_map(|both| both.to_array());
        samples.try_for_each(|sample| wav.write_sample((sample * 32767.0).round() as i16)).map_err(failed)
    };
    let (mut mixer, start) = (Mixer::new(bank), |frame: u64| frame * u64::from(RATE) / u64::from(film.fps));
    let level = |frame: u64| {
        timeline.level(frame) * ramp((film.frames - frame) as f32 / film.fps as f32, 0.0, LAST_FADE)
    };
    progress.begin("mixing", film.frames);
    for frame in 0..film.frames {
        progress.check()?;
        let length = (start(frame + 1) - start(frame)) as usize;
        write(mixer.mix(timeline.cues(frame, film.size), length, [frame, frame + 1].map(level)))?;
        progress.advance(1);
    }
    write(mixer.finish())?;
    Ok(wav.finalize().map_err(failed)?)
}

/// Why frames stopped being taken.
enum Stop {
    Pipe,
    Disk(WriteError),
}

fn encode(
    frames: impl Iterator<Item = pitcrew_render::Frame>,
    (mut renderer, look): (Renderer, Look),
    film: &Film,
    containers: &[Container],
    folder: &Path,
    progress: &Progress,
) -> Result<(), CaptureError> {
    let started = (containers != [Container::Png])
        .then(|| Ffmpeg::encode(folder, containers, film.size, film.fps, film.quality));
    let (mut ffmpeg, pipe) = started.transpose()?.unzip();
    let stills = containers.contains(&Container::Png).then(|| folder.join(FRAMES));
    progress.begin("drawing", film.frames);
    let stop = std::thread::scope(|scope| {
        let (sender, pictures) = mpsc::sync_channel(2);
        let writer = scope.spawn(|| write_frames(pictures, pipe, stills.as_deref(), progress));
        let draw = || -> Result<(), CaptureError> {
            let mut last = None;
            for frame in frames.map(Some).chain([None]) {
                let next = frame.map(|frame| renderer.expose(&frame, look)).transpose()?;
                let Some(exposure) = std::mem::replace(&mut last, next) else { continue };
                if !hand_over(exposure.develop()?, &sender, progress)? {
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

const POLL: std::time::Duration = std::time::Duration::from_millis(2);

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
            let file = (format!("{number:06}.png"), picture::png(picture, CompressionType::Fast));
            pitcrew_base::write_files(folder, &[file]).map_err(Stop::Disk)?;
        }
        progress.advance(1);
    }
    Ok(())
}
