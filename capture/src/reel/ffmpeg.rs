//! Runs ffmpeg, and leaves no process behind.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{ChildStdin, Command, Stdio};
use std::thread::JoinHandle;
use std::time::Duration;

use ffmpeg_sidecar::child::FfmpegChild;
use ffmpeg_sidecar::command::FfmpegCommand;
use pitcrew_base::Progress;
use strum::VariantArray;

use crate::{CaptureError, FFMPEG_ADVICE, Quality, Size};

/// The names of the files in the folder that it works in. No name of a user's reaches its command line.
pub const SOUNDTRACK: &str = "sound.wav";
const MASTER: &str = "master.mkv";
const PALETTE: &str = "palette.png";

/// ffmpeg 9 takes the primaries and the transfer from the frames, and not from the flags.
const BT_709: &str = "-vf scale=out_color_matrix=bt709:out_range=tv:flags=bilinear,\
    setparams=color_primaries=bt709:color_trc=bt709 -pix_fmt yuv420p \
    -colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv";

/// An encoder's bytes depend on how many threads it has, so that is fixed.
const REPEATABLE: &str = "-threads 4 -fflags +bitexact -flags +bitexact";
/// This many of its last lines explain a failure.
const LAST_WORDS: usize = 4;

/// A kind of file that a reel is written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display, VariantArray, Default)]
#[strum(serialize_all = "snake_case")]
pub enum Container {
    #[default]
    Mp4,
    Webm,
    Gif,
    /// A folder of frames, and a WAV.
    Png,
}

impl Container {
    /// Those that it needs, of the ones that a build of ffmpeg may lack. Each has what people call it.
    fn encoders(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Mp4 => &[("libx264", "H.264")],
            Self::Webm => &[("libvpx-vp9", "VP9"), ("libopus", "Opus")],
            Self::Gif | Self::Png => &[],
        }
    }
}

/// It is killed if it is dropped before it has finished.
pub struct Ffmpeg {
    child: FfmpegChild,
    /// It must be read all the while, or ffmpeg blocks once the pipe is full.
    log: Option<JoinHandle<VecDeque<String>>>,
}

