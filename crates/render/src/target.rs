//! The textures that are drawn into, and reading one back.

use std::sync::mpsc;

use wgpu::{TextureFormat, TextureUsages};

use crate::{Gpu, Look, RenderError};

/// It holds sRGB that the shaders have encoded, with premultiplied alpha.
pub(crate) const COLOUR: TextureFormat = TextureFormat::Rgba8Unorm;
pub(crate) const DEPTH: TextureFormat = TextureFormat::Depth32Float;
pub(crate) const SHADOW: TextureFormat = TextureFormat::Depth16Unorm;

pub(crate) struct Target {
    pub size: [u32; 2],
    pub look: Look,
    pub picture: wgpu::TextureView,
    /// What is resolved into the picture, if there are several samples to a pixel.
    pub samples: Option<wgpu::TextureView>,
    pub depth: wgpu::TextureView,
    /// The key light's and the sky's.
    pub shadows: [wgpu::TextureView; 2],
}

/// A picture on its way from the device.
pub(crate) struct Download {
    buffer: wgpu::Buffer,
    row_bytes: usize,
    submission: wgpu::SubmissionIndex,
    mapped: mpsc::Receiver<Result<(), wgpu::BufferAsyncError>>,
}

pub(crate) fn descriptor(
    [width, height]: [u32; 2],
    format: TextureFormat,
    usage: TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}

fn padded(row_bytes: usize) -> usize {
    row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT as usize)
}

impl Target {
    pub fn new(device: &wgpu::Device, size: [u32; 2], look: Look) -> Self {
        let view = |size, format, usage, sample_count| {
            let plain = descriptor(size, format, TextureUsages::RENDER_ATTACHMENT | usage);
            device
                .create_texture(&wgpu::TextureDescriptor { sample_count, ..plain })
                .create_view(&Default::default())
        };
        let sides = if look.is_layered() { [1024, 384] } else { [1024, 1] };
        Self {
            size,
            look,
            picture: view(size, COLOUR, TextureUsages::COPY_SRC | TextureUsages::TEXTURE_BINDING, 1),
            samples: (look.samples() > 1).then(|| view(size, COLOUR, TextureUsages::empty(), look.samples())),
            depth: view(size, DEPTH, TextureUsages::empty(), look.samples()),
            shadows: sides.map(|side| view([side; 2], SHADOW, TextureUsages::TEXTURE_BINDING, 1)),
        }
    }

    /// Submits the commands that draw it, and one more that copies it out.
    pub fn download(&self, gpu: &Gpu, mut commands: wgpu::CommandEncoder) -> Download {
        let (texture, row_bytes) = (self.picture.texture(), 4 * self.size[0] as usize);
        let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: padded(row_bytes) as u64 * u64::from(self.size[1]),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(padded(row_bytes) as u32),
            ..Default::default()
        };
        let into = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        commands.copy_texture_to_buffer(texture.as_image_copy(), into, texture.size());
        let submission = gpu.queue.submit([commands.finish()]);
        let (sender, mapped) = mpsc::channel();
        // Nobody listens if the picture is no longer wanted.
        buffer.map_async(wgpu::MapMode::Read, .., move |result| drop(sender.send(result)));
        Download { buffer, row_bytes, submission, mapped }
    }
}

impl Download {
    /// Waits for it, and hands over each row from the top.
    pub fn read(self, gpu: &Gpu, mut take: impl FnMut(&[u8])) -> Result<(), RenderError> {
        let failed = |error: &dyn std::fmt::Display| RenderError::Device(error.to_string());
        gpu.check()?;
        let wait = wgpu::PollType::Wait { submission_index: Some(self.submission), timeout: None };
        gpu.device.poll(wait).map_err(|error| failed(&error))?;
        self.mapped.recv().map_err(|error| failed(&error))?.map_err(|error| failed(&error))?;
        let bytes = self.buffer.get_mapped_range(..).map_err(|error| failed(&error))?;
        bytes.chunks(padded(self.row_bytes)).for_each(|row| take(&row[..self.row_bytes]));
        Ok(())
    }
}
