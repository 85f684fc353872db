//! Records a frame's passes.

use glam::{DVec3, Vec4};
use pitcrew_geometry::Aabb;
use wgpu::{BindGroup, CommandEncoder, RenderPass};

use crate::flat::{Quads, Run};
use crate::light::Pass;
use crate::pipelines::{Kind, Pipelines, bind};
use crate::post::Finish;
use crate::shade::Shade;
use crate::target::Target;
use crate::uniforms::{self, SLOT, VIEWS, ViewUniform};
use crate::uploads::{Buffers, Uploads};
use crate::{AlphaMode, Frame, Gpu, Instance, Look, PendingImage, RenderError, display};

pub struct Renderer {
    gpu: Gpu,
    pipelines: Pipelines,
    uploads: Uploads,
    /// For the last size and look.
    target: Option<(Target, BindGroup)>,
}

struct Ready<'a> {
    solid: &'a Instance,
    slot: u32,
    buffers: Buffers,
    /// In the world.
    bounds: Aabb,
}

impl Renderer {
    pub fn new(gpu: Gpu) -> Self {
        let pipelines = Pipelines::new(&gpu.device);
        Self { uploads: Uploads::new(gpu.clone(), pipelines.texture.clone()), pipelines, gpu, target: None }
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// Sets the device to work. Start the next before you read this one back, and it is never idle.
    pub fn render(&mut self, frame: &Frame, look: Look) -> Result<PendingImage, RenderError> {
        self.expose(std::slice::from_ref(frame), look)
    }

    /// The mean of one or more instants of one size, which gives motion blur. Each has at least one pass.
    pub fn expose(&mut self, instants: &[Frame], look: Look) -> Result<PendingImage, RenderError> {
        let frame = &instants[0];
        self.gpu.check_size(frame.size)?;
        self.uploads.sweep();
        let (target, samplers) = match self.target.take() {
            Some(kept) if (kept.0.size, kept.0.look) == (frame.size, look) => kept,
            _ => self.new_target(frame.size, look),
        };
        self.gpu.check()?;
        let (gpu, count) = (self.gpu.clone(), look.passes().max(instants.len() as u32).min(256));
        let mut draw = |index: u32| {
            let frame = &instants[index as usize % instants.len()];
            target.download(&gpu, self.record(frame, Pass { index, count }, &target, &samplers))
        };
        let mut image = PendingImage::new(gpu.clone(), frame.size, frame.backdrop.is_none(), draw(0));
        (1..count).try_for_each(|index| image.add(draw(index)))?;
        image.finish = is_finished(frame, look)
            .then_some(Finish { smooths_edges: count < 6, is_defocused: frame.defocus > 0.0 });
        self.target = Some((target, samplers));
        Ok(image)
    }

    fn new_target(&self, size: [u32; 2], look: Look) -> (Target, BindGroup) {
        let device = &self.gpu.device;
        let target = Target::new(device, size, look);
        let smooth = wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        };
        let comparing = device.create_sampler(&wgpu::SamplerDescriptor {
            compare: Some(wgpu::CompareFunction::LessEqual),
            ..smooth
        });
        let tiling = device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            ..smooth
        });
        let [key, sky] = target.shadows.each_ref().map(wgpu::BindingResource::TextureView);
        let [comparing, tiling] = [&comparing, &tiling].map(wgpu::BindingResource::Sampler);
        let samplers = bind(device, &self.pipelines.samplers, [key, sky, comparing, tiling]);
        (target, samplers)
    }

    fn record(&mut self, frame: &Frame, pass: Pass, target: &Target, samplers: &BindGroup) -> CommandEncoder {
        let (shadows, look) =
            (frame.lighting.shadows(pass, target.look), (target.look, is_finished(frame, target.look)));
        let view = ViewUniform::of(frame, pass, &shadows, target);
        let uniforms = uniforms::upload(frame, view, &self.gpu, &self.pipelines.uniforms);
        let solids = self.in_order(frame);
        let mut commands = self.gpu.device.create_command_encoder(&Default::default());

        let casters = || solids.iter().filter(|ready| ready.solid.casts_shadow);
        let (lights, shade) = match target.look.is_layered() {
            false => (1, Shade::of(frame, casters().map(|ready| ready.bounds), 6.0 * view.key_texel())),
            true => (2, Shade::everywhere(frame)),
        };
        for (slot, map) in (1..).zip(&target.shadows[..lights]) {
            let mut drawing = begin(&mut commands, map, wgpu::StoreOp::Store, &[]);
            drawing.set_pipeline(&self.pipelines.get(Kind::Shadow, look));
            casters().for_each(|solid| draw(&mut drawing, &uniforms, slot, solid));
        }

        let mut quads = Quads::new(frame, view.clip_from_world);
        let (blobs, rest) = (quads.blobs(if target.look.is_layered() { 0.6 } else { 1.0 }), quads.rest());
        let vertices = self.gpu.buffer(bytemuck::cast_slice(&quads.corners), wgpu::BufferUsages::VERTEX);
        let [r, g, b, a] = frame.backdrop.map_or(Vec4::ZERO, |colour| display(colour, 1.0)).as_dvec4().into();
        let load = wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a });
        let colour = wgpu::RenderPassColorAttachment {
            view: target.samples.as_ref().unwrap_or(&target.picture),
            depth_slice: None,
            resolve_target: target.samples.as_ref().map(|_| &target.picture),
            ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
        };
        let mut drawing = begin(&mut commands, &target.depth, wgpu::StoreOp::Discard, &[Some(colour)]);
        drawing.set_bind_group(0, &uniforms, &[0, 0]);
        drawing.set_bind_group(1, samplers, &[]);
        drawing.set_bind_group(3, &self.uploads.texture(None), &[]);
        let (surfaces, clear) = solids.split_at(solids.partition_point(|ready| layer(ready.solid) < CLEAR));
        self.draw_solids(&mut drawing, surfaces, &uniforms, &shade, look);
        if look.1 {
            self.draw_reflections(&mut drawing, frame, &uniforms, look);
        }
        self.draw_quads(&mut drawing, blobs, &vertices, look);
        self.draw_solids(&mut drawing, clear, &uniforms, &shade, look);
        self.draw_quads(&mut drawing, rest, &vertices, look);
        drop(drawing);
        commands
    }

    /// `first` is the slot of the first one's uniforms.
    fn ready<'a>(&mut self, solids: &'a [Instance], first: usize) -> Vec<Ready<'a>> {
        let slots = solids.iter().zip(first as u32..).filter(|(solid, _)| !solid.mesh.triangles.is_empty());
        let ready = |(solid, slot): (&'a Instance, u32)| {
            let buffers = self.uploads.mesh(&solid.mesh);
            let placed = |corner: DVec3| solid.world_from_mesh.transform_point3(corner.as_vec3()).as_dvec3();
            Ready { solid, slot, bounds: Aabb::of(buffers.bounds.corners().map(placed)), buffers }
        };
        slots.map(ready).collect()
    }

    /// Opaque solids and decals keep their order. Those that are see-through go from the back to the front.
    fn in_order<'a>(&mut self, frame: &'a Frame) -> Vec<Ready<'a>> {
        let mut solids = self.ready(&frame.solids, VIEWS);
        let distance = |ready: &Ready| match layer(ready.solid) {
            CLEAR => frame.camera.eye.distance(ready.bounds.centre().as_vec3()),
            _ => 0.0,
        };
        solids.sort_by(|a, b| layer(a.solid).cmp(&layer(b.solid)).then(distance(b).total_cmp(&distance(a))));
        solids
    }

    fn draw_solids(
        &mut self,
        drawing: &mut RenderPass,
        solids: &[Ready],
        uniforms: &BindGroup,
        shade: &Shade,
        look: (Look, bool),
    ) {
        for ready in solids {
            let Instance { material, casts_shadow, .. } = ready.solid;
            drawing.set_bind_group(2, &self.uploads.texture(material.map.as_ref()), &[]);
            drawing.set_bind_group(3, &self.uploads.texture(material.relief.as_ref()), &[]);
            for ([from, to], has_shadow) in shade.patches(ready.bounds, *casts_shadow) {
                drawing.set_pipeline(&self.pipelines.get(Kind::of(ready.solid, look.0, has_shadow), look));
                drawing.set_scissor_rect(from.x, from.y, to.x - from.x, to.y - from.y);
                draw(drawing, uniforms, 0, ready);
            }
        }
        drawing.set_scissor_rect(0, 0, shade.size.x, shade.size.y);
    }

    fn draw_reflections(
        &mut self,
        drawing: &mut RenderPass,
        frame: &Frame,
        uniforms: &BindGroup,
        look: (Look, bool),
    ) {
        let reflected = self.ready(&frame.reflected, VIEWS + frame.solids.len());
        drawing.set_bind_group(2, &self.uploads.texture(None), &[]);
        drawing.set_pipeline(&self.pipelines.get(Kind::ReflectionDepth, look));
        reflected.iter().for_each(|ready| draw(drawing, uniforms, 0, ready));
        for ready in &reflected {
            let map = ready.solid.material.map.as_ref();
            drawing.set_bind_group(2, &self.uploads.texture(map), &[]);
            drawing.set_pipeline(&self.pipelines.get(Kind::Reflection { has_map: map.is_some() }, look));
            draw(drawing, uniforms, 0, ready);
        }
    }

    fn draw_quads(
        &mut self,
        drawing: &mut RenderPass,
        runs: Vec<Run>,
        vertices: &wgpu::Buffer,
        look: (Look, bool),
    ) {
        for (quad, texture, run) in runs {
            drawing.set_pipeline(&self.pipelines.get(Kind::Flat { quad, has_map: texture.is_some() }, look));
            drawing.set_bind_group(2, &self.uploads.texture(texture.as_ref()), &[]);
            drawing.set_vertex_buffer(0, vertices.slice(..));
            drawing.draw(run, 0..1);
        }
    }
}

