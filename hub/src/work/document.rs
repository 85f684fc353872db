//! A text file that is being edited.

use std::fs::Permissions;
use std::io;
use std::path::PathBuf;

use eframe::egui;
use pitcrew_base::output::{back_up, replace_file};
use pitcrew_base::{TomlDocument, TomlFile, WriteError};
use pitcrew_project::File;

use super::History;

pub struct Document {
    pub path: PathBuf,
    /// Its lines end in `\n`, whatever the file's do.
    pub text: String,
    history: History<String>,
    /// The text that was opened or last saved.
    saved: String,
    has_crlf: bool,
}

/// A document's values, to be changed for one frame. It is empty if the text is not TOML.
pub struct Draft {
    pub toml: TomlDocument,
    /// As it is written with no change.
    before: Option<String>,
}

impl Draft {
    pub fn is_toml(&self) -> bool {
        self.before.is_some()
    }
}

impl Document {
    /// `text` is what is there, or what stands for it until it is first saved.
    pub fn new(path: PathBuf, text: &str) -> Self {
        let (has_crlf, text) = (text.contains("\r\n"), text.replace("\r\n", "\n"));
        Self { path, history: History::of(&text), saved: text.clone(), text, has_crlf }
    }

    pub fn is_edited(&self) -> bool {
        self.text != self.saved
    }

    pub fn draft(&self) -> Draft {
        let toml = self.text.parse::<TomlDocument>().ok();
        Draft { before: toml.as_ref().map(ToString::to_string), toml: toml.unwrap_or_default() }
    }

    /// Takes in any change to a draft. Call it on each frame, since it keeps the history too.
    pub fn take(&mut self, Draft { toml, before }: Draft, egui: &egui::Context) {
        if let Some(after) =
            Some(toml.to_string()).filter(|after| before.is_some_and(|before| before != *after))
        {
            self.text = after;
            egui.request_repaint();
        }
        self.history.watch(&self.text, egui);
    }

    /// As it is now, for other crates, which take files.
    pub fn file(&self) -> File {
        File::on_disk(self.path.clone()).edited(&self.text)
    }

    /// Whether there is a step to undo, and one to redo.
    pub fn steps(&self) -> [bool; 2] {
        self.history.steps(&self.text)
    }

    pub fn step(&mut self, is_back: bool) {
        self.history.step(&mut self.text, is_back);
    }

    pub fn revert(&mut self) {
        self.text.clone_from(&self.saved);
    }

    /// Takes in what another program has saved, unless there are edits here too.
    pub fn refresh(&mut self) {
        if let Some(theirs) = self.changed_on_disk().filter(|_| !self.is_edited()) {
            *self = Self::new(self.path.clone(), TomlFile::new("", &theirs).text());
        }
    }

    /// A file that another program has changed, or that is not UTF-8, is backed up, and that path is returned.
    /// A link is saved through, and the file keeps its permissions.
    pub fn save(&mut self) -> Result<Option<PathBuf>, WriteError> {
        let failure = |cause| WriteError::new(&self.path, cause);
        let path = if self.path.is_symlink() {
            self.path.canonicalize().map_err(failure)?
        } else {
            self.path.clone()
        };
        let permissions = path.metadata().ok().map(|metadata| metadata.permissions());
        if permissions.as_ref().is_some_and(Permissions::readonly) {
            return Err(failure(io::Error::other("it is read-only")));
        }
        let is_garbled = self.saved.contains(char::REPLACEMENT_CHARACTER) && path.is_file();
        let backup = (is_garbled || self.changed_on_disk().is_some()).then(|| back_up(&path)).transpose()?;
        let ours = if self.has_crlf { self.text.replace('\n', "\r\n") } else { self.text.clone() };
        replace_file(&path, ours.as_bytes())?;
        permissions
            .into_iter()
            .try_for_each(|permissions| std::fs::set_permissions(&path, permissions))
            .map_err(failure)?;
        self.saved.clone_from(&self.text);
        Ok(backup)
    }

    /// The file, if it is not as it was opened or last saved.
    pub fn changed_on_disk(&self) -> Option<Vec<u8>> {
        // A new project's copy of a built-in file has one more line.
        let lines = |text: &str| {
            text.lines().filter(|line| !line.starts_with("#:schema")).map(str::to_owned).collect::<Vec<_>>()
        };
        let theirs = self.path.is_file().then(|| std::fs::read(&self.path))?.ok()?;
        (lines(TomlFile::new("", &theirs).text()) != lines(&self.saved)).then_some(theirs)
    }
}
