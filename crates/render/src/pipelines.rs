//! Layouts, and a pipeline for each mix of features, made when it is first used. A software adapter runs both
//! sides of a branch, so what a surface does not need is compiled out.

use std::collections::HashMap;

use wgpu::{BindingType, SamplerBindingType, ShaderStages, TextureSampleType, vertex_attr_array};

use crate::flat::{FlatVertex, Quad};
use crate::target::{COLOUR, DEPTH, SHADOW};
use crate::{AlphaMode, Instance, Look, Vertex};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Shadow,
    Solid(Features),
    /// A reflection is drawn twice, so that only its nearest surface is blended.
    ReflectionDepth,
    Reflection {
        has_map: bool,
    },
    Flat {
        quad: Quad,
        has_map: bool,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Features {
    alpha_mode: AlphaMode,
    is_blended: bool,
    is_two_sided: bool,
    is_matte: bool,
    has_map: bool,
    has_relief: bool,
    has_shadow: bool,
    casts_shadow: bool,
}

impl Kind {
    pub fn of(&Instance { ref material, casts_shadow, .. }: &Instance, look: Look, has_shadow: bool) -> Self {
        Self::Solid(Features {
            alpha_mode: material.alpha_mode,
            is_blended: !material.is_opaque(),
            is_two_sided: material.is_two_sided,
            is_matte: material.is_matte,
            has_map: material.map.is_some(),
            has_relief: material.relief.is_some() && look != Look::Rough,
            has_shadow,
            casts_shadow,
        })
    }
}

pub(crate) struct Pipelines {
    device: wgpu::Device,
    shader: wgpu::ShaderModule,
    /// The view's uniforms and then a solid's, at offsets into one buffer.
    pub uniforms: wgpu::BindGroupLayout,
    /// Two shadow maps, their sampler, and the sampler for all other textures.
    pub samplers: wgpu::BindGroupLayout,
    pub texture: wgpu::BindGroupLayout,
    made: HashMap<(Kind, Look, bool), wgpu::RenderPipeline>,
}

pub(crate) fn bind<const N: usize>(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    resources: [wgpu::BindingResource; N],
) -> wgpu::BindGroup {
    let entries = (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource });
    let entries = &Vec::from_iter(entries);
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
}

