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
mod ply;
mod polygon;
mod raw_model;
mod slice;
mod solids;
mod step;
mod stl;
mod text;
mod three_mf;
mod tree;
mod warning;

use std::path::Path;

use pitcrew_base::{FileError, Progress, Warnings};

pub use appearance::Appearance;
pub use axis::{AxisError, SignedAxis};
pub use folder::{Folder, PlacedFile, folder_name};
pub use material::{Face, PartMaterial, TextureSlot};
pub use model::{Model, ModelPart};
pub use slice::slice;
pub use solids::split_into_solids;
pub use step::{Converter, stop_conversions};
pub use tree::Assembly;

use error::Fault;
use format::Format;
pub use gltf::display;
use neighbours::Neighbours;
pub use options::ReadOptions;

/// Reads a glTF, GLB, STEP, FBX, STL, OBJ, PLY, 3MF or zip file, as its ending says.
pub fn read_model(
    path: impl AsRef<Path>,
    options: &ReadOptions,
    progress: &Progress,
    warnings: &Warnings,
) -> Result<Model, FileError> {
    let bytes = format::read_checked(path.as_ref()).map_err(|fault| FileError::new(path.as_ref(), fault))?;
    parse_model(path.as_ref(), &bytes, options, progress, warnings)
}

/// The same, for a file whose bytes are already at hand.
pub fn parse_model(
    path: &Path,
    bytes: &[u8],
    options: &ReadOptions,
    progress: &Progress,
    warnings: &Warnings,
) -> Result<Model, FileError> {
    let read = || {
        let neighbours = Neighbours::of(path);
        let scene = match Format::of(path, bytes)? {
            Format::Gltf => gltf::read(bytes, &neighbours, warnings)?,
            Format::Step => step::read(bytes, &neighbours, progress, warnings)?,
            Format::Stl => stl::read(bytes)?,
            Format::Obj => obj::read(bytes, &neighbours, warnings)?,
            Format::ThreeMf => three_mf::read(bytes)?,
            Format::Fbx => fbx::read(bytes, &neighbours, warnings)?,
            Format::Ply => ply::read(bytes, &neighbours, warnings)?,
        };
        scene.into_model(&path.file_stem().unwrap_or_default().to_string_lossy(), options, warnings)
    };
    read().map_err(|fault: Fault| FileError::new(path, fault))
}

/// Whether a file's ending is one that can be read.
pub fn is_model(path: &Path) -> bool {
    Format::by_ending(path).is_some()
}

/// Those that can be read, in small letters.
pub fn endings() -> [&'static str; format::ENDINGS.len()] {
    format::ENDINGS.map(|(ending, _)| ending)
}

/// The names of the other files that a model's shape and materials come from, or would if they were there.
pub fn companions(path: &Path, bytes: &[u8]) -> Vec<String> {
    let (neighbours, warnings) = (Neighbours::of(path), Warnings::default());
    // A fault is for whoever reads the model to report.
    let _ = match Format::by_ending(path) {
        Some(Format::Gltf) => gltf::read(bytes, &neighbours, &warnings).map(drop),
        Some(Format::Obj) => obj::read(bytes, &neighbours, &warnings).map(drop),
        Some(Format::Fbx) => fbx::read(bytes, &neighbours, &warnings).map(drop),
        Some(Format::Ply) => ply::read(bytes, &neighbours, &warnings).map(drop),
        Some(Format::Step) => step::open_externals(bytes, &neighbours),
        _ => return Vec::new(),
    };
    neighbours.sought()
}
