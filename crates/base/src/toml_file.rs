//! Reads versioned TOML. Every error has the file, the line and the cause.

use std::char::REPLACEMENT_CHARACTER as GARBLED;
use std::fmt::Display;
use std::path::Path;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::{Invalid, suggestion};

/// Nothing that we store is anywhere near this, and sums of such numbers stay finite.
const LARGEST_NUMBER: f64 = 1e15;
const MAX_BYTES: u64 = 16 << 20;
const TOO_LONG: &str = "it is over 16 MiB, which is too long";

/// A file could not be used. The message names the file, the place in it and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}: {}{cause}", line.map_or(String::new(), |line| format!("line {line}: ")))]
#[non_exhaustive]
pub struct FileError {
    pub file: String,
    pub line: Option<usize>,
    pub cause: String,
    /// The option that would mend it, by the name of its field.
    pub option: Option<&'static str>,
}

#[doc(hidden)]
impl FileError {
    pub fn new(file: &Path, cause: impl Display) -> Self {
        Self { file: file.display().to_string(), line: None, cause: cause.to_string(), option: None }
    }

    pub fn mended_by(self, option: &'static str) -> Self {
        Self { option: Some(option), ..self }
    }
}

pub fn read_file(path: &Path) -> Result<Vec<u8>, FileError> {
    std::fs::read(path).map_err(|error| FileError::new(path, format!("it could not be read: {error}")))
}

/// The version of this file's format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(from = "f64", into = "u32")]
#[schemars(inline, extend("const" = VERSION))]
pub struct Format<const VERSION: u32>;

/// [`TomlFile::parse`] has checked the number already.
impl<const VERSION: u32> From<f64> for Format<VERSION> {
    fn from(_: f64) -> Self {
        Self
    }
}

impl<const VERSION: u32> From<Format<VERSION>> for u32 {
    fn from(_: Format<VERSION>) -> Self {
        VERSION
    }
}

/// A JSON Schema for a TOML file, in the draft that TOML editors read.
pub fn schema_of<T: JsonSchema>() -> schemars::Schema {
    schemars::generate::SchemaSettings::draft07().into_generator().into_root_schema_for::<T>()
}

/// The text of a file, kept so that a fault which is found later can still be given its line.
#[derive(Clone, Debug)]
pub struct TomlFile {
    name: String,
    text: String,
    /// Whether any byte was not text, and so has become U+FFFD.
    is_garbled: bool,
}

impl TomlFile {
    pub fn new(name: impl Display, bytes: &[u8]) -> Self {
        let (text, _, is_garbled) = encoding_rs::UTF_8.decode(bytes);
        Self { name: name.to_string(), text: text.into_owned(), is_garbled }
    }