/// What it prints for one flag.
fn ask(flag: &str) -> std::io::Result<String> {
    let output =
        Command::new(ffmpeg_sidecar::paths::ffmpeg_path()).arg(flag).stdin(Stdio::null()).output()?;
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Its version, and how it was built.
pub fn banner() -> std::io::Result<String> {
    ask("-version")
}

pub fn has_ffmpeg() -> bool {
    // One that is there but broken is not missing, and its failure is reported.
    !banner().is_err_and(|error| error.kind() == std::io::ErrorKind::NotFound)
}

/// Its name and version, if it has the encoders that reels use. Otherwise, what to do.
pub fn ffmpeg_version() -> Result<String, CaptureError> {
    let banner = banner().map_err(|_| missing())?;
    check_encoders(&[Container::Mp4, Container::Webm])?;
    Ok(Vec::from_iter(banner.split_whitespace().take(3)).join(" "))
}

pub fn missing() -> CaptureError {
    CaptureError::Ffmpeg(format!("was not found; install it with {FFMPEG_ADVICE}"))
}

/// Fails with what it lacks. One that is too broken to give its version is left to explain itself when it is run.
pub fn check_encoders(containers: &[Container]) -> Result<(), CaptureError> {
    if banner().unwrap_or_default().is_empty() {
        return Ok(());
    }
    let listed = ask("-encoders").unwrap_or_default();
    for container in containers {
        let is_missing =
            |(encoder, _): &&(&str, &str)| !listed.split_whitespace().any(|word| word == *encoder);
        if let Some((encoder, codec)) = container.encoders().iter().find(is_missing) {
            return Err(CaptureError::Ffmpeg(format!(
                "lacks {encoder}, the {codec} encoder for {container}; pick another format, or install a full one with {FFMPEG_ADVICE}",
            )));
        }
    }
    Ok(())
}

impl Ffmpeg {
    /// Takes RGBA frames on its input, and writes `reel.ENDING` for each container. A GIF then needs [`make_gif`].
    pub fn encode(
        folder: &Path,
        containers: &[Container],
        size: Size,
        fps: u32,
        quality: Quality,
    ) -> Result<(Self, ChildStdin), CaptureError> {
        let (x264, vp9) = match quality {
            Quality::Draft => ("-preset ultrafast -crf 25", "-deadline realtime -cpu-used 7 -crf 36"),
            Quality::Standard => ("-preset veryfast -crf 22", "-deadline good -cpu-used 5 -crf 30"),
            Quality::High => ("-preset slow -crf 17", "-deadline good -cpu-used 2 -crf 24"),
        };
        let output = |container: &Container| {
            let words = match container {
                Container::Mp4 => {
                    format!("{BT_709} -c:v libx264 {x264} -c:a aac -b:a 192k -movflags +faststart")
                }
                Container::Webm => {
                    format!("{BT_709} -c:v libvpx-vp9 {vp9} -row-mt 1 -b:v 0 -c:a libopus -b:a 128k")
                }
                Container::Gif => return format!(" -an -c:v ffv1 -pix_fmt bgr0 {MASTER}"),
                Container::Png => return String::new(),
            };
            format!(" {words} {REPEATABLE} reel.{container}")
        };
        let outputs: String = containers.iter().map(output).collect();
        let input = format!("-f rawvideo -pix_fmt rgba -s {size} -framerate {fps} -i pipe:0 -i {SOUNDTRACK}");
        let mut ffmpeg = Self::start(folder, &(input + &outputs))?;
        let frames =
            ffmpeg.child.take_stdin().ok_or_else(|| CaptureError::Ffmpeg("has no input".to_owned()))?;
        Ok((ffmpeg, frames))
    }

    fn start(folder: &Path, words: &str) -> Result<Self, CaptureError> {
        let mut command = FfmpegCommand::new();
        command
            .hide_banner()
            .overwrite()
            .args(["-nostats", "-loglevel", "level+error"])
            .args(words.split_whitespace());
        command.as_inner_mut().current_dir(folder);
        let mut child = command
            .spawn()
            .map_err(|error| CaptureError::Ffmpeg(format!("could not be started: {error}")))?;
        let log = child.take_stderr().map(|stderr| {
            std::thread::spawn(move || {
                let lines = BufReader::new(stderr).split(b'\n').map_while(Result::ok);
                lines.fold(VecDeque::new(), |mut last, line| {
                    last.push_back(String::from_utf8_lossy(&line).trim().to_owned());
                    last.drain(..last.len().saturating_sub(LAST_WORDS));
                    last
                })
            })
        });
        Ok(Self { child, log })
    }

    pub fn kill(&mut self) {
        // It fails only if the process has gone already.
        let _ = self.child.kill();
    }

    /// Waits for it to end. Its input must have been closed.
    pub fn finish(mut self, progress: &Progress) -> Result<(), CaptureError> {
        let status = loop {
            let status = self.child.as_inner_mut().try_wait();
            progress.check()?;
            match status.map_err(|error| CaptureError::Ffmpeg(format!("was lost: {error}")))? {
                Some(status) => break status,
                None => std::thread::sleep(Duration::from_millis(10)),
            }
        };
        let said = Vec::from(self.log.take().and_then(|log| log.join().ok()).unwrap_or_default()).join("; ");
        let said = if said.is_empty() { "it said nothing".to_owned() } else { said };
        if status.success() {
            Ok(())
        } else {
            Err(CaptureError::Ffmpeg(format!("failed with {status}: {said}")))
        }
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        self.kill();
        let _ = self.child.wait();
    }
}

/// A palette needs every frame. Two passes over a file find one without holding them in memory.
pub fn make_gif(folder: &Path, progress: &Progress) -> Result<(), CaptureError> {
    let passes = [
        format!("-nostdin -i {MASTER} -vf palettegen=stats_mode=full {PALETTE}"),
        format!(
            "-nostdin -i {MASTER} -i {PALETTE} -lavfi paletteuse=dither=bayer:bayer_scale=5:diff_mode=rectangle reel.gif"
        ),
    ];
    passes.iter().try_for_each(|words| Ffmpeg::start(folder, words)?.finish(progress))
}
