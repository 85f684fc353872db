//! Which of a project's files name an asset.

use std::path::Path;

use pitcrew_base::TomlDocument;
use pitcrew_base::output::replace_file;

use super::AssetKind;
use crate::{AddError, CATALOGUE, File, Project};

/// A file, and the paths in it that hold the name.
pub(super) struct Mention {
    pub file: File,
    toml: TomlDocument,
    paths: Vec<String>,
}

impl Project {
    /// Each file's path in the project.
    pub fn users_of(&self, kind: AssetKind, name: &str) -> Vec<String> {
        let label = |file: File| if file.name() == CATALOGUE { file.name() } else { file.label() };
        self.mentions(kind, name).into_iter().map(|it| label(it.file)).collect()
    }

    /// A file that cannot be read names nothing.
    pub(super) fn mentions(&self, kind: AssetKind, name: &str) -> Vec<Mention> {
        let mut mentions = Vec::new();
        for &(place, pattern) in kind.references() {
            let files = if place == CATALOGUE {
                vec![self.root.file(place)]
            } else {
                self.recipes(place).unwrap_or_default()
            };
            mentions.extend(files.into_iter().filter_map(|file| {
                let toml: TomlDocument = file.toml().ok()?.text().parse().ok()?;
                let mut paths = toml.matching(pattern);
                paths.retain(|path| toml.text(path).is_some_and(|text| text.eq_ignore_ascii_case(name)));
                (!paths.is_empty()).then_some(Mention { file, toml, paths })
            }));
        }
        mentions
    }
}

impl Mention {
    pub fn rewrite(mut self, name: &str) -> Result<(), AddError> {
        self.paths.iter().for_each(|path| self.toml.set(path, name));
        write(&self.file.path, &self.toml)
    }
}

/// Over a file that it was read from, through any link, and with that file's line endings.
pub(super) fn write(path: &Path, toml: &TomlDocument) -> Result<(), AddError> {
    let has_crlf = std::fs::read(path).is_ok_and(|bytes| bytes.contains(&b'\r'));
    let text = toml.to_string().replace("\r\n", "\n").replace('\n', if has_crlf { "\r\n" } else { "\n" });
    Ok(replace_file(&path.canonicalize().unwrap_or(path.to_owned()), text.as_bytes())?)
}
