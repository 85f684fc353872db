//! What a crate of the workspace is built from. Paths are from the workspace's folder.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

/// Gives a crate the hash as `PITCREW_SOURCE_HASH`, and has cargo build it again when that would change.
pub fn tell_cargo(folder: &str) -> io::Result<()> {
    let workspace = PathBuf::from_iter(folder.split('/').map(|_| ".."));
    let sources = of(&workspace, folder)?;
    sources.iter().for_each(|path| println!("cargo::rerun-if-changed={}", workspace.join(path).display()));
    println!("cargo::rustc-env=PITCREW_SOURCE_HASH={}", hash(&workspace, &sources)?);
    Ok(())
}

/// The source and the manifest of a crate and of each that it depends on, the embedded project, and the lock file.
pub fn of(workspace: &Path, folder: &str) -> io::Result<BTreeSet<String>> {
    let mut sources = BTreeSet::from(["assets", "Cargo.lock"].map(str::to_owned));
    let mut pending = vec![folder.to_owned()];
    while let Some(folder) = pending.pop() {
        let manifest = format!("{folder}/Cargo.toml");
        let text = std::fs::read_to_string(workspace.join(&manifest))?;
        let dependencies =
            text.lines().filter_map(|line| line.strip_prefix("pitcrew_")?.split(['.', ' ']).next());
        if sources.insert(manifest) {
            sources.insert(format!("{folder}/src"));
            pending.extend(dependencies.map(|name| folder_of(workspace, name)));
        }
    }
    Ok(sources)
}

/// Of the crate `pitcrew_NAME`.
fn folder_of(workspace: &Path, name: &str) -> String {
    Some(format!("crates/{name}")).filter(|shared| workspace.join(shared).is_dir()).unwrap_or(name.to_owned())
}

/// It is the same in any checkout, whatever its place and its line endings, so that machines can share a cache.
pub fn hash(workspace: &Path, sources: &BTreeSet<String>) -> io::Result<String> {
    let (mut hasher, mut pending) = (blake3::Hasher::new(), sources.clone());
    while let Some(name) = pending.pop_first() {
        let path = workspace.join(&name);
        if path.is_dir() {
            for entry in path.read_dir()? {
                let inner = entry?.file_name().to_string_lossy().into_owned();
                pending.extend((!inner.starts_with('.')).then(|| format!("{name}/{inner}")));
            }
        } else {
            let bytes = std::fs::read(path)?;
            let text = str::from_utf8(&bytes).map(|text| text.replace("\r\n", "\n"));
            let contents = blake3::hash(text.as_ref().map_or(&bytes, String::as_bytes));
            hasher.update(name.as_bytes()).update(contents.as_bytes());
        }
    }
    Ok(hasher.finalize().to_hex()[..32].to_owned())
}
