//! The four views, what floats over them, and what moves in them.

use eframe::egui::{self, Align2, FontId, Key, Rect, Ui, vec2};
use glam::{DAffine3, DVec3};
use pitcrew_arena::design::FRAME;
use pitcrew_base::millimetres;
use pitcrew_capture::stage::hitboxes::Stage;
use pitcrew_colliders::Role;
use pitcrew_geometry::Aabb;

use super::fitting::Fitting;
use super::picture::{FitView, HeatMap, Layer, ViewState, heat_colour};
use super::scene::FitScene;
use super::tree::Tree;
use crate::Tab;
use crate::look::{self, Icon, Palette, Tone};
use crate::shared::{Clock, Shared};
use crate::tabs::drops::Drops;
use crate::view::{Orbit, Same, Side, Viewport};
use crate::work::Latest;

const SIDES: [(Side, &str); 4] =
    [(Side::Free, "Orbit"), (Side::Front, "Front"), (Side::Right, "Side"), (Side::Top, "Top")];
/// A drop is played at this share of its speed, since a small robot's is over in a blink.
const SLOW_MOTION: f64 = 0.4;

#[derive(Default)]
pub struct Views {
    pub sight: ViewState,
    pub motion: Motion,
    /// How long the motion has gone on, in seconds.
    seconds: f64,
    clock: Clock,
    /// The box that the views were last framed for.
    framed: Option<Aabb>,
    heat: Latest<Same<FitScene>, Same<HeatMap>>,
    viewports: [Viewport<FitView>; 4],
}

#[derive(Clone, Default, PartialEq)]
pub enum Motion {
    #[default]
    Still,
    Spinning,
    /// One of some drops.
    Falling(Same<Drops>, usize),
}

impl Views {
    pub fn start(&mut self, motion: Motion) {
        (self.motion, self.seconds) = (motion, 0.0);
    }

    /// Looks closely at where the hitboxes reach furthest into empty space, from outside.
    pub fn jump_to_worst(&mut self, scene: &FitScene) {
        let Some(worst) = &scene.worst else { return };
        // A little askew, so that the face is seen in its place.
        let outward = worst.outward.as_vec3();
        self.sight.orbit.angles =
            [outward.x.atan2(outward.z) - 0.35, (outward.y.asin() + 0.3).clamp(-1.1, 1.1)];
        self.sight.orbit.close_in(worst.point, 0.35 * scene.model().bounds().diagonal());
        self.sight.uncovers_worst = true;
        (self.sight.layer, self.motion) = (Layer::Error, Motion::Still);
    }

    pub fn ui(&mut self, ui: &mut Ui, rect: Rect, fitting: &mut Fitting, tree: &mut Tree, shared: &Shared) {
        let Some(scene) = fitting.scene().cloned() else {
            return look::awaiting(ui, rect, &format!("Reading {}", fitting.name()), &mut fitting.read);
        };
        let bounds = scene.model().bounds();
        let wants_all = shared.has_keys(Tab::Hitboxes) && look::pressed(ui, Key::Home);
        if self.framed.replace(bounds) != Some(bounds) || wants_all {
            (self.sight.orbit, self.sight.uncovers_worst) = (Orbit::default().framing(bounds), false);
        }
        self.advance(&scene, shared);
        if self.sight.layer == Layer::Error && scene.set.is_some() {
            self.heat.compute(scene.clone(), &shared.workers, |scene, status| {
                HeatMap::of(scene.set.as_ref().ok_or("it has no fit")?, status).map(Same::new)
            });
        }

        let (main, strip) = rect
            .split_top_bottom_at_y((rect.bottom() - (0.29 * rect.height()).min(rect.width() / 3.0)).round());
        let edge = |index: f32| strip.lerp_inside(vec2(index / 3.0, 0.0)).x.round();
        let third = |index: f32| Rect::from_x_y_ranges(edge(index)..=edge(index + 1.0), strip.y_range());
        let rects = [main, third(0.0), third(1.0), third(2.0)];
        (0..SIDES.len()).for_each(|index| self.take_mouse(ui, index, rects[index], &scene, tree));
        (0..SIDES.len()).for_each(|index| self.paint(ui, index, rects[index], &scene, shared));
        self.overlays_ui(ui, main, &scene, fitting);
    }

    fn advance(&mut self, scene: &FitScene, shared: &Shared) {
        self.sight.shows_axes = self.motion == Motion::Spinning;
        self.sight.poses = match &self.motion {
            Motion::Still => Vec::new(),
            Motion::Spinning => {
                self.seconds += self.clock.tick(shared);
                scene.spun(self.seconds)
            }
            Motion::Falling(drops, index) => {
                let track = &drops[*index].1;
                let shown =
                    track.snapshots.partition_point(|snapshot| snapshot.time < self.seconds * SLOW_MOTION);
                if shown < track.snapshots.len() {
                    self.seconds += self.clock.tick(shared);
                }
                let links = &track.snapshots[shown.min(track.snapshots.len() - 1)].robots[0].links;
                let link = |name: &String| {
                    track.designs[0].links.iter().position(|link| link.name == *name).unwrap_or(FRAME)
                };
                scene
                    .bodies()
                    .iter()
                    .map(|body| DAffine3::from_translation(scene.floor()) * links[link(&body.name)].pose())
                    .collect()
            }
        };
    }

