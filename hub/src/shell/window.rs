//! The hub in a real window.

use std::time::{Duration, Instant};

use eframe::egui;
use etcetera::BaseStrategy;

use super::{Hub, Settings};
use crate::look::{BRAND, Palette};
use crate::{HubError, Options};

/// How long cancelled tasks are given to clear up after themselves, once the window has gone.
const LAST_WAIT: Duration = Duration::from_secs(5);

/// What winit opens at run time under X11. It panics if one is missing.
const X11_LIBRARIES: [&str; 6] = [
    "libX11.so.6",
    "libX11-xcb.so.1",
    "libXcursor.so.1",
    "libXi.so.6",
    "libxkbcommon.so.0",
    "libxkbcommon-x11.so.0",
];

/// What a window would open on, in words.
pub fn window_system() -> Result<String, HubError> {
    if !cfg!(all(unix, not(target_os = "macos"))) {
        return Ok("the system's own".to_owned());
    }
    // SAFETY: these are the system's libraries, which opening a window would load in just this way.
    #[expect(unsafe_code)]
    let is_missing = |name: &&str| unsafe { libloading::Library::new(name) }.is_err();
    let display =
        std::env::var("DISPLAY").ok().filter(|display| !display.is_empty()).ok_or(HubError::NoDisplay)?;
    X11_LIBRARIES
        .into_iter()
        .find(is_missing)
        .map_or(Ok(format!("X11, on {display}")), |it| Err(HubError::NoLibrary(it)))
}

/// It returns when the window is closed.
pub fn open_window(options: Options) -> Result<(), HubError> {
    window_system()?;
    let folders = etcetera::base_strategy::choose_native_strategy()
        .map_err(|error| HubError::NoFolder(error.to_string()))?;
    let home = folders.data_dir().join("pitcrew");
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("pitcrew")
        .with_icon(icon())
        .with_inner_size(Settings::read(&home).window)
        .with_min_inner_size([900.0, 560.0]);
    let native = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    let mut workers = None;
    let start = |context: &eframe::CreationContext| -> Result<Box<dyn eframe::App>, _> {
        let hub = Hub::new(&context.egui_ctx, options, &home);
        workers = Some(hub.shared.workers.clone());
        Ok(Box::new(hub))
    };
    let ended = eframe::run_native("Pitcrew", native, Box::new(start));
    let since = Instant::now();
    while workers.as_ref().is_some_and(|workers| !workers.are_idle()) && since.elapsed() < LAST_WAIT {
        std::thread::sleep(Duration::from_millis(20));
    }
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

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        Palette::in_use(visuals).stage.to_normalized_gamma_f32()
    }
}

/// A hexagonal nut.
fn icon() -> egui::IconData {
    const SIDE: u32 = 128;
    let [red, green, blue, _] = BRAND.to_array();
    let image = image::RgbaImage::from_fn(SIDE, SIDE, |x, y| {
        let point = (glam::Vec2::new(x as f32, y as f32) + 0.5 - SIDE as f32 / 2.0).abs();
        let depth = (54.0 - point.x.max(0.5 * point.x + 0.866 * point.y)).min(point.length() - 26.0);
        image::Rgba([red, green, blue, (255.0 * (depth + 0.5).clamp(0.0, 1.0)) as u8])
    });
    egui::IconData { rgba: image.into_raw(), width: SIDE, height: SIDE }
}
