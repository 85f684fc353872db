use pitcrew_arena::ArenaError;
use pitcrew_bakers::BakeError;
use pitcrew_base::{Cancelled, Diagnostic, FileError, Invalid, WriteError, invalid};
use pitcrew_render::RenderError;
use serde::Serialize;

#[derive(Debug, thiserror::Error)]
pub enum CaptureError {
    #[error(transparent)]
    File(#[from] FileError),
    /// Its key is the option that cannot be met.
    #[error(transparent)]
    Usage(#[from] Invalid),
    #[error(transparent)]
    Arena(ArenaError),
    #[error(transparent)]
    Render(#[from] RenderError),
    #[error("ffmpeg {0}")]
    Ffmpeg(String),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl From<ArenaError> for CaptureError {
    fn from(error: ArenaError) -> Self {
        if error == Cancelled.into() { Cancelled.into() } else { Self::Arena(error) }
    }
}

impl From<BakeError> for CaptureError {
    fn from(error: BakeError) -> Self {
        match error {
            BakeError::Input(error) => error.into(),
            BakeError::Write(error) => error.into(),
            BakeError::Cancelled(error) => error.into(),
            BakeError::NoMatch(_) => invalid!("only" => "{error}").into(),
        }
    }
}

pub const FFMPEG_ADVICE: &str = "`apt-get install ffmpeg`, `brew install ffmpeg` or `winget install ffmpeg`";

/// About a reel.
#[derive(Debug, Serialize, thiserror::Error)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum CaptureWarning {
    #[error(
        "the project has no bot `{wanted}`, so `{used}` stands in; name another in the project's own copy of the reel"
    )]
    StandIn { wanted: String, used: String },
    #[error("ffmpeg was not found, so the reel is PNG frames and a WAV; install it with {FFMPEG_ADVICE}")]
    NoFfmpeg,
}

impl Diagnostic for CaptureWarning {}
