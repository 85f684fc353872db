//! Finds OpenCASCADE, and runs it as another program. It is LGPL and large, so it is not linked.

use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::RwLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::time::{Duration, Instant};

use pitcrew_base::{Invalid, Progress, invalid};

use crate::error::{Result, bail, fault, quoted};

/// The names that OpenCASCADE's Draw goes by, and that Python does.
const DRAWS: [&str; 2] = ["occt-draw", "DRAWEXE"];
const PYTHONS: [&str; 3] = ["python3", "python", "py"];
const SCRIPT: &str = include_str!("convert.tcl");
const CASCADIO: &str = "import cascadio, os; \
    cascadio.step_to_glb('in.step', 'out.glb', float(os.environ['DEFLECTION']), 0.35, use_parallel=False)";

const NAMED_DRAW: &str = "PITCREW_OCCT";
const TIME_LIMIT: &str = "PITCREW_STEP_SECONDS";
const USUAL_SECONDS: f64 = 600.0;

/// What to do when there is none.
const ADVICE: &str = "install OpenCASCADE: on Debian or Ubuntu, `apt-get install occt-draw libocct-draw-dev \
    occt-misc`; anywhere, `pip install cascadio numpy`";

static IS_STOPPING: AtomicBool = AtomicBool::new(false);
/// Each conversion holds it for reading, for as long as it has a process or a folder.
static CONVERTING: RwLock<()> = RwLock::new(());

/// Call it before the program ends. It kills every converter, and returns once their folders are gone. No other starts.
pub fn stop_conversions() {
    IS_STOPPING.store(true, SeqCst);
    drop(CONVERTING.write());
}

/// It is killed when it is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        // These fail only if it has gone already.
        let _ = (self.0.kill(), self.0.wait());
    }
}

/// A program that turns STEP into GLB.
#[derive(Clone, Debug, derive_more::Display)]
pub enum Converter {
    #[display("OpenCASCADE ({})", _0.display())]
    Draw(OsString),
    /// A Python that has the `cascadio` package.
    #[display("OpenCASCADE (cascadio, in {_0})")]
    Cascadio(&'static str),
}

impl Converter {
    /// `PITCREW_OCCT` names a Draw that goes by another name. An error says what to do.
    pub fn find() -> std::result::Result<Self, Invalid> {
        if let Some(named) = std::env::var_os(NAMED_DRAW).map(PathBuf::from) {
            // It is run in another folder.
            let whole = std::path::absolute(&named).ok().filter(|_| named.components().count() > 1);
            let draw = Self::Draw(whole.unwrap_or(named).into());
            let fault = invalid!("mend {NAMED_DRAW}: {draw} could not be run, or lacks its plugins");
            return if draw.works() { Ok(draw) } else { Err(fault) };
        }
        let draws = DRAWS.into_iter().map(|draw| Self::Draw(draw.into()));
        draws.chain(PYTHONS.map(Self::Cascadio)).find(Self::works).ok_or_else(|| invalid!("{ADVICE}"))
    }

    /// Debian packs Draw's plugins apart from it, so it is asked for one of their commands.
    fn works(&self) -> bool {
        let words: &[&str] = match self {
            Self::Draw(_) => {
                &["-b", "-c", "pload MODELING XDE OCAF; puts [llength [info commands WriteGltf]]"]
            }
            Self::Cascadio(_) => &["-c", "import cascadio; print(1)"],
        };
        let asked = self.command().args(words).output();
        asked.is_ok_and(|it| String::from_utf8_lossy(&it.stdout).lines().any(|line| line.trim() == "1"))
    }

    fn command(&self) -> Command {
        let mut command = match self {
            Self::Draw(program) => Command::new(program),
            Self::Cascadio(python) => Command::new(python),
        };
        command.stdin(Stdio::null());
        command
    }

    /// It works on a copy in a folder of its own, so no name of a user's reaches a script. Chords stray by `deflection`
    /// metres. The inner error is the last thing that it said, if it ran and gave no GLB.
    pub(super) fn convert(
        &self,
        step: &str,
        deflection: f64,
        progress: &Progress,
    ) -> Result<Result<Vec<u8>, String>> {
        let failed = |error: std::io::Error| fault!("{self} could not be run: {error}");
        let _converting = CONVERTING.read();
        check_not_stopping().map_err(failed)?;
        let folder = tempfile::tempdir().map_err(failed)?;
        std::fs::write(folder.path().join("in.step"), step).map_err(failed)?;
        std::fs::write(folder.path().join("convert.tcl"), SCRIPT).map_err(failed)?;
        let limit = time_limit()?;
        if !self.run(folder.path(), deflection, limit, progress).map_err(failed)? {
            progress.check().map_err(|cancelled| fault!("{cancelled}"))?;
            let seconds = limit.as_secs_f64();
            bail!("{self} was stopped after {seconds} s; export less of it, or raise {TIME_LIMIT}");
        }
        // Draw exits with 0 whatever happens, so the file is the only sign of success.
        Ok(std::fs::read(folder.path().join("out.glb")).map_err(|_| {
            let log = std::fs::read(folder.path().join("log")).unwrap_or_default();
            let log = String::from_utf8_lossy(&log);
            let lines =
                || log.lines().map(|line| line.trim_matches([' ', '*'])).filter(|line| !line.is_empty());
            let cause =
                lines().find_map(|line| Some(line.split_once("Parsing: ")?.1)).or(lines().next_back());
            cause.unwrap_or_default().to_owned()
        }))
    }

    /// Returns whether it ended in time, and before it was cancelled.
    fn run(
        &self,
        folder: &Path,
        deflection: f64,
        limit: Duration,
        progress: &Progress,
    ) -> std::io::Result<bool> {
        let words: &[&str] = match self {
            Self::Draw(_) => &["-b", "-f", "convert.tcl"],
            Self::Cascadio(_) => &["-c", CASCADIO],
        };
        let (log, mut command) = (File::create(folder.join("log"))?, self.command());
        command.env("DEFLECTION", (1000.0 * deflection).to_string());
        command.args(words).current_dir(folder).stderr(log.try_clone()?).stdout(log);
        let (mut running, start) = (Running(command.spawn()?), Instant::now());
        while running.0.try_wait()?.is_none() {
            check_not_stopping()?;
            if start.elapsed() > limit || progress.check().is_err() {
                return Ok(false);
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        Ok(true)
    }
}

/// Of all that a conversion's result depends on, short of which converter is installed.
pub(super) fn fingerprint(step: &str, deflection: f64) -> blake3::Hash {
    let named = std::env::var_os(NAMED_DRAW).unwrap_or_default();
    let how = format!("{SCRIPT}{CASCADIO}{named:?}{deflection}");
    blake3::Hasher::new().update(how.as_bytes()).update(step.as_bytes()).finalize()
}

fn check_not_stopping() -> std::io::Result<()> {
    if IS_STOPPING.load(SeqCst) { Err(std::io::ErrorKind::Interrupted.into()) } else { Ok(()) }
}

fn time_limit() -> Result<Duration> {
    let Ok(text) = std::env::var(TIME_LIMIT) else { return Ok(Duration::from_secs_f64(USUAL_SECONDS)) };
    let limit = text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limit.ok_or_else(|| fault!("{TIME_LIMIT} is {}, which is not a number of seconds", quoted(&text)))
}
