use pitcrew_base::Diagnostic;
use serde::Serialize;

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
