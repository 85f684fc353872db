//! The one glTF writer.

mod buffer;
mod shading;
mod writer;

pub use buffer::Packing;
pub use shading::{add_mapped, add_shaded, shaded};
pub use writer::write_glb;
pub(crate) use writer::{Physics, Writer};
