//! The hub in a real window.

use std::time::{Duration, Instant};

use eframe::egui;
use etcetera::BaseStrategy;

use super::{Hub, Settings};
use crate::{HubError, Options};

/// How long cancelled jobs are given to clear up after themselves, once the window has gone.
const LAST_WAIT: Duration = Duration::from_secs(5);

/// It returns when the window is closed.
pub fn open_window(options: Options) -> Result<(), HubError> {
    let has_x11 = std::env::var_os("DISPLAY").is_some_and(|display| !display.is_empty());
    if cfg!(all(unix, not(target_os = "macos"))) && !has_x11 {
        return Err(HubError::NoDisplay);
    }
    let folders = etcetera::base_strategy::choose_native_strategy()
        .map_err(|error| HubError::NoFolder(error.to_string()))?;
    let home = folders.data_dir().join("pitcrew");
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("pitcrew")
        .with_icon(icon())
        .with_inner_size(Settings::read(&home).window)
        .with_min_inner_size([900.0, 560.0]);
    let native = eframe::NativeOptions { viewport, ..Default::default() };
    let ended = eframe::run_native(
        "Pitcrew",
        native,
        Box::new(|it| Ok(Box::new(Hub::new(&it.egui_ctx, options, &home)))),
    );
    ended.map_err(|error| match error {
        eframe::Error::WinitEventLoop(_) => HubError::NoDisplay,
        eframe::Error::Wgpu(_) => pitcrew_render::RenderError::NoAdapter.into(),
        error => HubError::Window(error.to_string()),
    })
}

impl eframe::App for Hub {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        Hub::ui(self, ui);
    }

    fn on_exit(&mut self) {
        let since = Instant::now();
        while self.shared.jobs.writing().next().is_some() && since.elapsed() < LAST_WAIT {
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

/// A hexagonal nut.
fn icon() -> egui::IconData {
    const SIDE: u32 = 128;
    let [red, green, blue, _] = crate::look::BRAND.to_array();
    let image = image::RgbaImage::from_fn(SIDE, SIDE, |x, y| {
        let point = (glam::Vec2::new(x as f32, y as f32) + 0.5 - SIDE as f32 / 2.0).abs();
        let depth = (54.0 - point.x.max(0.5 * point.x + 0.866 * point.y)).min(point.length() - 26.0);
        image::Rgba([red, green, blue, (255.0 * (depth + 0.5).clamp(0.0, 1.0)) as u8])
    });
    egui::IconData { rgba: image.into_raw(), width: SIDE, height: SIDE }
}
