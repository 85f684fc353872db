//! Bounds on what a file may ask for. They are far above real CAD, and are checked before memory is taken.

use std::path::Path;

use crate::error::{Result, bail, fault};

pub const MAX_FILE_BYTES: u64 = 2 << 30;
/// Counting every copy of a repeated part.
pub const MAX_TRIANGLES: usize = 20_000_000;
pub const MAX_PARTS: usize = 100_000;
/// Counting a shared node once for each path to it.
pub const MAX_NODES: usize = 1_000_000;

pub fn check(count: usize, limit: usize, things: &str) -> Result<()> {
    if count > limit {
        bail!("it has more than {limit} {things}, which is the most that can be read; export less of it");
    }
    Ok(())
}

pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    let unreadable = |error: std::io::Error| match error.kind() {
        std::io::ErrorKind::NotFound => fault!("there is no such file"),
        _ => fault!("it could not be read: {error}"),
    };
    let metadata = std::fs::metadata(path).map_err(unreadable)?;
    if !metadata.is_file() {
        bail!("it is {}, not a file", if metadata.is_dir() { "a folder" } else { "a device or a pipe" });
    }
    if metadata.len() > MAX_FILE_BYTES {
        bail!("it is {} bytes long, and the most that can be read is {MAX_FILE_BYTES}", metadata.len());
    }
    std::fs::read(path).map_err(unreadable)
}
