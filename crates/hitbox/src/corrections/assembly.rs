//! Puts the files of a folder where its corrections say.

use std::path::Path;

use glam::{DAffine3, DVec3};
use pitcrew_base::{FileError, Invalid, TomlFile, Warnings, invalid, suggestion};
use pitcrew_cad::{Folder, Model, PlacedFile, ReadOptions, SignedAxis};
use pitcrew_geometry::Aabb;

use super::schema::{Place, Text};

pub(super) fn read(
    path: &Path,
    places: &[Place],
    text: &TomlFile,
    options: &ReadOptions,
    warnings: &Warnings,
) -> Result<Model, FileError> {
    if path.is_dir() && !options.assembly {
        let cause = "it is a folder, which can only be read as an assembly of the STL files in it";
        return Err(FileError::new(path, cause).mended_by("assembly"));
    }
    let folder = Folder::read(path)?;
    let (files, mut placed) = (Vec::from_iter(folder.files()), Vec::new());
    for (index, place) in places.iter().enumerate() {
        placed.extend(copies(place, &files).map_err(|it| text.blame(it.under(format!("place.{index}"))))?);
    }
    folder.assemble(&placed, options, warnings)
}

fn copies(place: &Place, files: &[(&str, Aabb)]) -> Result<Vec<PlacedFile>, Invalid> {
    let stem = |name: &str| name[..name.len() - ".stl".len()].to_owned();
    let is_it =
        |name: &str| [name, &stem(name)].iter().any(|it| it.to_lowercase() == place.file.to_lowercase());
    let Some(file) = files.iter().position(|(name, _)| is_it(name)) else {
        let others = suggestion(&place.file, files.iter().map(|&(name, _)| name));
        return Err(invalid!("file" => "the folder has no `{}`; {others}", place.file));
    };
    let reflection =
        |&Text(axis): &Text<SignedAxis>| DAffine3::from_scale(1.0 - 2.0 * axis.direction().abs());
    let mirrors = Vec::from_iter(place.mirror.iter().map(reflection));
    if (1..mirrors.len()).any(|index| mirrors[..index].contains(&mirrors[index])) {
        return Err(invalid!("mirror" => "it names one axis twice, which would put two copies in one place"));
    }

    let [x, y, z] =
        [0, 1, 2].map(|axis| pitcrew_geometry::rotation(DVec3::AXES[axis], place.turn[axis].to_radians()));
    let origin = if place.centred { files[file].1.centre() } else { DVec3::ZERO };
    let first = DAffine3::from_rotation_translation(z * y * x, place.at.map_or(DVec3::ZERO, |at| at.0))
        * place.flip.as_ref().map_or(DAffine3::IDENTITY, reflection)
        * DAffine3::from_translation(-origin);
    let poses = mirrors.into_iter().fold(vec![first], |poses, mirror| {
        poses.iter().copied().chain(poses.iter().map(|&pose| mirror * pose)).collect()
    });
    let name = place.name.clone().unwrap_or_else(|| stem(files[file].0));
    Ok(poses
        .into_iter()
        .map(|assembly_from_file| PlacedFile { file, name: name.clone(), assembly_from_file })
        .collect())
}
