//! A project's files, whether they are on disk or in the program.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};
use pitcrew_base::{FileError, TomlFile, companion_path, read_file, relative_path};
use pitcrew_hitbox::{RobotFile, Settings};

/// The folders that are copied from the default project, each with the name of its files' schema.
pub(crate) const FOLDERS: [(&str, &str); 8] = [
    (BOTS, "bot"),
    (SETS, "set"),
    (MATCHES, "match"),
    ("decals", "decal"),
    ("textures", "texture"),
    ("effects", "effect"),
    ("sounds", "sound"),
    ("reels", "reel"),
];

pub const MATCHES: &str = "matches";

pub const SETS: &str = "sets";
pub const BLUEPRINTS: &str = "blueprints";
pub const FONTS: &str = "fonts";
pub const PARTS: &str = "parts";
pub const SHOTS: &str = "shots";
pub(crate) const PIECES: &str = "pieces";

pub(crate) const BOTS: &str = "bots";
pub(crate) const CAD: &str = "cad";

static DEFAULT: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../assets");

#[derive(Clone)]
pub(crate) enum Root {
    Folder(PathBuf),
    Embedded,
}

#[derive(Clone, Debug, PartialEq)]
pub struct File {
    pub path: PathBuf,
    /// Its contents, if it is in the default project.
    pub embedded: Option<&'static [u8]>,
    /// Text that has not been saved, and stands in for its contents.
    edited: Option<Arc<str>>,
    /// The same, for a model's robot file.
    edited_corrections: Option<Arc<str>>,
}

impl Root {
    pub fn file(&self, name: impl AsRef<Path>) -> File {
        match self {
            Self::Folder(folder) => File::on_disk(folder.join(name)),
            Self::Embedded => File {
                embedded: Some(DEFAULT.get_file(&name).map_or(&[], include_dir::File::contents)),
                ..File::on_disk(name.as_ref().to_owned())
            },
        }
    }

    /// The files and assemblies in one of the project's folders, in order. Hidden ones, such as editors' backups, are left out.
    pub fn list(&self, name: &str) -> Result<Vec<File>, FileError> {
        let mut files: Vec<File> = match self {
            Self::Embedded => DEFAULT
                .get_dir(name)
                .into_iter()
                .flat_map(Dir::files)
                .map(|file| self.file(file.path()))
                .collect(),
            Self::Folder(root) if !root.join(name).exists() => Vec::new(),
            Self::Folder(root) => {
                let entries =
                    std::fs::read_dir(root.join(name)).and_then(Iterator::collect::<Result<Vec<_>, _>>);
                let entries = entries.map_err(|error| {
                    FileError::new(&root.join(name), format!("it could not be read: {error}"))
                })?;
                entries.into_iter().map(|entry| File::on_disk(entry.path())).collect()
            }
        };
        files.retain(|file| (file.exists() || file.is_assembly()) && !file.stem().starts_with('.'));
        files.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(files)
    }
}

impl File {
    /// Whether it is only the source of a model that is among the others.
    pub(crate) fn is_superseded(&self, others: &[Self]) -> bool {
        pitcrew_cad::is_superseded(&self.path, others.iter().map(|other| other.path.as_path()))
    }

    pub fn on_disk(path: PathBuf) -> Self {
        Self { path, embedded: None, edited: None, edited_corrections: None }
    }

    /// As it would be with this text saved in it.
    pub fn edited(self, text: &str) -> Self {
        Self { edited: Some(text.into()), ..self }
    }

    /// A model, as it would be with this text saved as its robot file.
    pub fn corrected(self, text: &str) -> Self {
        Self { edited_corrections: Some(text.into()), ..self }
    }

    /// However the path is written.
    pub fn is_at(&self, path: &Path) -> bool {
        self.embedded.is_none() && same_file::is_same_file(&self.path, path).unwrap_or(false)
    }

    pub(crate) fn exists(&self) -> bool {
        self.edited.is_some() || self.embedded.map_or_else(|| self.path.is_file(), |bytes| !bytes.is_empty())
    }

    pub fn is_folder(&self) -> bool {
        self.embedded.is_none() && self.path.is_dir()
    }

    /// Whether it is a folder of STL files that is one model, as a robot file beside it says.
    pub(crate) fn is_assembly(&self) -> bool {
        self.is_folder() && self.corrections().is_some()
    }

    /// Its name without its ending. A folder has no ending.
    pub fn stem(&self) -> String {
        match self.is_folder() {
            true => pitcrew_cad::folder_name(&self.path),
            false => self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
        }
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Its folder and its name, which tell it from every other file of its project.
    pub fn label(&self) -> String {
        format!("{}/{}", self.folder_name(), self.name())
    }

    /// Of the folder that it is in.
    pub fn folder_name(&self) -> String {
        self.path.parent().and_then(Path::file_name).unwrap_or_default().to_string_lossy().into_owned()
    }

    /// A file that this one names. It must be in or below this one's folder.
    pub fn beside(&self, name: &str) -> Result<Self, FileError> {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        let file = match self.embedded {
            Some(_) => relative_path(name).map(|path| Root::Embedded.file(folder.join(path))),
            None => companion_path(folder, name).map(Self::on_disk),
        };
        file.map_err(|escape| {
            FileError::new(name.as_ref(), format!("{escape} the folder of {}; move it there", self.name()))
        })
    }

    /// A model's corrections, if it has any.
    pub fn corrections(&self) -> Option<Self> {
        let path = pitcrew_hitbox::corrections_path(&self.path);
        let file = if self.embedded.is_some() { Root::Embedded.file(path) } else { Self::on_disk(path) };
        Some(Self { edited: self.edited_corrections.clone(), ..file }).filter(Self::exists)
    }

    /// A model's, with some flags over it.
    pub fn robot_file(&self, flags: &Settings) -> Result<RobotFile, FileError> {
        let mut flags = flags.clone();
        match self.corrections() {
            Some(file) => {
                flags.read.assembly |= self.is_folder();
                RobotFile::parse(file.toml()?, &flags)
            }
            None if self.embedded.is_some() => Ok(RobotFile::of_flags(&flags)),
            None => RobotFile::beside(&self.path, &flags),
        }
    }

    /// A model of the default project and its corrections, to be written into another.
    pub fn copies(&self) -> Result<Vec<(String, Vec<u8>)>, FileError> {
        let files = [self.clone()].into_iter().chain(self.corrections());
        files.map(|file| Ok((file.label(), file.bytes()?.into_owned()))).collect()
    }

    /// The path of a file beside this one, if a name is that of one. Otherwise it is the name.
    pub fn nearby(&self, name: &str) -> PathBuf {
        let is_file = Path::new(name).extension().is_some() && self.embedded.is_none();
        Some(self.path.with_file_name(name))
            .filter(|beside| is_file && beside.is_file())
            .unwrap_or(name.into())
    }

    pub fn bytes(&self) -> Result<Cow<'static, [u8]>, FileError> {
        if let Some(text) = &self.edited {
            return Ok(text.as_bytes().to_vec().into());
        }
        match self.embedded {
            _ if !self.exists() => Err(FileError::new(&self.path, "there is no such file")),
            Some(bytes) => Ok(bytes.into()),
            None => read_file(&self.path).map(Cow::from),
        }
    }

    pub fn toml(&self) -> Result<TomlFile, FileError> {
        let in_memory = self.edited.as_deref().map(str::as_bytes).or(self.embedded);
        in_memory
            .map_or_else(|| TomlFile::read(&self.path), |bytes| Ok(TomlFile::new(self.path.display(), bytes)))
    }
}
