//! The device's copies of meshes and textures.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use image::{Rgba, RgbaImage};
use pitcrew_geometry::Aabb;
use wgpu::util::DeviceExt;

use crate::{Gpu, RenderMesh, Texture};

#[derive(Clone)]
pub(crate) struct Buffers {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    pub count: u32,
    pub bounds: Aabb,
}

/// By address. The `Weak` keeps that from being used again.
pub(crate) struct Copies<T, Copy>(HashMap<usize, (Weak<T>, Copy)>);

impl<T, Copy> Default for Copies<T, Copy> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<T, Copy: Clone> Copies<T, Copy> {
    pub fn of(&mut self, source: &Arc<T>, upload: impl FnOnce() -> Copy) -> Copy {
        let entry = self.0.entry(Arc::as_ptr(source).addr());
        entry.or_insert_with(|| (Arc::downgrade(source), upload())).1.clone()
    }

    pub fn sweep(&mut self) {
        self.0.retain(|_, (source, _)| source.strong_count() > 0);
    }
}

pub(crate) struct Uploads {
    gpu: Gpu,
    layout: wgpu::BindGroupLayout,
    meshes: Copies<RenderMesh, Buffers>,
    textures: Copies<Texture, wgpu::BindGroup>,
    white: Arc<Texture>,
}

impl Uploads {
    /// `layout` binds one texture.
    pub fn new(gpu: Gpu, layout: wgpu::BindGroupLayout) -> Self {
        let white = Arc::new(Texture(RgbaImage::from_pixel(1, 1, Rgba([255; 4]))));
        Self { gpu, layout, meshes: Copies::default(), textures: Copies::default(), white }
    }

    /// Forgets what nobody holds any more.
    pub fn sweep(&mut self) {
        self.meshes.sweep();
        self.textures.sweep();
    }

    pub fn mesh(&mut self, mesh: &Arc<RenderMesh>) -> Buffers {
        self.meshes.of(mesh, || Buffers {
            vertices: self.gpu.buffer(bytemuck::cast_slice(&mesh.vertices), wgpu::BufferUsages::VERTEX),
            indices: self.gpu.buffer(bytemuck::cast_slice(&mesh.triangles), wgpu::BufferUsages::INDEX),
            count: 3 * mesh.triangles.len() as u32,
            bounds: mesh.bounds(),
        })
    }

    /// With none, it is white.
    pub fn texture(&mut self, texture: Option<&Arc<Texture>>) -> wgpu::BindGroup {
        let (texture, Gpu { device, queue, .. }) = (texture.unwrap_or(&self.white), &self.gpu);
        self.textures.of(texture, || {
            let most = device.limits().max_texture_dimension_2d;
            let levels: Vec<RgbaImage> = std::iter::successors(Some(texture.0.clone()), halved)
                .filter(|level| level.width().max(level.height()) <= most)
                .collect();
            // The shader decodes sRGB, which is quicker on a software adapter.
            let (format, usage) = (wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureUsages::TEXTURE_BINDING);
            let mut descriptor = crate::target::descriptor(levels[0].dimensions().into(), format, usage);
            descriptor.mip_level_count = levels.len() as u32;
            let texels: Vec<u8> = levels.into_iter().flat_map(RgbaImage::into_raw).collect();
            let view = device
                .create_texture_with_data(queue, &descriptor, Default::default(), &texels)
                .create_view(&Default::default());
            crate::pipelines::bind(device, &self.layout, [wgpu::BindingResource::TextureView(&view)])
        })
    }
}

fn halved(image: &RgbaImage) -> Option<RgbaImage> {
    let (width, height) = image.dimensions();
    let mean = |x: u32, y: u32| {
        let four = [(0, 0), (1, 0), (0, 1), (1, 1)]
            .map(|(right, down)| image[((2 * x + right).min(width - 1), (2 * y + down).min(height - 1))]);
        Rgba(std::array::from_fn(|channel| {
            ((four.iter().map(|texel| u16::from(texel[channel])).sum::<u16>() + 2) / 4) as u8
        }))
    };
    (width.max(height) > 1).then(|| RgbaImage::from_fn((width / 2).max(1), (height / 2).max(1), mean))
}
