//! The other files that a model names: buffers, materials, textures and parts.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use pitcrew_base::{Warnings, companion_path};

use crate::archive::Archive;
use crate::error::{Result, fault, quoted};
use crate::limits;
use crate::warning::ReadWarning;

pub(crate) struct Neighbours<'a> {
    place: Place<'a>,
    /// Whether they were found or not.
    sought: RefCell<BTreeSet<String>>,
    textures: RefCell<BTreeMap<String, Option<Arc<[u8]>>>>,
}

enum Place<'a> {
    Folder(&'a Path),
    /// With the model's own name in it.
    Archive(&'a Archive<'a>, &'a str),
}

impl<'a> Neighbours<'a> {
    /// Those of the model at this path. It may not reach outside its own folder.
    pub fn of(model: &'a Path) -> Self {
        Self::at(Place::Folder(model.parent().unwrap_or(Path::new(""))))
    }

    pub fn in_archive(archive: &'a Archive<'a>, model: &'a str) -> Self {
        Self::at(Place::Archive(archive, model))
    }

    fn at(place: Place<'a>) -> Self {
        Self { place, sought: RefCell::default(), textures: RefCell::default() }
    }

    pub fn read(&self, name: &str) -> Result<Vec<u8>> {
        self.sought.borrow_mut().insert(name.to_owned());
        let folder = match self.place {
            Place::Folder(folder) => folder,
            Place::Archive(archive, model) => return archive.read(&beside(model, name)),
        };
        let path = companion_path(folder, name).map_err(|escape| {
            fault!("{}: {escape} the model's folder; move it beside the model", quoted(name))
        })?;
        // Windows and macOS mind no case, so a model may name its files in any.
        let last = file_name(name);
        let siblings =
            (!path.exists()).then(|| Path::new(".").join(&path).parent()?.read_dir().ok()).flatten();
        let names =
            siblings.into_iter().flatten().flatten().filter_map(|entry| entry.file_name().into_string().ok());
        if let Some(own) = names
            .filter(|own| own != last && own.eq_ignore_ascii_case(last))
            .min()
            .filter(|own| path.with_file_name(own).exists())
        {
            return self.read(&beside(name, &own));
        }
        limits::read_file(&path)
            .map_err(|cause| fault!("{}: {cause}; it belongs beside the model", quoted(name)))
    }

    /// Programs write a path on their author's machine, so it is also sought by its last part.
    pub fn texture(&self, name: &str, warnings: &Warnings) -> Option<Arc<[u8]>> {
        let find = || {
            let last = file_name(name);
            let places =
                [name, last, &format!("textures/{last}"), &format!("../textures/{last}")].map(str::to_owned);
            let found = places.iter().find_map(|place| self.read(place).ok());
            warnings.extend(found.is_none().then(|| ReadWarning::MissingTexture { file: quoted(last) }));
            found.map(Arc::from)
        };
        self.textures.borrow_mut().entry(name.to_owned()).or_insert_with(find).clone()
    }

    /// Every name that has been asked for.
    pub fn sought(self) -> Vec<String> {
        Vec::from_iter(self.sought.into_inner())
    }
}

/// The last part of a path from any system.
pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// The path of what `file` calls `name`, with any `..` taken out that can be.
pub(crate) fn beside(file: &str, name: &str) -> String {
    let mut parts = Vec::from_iter(file.split(['/', '\\']));
    parts.pop();
    for part in name.split(['/', '\\']).filter(|&part| part != ".") {
        if part != ".." || parts.pop_if(|last| *last != "..").is_none() {
            parts.push(part);
        }
    }
    parts.join("/")
}
