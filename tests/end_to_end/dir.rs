//! A folder to run the program in.

use std::path::{Path, PathBuf};
use std::process::Command;

use pitcrew_geometry::Mesh;
use serde_json::Value;
use tempfile::TempDir;

use crate::obj_text;
use crate::solids::ell;

pub struct TestDir(TempDir);

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl TestDir {
    /// A folder that holds `bracket.obj`, an L in millimetres.
    pub fn new() -> Self {
        let dir = Self(tempfile::tempdir().unwrap());
        dir.put("bracket.obj", &[("bracket", ell(50.0))]);
        dir
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn put(&self, name: &str, parts: &[(&str, Mesh)]) {
        std::fs::write(self.path(name), obj_text(parts)).unwrap();
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn text(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.text(name)).unwrap()
    }

    /// Each file's path and contents, in and below a folder, by path.
    pub fn files(&self, folder: &str) -> Vec<(String, Vec<u8>)> {
        let mut files = Vec::new();
        for entry in std::fs::read_dir(self.path(folder)).unwrap().map(Result::unwrap) {
            let name = entry.file_name().into_string().unwrap();
            match std::fs::read(entry.path()) {
                Ok(bytes) => files.push((name, bytes)),
                Err(_) => files.extend(
                    self.files(&format!("{folder}/{name}"))
                        .into_iter()
                        .map(|(path, bytes)| (format!("{name}/{path}"), bytes)),
                ),
            }
        }
        files.sort();
        files
    }

    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pitcrew"));
        command
            .args(words.split(' '))
            .current_dir(self.0.path())
            .env("PITCREW_CACHE_DIR", self.path("cache"));
        command
    }

    pub fn run(&self, words: &str) -> Run {
        self.run_in("", words)
    }

    pub fn run_in(&self, folder: &str, words: &str) -> Run {
        Run::of(self.command(words).current_dir(self.path(folder)))
    }

    /// The same, with a drum spinner as `robot.glb`.
    pub fn with_robot() -> Self {
        Self::with_sample("waist_drum")
    }

    pub fn with_sample(name: &str) -> Self {
        let dir = Self::new();
        std::fs::copy(
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("assets/cad/{name}.glb")),
            dir.path("robot.glb"),
        )
        .unwrap();
        dir
    }
}

#[cfg(unix)]
impl TestDir {
    /// Writes a shell script that can be run.
    pub fn script(&self, name: &str, text: &str) {
        use std::os::unix::fs::PermissionsExt;

        self.write(name, format!("#!/bin/sh\n{text}\n"));
        std::fs::set_permissions(self.path(name), PermissionsExt::from_mode(0o755)).unwrap();
    }

    /// Starts a command, and returns once a file is there, or it has ended.
    pub fn spawn_until(&self, command: &mut Command, name: &str) -> std::process::Child {
        let mut child = command.stderr(std::process::Stdio::piped()).spawn().unwrap();
        while !self.path(name).exists() && child.try_wait().unwrap().is_none() {
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        child
    }
}

/// Whether there was such a process to send it to.
#[cfg(unix)]
pub fn signal(name: &str, process: &str) -> bool {
    Command::new("sh").args(["-c", &format!("kill -{name} {process}")]).output().unwrap().status.success()
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        // Whether there are such lines depends on the machine's speed.
        let stderr = stderr.split_inclusive('\n').filter(|line| !line.starts_with("working: ")).collect();
        Self { status: output.status.code().unwrap(), stdout, stderr }
    }

    /// What `--json` printed.
    pub fn document(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("{}", self.stderr))
    }
}
