//! glTF and GLB.
//!
//! The `gltf` crate supplies the container and the schema. Its validation and its accessor readers refuse,
//! misread or panic on files that CAD programs really write, so every index and length is checked here.

mod accessor;
mod buffers;
pub mod display;
mod document;
mod draco;
mod meshopt;
mod nodes;
mod primitive;

use std::path::Path;

use pitcrew_base::Warnings;

use crate::error::Result;
use crate::raw_model::RawModel;

pub(crate) fn read(bytes: &[u8], folder: &Path, warnings: &Warnings) -> Result<RawModel> {
    let (document, binary_chunk) = document::parse(bytes, warnings)?;
    let buffers = buffers::Buffers::new(&document, binary_chunk, folder);
    nodes::walk(&document, &buffers, warnings)
}

pub(crate) fn companions(bytes: &[u8]) -> Vec<String> {
    let buffers = document::parse(bytes, &Warnings::default()).map(|(document, _)| document.buffers.items);
    let uris =
        buffers.into_iter().flatten().filter_map(|buffer| buffer.uri).filter(|uri| !uri.starts_with("data:"));
    uris.map(|uri| percent_encoding::percent_decode_str(&uri).decode_utf8_lossy().into_owned()).collect()
}
