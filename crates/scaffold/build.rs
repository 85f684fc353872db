//! Finds which Pitcrew this is, so that a new project's workflow can build the same one.

use std::path::Path;
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-env-changed=PITCREW_REVISION");
    let revision = std::env::var("PITCREW_REVISION").ok().or_else(checked_out).or_else(archived);
    let revision = revision.unwrap_or(format!("v{}", env!("CARGO_PKG_VERSION")));
    println!("cargo::rustc-env=PITCREW_REVISION={revision}");
    println!("cargo::rustc-env=PITCREW_REPOSITORY={}", on_github().unwrap_or_default());
}

/// A copy that is vendored in another repository must not answer with that one's.
fn git(words: &[&str]) -> Option<String> {
    let output = Path::new("../../.git").exists().then(|| Command::new("git").args(words).output())?.ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

fn checked_out() -> Option<String> {
    // It grows whenever HEAD moves.
    let log = git(&["rev-parse", "--git-path", "logs/HEAD"]).filter(|log| Path::new(log).exists());
    log.inspect(|log| println!("cargo::rerun-if-changed={log}"));
    git(&["rev-parse", "HEAD"])
}

/// `git archive` fills in the file.
fn archived() -> Option<String> {
    Some(include_str!("revision.txt").trim().to_owned()).filter(|text| !text.starts_with('$'))
}

/// The OWNER/NAME that it was cloned from.
fn on_github() -> Option<String> {
    let url = git(&["remote", "get-url", "origin"])?;
    let name = url.split_once("github.com")?.1.trim_matches([':', '/']).trim_end_matches(".git");
    name.chars()
        .all(|letter| letter.is_ascii_alphanumeric() || "-_./".contains(letter))
        .then(|| name.to_owned())
}
