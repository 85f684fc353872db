//! Hashes all that this crate is built from, so that any change to the code draws afresh.

#[path = "../crates/project/build/sources.rs"]
mod sources;

fn main() -> std::io::Result<()> {
    sources::tell_cargo("capture")
}
