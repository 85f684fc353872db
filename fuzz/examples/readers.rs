//! Gives some bytes to each reader of CAD.
//!
//! It is an example, because `cargo install --git` would not know which of two programs was meant.
#![no_main]

use std::io::{Cursor, Write};
use std::path::Path;

use pitcrew_base::Warnings;
use pitcrew_cad::{ReadOptions, parse_model};
use zip::write::SimpleFileOptions;

fn read(name: &str, bytes: &[u8]) {
    // The folder is not there, so a file that a model names is never found.
    let path = Path::new("no_such_folder").join(name);
    if let Ok(model) =
        parse_model(&path, bytes, &ReadOptions::default(), &Default::default(), &Warnings::default())
    {
        assert!(model.size().iter().all(|side| side.is_finite()), "{name}");
    }
}

/// A checksum would refuse nearly every change to a whole 3MF, so the bytes are its model.
fn as_3mf(model: &[u8]) -> zip::result::ZipResult<Vec<u8>> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    archive.start_file("3D/3dmodel.model", stored)?;
    archive.write_all(model)?;
    Ok(archive.finish()?.into_inner())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for name in ["a.glb", "a.stl", "a.obj", "a.3mf", "a.fbx", "a.ply", "a.step", "a.zip"] {
        read(name, bytes);
    }
    if let Ok(archive) = as_3mf(bytes) {
        read("b.3mf", &archive);
    }
});
