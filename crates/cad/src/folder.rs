//! One model from a folder or a zip of STL files, each of which may have an origin of its own.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use glam::{DAffine3, DVec3};
use pitcrew_base::{FileError, Warning, Warnings};
use pitcrew_geometry::{Aabb, Mesh};

use crate::archive::Archive;
use crate::error::{Fault, Within, bail, quoted};
use crate::format::{Format, read_checked};
use crate::limits::{MAX_PARTS, MAX_TRIANGLES};
use crate::neighbours::file_name;
use crate::packed::Contents;
use crate::raw_model::{Instance, RawModel, Up};
use crate::{Model, ReadOptions, SignedAxis, limits, packed, stl};

/// The files of a folder, by name.
pub struct Folder<'a> {
    path: &'a Path,
    files: Vec<(String, Mesh)>,
}

/// One copy of one of a folder's files.
pub struct PlacedFile {
    pub file: usize,
    pub name: String,
    /// It may rotate, mirror and move.
    pub assembly_from_file: DAffine3,
}

impl<'a> Folder<'a> {
    /// Hidden files, other kinds of file and folders within it are left out.
    pub fn read(path: &'a Path) -> Result<Self, FileError> {
        if !path.is_dir() {
            return Self::read_zip(path).map_err(|fault| FileError::new(path, fault));
        }
        let names = stl_names(path)
            .map_err(|error| FileError::new(path, format!("it could not be read: {error}")))?;
        let (mut files, mut triangles) = (Vec::new(), 0);
        for name in names {
            let mesh = read_checked(&path.join(&name))
                .and_then(|bytes| whole_stl(name.as_ref(), &bytes))
                .map_err(|fault| FileError::new(&path.join(&name), fault))?;
            triangles += mesh.triangles.len();
            limits::check(triangles, MAX_TRIANGLES, "triangles")
                .map_err(|fault| FileError::new(path, fault))?;
            files.push((name.to_string_lossy().into_owned(), mesh));
        }
        match files.is_empty() {
            true => Err(FileError::new(path, "it has no .stl file to make an assembly of")),
            false => Ok(Self { path, files }),
        }
    }

    fn read_zip(path: &'a Path) -> Result<Self, Fault> {
        let bytes = limits::read_file(path)?;
        let archive = Archive::open(&bytes, "zip")?;
        match packed::contents(&archive)? {
            Contents::Stls(names) => Self::of_archive(path, &archive, &names),
            Contents::Model { name, .. } => {
                bail!("only STL files can be placed, and its model is {}", quoted(name))
            }
        }
    }

    pub(crate) fn of_archive(path: &'a Path, archive: &Archive, names: &[&str]) -> Result<Self, Fault> {
        let (mut files, mut triangles) = (Vec::new(), 0);
        for &name in names {
            let mesh = whole_stl(Path::new(name), &archive.read(name)?).within(|| quoted(name))?;
            triangles += mesh.triangles.len();
            limits::check(triangles, MAX_TRIANGLES, "triangles")?;
            files.push((file_name(name).to_owned(), mesh));
        }
        Ok(Self { path, files })
    }

    /// The files that it would read. A folder that cannot be read has none.
    pub fn stl_paths(path: &Path) -> Vec<PathBuf> {
        stl_names(path).into_iter().flatten().map(|name| path.join(name)).collect()
    }

    /// Each one's name, with its ending, and the box round it.
    pub fn files(&self) -> impl Iterator<Item = (&str, Aabb)> {
        self.files.iter().map(|(name, mesh)| (name.as_str(), mesh.bounds()))
    }

    /// A file that has no copy among the `placed` stays where it is, under its own name.
    pub fn assemble(
        self,
        placed: &[PlacedFile],
        options: &ReadOptions,
        warnings: &Warnings,
    ) -> Result<Model, FileError> {
        let path = self.path;
        let name = if path.is_dir() {
            folder_name(path)
        } else {
            path.file_stem().unwrap_or_default().display().to_string()
        };
        let model =
            self.placed(placed, warnings).and_then(|scene| scene.into_model(&name, options, warnings));
        model.map_err(|fault| FileError::new(path, fault))
    }

    pub(crate) fn placed(self, placed: &[PlacedFile], warnings: &Warnings) -> Result<RawModel, Fault> {
        let (mut scene, mut at_origin) = (RawModel::new(None, Up::Customary(SignedAxis::Z)), Vec::new());
        let count = self.files.len();
        for (file, (name, mesh)) in self.files.into_iter().enumerate() {
            let copies = placed.iter().filter(|copy| copy.file == file);
            let mut copies = Vec::from_iter(copies.map(|copy| (copy.name.clone(), copy.assembly_from_file)));
            if copies.is_empty() {
                let bounds = mesh.bounds();
                let is_at_origin = bounds.grown(0.01 * bounds.diagonal()).contains(DVec3::ZERO);
                at_origin.extend(is_at_origin.then(|| name.clone()));
                copies.push((name[..name.len() - ".stl".len()].to_owned(), DAffine3::IDENTITY));
            }
            for (name, file_from_mesh) in copies {
                scene.instances.push(Instance {
                    name: Some(name),
                    mesh: file,
                    file_from_mesh,
                    ..Instance::default()
                });
            }
            scene.meshes.push(mesh);
        }
        if at_origin.len() > 1 && 2 * at_origin.len() > count {
            warnings.push(Warning::OwnOrigins { files: at_origin });
        }
        limits::check(scene.instances.len(), MAX_PARTS, "parts")?;
        Ok(scene)
    }
}

/// Even of `.`.
pub fn folder_name(path: &Path) -> String {
    let whole =
        if path.file_name().is_some() { path.to_owned() } else { path.canonicalize().unwrap_or_default() };
    whole.file_name().map_or("assembly".into(), |name| name.to_string_lossy().into_owned())
}

fn stl_names(folder: &Path) -> std::io::Result<Vec<OsString>> {
    let names = std::fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name()));
    let mut names = names.collect::<std::io::Result<Vec<_>>>()?;
    names.retain(|name| {
        Format::by_ending(name.as_ref()) == Some(Format::Stl) && !name.as_encoded_bytes().starts_with(b".")
    });
    names.sort();
    Ok(names)
}

fn whole_stl(path: &Path, bytes: &[u8]) -> Result<Mesh, Fault> {
    let mut whole = Mesh::default();
    Format::of(path, bytes)?;
    stl::read(bytes)?.meshes.iter().for_each(|mesh| whole.append(mesh));
    Ok(whole)
}
