//! A project's fonts, and text that is shaped in them. Internal: the supported API is the `pitcrew` crate's.
//!
//! The machine's own fonts are never used, so text is the same everywhere.

mod fonts;
mod line;

pub use fonts::{Fonts, Shortfall};
pub use line::{Coverage, Weight};
