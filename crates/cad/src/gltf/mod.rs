//! glTF and GLB.
//!
//! The `gltf` crate supplies the container and the schema. Its validation and its accessor readers refuse,
//! misread or panic on files that CAD programs really write, so every index and length is checked here.

mod accessor;
mod buffers;
pub mod display;
mod document;
mod draco;
mod materials;
mod meshopt;
mod nodes;
mod primitive;

use pitcrew_base::Warnings;

use crate::error::Result;
use crate::neighbours::Neighbours;
use crate::raw_model::RawModel;

pub(crate) fn read(bytes: &[u8], neighbours: &Neighbours, warnings: &Warnings) -> Result<RawModel> {
    let (document, binary_chunk) = document::parse(bytes, warnings)?;
    let buffers = buffers::Buffers::new(&document, binary_chunk, neighbours);
    nodes::walk(&document, &buffers, warnings)
}
