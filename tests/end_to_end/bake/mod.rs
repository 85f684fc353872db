//! `pitcrew bake`.

mod incremental;
mod models;
mod own_art;
mod pictures;
mod sounds;
mod warnings;

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::Path;
use std::sync::LazyLock;

use crate::dir::{Run, TestDir};
pub use sounds::strength;

/// The default project, baked once for all the tests that measure it or film with it.
static BAKED: LazyLock<TestDir> = LazyLock::new(|| {
    // It begins empty. The hub's tests and the checks of exports then take from it what they would bake.
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("bake_cache");
    let _ = std::fs::remove_dir_all(&cache);
    baked_with(&["--threads=2".as_ref(), "--cache".as_ref(), cache.as_os_str()])
});
static LIBRARY: LazyLock<BTreeMap<String, Vec<u8>>> =
    LazyLock::new(|| BAKED.files("baked").into_iter().collect());

fn baked_with(flags: &[&OsStr]) -> TestDir {
    let dir = TestDir::new();
    let run = Run::of(dir.command("bake").args(flags));
    // One sample is drawn lying on its side, to show that the rig stands it up.
    let is_expected = |line: &str| line.starts_with("warning: garage_built: from its wheels and shape");
    assert!(run.status == 0 && run.stderr.lines().all(is_expected), "{}", run.stderr);
    dir
}

impl TestDir {
    /// Gives it the default project's library, so that only what differs from that is baked.
    pub fn with_library(self) -> Self {
        LIBRARY.iter().for_each(|(name, bytes)| self.write(&format!("baked/{name}"), bytes));
        self
    }

    /// Where the default project's library is.
    pub fn library() -> std::path::PathBuf {
        BAKED.path("baked")
    }

    /// A `capture` command, which need not bake the default project for itself.
    pub fn film(&self, words: &str) -> Run {
        Run::of(self.command(&format!("capture {words} --baked")).arg(Self::library()))
    }
}

fn files_like(start: &str, end: &str) -> impl Iterator<Item = (&'static String, &'static Vec<u8>)> {
    LIBRARY.iter().filter(move |(path, _)| path.starts_with(start) && path.ends_with(end))
}

#[test]
fn two_cold_bakes_give_the_same_bytes_at_one_thread_and_at_two() {
    assert!(baked_with(&["--threads=1".as_ref()]).files("baked") == BAKED.files("baked"));
}

#[test]
fn the_contact_sheet_shows_every_file() {
    let page = str::from_utf8(&LIBRARY["index.html"]).unwrap();
    assert!(
        LIBRARY.keys().filter(|path| path.contains('/')).all(|path| page.contains(&format!("=\"{path}\"")))
    );
    assert_eq!(page.matches("<audio").count(), files_like("", ".wav").count());
}

#[test]
fn the_recipes_in_the_manual_bake() {
    let dir = TestDir::new();
    dir.write("pitcrew.toml", "format = 1");
    let blocks = include_str!("../../../docs/recipes.md").split("```toml").skip(1);
    for (path, block) in ["decals/badge.toml", "sounds/clang.toml", "effects/embers.toml"].iter().zip(blocks)
    {
        dir.write(path, block.split("```").next().unwrap());
    }
    let run = dir.run("bake --only decals/* --only audio/* --only fx/*");
    assert_eq!((run.status, run.stderr.as_str()), (0, ""));
    assert!(run.stdout.contains("3 baked"), "{}", run.stdout);
}
