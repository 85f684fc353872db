//! Hashes all that this crate is built from. The hash is part of every job's key, so any change to the code bakes afresh.

#[path = "../crates/project/build/sources.rs"]
mod sources;

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=../engines");
    sources::tell_cargo("bakers")
}
