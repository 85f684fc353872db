//! Pictures of 3D scenes, in the window.

mod cube;
mod offscreen;
mod orbit;
mod studio;
mod viewport;

use std::sync::Arc;

pub use cube::cube_ui;
pub use offscreen::OffscreenRenderer;
pub use orbit::{Orbit, Side};
pub use studio::{FITS, REFUSED, SELECTED, floor_grid, forward_arrow, studio};
pub use viewport::{Picture, Viewport};

/// Something shared that is too large to compare, and so is equal only to itself.
#[derive(derive_more::Deref)]
#[deref(forward)]
pub struct Same<T>(Arc<T>);

impl<T> Same<T> {
    pub fn new(value: T) -> Self {
        Self(Arc::new(value))
    }
}

impl<T> Clone for Same<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Same<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
