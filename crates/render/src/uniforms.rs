//! What the shader is told of the view and of each solid.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec3, Vec4};

use crate::light::{Pass, Shadow};
use crate::pipelines::bind;
use crate::target::Target;
use crate::{Frame, Gpu, Instance, display};

/// Every block of uniforms takes this many bytes, which any adapter can align to.
pub const SLOT: usize = 512;
/// The slots before the solids': the camera's view, and one from each light.
pub const VIEWS: usize = 3;

/// `View` in the shader.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct ViewUniform {
    pub clip_from_world: Mat4,
    key_from_world: Mat4,
    sky_from_world: Mat4,
    eye: Vec4,
    key: Vec4,
    sky: Vec4,
    pool: Vec4,
    backdrop: Vec4,
    flash: Vec4,
    flash_colour: Vec4,
    stage: Vec4,
    lens: Vec4,
}

/// `Solid` in the shader.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct InstanceUniform {
    world_from_mesh: Mat4,
    colour: Vec4,
    finish: Vec4,
}

/// The views and then the solids and those that are reflected, each in a slot of its own.
pub fn upload(
    frame: &Frame,
    view: ViewUniform,
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
) -> wgpu::BindGroup {
    let mut bytes = vec![0; SLOT * (VIEWS + frame.solids.len() + frame.reflected.len())];
    let views = [view.clip_from_world, view.key_from_world, view.sky_from_world]
        .map(|clip_from_world| ViewUniform { clip_from_world, ..view });
    let solids: Vec<InstanceUniform> =
        frame.solids.iter().chain(&frame.reflected).map(InstanceUniform::of).collect();
    let blocks = views.iter().map(bytemuck::bytes_of).chain(solids.iter().map(bytemuck::bytes_of));
    bytes.chunks_mut(SLOT).zip(blocks).for_each(|(slot, block)| slot[..block.len()].copy_from_slice(block));
    let buffer = &gpu.buffer(&bytes, wgpu::BufferUsages::UNIFORM);
    let ranges = [size_of::<ViewUniform>(), size_of::<InstanceUniform>()].map(|size| {
        wgpu::BindingResource::Buffer(wgpu::BufferBinding {
            buffer,
            offset: 0,
            size: wgpu::BufferSize::new(size as u64),
        })
    });
    bind(&gpu.device, layout, ranges)
}

impl ViewUniform {
    /// How wide a texel of the key light's shadow is, in metres.
    pub fn key_texel(&self) -> f32 {
        self.key.w
    }

    pub fn of(frame: &Frame, pass: Pass, [key, sky]: &[Shadow; 2], target: &Target) -> Self {
        let (lighting, size) = (&frame.lighting, frame.extent());
        let jitter = Mat4::from_translation((2.0 * pass.jitter() / size).extend(0.0));
        let texel = |shadow: &Shadow, map: usize| shadow.width / target.shadows[map].texture().width() as f32;
        let floor = lighting.stage.centre().with_y(lighting.stage.min.y).as_vec3();
        let backdrop = frame.backdrop.map_or(Vec3::ZERO, |colour| display(colour, 1.0).truncate());
        Self {
            clip_from_world: jitter * frame.camera.clip_from_world(size.x / size.y),
            key_from_world: key.clip_from_world,
            sky_from_world: sky.clip_from_world,
            eye: frame.camera.viewpoint(),
            key: key.toward.extend(texel(key, 0)),
            sky: sky.toward.extend(texel(sky, 1)),
            pool: Vec4::X * lighting.pool.powi(-2),
            backdrop: backdrop.extend(lighting.exposure),
            flash: lighting.flash.position.extend(lighting.flash.reach.max(1e-3).powi(-2)),
            flash_colour: lighting.flash.colour.extend(0.0),
            stage: floor.extend(lighting.subject.recip()),
            lens: Vec4::from((
                Vec2::new(frame.camera.eye.distance(frame.camera.focus), frame.defocus),
                pass.scatter(),
            )),
        }
    }
}

impl InstanceUniform {
    fn of(Instance { material, world_from_mesh, .. }: &Instance) -> Self {
        let finish =
            Vec4::new(material.metallic, material.roughness, material.glow, material.relief_metallic);
        Self { world_from_mesh: (*world_from_mesh).into(), colour: material.colour, finish }
    }
}