    fn take_mouse(&mut self, ui: &mut Ui, index: usize, rect: Rect, scene: &FitScene, tree: &mut Tree) {
        let ((side, name), sight) = (SIDES[index], &mut self.sight);
        let response = self.viewports[index].sense(ui, rect, &format!("{name} view"));
        sight.orbit.steer(&response, side);
        if let Some(ray) = response
            .interact_pointer_pos()
            .filter(|_| response.clicked())
            .and_then(|at| self.viewports[index].ray(at))
        {
            let part = scene.pick(ray, &sight.poses, |part| !sight.hidden.contains(&part.id));
            tree.pick(part, scene, sight, ui.input(|input| input.modifiers.command));
        }
    }

    fn paint(&mut self, ui: &mut Ui, index: usize, rect: Rect, scene: &Same<FitScene>, shared: &Shared) {
        let ((side, name), palette, viewport) = (SIDES[index], Palette::of(ui), &mut self.viewports[index]);
        let heat = self.heat.fresh().filter(|_| self.sight.layer == Layer::Error).cloned();
        viewport.paint(
            ui,
            FitView {
                scene: scene.clone(),
                heat,
                sight: self.sight.clone(),
                side,
                backdrop: palette.backdrop(),
            },
            shared,
        );
        let painter = ui.painter_at(rect);
        if side != Side::Free {
            painter.rect_stroke(rect, 0, (1.0, palette.panel), egui::StrokeKind::Inside);
            painter.text(
                rect.min + vec2(8.0, 6.0),
                Align2::LEFT_TOP,
                name,
                FontId::proportional(11.5),
                palette.weak,
            );
        }
        let fit = scene.set.as_ref().map(|set| set.fit);
        let fit = fit.filter(|_| self.sight.layer == Layer::Error && self.motion == Motion::Still);
        if let Some(place) = fit.and_then(|fit| viewport.place_of(DVec3::from(fit.worst_point).as_vec3())) {
            painter.circle_stroke(place, 10.0, (4.0, egui::Color32::BLACK));
            painter.circle_stroke(place, 10.0, (2.0, egui::Color32::WHITE));
        }
    }

    fn overlays_ui(&mut self, ui: &mut Ui, rect: Rect, scene: &FitScene, fitting: &mut Fitting) {
        look::floating(ui, rect, Align2::LEFT_TOP, |ui| {
            ui.horizontal(|ui| {
                let layers = [
                    (Layer::Cad, "CAD"),
                    (Layer::Both, "Both"),
                    (Layer::Shapes, "Hitboxes"),
                    (Layer::Error, "Error"),
                ];
                look::segmented(ui, &mut self.sight.layer, &layers);
                if look::icon_button(ui, Icon::Scan, "Frame it all (Home)").clicked() {
                    self.framed = None;
                }
            });
        });
        if let Some(set) = scene.set.as_ref().filter(|_| self.sight.layer == Layer::Error) {
            look::floating(ui, rect, Align2::LEFT_BOTTOM, |ui| {
                ui.horizontal(|ui| {
                    legend_ui(ui, set.fit.error.max(set.fit.resolution));
                    if look::button(ui, Icon::Crosshair, "Jump to the worst").clicked() {
                        self.jump_to_worst(scene);
                    }
                });
            });
        } else if scene.bodies().len() > 1 {
            look::floating(ui, rect, Align2::LEFT_BOTTOM, |ui| {
                let rotors = |ui: &mut Ui| self.rotors_ui(ui, scene);
                if rect.width() > 400.0 {
                    ui.horizontal(rotors)
                } else {
                    ui.vertical(rotors)
                };
            });
        }
        match (
            fitting.running().or(self.heat.running().filter(|_| self.sight.layer == Layer::Error)),
            fitting.read.error(),
        ) {
            (Some(status), _) => look::floating(ui, rect, Align2::RIGHT_TOP, |ui| {
                ui.set_width(130.0);
                look::progress(ui, status);
            }),
            (_, Some(error)) => look::floating_remark(ui, rect, Align2::CENTER_CENTER, Tone::Bad, error),
            _ if fitting.fitted.error().is_some() => {
                look::floating(ui, rect, Align2::CENTER_CENTER, |ui| {
                    ui.set_max_width(320.0);
                    look::status(ui, &mut fitting.fitted);
                });
            }
            _ => {}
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
