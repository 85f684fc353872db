//! A project's CAD robots, from `pitcrew add` to patch notes.

mod adding;
mod audit;
mod cache;
mod patch_notes;

use serde_json::Value;

use crate::dir::TestDir;
use crate::rig::workshop::Build;

impl TestDir {
    /// Makes it a project that has nothing in it.
    pub fn project(self) -> Self {
        self.write("pitcrew.toml", "format = 1\n");
        self
    }

    /// Puts a robot in `cad` by hand.
    pub fn enter(&self, name: &str, build: &Build, robot_file: &str) {
        let axes = "format = 1\nunits = 'mm'\nup = 'y'\nforward = 'z'\nclass = 'antweight'\n";
        self.write(&format!("cad/{name}.pitcrew.toml"), format!("{axes}{robot_file}"));
        self.put(&format!("cad/{name}.obj"), &build.parts());
    }

    fn edit(&self, file: &str, from: &str, to: &str) {
        assert!(self.text(file).contains(from), "{from} is not in {}", self.text(file));
        self.write(file, self.text(file).replace(from, to));
    }

    /// The document of a command that must succeed.
    #[track_caller]
    pub fn done(&self, words: &str) -> Value {
        let run = self.run(&format!("{words} --json"));
        assert_eq!(run.status, 0, "{words}: {}", run.stderr);
        run.document()
    }
}

fn shapes_of(set: &Value) -> usize {
    set["bodies"].as_array().unwrap().iter().map(|body| body["shapes"].as_array().unwrap().len()).sum()
}
