//! What every Pitcrew crate shares. Internal: the supported API is the `pitcrew` crate's.
//!
//! Lengths are metres and angles radians, in a right-handed frame with +Y up and +Z forward.

mod aabb;
pub mod checked;
mod colour;
mod companion;
mod length;
mod line;
mod mesh;
mod moments;
pub mod output;
mod progress;
mod random;
mod shells;
mod text;
pub mod toml_edits;
mod toml_file;
mod warning;
mod weld;

pub use aabb::Aabb;
pub use colour::Colour;
pub use companion::{PROJECT_FILE, companion_path, relative_path};
pub use length::{Length, LengthError, Unit, millimetres};
pub use line::Line;
pub use mesh::Mesh;
pub use moments::{Moments, principal_axes};
pub use output::WriteError;
pub use progress::{Cancelled, Progress};
pub use random::Random;
pub use shells::{Shell, Topology};
pub use text::{counted, decode_text, escaped, html_page, suggestion, without_bom};
pub use toml_file::{FileError, Format, TomlFile, schema_of};
pub use warning::{FFMPEG_ADVICE, Warning, Warnings};
pub use weld::weld;
