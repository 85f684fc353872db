//! The files that a model takes with it into a project.

use std::path::{Path, PathBuf};

use pitcrew_base::{FileError, relative_path};
use pitcrew_cad::Folder;

use crate::File;
use crate::files::Root;

/// Each file's path in `cad`, and its contents.
type Copies = Vec<(String, Vec<u8>)>;

/// A folder with no STL file stands for the one model in it.
pub(super) fn model_in(source: &Path) -> Result<File, FileError> {
    if !source.is_dir() || !Folder::stl_paths(source).is_empty() {
        return Ok(File::on_disk(source.to_owned()));
    }
    let files = Root::Folder(source.to_owned()).list("")?;
    let is_model = |file: &&File| pitcrew_cad::is_model(&file.path) && !file.is_superseded(&files);
    match Vec::from_iter(files.iter().filter(is_model))[..] {
        [model] => Ok(model.clone()),
        [] => Err(FileError::new(source, "it holds no model that can be read")),
        _ => Err(FileError::new(source, "it holds several models; name the one that is the whole robot")),
    }
}

/// Also returns the model's own path. One whose other files would be taken for robots, or are another's, is zipped.
pub(crate) fn copies(source: &File, name: &str, cad: &Path) -> Result<(String, Copies), FileError> {
    if source.is_folder() {
        let copy = |path: PathBuf| {
            Ok((format!("{name}/{}", File::on_disk(path.clone()).name()), pitcrew_cad::read_bytes(&path)?))
        };
        return Ok((
            name.to_owned(),
            Folder::stl_paths(&source.path).into_iter().map(copy).collect::<Result<_, _>>()?,
        ));
    }
    let ending = source.path.extension().unwrap_or_default().to_string_lossy();
    let model = (format!("{name}.{ending}"), pitcrew_cad::read_bytes(&source.path)?);
    let companions = source.contents()?.into_iter().skip(1).filter_map(|(named, _)| {
        let path = relative_path(&named).ok()?.to_string_lossy().into_owned();
        Some((path, pitcrew_cad::read_companion(&source.path, &named)?))
    });
    let copies = Vec::from_iter([model].into_iter().chain(companions));
    let is_awkward = |(path, bytes): &(String, Vec<u8>)| {
        pitcrew_cad::is_model(path.as_ref())
            || std::fs::read(cad.join(path)).is_ok_and(|there| there != *bytes)
    };
    if !copies[1..].iter().any(is_awkward) {
        return Ok((copies[0].0.clone(), copies));
    }
    let (zip, bytes) =
        (format!("{name}.zip"), zipped(&copies).map_err(|error| FileError::new(&source.path, error))?);
    Ok((zip.clone(), vec![(zip, bytes)]))
}

fn zipped(files: &Copies) -> zip::result::ZipResult<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(path, zip::write::SimpleFileOptions::default())?;
        std::io::Write::write_all(&mut zip, bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
