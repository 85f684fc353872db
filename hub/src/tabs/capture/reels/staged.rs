//! A reel that is ready to be looked through.

use std::sync::{Mutex, MutexGuard, PoisonError};

use pitcrew_base::Warning;
use pitcrew_capture::{Chapter, Size, Timeline};
use pitcrew_project::File;
use pitcrew_render::{Camera, Frame, Look};

use crate::view::{Picture, Same};
use crate::work::{Failure, TaskStatus, Workspace};

/// A timeline, and what the window needs of it while a picture is being made.
pub struct Staged {
    timeline: Mutex<Timeline>,
    pub script: File,
    pub chapters: Vec<Chapter>,
    pub frames: u64,
    pub fps: f64,
    pub size: Size,
    pub warnings: Vec<Warning>,
}

/// A frame, perhaps from another camera than its own.
#[derive(Clone, PartialEq)]
pub struct Still(pub Same<Staged>, pub u64, pub Option<Camera>);

impl Staged {
    pub fn of((script, workspace): (File, Workspace), status: &TaskStatus) -> Result<Same<Self>, Failure> {
        let timeline = Timeline::of(&script, workspace.loader(status))?;
        let (chapters, frames, fps, size) =
            (timeline.chapters(), timeline.frames(), timeline.fps().into(), timeline.size());
        let (timeline, warnings) = (timeline.into(), status.warnings.to_vec());
        Ok(Same::new(Self { timeline, script, chapters, frames, fps, size, warnings }))
    }

    pub fn timeline(&self) -> MutexGuard<'_, Timeline> {
        self.timeline.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The one that a frame is in.
    pub fn chapter(&self, frame: f64) -> &Chapter {
        &self.chapters
            [self.chapters.partition_point(|it| it.frames.end <= frame as u64).min(self.chapters.len() - 1)]
    }
}

impl Picture for Still {
    fn frame(&self, size: Size, look: Look) -> Frame {
        self.0.timeline().picture(self.1, size, look, self.2)
    }
}
