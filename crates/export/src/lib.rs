//! Writes glTF, engine files and reports, with no GPU. Internal: the supported API is the `pitcrew` crate's.

mod engines;
mod format;
mod gltf;
mod patch_notes;
mod picture;
mod report;

pub use engines::write_stl;
pub use format::{Format, FormatError, export, write_set};
pub use gltf::{Packing, add_mapped, add_shaded, shaded, write_glb};
pub use patch_notes::{BakedRobot, PatchNotes, Roster};
pub use picture::{digit_strokes, numbered_parts_png, palette, thumbnail_png};
pub use report::audit_html;
