//! Reads CAD files into a [`Model`] of named parts. Internal: the supported API is the
//! `pitcrew` crate's.

mod appearance;
mod archive;
mod axis;
mod boolean;
mod error;
mod fbx;
mod finish;
mod folder;
mod format;
mod gltf;
mod limits;
mod material;
mod model;
mod mtl;
mod names;
mod neighbours;
mod obj;
mod options;
mod packed;
mod ply;
mod polygon;
mod raw_model;
mod read;
mod slice;
mod solids;
mod step;
mod stl;
mod stored;
mod text;
mod three_mf;
mod tree;
mod warning;

use std::path::Path;

pub use appearance::Appearance;
pub use axis::{AxisError, SignedAxis};
pub use folder::{Folder, PlacedFile, folder_name};
pub use material::{Face, PartMaterial, TextureSlot};
pub use model::{Model, ModelPart};
pub use read::{companions, parse_model, read_bytes, read_companion, read_model};
pub use slice::slice;
pub use solids::split_into_solids;
pub use step::{Converter, stop_conversions};
pub use tree::Assembly;

use format::Format;
pub use gltf::display;
pub use options::ReadOptions;

/// Whether a file's ending is one that can be read.
pub fn is_model(path: &Path) -> bool {
    Format::by_ending(path).is_some()
}

/// Those that can be read, in small letters.
pub fn endings() -> [&'static str; format::ENDINGS.len()] {
    format::ENDINGS.map(|(ending, _)| ending)
}

/// Whether a file is an FBX, a PLY or a zip, and one of these others is a model of the same name that is to be taken
/// in its place. Teams keep those beside what was exported from them.
pub fn is_superseded<'a>(path: &Path, mut others: impl Iterator<Item = &'a Path>) -> bool {
    let stem = |path: &Path| path.file_stem().map(std::ffi::OsStr::to_ascii_lowercase);
    let comes_first = |other: &Path| is_model(other) && Format::rank(other) < Format::rank(path);
    matches!(Format::by_ending(path), Some(Format::Fbx | Format::Ply | Format::Packed))
        && others.any(|other| stem(other) == stem(path) && comes_first(other))
}
