//! Brings a frame's passes back from the device, and averages them.

use image::RgbaImage;

use crate::post::Finish;
use crate::target::{Download, Target};
use crate::{Gpu, Look, RenderError};

/// A picture that the device is still drawing.
pub struct PendingImage {
    gpu: Gpu,
    size: [u32; 2],
    is_transparent: bool,
    pub(crate) finish: Option<Finish>,
    /// The passes that have been read, added up. It is empty if there are none.
    sums: Vec<u16>,
    passes: u16,
    last: Download,
}

impl PendingImage {
    pub(crate) fn new(gpu: Gpu, size: [u32; 2], is_transparent: bool, first: Download) -> Self {
        Self { gpu, size, is_transparent, finish: None, sums: Vec::new(), passes: 1, last: first }
    }

    /// Reads the pass before this one, while the device draws this.
    pub(crate) fn add(&mut self, pass: Download) -> Result<(), RenderError> {
        self.passes += 1;
        sum(std::mem::replace(&mut self.last, pass), &self.gpu, self.size, &mut self.sums)
    }

    /// Waits for the picture. It is sRGB, and its alpha is not premultiplied.
    pub fn read_back(mut self) -> Result<RgbaImage, RenderError> {
        let [width, height] = self.size;
        let mut bytes = Vec::with_capacity(4 * width as usize * height as usize);
        if self.passes == 1 {
            self.last.read(&self.gpu, |row| bytes.extend_from_slice(row))?;
        } else {
            sum(self.last, &self.gpu, self.size, &mut self.sums)?;
            bytes.extend(self.sums.iter().map(|sum| ((sum + self.passes / 2) / self.passes) as u8));
        }
        self.finish.iter().for_each(|finish| finish.apply(bytes.as_chunks_mut().0, width as usize));
        if self.is_transparent {
            for pixel in bytes.as_chunks_mut::<4>().0 {
                // What glows has light and no cover, which straight alpha cannot hold.
                let alpha = pixel.iter().copied().fold(0, u8::max);
                *pixel = pixel.map(|value| (255 * u16::from(value) / u16::from(alpha.max(1))) as u8);
                pixel[3] = alpha;
            }
        }
        Ok(RgbaImage::from_raw(width, height, bytes).expect("every row was read"))
    }
}

fn sum(pass: Download, gpu: &Gpu, [width, height]: [u32; 2], sums: &mut Vec<u16>) -> Result<(), RenderError> {
    sums.resize(4 * width as usize * height as usize, 0);
    let mut rows = sums.chunks_mut(4 * width as usize);
    pass.read(gpu, |row| {
        for (sum, &value) in rows.next().unwrap_or_default().iter_mut().zip(row) {
            *sum += u16::from(value);
        }
    })
}

impl Gpu {
    /// An opaque picture that another renderer records the drawing of.
    pub fn render_with(
        &self,
        size: [u32; 2],
        record: impl FnOnce(&wgpu::Device, &wgpu::Queue, &wgpu::TextureView) -> wgpu::CommandEncoder,
    ) -> Result<image::RgbaImage, RenderError> {
        self.check_size(size)?;
        let target = Target::new(&self.device, size, Look::Rough);
        let download = target.download(self, record(&self.device, &self.queue, &target.picture));
        PendingImage::new(self.clone(), size, false, download).read_back()
    }
}
