//! Hashes all that this crate is built from. The hash is part of every job's key, so any change to the code bakes afresh.

#[path = "build/sources.rs"]
mod sources;

fn main() -> std::io::Result<()> {
    let workspace = std::path::Path::new("..");
    let sources = sources::of(workspace, "bakers")?;
    sources.iter().for_each(|path| println!("cargo::rerun-if-changed=../{path}"));
    println!("cargo::rustc-env=PITCREW_SOURCE_HASH={}", sources::hash(workspace, &sources)?);
    Ok(())
}
