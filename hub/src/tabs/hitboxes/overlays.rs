//! What floats over the main view.

use eframe::egui::{self, Align2, Rect, Slider, Ui, vec2};
use pitcrew_base::millimetres;
use pitcrew_capture::stage::hitboxes::Stage;
use pitcrew_colliders::Role;

use super::Editing;
use super::picture::{Layer, heat_colour};
use super::scene::FitScene;
use super::section::Plane;
use super::tool::Tool;
use super::views::{Motion, Views};
use crate::look::{self, Icon, Tone};
use crate::view;

const LAYERS: [(Layer, &str); 5] = [
    (Layer::Cad, "CAD"),
    (Layer::Both, "Both"),
    (Layer::Shapes, "Hitboxes"),
    (Layer::Error, "Error"),
    (Layer::Look, "Look"),
];

impl Views {
    pub(super) fn overlays_ui(&mut self, ui: &mut Ui, rect: Rect, editing: &mut Editing) {
        let scene = editing.scene;
        look::floating(ui, rect, Align2::LEFT_TOP, |ui| self.layers_ui(ui));
        self.sides_ui(ui, rect, editing);
        if let Some(advice) = self.tool.advice() {
            look::floating(ui, rect, Align2::LEFT_BOTTOM, |ui| {
                ui.horizontal(|ui| {
                    ui.label(advice);
                    if look::icon_button(ui, Icon::X, "Never mind (Esc)").clicked() {
                        self.tool = Tool::Select;
                    }
                });
            });
        } else if let Some(set) = scene.set.as_ref().filter(|_| self.sight.layer == Layer::Error) {
            look::floating(ui, rect, Align2::LEFT_BOTTOM, |ui| {
                ui.horizontal(|ui| {
                    legend_ui(ui, set.fit.error.max(set.fit.resolution));
                    if look::button(ui, Icon::Crosshair, "Jump to the worst").clicked() {
                        self.jump_to_worst(scene);
                    }
                });
            });
        } else if scene.bodies().len() > 1 && self.sight.layer != Layer::Look {
            look::floating(ui, rect, Align2::LEFT_BOTTOM, |ui| {
                let rotors = |ui: &mut Ui| self.rotors_ui(ui, scene);
                if rect.width() > 560.0 {
                    ui.horizontal(rotors)
                } else {
                    ui.vertical(rotors)
                };
            });
        }
        self.status_ui(ui, rect, editing);
    }

    fn layers_ui(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            look::segmented(ui, &mut self.sight.layer, &LAYERS);
            let mut is_cut = self.sight.section.is_some();
            if look::toggle(ui, &mut is_cut, Icon::Slice, "Section").changed() {
                self.sight.section = is_cut.then_some(Plane { axis: 0, share: 0.5 });
                if matches!(self.sight.layer, Layer::Error | Layer::Look) {
                    self.sight.layer = Layer::Both;
                }
            }
            self.framed.take_if(|_| look::icon_button(ui, Icon::Scan, "Frame it all (Home)").clicked());
        });
        if let Some(Plane { axis, share }) = &mut self.sight.section {
            ui.horizontal(|ui| {
                look::segmented(ui, axis, &[(0, "Along"), (2, "Across"), (1, "Level")]);
                ui.spacing_mut().slider_width = 170.0;
                ui.add(Slider::new(share, 0.0..=1.0).show_value(false)).accessible_name("Section depth");
            });
        }
    }

    /// The view cube, and under it what can be said of the side that it shows.
    fn sides_ui(&mut self, ui: &mut Ui, rect: Rect, Editing { editor, .. }: &mut Editing) {
        let side = view::cube_ui(ui, rect.right_top() + vec2(-76.0, 64.0), &mut self.sight.orbit).as_dvec3();
        look::floating(ui, rect.with_min_y(rect.top() + 118.0), Align2::RIGHT_TOP, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let mut says = |text: &str, is_so: bool| {
                let button = egui::Button::new(egui::RichText::new(text).small()).frame_when_inactive(false);
                ui.add_enabled(!is_so, button)
                    .on_hover_text("It is the side that is lit on the cube.")
                    .clicked()
            };
            if says("This side is down", side.y < 0.0) {
                editor.stand_on(side);
            }
            if says("This is the front", side.z > 0.0) {
                editor.face(side);
            }
        });
    }

    fn status_ui(&mut self, ui: &mut Ui, rect: Rect, Editing { fitting, .. }: &mut Editing) {
        let of_layer = match self.sight.layer {
            Layer::Error => self.heat.running(),
            Layer::Look => self.baked.running(),
            _ => None,
        };
        if let Some(status) = fitting.running().or(of_layer) {
            return look::floating(ui, rect, Align2::RIGHT_BOTTOM, |ui| {
                ui.set_width(210.0);
                look::cancellable(ui, status);
            });
        }
        let has_failed =
            fitting.error().is_some() || (self.sight.layer == Layer::Look && self.baked.error().is_some());
        if has_failed && self.tool == Tool::Select {
            // Under the middle, so that the model can still be clicked.
            look::floating(ui, rect.with_max_y(rect.bottom() - 46.0), Align2::CENTER_BOTTOM, |ui| {
                ui.set_max_width(420.0);
                match (fitting.read.error(), fitting.fitted.error()) {
                    (Some(error), _) if error != pitcrew_base::Cancelled.to_string() => {
                        look::remark(ui, Tone::Bad, error)
                    }
                    (Some(_), _) => look::status(ui, &mut fitting.read),
                    (None, Some(_)) => look::status(ui, &mut fitting.fitted),
                    (None, None) => look::status(ui, &mut self.baked),
                }
            });
        }
    }

    fn rotors_ui(&mut self, ui: &mut Ui, scene: &FitScene) {
        let mut is_spinning = self.motion == Motion::Spinning;
        if look::toggle(ui, &mut is_spinning, Icon::RefreshCw, "Spin the rotors").changed() {
            self.start(if is_spinning { Motion::Spinning } else { Motion::Still });
        }
        if scene.bodies().iter().any(|body| body.role == Role::Weapon) {
            ui.weak("Weapon").on_hover_text("A game uses a weapon's sectors while it is slow, and the bands that it sweeps once it is fast.");
            look::segmented(
                ui,
                &mut self.sight.stage,
                &[(Stage::Sectors, "Sectors"), (Stage::Bands, "Swept bands")],
            );
        }
    }
}

fn legend_ui(ui: &mut Ui, most: f64) {
    const STEPS: u8 = 40;
    ui.small("0");
    let (_, bar) = ui.allocate_space(vec2(3.0 * f32::from(STEPS), 10.0));
    for step in (0..STEPS).map(f32::from) {
        let swatch = Rect::from_min_size(bar.min + vec2(3.0 * step, 0.0), vec2(3.5, bar.height()));
        ui.painter().rect_filled(swatch, 0, look::colour32(heat_colour(step / f32::from(STEPS - 1))));
    }
    ui.small(format!("{} mm into empty space", millimetres(most)));
}
