//! A text file that is being edited.

use std::path::{Path, PathBuf};

use pitcrew_base::{TomlFile, WriteError, write_files};

use super::History;

pub struct Document {
    pub path: PathBuf,
    /// Its lines end in `\n`, whatever the file's do.
    pub text: String,
    pub history: History<String>,
    /// The text that was opened or last saved.
    saved: String,
    has_crlf: bool,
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

    pub fn revert(&mut self) {
        self.text.clone_from(&self.saved);
    }

    /// Takes in what another program has saved, unless there are edits here too.
    pub fn refresh(&mut self) {
        if let Some(theirs) = self.changed_on_disk().filter(|_| !self.is_edited()) {
            *self = Self::new(self.path.clone(), &theirs);
        }
    }

    /// If another program has changed the file meanwhile, that version is kept beside it, and its path is returned.
    pub fn save(&mut self) -> Result<Option<PathBuf>, WriteError> {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        let name = self.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let spare =
            (1..).map(|number| format!("{name}.{number}.bak")).find(|spare| !folder.join(spare).exists());
        let theirs = spare.zip(self.changed_on_disk().map(String::into_bytes));
        let ours = if self.has_crlf { self.text.replace('\n', "\r\n") } else { self.text.clone() };
        let mut written =
            write_files(folder, &Vec::from_iter(theirs.into_iter().chain([(name, ours.into_bytes())])))?;
        self.saved.clone_from(&self.text);
        written.pop();
        Ok(written.pop())
    }

    fn changed_on_disk(&self) -> Option<String> {
        // A new project's copy of a built-in file has one more line.
        let lines = |text: &str| {
            text.lines().filter(|line| !line.starts_with("#:schema")).map(str::to_owned).collect::<Vec<_>>()
        };
        let theirs = TomlFile::read(&self.path).ok()?.text().to_owned();
        (lines(&theirs) != lines(&self.saved)).then_some(theirs)
    }
}
