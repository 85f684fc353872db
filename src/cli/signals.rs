//! Ctrl-C, or a request to terminate: the program ends, and leaves no process or copy of the user's CAD behind.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, OnceLock};

use pitcrew::Progress;

use super::Status;

static HAS_COME: AtomicBool = AtomicBool::new(false);
static TO_CANCEL: OnceLock<Arc<Progress>> = OnceLock::new();

pub fn install() {
    let handler = || {
        let is_first = !HAS_COME.swap(true, SeqCst);
        let cancelled = TO_CANCEL.get().filter(|_| is_first).inspect(|progress| progress.cancel());
        pitcrew_cad::stop_conversions();
        if cancelled.is_none() {
            std::process::exit(Status::Interrupted as i32);
        }
    };
    // Without it a signal still ends the run, and earlier output is still whole.
    keeping_nohup(|| drop(ctrlc::set_handler(handler)));
}

/// For work that clears up after itself. The first signal cancels it, and a second does not wait.
pub fn cancellable() -> Arc<Progress> {
    TO_CANCEL.get_or_init(Arc::default).clone()
}

pub fn has_come() -> bool {
    HAS_COME.load(SeqCst)
}

/// Under `nohup` a hang-up is ignored, which ctrlc would undo.
#[cfg(unix)]
#[expect(unsafe_code)]
fn keeping_nohup(install: impl FnOnce()) {
    // SAFETY: ignoring a signal runs no code of ours.
    let ignore_hang_up = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    let was_ignored = ignore_hang_up() == libc::SIG_IGN;
    install();
    if was_ignored {
        ignore_hang_up();
    }
}

#[cfg(not(unix))]
fn keeping_nohup(install: impl FnOnce()) {
    install();
}
