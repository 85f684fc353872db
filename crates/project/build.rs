//! Hashes all that this crate is built from, the embedded project included. The hash is part of every cached rig's key.

#[path = "build/sources.rs"]
mod sources;

fn main() -> std::io::Result<()> {
    sources::tell_cargo("crates/project")
}
