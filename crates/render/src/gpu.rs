//! Finds an adapter, with no display.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};
use wgpu::util::DeviceExt;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RenderError {
    #[error(
        "there is no graphics adapter to draw with. With no GPU, install Mesa's software Vulkan: on Debian or Ubuntu, \
         `apt-get install mesa-vulkan-drivers libvulkan1`; on Fedora, `dnf install mesa-vulkan-drivers`"
    )]
    NoAdapter,
    #[error("the graphics adapter failed: {0}")]
    Device(String),
    #[error("the graphics adapter draws at most {most} pixels each way, and {wanted} were asked for")]
    TooLarge { wanted: u32, most: u32 },
}

/// What drew a picture. Another adapter gives slightly different pixels.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, derive_more::Display)]
#[display("{name} on {backend}, {driver}")]
pub struct Adapter {
    pub name: String,
    pub backend: String,
    pub driver: String,
}

#[derive(Clone)]
pub struct Gpu {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    adapter: Adapter,
    is_software: bool,
    /// The first error that the device reported.
    fault: Arc<OnceLock<String>>,
}

impl Gpu {
    /// A GPU if there is one, or else a software adapter. `WGPU_BACKEND` narrows the choice.
    pub fn headless() -> Result<Self, RenderError> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let adapter =
            pollster::block_on(instance.request_adapter(&options)).or(Err(RenderError::NoAdapter))?;
        // The usual limit on a buffer holds under three million triangles, and CAD may have many more.
        let required_limits = wgpu::Limits {
            max_buffer_size: adapter.limits().max_buffer_size,
            ..wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits())
        };
        let wanted = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&wanted))
            .map_err(|error| RenderError::Device(error.to_string()))?;

        let fault = Arc::new(OnceLock::new());
        let first = Arc::clone(&fault);
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            first.get_or_init(|| error.to_string());
        }));
        let info = adapter.get_info();
        let driver = format!("{} {}", info.driver, info.driver_info).trim().to_owned();
        let adapter = Adapter { name: info.name, backend: info.backend.to_string(), driver };
        Ok(Self { device, queue, adapter, is_software: info.device_type == wgpu::DeviceType::Cpu, fault })
    }

    pub fn adapter(&self) -> &Adapter {
        &self.adapter
    }

    pub fn is_software(&self) -> bool {
        self.is_software
    }

    pub fn check_size(&self, size: [u32; 2]) -> Result<(), RenderError> {
        let (wanted, most) = (size[0].max(size[1]), self.device.limits().max_texture_dimension_2d);
        if wanted > most { Err(RenderError::TooLarge { wanted, most }) } else { Ok(()) }
    }

    pub(crate) fn buffer(&self, contents: &[u8], usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
    }

    pub(crate) fn check(&self) -> Result<(), RenderError> {
        self.fault.get().map_or(Ok(()), |fault| Err(RenderError::Device(fault.clone())))
    }
}
