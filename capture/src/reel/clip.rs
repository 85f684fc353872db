//! A stretch of a scene between two cuts.

use super::camera::CameraPath;
use super::script::{Key, Transition, Vantage};

#[derive(Clone, smart_default::SmartDefault)]
pub struct Clip {
    #[default(1)]
    pub frames: u64,
    /// In the scene's own seconds.
    pub from: f64,
    #[default(1.0)]
    pub speed: f64,
    pub camera: Vantage,
    /// Where the script puts its camera, if it does.
    pub keys: Vec<Key>,
    pub subject: usize,
    pub caption: Option<String>,
    pub transition: Transition,
    /// For the last shape of picture that was asked for.
    pub path: Option<CameraPath>,
}

impl Clip {
    pub fn lasting(seconds: f64, fps: f64) -> Self {
        Self { frames: (seconds * fps).round().max(1.0) as u64, ..Self::default() }
    }
}
