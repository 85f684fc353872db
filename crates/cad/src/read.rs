//! Gives each file to its reader.

use std::path::Path;

use pitcrew_base::{FileError, Progress, Warnings};

use crate::archive::{Archive, gunzipped};
use crate::error::{Result, Within, quoted};
use crate::folder::Folder;
use crate::format::{self, Format};
use crate::model::Model;
use crate::neighbours::Neighbours;
use crate::options::ReadOptions;
use crate::packed::{self, Contents};
use crate::raw_model::RawModel;
use crate::warning::{Omission, ReadWarning};
use crate::{fbx, gltf, obj, ply, step, stl, three_mf};

/// Reads a file as its ending says. `progress` follows, and may cancel, the conversion of STEP.
pub fn read_model(
    path: impl AsRef<Path>,
    options: &ReadOptions,
    progress: &Progress,
    warnings: &Warnings,
) -> Result<Model, FileError> {
    parse_model(path.as_ref(), &read_bytes(path.as_ref())?, options, progress, warnings)
}

/// A model's file, unless it is too large or is no file.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, FileError> {
    format::read_checked(path).map_err(|fault| FileError::new(path, fault))
}

/// As [`read_model`], for a file whose bytes are already at hand.
pub fn parse_model(
    path: &Path,
    bytes: &[u8],
    options: &ReadOptions,
    progress: &Progress,
    warnings: &Warnings,
) -> Result<Model, FileError> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let raw = read_raw(path, bytes, &Neighbours::of(path), progress, warnings);
    raw.and_then(|raw| raw.into_model(&name, options, warnings)).map_err(|fault| FileError::new(path, fault))
}

/// The names of the other files that a model's shape and materials come from, or would if they were there.
pub fn companions(path: &Path, bytes: &[u8]) -> Vec<String> {
    let neighbours = Neighbours::of(path);
    // A fault is for whoever reads the model to report.
    let _ = match Format::by_ending(path) {
        Some(Format::Step) => step::count_parts(bytes, &neighbours).map(drop),
        Some(Format::Packed) => match gunzipped(bytes) {
            Some(Ok(plain)) => step::count_parts(&plain, &neighbours).map(drop),
            _ => Ok(()),
        },
        None | Some(Format::Stl | Format::ThreeMf) => Ok(()),
        Some(_) => read_raw(path, bytes, &neighbours, &Progress::default(), &Warnings::default()).map(drop),
    };
    neighbours.sought()
}

/// One of its [`companions`], as a reader would find it.
pub fn read_companion(model: &Path, name: &str) -> Option<Vec<u8>> {
    Neighbours::of(model).read(name).ok()
}

fn read_raw(
    path: &Path,
    bytes: &[u8],
    neighbours: &Neighbours,
    progress: &Progress,
    warnings: &Warnings,
) -> Result<RawModel> {
    match Format::of(path, bytes)? {
        Format::Gltf => gltf::read(bytes, neighbours, warnings),
        Format::Step => step::read(bytes, neighbours, progress, warnings),
        Format::Stl => stl::read(bytes),
        Format::Obj => obj::read(bytes, neighbours, warnings),
        Format::ThreeMf => three_mf::read(bytes),
        Format::Fbx => fbx::read(bytes, neighbours, warnings),
        Format::Ply => ply::read(bytes, neighbours, warnings),
        Format::Packed => match gunzipped(bytes) {
            Some(plain) => step::read(&plain?, neighbours, progress, warnings),
            None => read_zip(path, bytes, progress, warnings),
        },
    }
}

fn read_zip(path: &Path, bytes: &[u8], progress: &Progress, warnings: &Warnings) -> Result<RawModel> {
    let archive = Archive::open(bytes, "zip")?;
    match packed::contents(&archive)? {
        Contents::Model { name, others } => {
            warnings.extend(
                (!others.is_empty())
                    .then_some(ReadWarning::LeftOut { reason: Omission::OtherModel, parts: others }),
            );
            let neighbours = Neighbours::in_archive(&archive, name);
            read_raw(Path::new(name), &archive.read(name)?, &neighbours, progress, warnings)
                .within(|| quoted(name))
        }
        Contents::Stls(names) => Folder::of_archive(path, &archive, &names)?.placed(&[], warnings),
    }
}
