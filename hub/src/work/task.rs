//! One piece of work, on a thread of its own.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, OnceLock, mpsc};

use eframe::egui;
use pitcrew_base::{Progress, Warnings};

pub type Failure = Box<dyn std::error::Error + Send + Sync>;

/// What the window sees of a task.
#[derive(Default)]
pub struct TaskStatus {
    pub progress: Progress,
    pub warnings: Warnings,
    /// What it did, in a few words, and a file or a folder to look at.
    pub report: OnceLock<(String, Option<PathBuf>)>,
    pub ending: OnceLock<Ending>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    Done,
    Failed(String),
    Cancelled,
}

/// It is cancelled when it is dropped.
pub struct Task<T> {
    pub status: Arc<TaskStatus>,
    result: mpsc::Receiver<Result<T, String>>,
}

/// Starts tasks, and wakes the window when one ends.
#[derive(Clone)]
pub struct Workers {
    /// The project's. It is left out of the paths in errors.
    pub folder: PathBuf,
    egui: egui::Context,
    started: Arc<AtomicUsize>,
    ended: Arc<AtomicUsize>,
}

impl TaskStatus {
    pub fn tell(&self, summary: impl Into<String>, output: Option<PathBuf>) {
        self.report.get_or_init(|| (summary.into(), output));
    }
}

impl Workers {
    pub fn new(egui: egui::Context, folder: PathBuf) -> Self {
        Self { folder, egui, started: Arc::default(), ended: Arc::default() }
    }

    /// It has a thread pool to itself. In a shared one, a short task would wait for the whole of a long one.
    pub fn start<T: Send + 'static>(
        &self,
        work: impl FnOnce(&TaskStatus) -> Result<T, Failure> + Send + 'static,
    ) -> Task<T> {
        let threads = rayon::current_num_threads();
        self.start_alone(move |status| {
            rayon::ThreadPoolBuilder::new().num_threads(threads).build()?.install(|| work(status))
        })
    }

    /// For work that uses one thread. A panic in it is a failure like any other.
    pub fn start_alone<T: Send + 'static>(
        &self,
        work: impl FnOnce(&TaskStatus) -> Result<T, Failure> + Send + 'static,
    ) -> Task<T> {
        let (status, (sender, result)) = (Arc::<TaskStatus>::default(), mpsc::channel());
        let finish = {
            let (workers, status) = (self.clone(), status.clone());
            move |result: Result<T, String>| {
                let ending = match &result {
                    Ok(_) => Ending::Done,
                    Err(_) if status.progress.check().is_err() => Ending::Cancelled,
                    Err(message) => Ending::Failed(message.clone()),
                };
                status.ending.get_or_init(|| ending);
                // Nobody listens if the task has been dropped.
                let _ = sender.send(result);
                workers.egui.request_repaint();
                workers.ended.fetch_add(1, SeqCst);
            }
        };
        self.started.fetch_add(1, SeqCst);
        let (own_watch, own_finish) = (status.clone(), finish.clone());
        let folder = format!("{}{}", self.folder.display(), std::path::MAIN_SEPARATOR);
        let run = move || {
            let result = catch_unwind(AssertUnwindSafe(|| {
                work(&own_watch).map_err(|error| error.to_string().replace(&folder, ""))
            }));
            own_finish(result.unwrap_or_else(|panic| Err(apology(&*panic))));
        };
        if let Err(error) = std::thread::Builder::new().spawn(run) {
            finish(Err(format!("the work could not be started: {error}")));
        }
        Task { status, result }
    }

    pub fn are_idle(&self) -> bool {
        self.ended.load(SeqCst) == self.started()
    }

    pub fn started(&self) -> usize {
        self.started.load(SeqCst)
    }
}

fn apology(panic: &(dyn std::any::Any + Send)) -> String {
    let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    format!("this is a bug in Pitcrew: {}", cause.unwrap_or("it stopped with no reason"))
}

impl<T> Task<T> {
    /// It gives its result once.
    pub fn poll(&self) -> Option<Result<T, String>> {
        self.result.try_recv().ok()
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.status.progress.cancel();
    }
}
