//! Robots as a fight needs them, and how a kit bot becomes one.

mod forms;
mod kit;

pub use kit::of_kit;
pub use pitcrew_combat::design::*;
