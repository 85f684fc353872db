//! The selected asset, baked again as its recipe is edited.

use eframe::egui;
use eframe::egui::{Align2, Rect, TextureHandle, Ui, vec2};
use pitcrew_bakers::Asset;
use pitcrew_capture::sound::RATE;

use crate::look::{self, Icon, Palette, Tone};
use crate::shared::{Clock, Shared};
use crate::tabs::asset_preview::{AssetPreview, PreviewScene, PreviewView};
use crate::tabs::thumbnails::{paint_wave, peaks};
use crate::view::{Orbit, Same, Side, Viewport};
use crate::work::{Latest, Workspace};

#[derive(Default)]
pub struct Preview {
    /// It is for a recipe's text.
    baked: Latest<(Option<String>, Workspace), Baked>,
    /// Which picture or sound.
    variant: usize,
    /// How far it has got, in seconds.
    playing: Option<f64>,
    clock: Clock,
    orbit: Option<Orbit>,
    viewport: Viewport<PreviewView>,
}

#[derive(Clone)]
enum Baked {
    Pictures(Vec<(String, TextureHandle)>),
    Sounds(Vec<std::sync::Arc<[f32]>>),
    Scene(Same<PreviewScene>),
}

impl Baked {
    fn of(asset_preview: AssetPreview, egui: &egui::Context) -> Self {
        let upload = |(name, image): (String, _)| (look::in_words(&name), look::upload(egui, image));
        match asset_preview {
            AssetPreview::Pictures(pictures) => Self::Pictures(pictures.into_iter().map(upload).collect()),
            AssetPreview::Sounds(variants) => Self::Sounds(variants),
            AssetPreview::Scene(scene) => Self::Scene(scene),
        }
    }
}

impl Preview {
    /// `text` is that of the asset's recipe, as it is being edited.
    pub fn ui(&mut self, ui: &mut Ui, rect: Rect, asset: &Asset, text: Option<&str>, shared: &mut Shared) {
        self.baked.want((text.map(str::to_owned), shared.workspace.clone()), |(text, workspace)| {
            let asset = match (asset.clone(), text) {
                (Asset::Recipe(file), Some(text)) => Asset::Recipe(file.edited(text)),
                (asset, _) => asset,
            };
            let (workspace, egui) = (workspace.clone(), shared.egui.clone());
            shared
                .workers
                .start(move |status| Ok(Baked::of(AssetPreview::of(&asset, &workspace, status)?, &egui)))
        });
        ui.painter().rect_filled(rect, 6, Palette::of(ui).stage);
        self.playing = self.playing.map(|seconds| seconds + self.clock.tick(shared));
        match self.baked.value().cloned() {
            None if self.baked.error().is_some() => {}
            None => look::awaiting(ui, rect, "Baking", &mut self.baked),
            Some(Baked::Pictures(pictures)) => {
                self.variant = self.variant.min(pictures.len() - 1);
                look::paint_fitted(ui, rect.shrink(8.0), &pictures[self.variant].1, true);
                self.variants_ui(ui, rect, pictures.into_iter().map(|(name, _)| name).collect());
            }
            Some(Baked::Sounds(variants)) => {
                self.variant = self.variant.min(variants.len() - 1);
                self.sound_ui(ui, rect, &variants[self.variant], shared);
                let names = (1..=variants.len()).map(|number| format!("Variant {number}")).collect();
                self.variants_ui(ui, rect, names);
            }
            Some(Baked::Scene(scene)) => self.scene_ui(ui, rect, scene, shared),
        }
        if let Some(error) = self.baked.error() {
            look::floating_remark(ui, rect, Align2::LEFT_TOP, Tone::Bad, error);
        }
    }

    fn variants_ui(&mut self, ui: &mut Ui, rect: Rect, names: Vec<String>) {
        if names.len() > 1 {
            look::floating(ui, rect, Align2::RIGHT_BOTTOM, |ui| {
                ui.set_max_width(96.0);
                let picked =
                    look::picker(ui, "Variant", &names[self.variant], names.iter().cloned().enumerate());
                self.variant = picked.unwrap_or(self.variant);
            });
        }
    }

    /// Returns whether it was clicked.
    fn transport_ui(&mut self, ui: &mut Ui, rect: Rect, seconds: f64) -> bool {
        self.playing.take_if(|played| *played > seconds);
        let mut is_clicked = false;
        look::floating(ui, rect, Align2::LEFT_BOTTOM, |ui| {
            ui.horizontal(|ui| {
                let (icon, text) =
                    if self.playing.is_some() { (Icon::Square, "Stop") } else { (Icon::Play, "Play") };
                is_clicked = look::button(ui, icon, text).clicked();
                ui.weak(format!("{seconds:.2} s"));
            });
        });
        if is_clicked {
            self.playing = self.playing.xor(Some(0.0));
        }
        is_clicked
    }

    fn sound_ui(&mut self, ui: &mut Ui, rect: Rect, samples: &[f32], shared: &mut Shared) {
        let (wave, seconds) =
            (rect.shrink(14.0).with_max_y(rect.bottom() - 56.0), samples.len() as f64 / f64::from(RATE));
        paint_wave(ui, wave, &peaks(samples, (wave.width() / 2.5) as usize), Palette::of(ui).accent);
        if let Some(played) = self.playing {
            let x = wave.left() + wave.width() * (played / seconds).min(1.0) as f32;
            ui.painter().vline(x, wave.expand2(vec2(0.0, 4.0)).y_range(), (1.5, Palette::of(ui).strong));
        }
        if self.transport_ui(ui, rect, seconds) {
            shared.speaker.play(if self.playing.is_some() { samples } else { &[] });
        }
    }

    fn scene_ui(&mut self, ui: &mut Ui, rect: Rect, scene: Same<PreviewScene>, shared: &Shared) {
        let still = PreviewView::of(&scene);
        let orbit = self.orbit.get_or_insert(still.orbit);
        orbit.steer(&self.viewport.sense(ui, rect, "Preview"), Side::Free);
        let (seconds, backdrop) =
            (self.playing.map_or(still.seconds, |played| played as f32), Some(Palette::of(ui).backdrop()));
        self.viewport.paint(ui, PreviewView { orbit: *orbit, seconds, backdrop, ..still }, shared);
        if scene.effect.is_some() {
            self.transport_ui(ui, rect, scene.seconds().into());
        }
    }
}