impl Pipelines {
    pub fn new(device: &wgpu::Device) -> Self {
        let layout = |visibility, types: &[BindingType]| {
            let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
            let entries: Vec<_> = (0..).zip(types).map(entry).collect();
            device
                .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
        };
        let uniform = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: true,
            min_binding_size: None,
        };
        let view_dimension = wgpu::TextureViewDimension::D2;
        let texture = |sample_type| BindingType::Texture { sample_type, view_dimension, multisampled: false };
        let [depth, colour] =
            [TextureSampleType::Depth, TextureSampleType::Float { filterable: true }].map(texture);
        let [comparing, filtering] =
            [SamplerBindingType::Comparison, SamplerBindingType::Filtering].map(BindingType::Sampler);
        Self {
            shader: device.create_shader_module(wgpu::include_wgsl!("shader.wgsl")),
            uniforms: layout(ShaderStages::VERTEX_FRAGMENT, &[uniform, uniform]),
            samplers: layout(ShaderStages::FRAGMENT, &[depth, depth, comparing, filtering]),
            texture: layout(ShaderStages::FRAGMENT, &[colour]),
            device: device.clone(),
            made: HashMap::new(),
        }
    }

    /// The picture `is_finished` if its alpha is for `post`, and not its opacity.
    pub fn get(&mut self, kind: Kind, (look, is_finished): (Look, bool)) -> wgpu::RenderPipeline {
        let key = (kind, if look.is_layered() { Look::Layered(1) } else { look }, is_finished);
        let pipeline = self.made.get(&key).cloned().unwrap_or_else(|| self.make(kind, look, is_finished));
        self.made.entry(key).or_insert(pipeline).clone()
    }

    fn make(&self, kind: Kind, look: Look, is_finished: bool) -> wgpu::RenderPipeline {
        let (features, entries) = match kind {
            Kind::Solid(features) if features.is_matte => (features, ["matte_vertex", "matte_fragment"]),
            Kind::Solid(features) => (features, ["solid_vertex", "solid_fragment"]),
            Kind::Shadow => (PLAIN, ["shadow_vertex", ""]),
            Kind::ReflectionDepth => (PLAIN, ["reflection_vertex", "unseen_fragment"]),
            Kind::Reflection { has_map } => (
                Features { has_map, is_blended: true, ..PLAIN },
                ["reflection_vertex", "reflection_fragment"],
            ),
            Kind::Flat { has_map, .. } => {
                (Features { has_map, is_blended: true, ..PLAIN }, ["flat_vertex", "flat_fragment"])
            }
        };
        let is_shadow = kind == Kind::Shadow;
        let groups = [&self.uniforms, &self.samplers, &self.texture, &self.texture].map(Some);
        let layout = self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &groups[..if is_shadow { 1 } else { 4 }],
            ..Default::default()
        });
        let (stride, attributes) = if let Kind::Flat { .. } = kind {
            (size_of::<FlatVertex>(), vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x2])
        } else {
            (size_of::<Vertex>(), vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2])
        };
        let constants = [
            ("ALPHA_MODE", f64::from(features.alpha_mode as u8)),
            ("HAS_MAP", f64::from(features.has_map)),
            ("HAS_RELIEF", f64::from(features.has_relief)),
            ("HAS_SHADOW", f64::from(features.has_shadow)),
            ("HAS_SOFT_SHADOW", f64::from(look != Look::Rough)),
            ("HAS_SKY_SHADOW", f64::from(look.is_layered())),
            ("CASTS_SHADOW", f64::from(features.casts_shadow)),
            ("IS_FINISHED", f64::from(is_finished && !features.is_blended)),
            ("IS_GLOW", f64::from(is_finished && matches!(kind, Kind::Flat { quad: Quad::Glow, .. }))),
        ];
        let compilation_options =
            wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        let targets = [Some(wgpu::ColorTargetState {
            blend: features.is_blended.then(|| blending(kind, is_finished)),
            write_mask: if kind == Kind::ReflectionDepth {
                wgpu::ColorWrites::empty()
            } else {
                wgpu::ColorWrites::ALL
            },
            format: COLOUR,
        })];
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(entries[0]),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: &self.shader,
                entry_point: Some(entries[0]),
                compilation_options: compilation_options.clone(),
                buffers: &[Some(wgpu::VertexBufferLayout {
                    array_stride: stride as u64,
                    step_mode: wgpu::VertexStepMode::Vertex,
                    attributes: &attributes,
                })],
            },
            primitive: wgpu::PrimitiveState {
                cull_mode: match kind {
                    Kind::ReflectionDepth | Kind::Reflection { .. } => Some(wgpu::Face::Front),
                    _ => (!features.is_two_sided).then_some(wgpu::Face::Back),
                },
                ..Default::default()
            },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: if is_shadow { SHADOW } else { DEPTH },
                depth_write_enabled: Some(!features.is_blended),
                depth_compare: Some(wgpu::CompareFunction::LessEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState {
                count: if is_shadow { 1 } else { look.samples() },
                ..Default::default()
            },
            fragment: (!is_shadow).then_some(wgpu::FragmentState {
                module: &self.shader,
                entry_point: Some(entries[1]),
                compilation_options,
                targets: &targets,
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

fn blending(kind: Kind, is_finished: bool) -> wgpu::BlendState {
    use wgpu::BlendFactor::{One, OneMinusSrcAlpha, Zero};
    let sum = |src_factor, dst_factor| wgpu::BlendComponent {
        src_factor,
        dst_factor,
        operation: wgpu::BlendOperation::Add,
    };
    let (color, alpha) = match kind {
        _ if !is_finished => return wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING,
        Kind::Flat { quad: Quad::Panel, .. } => (wgpu::BlendComponent::OVER, sum(Zero, OneMinusSrcAlpha)),
        // A spark is in focus, whatever is behind it.
        Kind::Flat { quad: Quad::Glow, .. } => {
            (sum(One, One), wgpu::BlendComponent { operation: wgpu::BlendOperation::Min, ..sum(One, One) })
        }
        _ => (wgpu::BlendComponent::OVER, sum(Zero, One)),
    };
    wgpu::BlendState { color, alpha }
}

const PLAIN: Features = Features {
    alpha_mode: AlphaMode::Opaque,
    is_blended: false,
    is_two_sided: true,
    is_matte: false,
    has_map: false,
    has_relief: false,
    has_shadow: false,
    casts_shadow: false,
};
