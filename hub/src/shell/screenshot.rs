//! The hub with no display.

use std::time::Duration;

use eframe::egui::{self, FullOutput, RawInput, Rect};
use eframe::{egui_wgpu, wgpu};
use image::RgbaImage;
use pitcrew_capture::Size;
use pitcrew_render::Gpu;

use super::Hub;
use crate::look::Palette;
use crate::{HubError, Options};

/// The picture is taken when no task has started for this many frames, which lets a layout find its sizes.
const QUIET_FRAMES: u32 = 4;
/// A picture that is over this many pixels tall is drawn as a high-DPI screen would be.
const TALLEST: f32 = 1080.0;

/// One tab, with something in it. It reads no settings, and writes nothing in the project.
pub fn screenshot(options: Options, size: Size) -> Result<RgbaImage, HubError> {
    let home = tempfile::tempdir().map_err(|error| HubError::NoFolder(error.to_string()))?;
    let (egui, tab) = (egui::Context::default(), options.tab);
    let mut hub = Hub::new(&egui, options, home.path());
    let gpu = hub.shared.offscreen.gpu()?;
    gpu.check_size(size.0)?;
    egui.all_styles_mut(|style| {
        (style.animation_time, style.scroll_animation) = (0.0, egui::style::ScrollAnimation::none())
    });
    hub.shared.speaker.is_muted = true;
    hub.shared.recent.clear();
    let tab = tab.unwrap_or(hub.shared.focus);

    let (mut output, mut quiet) = (FullOutput::default(), 0);
    while quiet < QUIET_FRAMES {
        hub.tabs.get(tab).demonstrate(&mut hub.shared);
        hub.shared.notices.clear_news();
        let before = hub.tasks_started();
        output.append(egui.run_ui(input(size), |ui| hub.ui(ui)));
        quiet = if hub.tasks_started() == before { quiet + 1 } else { 0 };
        while !hub.is_idle() {
            std::thread::sleep(Duration::from_millis(5));
        }
    }
    paint(&egui, output, size, &gpu)
}

/// Time stands still, so that the picture is the same on every run.
fn input(Size([width, height]): Size) -> RawInput {
    let scale = (height as f32 / TALLEST).max(1.0);
    let screen = Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(width as f32, height as f32) / scale);
    let mut input = RawInput {
        screen_rect: Some(screen),
        time: Some(0.0),
        max_texture_side: Some(8192),
        ..RawInput::default()
    };
    input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(scale);
    input
}

fn paint(egui: &egui::Context, mut output: FullOutput, size: Size, gpu: &Gpu) -> Result<RgbaImage, HubError> {
    let screen =
        egui_wgpu::ScreenDescriptor { size_in_pixels: size.0, pixels_per_point: output.pixels_per_point };
    let shapes = egui.tessellate(std::mem::take(&mut output.shapes), screen.pixels_per_point);
    let [r, g, b, a] =
        Palette::in_use(&egui.global_style().visuals).stage.to_normalized_gamma_f32().map(f64::from);
    let picture = gpu.render_with(size.0, |device, queue, view| {
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        let mut renderer = egui_wgpu::Renderer::new(device, view.texture().format(), options);
        for (&id, changes) in &output.textures_delta.set {
            changes.iter().for_each(|change| renderer.update_texture(device, queue, id, change));
        }
        let mut commands = device.create_command_encoder(&Default::default());
        renderer.update_buffers(device, queue, &mut commands, &shapes, &screen);
        let ops = wgpu::Operations {
            load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }),
            store: wgpu::StoreOp::Store,
        };
        let target =
            Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops });
        let pass = commands.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[target],
            ..Default::default()
        });
        renderer.render(&mut pass.forget_lifetime(), &shapes, &screen);
        commands
    });
    output.textures_delta.clear();
    Ok(picture?)
}
