//! All that the commands print. Results go to stdout; progress, warnings and errors go to stderr.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use pitcrew::{Model, Progress, Warning};
use pitcrew_base::{Warnings, counted, millimetres};
use serde_json::{Value, json};

use super::{Failure, Status};

/// How long work goes on with no word, where there is no terminal. CI stops a job that is silent for long.
const QUIET_FOR: Duration = Duration::from_secs(10);

#[derive(Clone, Copy)]
pub struct Console {
    pub json: bool,
}

impl Console {
    /// A line of the summary, which `--json` replaces.
    pub fn say(self, line: &str) {
        if !self.json {
            // A reader that has gone away, as `head` does, is no reason to stop.
            let _ = writeln!(std::io::stdout(), "{}", printable(line));
        }
    }

    /// The one document that `--json` prints.
    pub fn document(self, document: &Value) {
        if self.json {
            let _ = writeln!(std::io::stdout(), "{document:#}");
        }
    }

    /// Ends a command: prints its document, with the status added.
    pub fn finish(self, status: Status, mut document: Value) -> Result<Status, Failure> {
        document["status"] = (status as u8).into();
        self.document(&document);
        Ok(status)
    }

    /// Runs `work` with a progress bar, and prints its warnings, as about a file if one is given. Returns those too.
    pub fn run<T>(
        self,
        label: &str,
        file: Option<&Path>,
        work: impl FnOnce(&Progress, &Warnings) -> T,
    ) -> (T, Vec<Warning>) {
        let warnings = Warnings::default();
        let (result, warnings) =
            (with_progress_bar(label, |progress| work(progress, &warnings)), warnings.to_vec());
        file.map_or_else(|| self.warnings(&warnings), |file| self.warn(file, &warnings));
        (result, warnings)
    }

    pub fn warn(self, file: &Path, warnings: &[Warning]) {
        for warning in warnings {
            complain("warning", &format!("{}: {}", file.display(), with_flag(warning)));
        }
    }

    /// For warnings that say themselves what they are about.
    pub fn warnings(self, warnings: &[Warning]) {
        warnings.iter().for_each(|warning| self.warning(&warning.to_string()));
    }

    pub fn warning(self, message: &str) {
        complain("warning", message);
    }

    /// Rows of the summary, with the columns lined up.
    pub fn table<const N: usize>(self, rows: &[[String; N]]) {
        let widths: [usize; N] = std::array::from_fn(|column| {
            rows.iter().map(|row| row[column].chars().count()).fold(0, usize::max)
        });
        for row in rows {
            let line: String =
                row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}  ")).collect();
            self.say(line.trim_end());
        }
    }

    pub fn error(self, message: &str) {
        complain("error", message);
    }

    /// Reports a failure that ends the whole command.
    pub fn give_up(self, failure: &Failure) -> Status {
        self.error(&failure.message);
        self.document(&failure_json(failure));
        failure.status
    }
}

/// A warning's words, and the flag that settles it.
fn with_flag(warning: &Warning) -> String {
    let flag = match warning {
        Warning::GuessedUnit { .. } | Warning::ImplausibleSize { .. } => "--units",
        Warning::GuessedUp { .. } => "--up",
        Warning::NoWheels => "--up and --forward",
        Warning::UnmatchedSeams { .. } => "--max-vertices",
        _ if warning.kind() == "unsure_unit" => "--units",
        _ => return warning.to_string(),
    };
    format!("{warning} (see {flag})")
}

fn complain(kind: &str, message: &str) {
    let _ = writeln!(std::io::stderr(), "{kind}: {}", printable(message));
}

/// Names come from users' files, and must not steer the terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

/// Adds one object's fields to another.
pub fn extend(object: &mut Value, more: Value) {
    if let (Value::Object(fields), Value::Object(more)) = (object, more) {
        fields.extend(more);
    }
}

pub fn paths_json(paths: &[PathBuf]) -> Value {
    paths.iter().map(|path| path.to_string_lossy()).collect()
}

pub fn failure_json(failure: &Failure) -> Value {
    json!({"status": failure.status as u8, "message": failure.message})
}

/// Each warning's fields, with the words that the terminal shows.
pub fn warnings_json(warnings: &[Warning]) -> Value {
    let with_message = |warning: &Warning| {
        let mut value = json!(warning);
        value["message"] = with_flag(warning).into();
        value
    };
    warnings.iter().map(with_message).collect()
}

/// "waist_drum: 31 parts, 172.0 × 64.0 × 204.0 mm".
pub fn headline(model: &Model) -> String {
    let parts = counted(model.parts().len(), "part", "parts");
    format!("{}: {}, {} mm", model.name(), parts, dimensions(model.size()))
}

pub fn dimensions(size: [f64; 3]) -> String {
    size.map(millimetres).join(" × ")
}

/// Runs `work`, with a bar on stderr for as long as it takes. If that is no terminal, it gets a line now and then.
pub fn with_progress_bar<T>(label: &str, work: impl FnOnce(&Progress) -> T) -> T {
    watching(label, &Progress::default(), work)
}

/// The same, for work that something else may cancel.
pub fn watching<T>(label: &str, progress: &Progress, work: impl FnOnce(&Progress) -> T) -> T {
    let style = ProgressStyle::with_template("{spinner} {prefix} {bar:24} {wide_msg}");
    let bar = ProgressBar::new(1000)
        .with_prefix(printable(label))
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let pause = if bar.is_hidden() { QUIET_FOR } else { Duration::from_millis(60) };
    let start = Instant::now();
    let (running, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        let bar = &bar;
        scope.spawn(move || {
            while finished.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                if bar.is_hidden() {
                    complain(
                        "working",
                        &format!("{label}: {}, after {} s", progress.stage(), start.elapsed().as_secs()),
                    );
                }
                bar.set_message(progress.stage());
                bar.set_position((progress.fraction() * 1000.0) as u64);
            }
            bar.finish_and_clear();
        });
        let _running = running;
        work(progress)
    })
}
