//! One picture, as the frames that it is the mean of.

use image::RgbaImage;
use pitcrew_render::{Frame, Look, PendingImage, RenderError, Renderer};

pub struct Exposure {
    /// While the shutter is open. There is at least one.
    pub instants: Vec<Frame>,
    /// In a dissolve, the picture that is going, and how much of it is left.
    pub fading: Option<(Box<Exposure>, f32)>,
}

/// One that the device is still drawing.
pub struct PendingExposure(PendingImage, Option<(Box<PendingExposure>, f32)>);

impl Exposure {
    pub fn of(frame: Frame) -> Self {
        Self { instants: vec![frame], fading: None }
    }

    pub fn render(&self, renderer: &mut Renderer, look: Look) -> Result<PendingExposure, RenderError> {
        let fading = self
            .fading
            .as_ref()
            .map(|(it, share)| Ok((it.render(renderer, look)?.into(), *share)))
            .transpose()?;
        Ok(PendingExposure(renderer.expose(&self.instants, look)?, fading))
    }
}

impl PendingExposure {
    pub fn read_back(self) -> Result<RgbaImage, RenderError> {
        let mut picture = self.0.read_back()?;
        if let Some((fading, share)) = self.1 {
            for (level, old) in picture.iter_mut().zip(fading.read_back()?.iter()) {
                *level = (f32::from(*level) * (1.0 - share) + f32::from(*old) * share + 0.5) as u8;
            }
        }
        Ok(picture)
    }
}
