//! Small pictures of assets. Only those that are on the screen are made, a few at a time.

use std::collections::BTreeMap;

use eframe::egui;
use eframe::egui::{Color32, Rect, TextureHandle, TextureOptions, Ui, pos2};
use pitcrew_bakers::Asset;
use pitcrew_capture::Size;
use pitcrew_render::Look;

use super::asset_preview::{AssetPreview, PreviewView};
use crate::look::{self, Icon, Palette};
use crate::shared::Shared;
use crate::view::{OffscreenRenderer, Picture};
use crate::work::{Failure, Latest};

const AT_ONCE: usize = 4;
/// In points.
const SIZE: [f32; 2] = [144.0, 108.0];

/// By name. Each is for a key that changes when its asset does.
#[derive(Default)]
pub struct Thumbnails(BTreeMap<String, Latest<String, Thumbnail>>);

enum Thumbnail {
    Picture { texture: TextureHandle, on_chequers: bool },
    Wave(Vec<f32>),
}

impl Thumbnails {
    pub fn paint(&mut self, ui: &Ui, rect: Rect, [name, key]: [&str; 2], asset: &Asset, shared: &Shared) {
        let running = self
            .0
            .values()
            .filter_map(Latest::running)
            .filter(|status| status.ending.get().is_none())
            .count();
        let latest = self.0.entry(name.to_owned()).or_default();
        if running < AT_ONCE || latest.running().is_some() {
            latest.want(key.to_owned(), |_| {
                let (asset, workspace, offscreen, egui) =
                    (asset.clone(), shared.workspace.clone(), shared.offscreen.clone(), shared.egui.clone());
                shared.workers.start(move |status| {
                    Thumbnail::of(AssetPreview::of(&asset, &workspace, status)?, &offscreen, &egui)
                })
            });
        }

        match latest.value() {
            _ if latest.error().is_some() => look::paint_icon(ui, rect, Icon::CircleX, Palette::of(ui).bad),
            Some(Thumbnail::Picture { texture, on_chequers }) => {
                _ = look::paint_fitted(ui, rect, texture, *on_chequers)
            }
            Some(Thumbnail::Wave(peaks)) => paint_wave(ui, rect.shrink(6.0), peaks, Palette::of(ui).accent),
            None => look::paint_icon(ui, rect, Icon::Ellipsis, Palette::of(ui).weak),
        }
    }
}

impl Thumbnail {
    fn of(
        asset_preview: AssetPreview,
        offscreen: &OffscreenRenderer,
        egui: &egui::Context,
    ) -> Result<Self, Failure> {
        let size = Size(SIZE.map(|side| (side * egui.pixels_per_point()) as u32));
        let (image, on_chequers) = match asset_preview {
            AssetPreview::Sounds(variants) => return Ok(Self::Wave(peaks(&variants[0], 48))),
            AssetPreview::Pictures(pictures) => {
                let side = size.0[1].min(pictures[0].1.width());
                (look::egui_image(&image::imageops::thumbnail(&pictures[0].1, side, side)), true)
            }
            AssetPreview::Scene(scene) => {
                let mut frame = PreviewView::of(&scene).frame(size, Look::Smooth);
                let vertices = scene.surfaces.iter().flat_map(|surface| &surface.mesh.vertices);
                let points = vertices.map(|vertex| vertex.position);
                if let points @ [_, ..] = &Vec::from_iter(points)[..] {
                    frame.camera = frame.camera.framing(points, size.aspect(), 0.9);
                }
                (offscreen.render(&frame, Look::Smooth)?, false)
            }
        };
        Ok(Self::Picture {
            texture: egui.load_texture("thumbnail", image, TextureOptions::LINEAR),
            on_chequers,
        })
    }
}

/// The loudest sample in each of some stretches, as a share of the loudest of all.
pub fn peaks(samples: &[f32], count: usize) -> Vec<f32> {
    let loudest = |stretch: &[f32]| stretch.iter().fold(1e-6_f32, |most, sample| most.max(sample.abs()));
    let whole = loudest(samples);
    let stretches = samples.chunks(samples.len().div_ceil(count.max(1)).max(1));
    stretches.map(|stretch| loudest(stretch) / whole).collect()
}

pub fn paint_wave(ui: &Ui, rect: Rect, peaks: &[f32], colour: Color32) {
    let step = rect.width() / peaks.len() as f32;
    for (index, peak) in peaks.iter().enumerate() {
        let (x, half) = (rect.left() + step * (index as f32 + 0.5), (peak * rect.height() / 2.0).max(0.5));
        ui.painter().line_segment([-half, half].map(|y| pos2(x, rect.center().y + y)), (0.7 * step, colour));
    }
}