    pub fn read(path: &Path) -> Result<Self, FileError> {
        let cause = match std::fs::metadata(path) {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => "there is no such file",
            Ok(metadata) if !metadata.is_file() => "it is not a file",
            Ok(metadata) if metadata.len() > MAX_BYTES => TOO_LONG,
            _ => return Ok(Self::new(path.display(), &read_file(path)?)),
        };
        Err(FileError::new(path, cause))
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The file must say `format = FORMAT`, and hold only finite numbers.
    pub fn parse<T: DeserializeOwned>(&self, format: u32) -> Result<T, FileError> {
        if self.text.len() as u64 > MAX_BYTES {
            return Err(self.error_at(None, TOO_LONG));
        }
        let root = self
            .root()
            .map_err(|error| self.error_at(error.span().map(|span| span.start), error.message()))?;
        // The version comes first: a newer file's unknown keys are not the thing to complain of.
        let stated = root.get_ref().get("format").and_then(|value| number(value.get_ref()));
        match stated {
            Some(stated) if stated == f64::from(format) => {}
            Some(stated) if stated > f64::from(format) => {
                let cause =
                    format!("it is format {stated}, and this Pitcrew reads format {format}; upgrade Pitcrew");
                return Err(self.error("format", cause));
            }
            _ => return Err(self.error("format", format!("it must begin with `format = {format}`"))),
        }
        let is_wild = |value: &Spanned<DeValue>| {
            number(value.get_ref()).is_some_and(|n| n.is_nan() || n.abs() > LARGEST_NUMBER)
        };
        if let Some((key, value)) = find(&root, "", &is_wild) {
            let cause = format!("`{key}`: {} is not a finite number in range", &self.text[value.span()]);
            return Err(self.error_at(Some(value.span().start), cause));
        }
        let is_garbled = |value: &Spanned<DeValue>| {
            self.is_garbled && value.get_ref().as_str().is_some_and(|it| it.contains(GARBLED))
        };
        if let Some((key, value)) = find(&root, "", &is_garbled) {
            let cause = format!("`{key}` has a letter that is not UTF-8; save the file as UTF-8");
            return Err(self.error_at(Some(value.span().start), cause));
        }
        toml::from_str(&self.text).map_err(|error| {
            let is_culprit = |value: &Spanned<DeValue>| {
                let first = value.get_ref().get(0).unwrap_or(value);
                Some(value.span()) == error.span() && !first.get_ref().is_table()
            };
            let key = find(&root, "", &is_culprit).map_or(String::new(), |(key, _)| format!("`{key}`: "));
            self.error_at(error.span().map(|span| span.start), key + &in_plain_words(error.message()))
        })
    }

    /// An invalid value, with its line.
    pub fn blame(&self, invalid: Invalid) -> FileError {
        self.error(&invalid.key, invalid.cause)
    }

    /// A fault at a path of keys and indices, such as `part.3.id`, or at as much of it as the file has.
    pub fn error(&self, path: &str, cause: impl Display) -> FileError {
        let start = self.root().ok().and_then(|root| {
            let steps = path.split('.').scan(&root, |value, step| {
                *value = step
                    .parse::<usize>()
                    .map_or(value.get_ref().get(step), |index| value.get_ref().get(index))?;
                Some(value.span().start)
            });
            steps.last()
        });
        self.error_at(start, cause)
    }

    /// The line of each entry of a list at the top level. Unlike [`Self::error`], it reads the file only once.
    pub fn lines_of_entries(&self, key: &str) -> Vec<usize> {
        let (breaks, root) =
            (Vec::from_iter(self.text.match_indices('\n').map(|(at, _)| at)), self.root().ok());
        let entries = root.as_ref().and_then(|root| root.get_ref().get(key)?.get_ref().as_array());
        let line = |entry: &Spanned<DeValue>| 1 + breaks.partition_point(|&at| at < entry.span().start);
        entries.into_iter().flatten().map(line).collect()
    }

    fn root(&self) -> Result<Spanned<DeValue<'_>>, toml::de::Error> {
        DeTable::parse(&self.text).map(|table| Spanned::new(table.span(), DeValue::Table(table.into_inner())))
    }

    fn error_at(&self, byte: Option<usize>, cause: impl Display) -> FileError {
        let line = byte.map(|byte| 1 + self.text.bytes().take(byte).filter(|&byte| byte == b'\n').count());
        FileError { file: self.name.clone(), line, cause: cause.to_string(), option: None }
    }
}

fn number(value: &DeValue) -> Option<f64> {
    match value {
        DeValue::Float(float) => float.as_str().parse().ok(),
        DeValue::Integer(integer) => {
            i128::from_str_radix(integer.as_str(), integer.radix()).ok().map(|n| n as f64)
        }
        _ => None,
    }
}

/// The first value that is wanted, with the key that it is under.
fn find<'a, 'text>(
    value: &'a Spanned<DeValue<'text>>,
    key: &'a str,
    is_wanted: &dyn Fn(&Spanned<DeValue>) -> bool,
) -> Option<(&'a str, &'a Spanned<DeValue<'text>>)> {
    match value.get_ref() {
        _ if is_wanted(value) => Some((key, value)),
        DeValue::Table(table) => table.iter().find_map(|(key, value)| find(value, key.get_ref(), is_wanted)),
        DeValue::Array(items) => items.iter().find_map(|item| find(item, key, is_wanted)),
        _ => None,
    }
}

/// Rewords serde's messages, in which the name that was found comes first and the known ones follow.
fn in_plain_words(message: &str) -> String {
    let mut names = message.split('`').skip(1).step_by(2);
    match (message.split(" `").next(), names.next()) {
        (Some("unknown field"), Some(key)) => {
            format!("there is no key `{key}` here; {}", suggestion(key, names))
        }
        (Some("unknown variant"), Some(word)) => {
            format!("`{word}` is not known; {}", suggestion(word, names))
        }
        _ if message.starts_with("wanted exactly 1 element") => {
            "it takes exactly one kind of value".to_owned()
        }
        (Some("missing field"), Some(key)) => format!("it needs a `{key}`"),
        _ => message
            .replace("expected f64", "expected a number")
            .replace("expected u32", "expected a whole number"),
    }
}
