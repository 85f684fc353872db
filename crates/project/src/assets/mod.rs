//! Makes, copies, renames and deletes a project's assets. No file is replaced, and none is lost.

mod kind;
mod references;

use std::path::{Path, PathBuf};

use pitcrew_base::output::{Staging, create_files, rename, replace_file, set_aside};
use pitcrew_base::{FileError, TomlDocument, read_file, snake_case};

use crate::adding::copies::copies;
use crate::cad_bot::title_from;
use crate::files::Root;
use crate::{AddError, BotEntry, BotKind, CATALOGUE, File, Project};
pub use kind::AssetKind;

impl Project {
    /// Made from any words, and numbered if it is taken.
    pub fn free_name_for(&self, kind: AssetKind, words: &str) -> String {
        let stem = Some(snake_case(words)).filter(|stem| !stem.is_empty() && stem.is_ascii());
        let stem = stem.unwrap_or(kind.to_string());
        let mut names = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}_{number}")));
        // A recipe that was renamed leaves its picture or its recording under the old name.
        let files = self.root.list(kind.folder()).unwrap_or_default();
        let is_free =
            |name: &String| !self.has_asset(kind, name) && files.iter().all(|it| it.stem() != *name);
        names.find(is_free).unwrap_or_default()
    }

    /// Whether it is in the project's own files, and so can be renamed or deleted.
    pub fn owns(&self, kind: AssetKind, name: &str) -> bool {
        match kind {
            AssetKind::Part => part_in(&self.root, name).is_some(),
            _ => self.asset_file(kind, name).is_ok_and(|file| file.embedded.is_none()),
        }
    }

    pub fn new_asset(&self, kind: AssetKind, name: &str) -> Result<(), AddError> {
        let folder = self.folder_for(kind, name)?;
        let rest =
            kind.starter().ok_or_else(|| FileError::new(&folder, format!("a {kind} cannot start empty")))?;
        let text = format!("#:schema ../schemas/{kind}.schema.json\nformat = 1\n{rest}");
        Ok(create_files(&folder, &[(format!("{name}.toml"), text.into_bytes())]).map(drop)?)
    }

    /// Copies in a TOML file, with the files beside it that it names, if `check` passes the copy.
    pub fn import(
        &self,
        (kind, name): (AssetKind, &str),
        source: &File,
        check: impl FnOnce(File) -> Result<(), FileError>,
    ) -> Result<(), AddError> {
        let (folder, recipe) = (self.folder_for(kind, name)?, format!("{name}.toml"));
        let mut files = vec![(recipe.clone(), source.bytes()?.into_owned())];
        for (named, file) in companions(source) {
            files.push((named, read_file(&file.path)?));
        }
        let staging = Staging::new(self.root_for(&source.path)?)?;
        let staged = staging.path().join(kind.folder());
        files.iter().try_for_each(|(path, bytes)| replace_file(&staged.join(path), bytes))?;
        let as_given = |mut error: FileError| {
            error.file = source.name();
            error
        };
        check(File::on_disk(staged.join(recipe))).map_err(as_given)?;
        Ok(create_files(&folder, &files).map(drop)?)
    }

    pub fn duplicate(&self, kind: AssetKind, name: &str, new: &str) -> Result<(), AddError> {
        let folder = self.folder_for(kind, new)?;
        if kind == AssetKind::Part {
            let (toml, entry) = [&self.root, &Root::Embedded]
                .into_iter()
                .find_map(|it| part_in(it, name))
                .ok_or_else(|| missing(kind, name))?;
            let mut own = catalogue(&self.root)?;
            let copy = own.push("part", toml.value(&entry).ok_or_else(|| missing(kind, name))?);
            return self.name_part(own, &copy, new);
        }
        let file = self.asset_file(kind, name)?;
        if !self.is_cad(kind, name) {
            return Ok(
                create_files(&folder, &[(format!("{new}.toml"), file.bytes()?.into_owned())]).map(drop)?
            );
        }
        let folder = file.path.with_file_name("");
        let (_, mut files) = copies(&file, new, &folder)?;
        if let Some(corrections) = file.corrections() {
            files.push((format!("{new}.pitcrew.toml"), corrections.bytes()?.into_owned()));
        }
        Ok(create_files(&folder, &files).map(drop)?)
    }

    /// The files that name it follow.
    pub fn rename(&self, kind: AssetKind, name: &str, new: &str) -> Result<(), AddError> {
        self.folder_for(kind, new)?;
        if kind == AssetKind::Part {
            let (toml, entry) = part_in(&self.root, name).ok_or_else(|| missing(kind, name))?;
            self.name_part(toml, &entry, new)?;
        } else {
            let renamed =
                |file: &File| file.path.with_file_name(format!("{new}{}", &file.name()[name.len()..]));
            self.own_files(kind, name)?.iter().try_for_each(|file| rename(&file.path, &renamed(file)))?;
        }
        self.mentions(kind, name).into_iter().try_for_each(|mention| mention.rewrite(new))
    }

    /// Sets what an audience calls a bot or a set. Other assets have only their names.
    pub fn retitle(&self, kind: AssetKind, name: &str, title: &str) -> Result<(), AddError> {
        let place = match kind {
            AssetKind::Bot => self.bots()?.iter().find(|bot| bot.name == name).and_then(BotEntry::title_key),
            AssetKind::Set => Some((self.own_files(kind, name)?.remove(0), "name")),
            _ => None,
        };
        let Some((file, key)) = place else { return Ok(()) };
        let mut toml: TomlDocument =
            file.toml()?.text().parse().map_err(|error| FileError::new(&file.path, error))?;
        toml.set(key, title);
        references::write(&file.path, &toml)
    }

    /// Its files are kept as backups, with the pictures and recordings that only it uses. Returns the first of those.
    pub fn delete(&self, kind: AssetKind, name: &str) -> Result<PathBuf, AddError> {
        if kind == AssetKind::Part {
            let (mut toml, entry) = part_in(&self.root, name).ok_or_else(|| missing(kind, name))?;
            let path = self.root.file(CATALOGUE).path;
            toml.remove(&entry);
            let backup = pitcrew_base::output::back_up(&path)?;
            return references::write(&path, &toml).map(|()| backup);
        }
        let mut files = self.own_files(kind, name)?;
        if !matches!(kind, AssetKind::Bot | AssetKind::Set | AssetKind::Reel) {
            let others = self.recipes(kind.folder())?.into_iter().filter(|other| *other != files[0]);
            let shared = Vec::from_iter(others.flat_map(|other| companions(&other)));
            let own = companions(&files[0]).into_iter().filter(|it| !shared.contains(it));
            files.extend(own.map(|(_, file)| file));
        }
        let backups: Vec<_> = files.iter().map(|file| set_aside(&file.path)).collect::<Result<_, _>>()?;
        Ok(backups[0].clone())
    }

    fn has_asset(&self, kind: AssetKind, name: &str) -> bool {
        match kind {
            AssetKind::Part => self.catalogue.part(name).is_ok(),
            _ => self.asset_file(kind, name).is_ok(),
        }
    }

    fn is_cad(&self, kind: AssetKind, name: &str) -> bool {
        kind == AssetKind::Bot && self.bot(name.as_ref()).is_ok_and(|bot| bot.kind == BotKind::Cad)
    }

    /// The project's own, or else the built-in one.
    fn asset_file(&self, kind: AssetKind, name: &str) -> Result<File, FileError> {
        let files = match kind {
            AssetKind::Bot => self.bots()?.into_iter().map(|bot| bot.file).collect(),
            _ => self.all_recipes(kind.folder())?,
        };
        files
            .into_iter()
            .find(|file| file.stem().eq_ignore_ascii_case(name))
            .ok_or_else(|| missing(kind, name))
    }

    /// Those that have its name. The first is its own.
    fn own_files(&self, kind: AssetKind, name: &str) -> Result<Vec<File>, FileError> {
        let file = Some(self.asset_file(kind, name)?).filter(|file| file.embedded.is_none());
        let file = file
            .ok_or_else(|| FileError::new(name.as_ref(), "it is built in; duplicate it to have your own"))?;
        let corrections = file.corrections().filter(|_| self.is_cad(kind, name));
        Ok([file].into_iter().chain(corrections).collect())
    }

    /// Where a new one goes, if it may have that name.
    fn folder_for(&self, kind: AssetKind, name: &str) -> Result<PathBuf, FileError> {
        let is_plain = name.bytes().all(|it| matches!(it, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-'));
        match self.root_for(name.as_ref())? {
            _ if name.is_empty() || !is_plain => Err(FileError::new(
                name.as_ref(),
                "a name is lower-case letters and digits, with `_` or `-` between",
            )),
            _ if self.has_asset(kind, name) => {
                Err(FileError::new(name.as_ref(), format!("there is a {kind} of that name already")))
            }
            root => Ok(root.join(kind.folder())),
        }
    }

    fn name_part(&self, mut catalogue: TomlDocument, entry: &str, id: &str) -> Result<(), AddError> {
        catalogue.set(&format!("{entry}.id"), id);
        catalogue.set(&format!("{entry}.name"), title_from(id));
        references::write(&self.root.file(CATALOGUE).path, &catalogue)
    }
}

fn missing(kind: AssetKind, name: &str) -> FileError {
    FileError::new(Path::new(name), format!("the project has no such {kind} of its own"))
}

fn catalogue(root: &Root) -> Result<TomlDocument, FileError> {
    let file = root.file(CATALOGUE);
    let text = if file.exists() { file.toml()?.text().to_owned() } else { "format = 1\n".to_owned() };
    text.parse().map_err(|error| FileError::new(&file.path, error))
}

/// A catalogue that has it, and its path there.
fn part_in(root: &Root, id: &str) -> Option<(TomlDocument, String)> {
    let toml = catalogue(root).ok()?;
    let entry =
        toml.entries("part").into_iter().find(|entry| toml.text(&format!("{entry}.id")) == Some(id))?;
    Some((toml, entry))
}

/// The files beside a recipe that it names, each once and as it is named.
fn companions(recipe: &File) -> Vec<(String, File)> {
    let toml: TomlDocument = recipe.toml().ok().and_then(|it| it.text().parse().ok()).unwrap_or_default();
    let names = std::collections::BTreeSet::from_iter(toml.texts("").into_iter().map(|(_, text)| text));
    let files = names.into_iter().filter_map(|name| Some((name.to_owned(), recipe.beside(name).ok()?)));
    files.filter(|(_, file)| file.embedded.is_none() && file.exists()).collect()
}
