//! A stretch of a scene between two cuts.

use std::ops::Range;

use super::camera::CameraPath;
use super::script::{Key, Transition, Vantage};

#[derive(Clone, smart_default::SmartDefault)]
pub struct Clip {
    #[default(1)]
    pub frames: u64,
    /// Which of its scene's cuts it is, if the script has it as one.
    pub cut: Option<usize>,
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

/// A clip, as an editor shows it.
#[derive(Clone)]
pub struct Chapter {
    /// What it shows, in a word.
    pub name: String,
    pub scene: usize,
    /// Of the reel.
    pub frames: Range<u64>,
    pub is_bout: bool,
    /// Each one's frame of the reel, and the share of its victim's hit points that it took.
    pub hits: Vec<(f64, f64)>,
    pub(super) clip: Clip,
}

impl Chapter {
    /// Only a fight or a launch has `hits`, at its own times.
    pub(super) fn of(
        name: String,
        (scene, clip): (usize, &Clip),
        start: u64,
        hits: Option<Vec<(f64, f64)>>,
        fps: f64,
    ) -> Self {
        let (frames, is_bout) = (start..start + clip.frames, hits.is_some());
        let hits = hits
            .into_iter()
            .flatten()
            .map(|(time, share)| (start as f64 + (time - clip.from) / clip.speed * fps, share));
        let hits =
            hits.filter(|(frame, _)| (frames.start as f64..frames.end as f64).contains(frame)).collect();
        Self { name, scene, frames, is_bout, hits, clip: Clip { path: None, ..clip.clone() } }
    }

    /// The path of its cut in the script, if it is written there.
    pub fn cut(&self) -> Option<String> {
        self.clip.cut.map(|cut| format!("scene.{}.cut.{cut}", self.scene))
    }

    pub fn caption(&self) -> Option<&str> {
        self.clip.caption.as_deref()
    }
}
