//! Films a script: the soundtrack first, and then the frames.

mod bout;
mod camera;
mod cast;
mod clip;
mod director;
mod editor;
mod encode;
mod ffmpeg;
mod moment;
mod music;
mod publish;
mod saved;
mod script;
mod soundtrack;
mod store;
mod team;
mod timeline;
mod turntable;
mod words;

use std::path::{Path, PathBuf};

use pitcrew_bakers::AssetLoader;
use pitcrew_base::checked::Whole;
use pitcrew_base::output::{Staging, file_hash};
use pitcrew_base::{FileError, Warnings, invalid, schema_of};
use pitcrew_project::File;
use pitcrew_render::{Fingerprints, Gpu, Look, Renderer};

use crate::error::CaptureWarning;
use crate::exposure::Exposure;
use crate::reuse::Key;
use crate::{CaptureError, Quality, Size};
pub use clip::Chapter;
pub use editor::{ReelEditor, bring_beside};
pub use encode::Film;
use encode::{Credit, encode};
use ffmpeg::SOUNDTRACK;
pub use ffmpeg::{Container, ffmpeg_version, has_ffmpeg};
pub use moment::{Mark, Moment};
pub use saved::{Fighters, fight_as_reel};
use script::{FOLDER, MAX_SECONDS, Script};
pub use store::{Store, StoreOptions, store};
use timeline::Lettering;
pub use timeline::Timeline;
pub use words::clock;

/// Browsers slow down a GIF that is any quicker.
const MOST_GIF_FPS: u32 = 50;

#[derive(Clone, Debug, Default)]
pub struct ReelOptions {
    pub output: PathBuf,
    /// Of its files. By default, the script's.
    pub name: Option<String>,
    /// These three win over the script.
    pub size: Option<Size>,
    pub fps: Option<u32>,
    pub seconds: Option<f64>,
    pub quality: Quality,
    /// With none it is an MP4, or frames if there is no ffmpeg.
    pub containers: Vec<Container>,
}

pub fn reel_schema() -> serde_json::Value {
    schema_of::<Script>().into()
}

/// Fails if it is no script. What it names is not looked for.
pub fn check_reel(file: &File) -> Result<(), FileError> {
    Script::read(&file.toml()?).map(drop)
}

/// `name` is a reel of the project, a built-in one, or a script's path.
pub fn reel(name: &Path, options: &ReelOptions, loader: AssetLoader) -> Result<Film, CaptureError> {
    let AssetLoader { project, progress, warnings, .. } = loader;
    let file = project.find_recipe(FOLDER, "reel", name)?;
    let text = file.toml()?;
    let mut script = Script::read(&text)?;
    script.fps = options.fps.map_or(script.fps, Whole);
    let (size, fps) = (options.size.unwrap_or(script.size), script.fps.0);
    let containers = containers(options, size, fps, warnings)?;
    let gpu = Gpu::headless()?;
    gpu.check_size(size.0)?;
    let staging = Staging::new(&options.output)?;

    let mut timeline = Timeline::stage(script, (&file, &text), loader)?;
    let frames = options
        .seconds
        .map_or(timeline.frames(), |seconds| (seconds * f64::from(fps)).round().max(1.0) as u64);
    if frames as f64 > MAX_SECONDS * f64::from(fps) {
        let cause = format!("it lasts {} s, and a reel is at most {MAX_SECONDS}", frames / u64::from(fps));
        return Err(text.error("scene", cause).into());
    }
    let mut film = Film {
        name: options.name.clone().unwrap_or(file.stem()),
        files: Vec::new(),
        frames,
        fps,
        size,
        quality: options.quality,
        adapter: gpu.adapter().clone(),
        is_unchanged: false,
        cast: timeline.props.figures.iter().map(|figure| Credit::of(&figure.bot)).collect(),
    };
    film.files = publish::results(&film, &containers).iter().map(|name| options.output.join(name)).collect();
    let (sound, look) = (staging.path().join(SOUNDTRACK), options.quality.of_films());
    soundtrack::write(&mut timeline, (frames, size), (&file, &text), &sound, loader)?;

    let encoder = (containers != [Container::Png]).then(|| ffmpeg::banner().ok());
    let mut key = Key::new((
        &film.name,
        frames,
        fps,
        options.quality,
        &containers,
        gpu.adapter(),
        encoder,
        file_hash(&sound),
    ));
    let mut fingerprints = Fingerprints::default();
    for frame in 0..frames.min(timeline.frames()) {
        progress.check()?;
        key.add(&timeline.exposure(frame, size, look), &mut fingerprints);
    }
    if key.is_filmed(&options.output) {
        return Ok(Film { is_unchanged: true, ..film });
    }
    let pictures = (0..frames).map(|frame| timeline.exposure(frame, size, look));
    encode(pictures, (Renderer::new(gpu), look), &film, &containers, staging.path(), progress)?;
    key.note_film(&publish::publish(&film, &containers, &staging, &options.output, warnings)?);
    Ok(film)
}

/// A script as one picture: the start of its first cut, a fight's hardest hit, or the middle of any other scene.
pub(crate) fn still(
    file: &File,
    size: Size,
    look: Look,
    loader: AssetLoader,
) -> Result<Exposure, CaptureError> {
    let mut timeline = Timeline::of(file, loader)?;
    timeline.keep_stills(1, true, Lettering::AsScripted);
    Ok(timeline.exposure(0, size, look))
}

/// Those that were asked for, each once, if they can be made.
fn containers(
    options: &ReelOptions,
    size: Size,
    fps: u32,
    warnings: &Warnings,
) -> Result<Vec<Container>, CaptureError> {
    let mut containers =
        if options.containers.is_empty() { vec![Container::Mp4] } else { options.containers.clone() };
    containers.sort();
    containers.dedup();
    let even = Size(size.0.map(|side| side.next_multiple_of(2)));
    if even != size && containers.iter().any(|it| matches!(it, Container::Mp4 | Container::Webm)) {
        return Err(
            invalid!("size" => "{size} has an odd side, and video needs an even width and height; try {even}")
                .into(),
        );
    }
    if fps > MOST_GIF_FPS && containers.contains(&Container::Gif) {
        return Err(
            invalid!("fps" => "a GIF plays at most {MOST_GIF_FPS} frames a second, and this has {fps}")
                .into(),
        );
    }
    if containers != [Container::Png] && !has_ffmpeg() {
        if !options.containers.is_empty() {
            return Err(ffmpeg::missing());
        }
        warnings.push(CaptureWarning::NoFfmpeg);
        return Ok(vec![Container::Png]);
    }
    ffmpeg::check_encoders(&containers)?;
    Ok(containers)
}