fn is_finished(frame: &Frame, look: Look) -> bool {
    look.is_finished() && frame.backdrop.is_some()
}

const CLEAR: u8 = 2;

fn layer(solid: &Instance) -> u8 {
    match solid.material.alpha_mode {
        _ if solid.material.is_opaque() => 0,
        AlphaMode::Decal | AlphaMode::Shadows => 1,
        AlphaMode::Opaque | AlphaMode::Glass => CLEAR,
    }
}

fn begin<'a>(
    commands: &'a mut CommandEncoder,
    depth: &wgpu::TextureView,
    store: wgpu::StoreOp,
    color_attachments: &[Option<wgpu::RenderPassColorAttachment>],
) -> RenderPass<'a> {
    commands.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments,
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: depth,
            depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store }),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}

fn draw(drawing: &mut RenderPass, uniforms: &BindGroup, view: u32, ready: &Ready) {
    let Ready { slot, buffers, .. } = ready;
    drawing.set_bind_group(0, uniforms, &[view, *slot].map(|slot| slot * SLOT as u32));
    drawing.set_vertex_buffer(0, buffers.vertices.slice(..));
    drawing.set_index_buffer(buffers.indices.slice(..), wgpu::IndexFormat::Uint32);
    drawing.draw_indexed(0..buffers.count, 0, 0..1);
}
