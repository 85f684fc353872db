//! The renderer, for any thread but the window's.
//!
//! It has a device of its own, and pictures come back through memory. That costs a GPU a few milliseconds, and it
//! keeps the window quick on a software adapter, where one picture can take half a second.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use eframe::egui::ColorImage;
use pitcrew_render::{Frame, Gpu, Look, RenderError, Renderer};

use crate::look;

#[derive(Clone, Default)]
pub struct OffscreenRenderer {
    gpu: Arc<OnceLock<Result<Gpu, RenderError>>>,
    renderer: Arc<Mutex<Option<Renderer>>>,
}

impl OffscreenRenderer {
    /// The first call waits for the device.
    pub fn gpu(&self) -> Result<Gpu, RenderError> {
        self.gpu.get_or_init(Gpu::headless).clone()
    }

    pub fn render(&self, frame: &Frame, look: Look) -> Result<ColorImage, RenderError> {
        let (gpu, mut renderer) = (self.gpu()?, self.renderer.lock().unwrap_or_else(PoisonError::into_inner));
        let pending = renderer.get_or_insert_with(|| Renderer::new(gpu)).render(frame, look)?;
        Ok(look::egui_image(&pending.read_back()?))
    }

    /// Whether it is known to draw without a GPU.
    pub fn is_slow(&self) -> bool {
        matches!(self.gpu.get(), Some(Ok(gpu)) if gpu.is_software())
    }
}
