//! One handle to watch long work from another thread, and to cancel it.
//!
//! ```
//! let progress = pitcrew_progress::Progress::default();
//! progress.begin("fitting", 4);
//! progress.advance(1);
//! assert_eq!(progress.fraction(), 0.25);
//!
//! progress.cancel();
//! assert!(progress.check().is_err());
//! ```
#![warn(missing_docs)]

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, PoisonError};

/// The work stopped because [`Progress::cancel`] was called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cancelled;

impl std::fmt::Display for Cancelled {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("cancelled")
    }
}

impl std::error::Error for Cancelled {}

/// Lets another thread watch long work, and stop it.
#[derive(Debug, Default)]
pub struct Progress {
    stage: Mutex<String>,
    done: AtomicU64,
    total: AtomicU64,
    cancelled: Arc<AtomicBool>,
}

impl Progress {
    /// What is being done now, in a few words.
    pub fn stage(&self) -> String {
        self.stage.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// How much of the current stage is done, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        (self.done.load(Relaxed) as f64 / self.total.load(Relaxed).max(1) as f64).min(1.0)
    }

    /// Asks the work to stop soon.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// For the work itself: a handle for a piece of it, which has stages of its own, and is cancelled with the whole.
    pub fn subtask(&self) -> Self {
        Self { cancelled: self.cancelled.clone(), ..Self::default() }
    }

    /// For the work itself: starts a stage of so many steps.
    pub fn begin(&self, stage: impl Into<String>, steps: u64) {
        *self.stage.lock().unwrap_or_else(PoisonError::into_inner) = stage.into();
        self.done.store(0, Relaxed);
        self.total.store(steps, Relaxed);
    }

    /// For the work itself: more steps of this stage are done.
    pub fn advance(&self, steps: u64) {
        self.done.fetch_add(steps, Relaxed);
    }

    /// For the work itself: fails once it has been asked to stop.
    pub fn check(&self) -> Result<(), Cancelled> {
        if self.cancelled.load(Relaxed) { Err(Cancelled) } else { Ok(()) }
    }
}
