//! Lengths, warnings, output folders and versioned TOML. Internal: the supported API is the `pitcrew` crate's.
//!
//! Lengths are metres and angles radians, in a right-handed frame with +Y up and +Z forward.

mod cache;
pub mod checked;
mod colour;
mod companion;
mod invalid;
mod json;
mod length;
pub mod output;
mod text;
mod toml_document;
pub mod toml_edits;
mod toml_file;
mod warning;

pub use cache::Cache;
pub use colour::Colour;
pub use companion::{PROJECT_FILE, companion_path, relative_path};
pub use invalid::Invalid;
pub use json::{JsonError, from_json};
pub use length::{Length, LengthError, Unit, millimetres};
pub use output::WriteError;
pub use pitcrew_numbers::{Random, checked_number};
pub use pitcrew_progress::{Cancelled, Progress};
pub use text::{counted, decode_text, escaped, html_page, listed, markdown_escaped, snake_case, suggestion};
pub use toml_document::TomlDocument;
pub use toml_file::{FileError, Format, TomlFile, read_file, schema_of};
pub use warning::{Diagnostic, Warning, Warnings};
