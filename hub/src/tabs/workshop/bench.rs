//! The bot in 3D, resting on the floor while it is worked on.

use eframe::egui::{self, Align2, Color32, Key, Rect, Ui};
use glam::{DAffine3, DVec3};
use pitcrew_arena::Stand;
use pitcrew_geometry::{Aabb, OrientedBox};
use pitcrew_kit::{Bot, Layout, Report, Stats};

use super::picture::{BenchView, Models, Shell};
use super::step::Step;
use super::tool::{PartTool, Pointer};
use crate::Tab;
use crate::look::{self, Icon, Palette, Tone};
use crate::shared::{Clock, Shared};
use crate::view::{Orbit, Same, Side, Viewport};
use crate::work::{Latest, Workspace};

const SOCKET: Color32 = Color32::from_rgb(60, 230, 255);

#[derive(Default)]
pub struct Bench {
    pub is_see_through: bool,
    /// Of a bot, in a project.
    verdict: Option<(Bot, Workspace, Result<Same<Judged>, String>)>,
    /// It is there until the bot is at rest.
    stand: Option<Stand>,
    world_from_bot: DAffine3,
    clock: Clock,
    orbit: Orbit,
    /// The chassis that the view was last framed for.
    framed: Option<Aabb>,
    models: Latest<Workspace, Same<Models>>,
    /// It is for a bot with no parts.
    shell: Latest<(Bot, Workspace), Same<Shell>>,
    viewport: Viewport<BenchView>,
}

pub struct Judged {
    pub layout: Layout,
    pub stats: Stats,
    pub report: Report,
}

impl Bench {
    pub fn judged(&self) -> Option<Same<Judged>> {
        self.verdict.as_ref()?.2.clone().ok()
    }

    /// Why the bot cannot even be laid out, as when the catalogue has lost one of its parts.
    pub fn error(&self) -> Option<String> {
        self.verdict.as_ref()?.2.clone().err()
    }

    pub fn place_of(&self, point: DVec3) -> Option<egui::Pos2> {
        self.viewport.place_of(self.world_from_bot.transform_point3(point).as_vec3())
    }

    /// Judges the bot again if it has changed, and lets it go if it might now stand otherwise.
    pub fn update(&mut self, bot: &Bot, shared: &Shared) {
        self.models.compute(shared.workspace.clone(), &shared.workers, |workspace, status| {
            Models::of(&workspace, status).map(Same::new)
        });
        let current = self.verdict.as_ref().filter(|(_, workspace, _)| *workspace == shared.workspace);
        let before = current.map(|(bot, ..)| bot);
        if before == Some(bot) {
            return;
        }
        let stands_alike =
            before.is_some_and(|before| (&before.chassis, &before.parts) == (&bot.chassis, &bot.parts));
        let layout =
            Layout::of(bot.clone(), &shared.workspace.project.catalogue).map_err(|error| error.to_string());
        if let Some(layout) = layout.as_ref().ok().filter(|_| !stands_alike) {
            self.stand = Stand::new(pitcrew_arena::design::of_kit(layout), self.world_from_bot).ok();
        }
        let judged =
            layout.map(|layout| Same::new(Judged { stats: layout.stats(), report: layout.check(), layout }));
        self.verdict = Some((bot.clone(), shared.workspace.clone(), judged));
    }

    pub fn ui(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        bot: &mut Bot,
        tool: &mut PartTool,
        step: Step,
        shared: &mut Shared,
    ) {
        self.update(bot, shared);
        let Some((judged, models)) = self.judged().zip(self.models.value().cloned()) else {
            return look::awaiting(ui, rect, "Laying out the parts", &mut self.models);
        };
        if self.stand.is_some() {
            let seconds = self.clock.tick(shared);
            self.settle_for(seconds);
        }
        self.frame(&judged.layout, shared.has_keys(Tab::Workshop) && look::pressed(ui, Key::Home));
        let response = self.viewport.sense(ui, rect, "Bot view");
        let ray_at = |place| Some(self.viewport.ray(place)?.transformed(self.world_from_bot.inverse()));
        let pointer = Pointer::of(&response, self.orbit.camera(Side::Free, 1.0).axes()[1].as_dvec3(), ray_at);
        let sight = tool.work(ui, &pointer, bot, &judged.layout, step, shared);
        if !tool.is_dragging() {
            self.orbit.steer(&response, Side::Free);
        }

        let mut bare = sight.layout.bot.clone();
        (bare.parts, bare.name) = Default::default();
        self.shell.want((bare, shared.workspace.clone()), |(bare, workspace)| {
            let (entry, project) = (super::file::entry(bare, None, shared), workspace.project.clone());
            shared.workers.start(move |_| Ok(Same::new(Shell::of(&entry, &project)?)))
        });
        if let Some(shell) = self.shell.value().cloned() {
            let setting = (self.world_from_bot, self.orbit, Palette::of(ui).backdrop());
            self.viewport.paint(
                ui,
                BenchView::of(&sight, &judged.report, models, shell, self.is_see_through, setting),
                shared,
            );
        }
        for socket in sight.sockets.iter().filter_map(|socket| self.place_of(socket.position)) {
            for (radius, opacity) in [(13.0, 0.14), (9.0, 0.3), (5.0, 1.0)] {
                ui.painter_at(rect).circle_filled(socket, radius, SOCKET.gamma_multiply(opacity));
            }
        }
        self.overlays_ui(ui, rect, sight.refusal.as_deref(), tool.advice(step));
    }

    pub fn settle_for(&mut self, seconds: f64) {
        if let Some(stand) = &mut self.stand {
            let has_failed = stand.settle_for(seconds).is_err();
            if !has_failed {
                self.world_from_bot = stand.world_from_design();
            }
            self.stand.take_if(|stand| has_failed || stand.is_at_rest());
        }
    }

    /// It is framed when its footprint changes, and not for each part.
    fn frame(&mut self, layout: &Layout, is_asked: bool) {
        let skin = layout.bot.chassis.skin().bounds();
        let footprint = Aabb { max: skin.max.with_y(0.0), ..skin };
        if self.framed.replace(footprint) != Some(footprint) || is_asked {
            let reach = |bounds: OrientedBox| {
                Aabb::of([bounds.centre]).grown(0.6 * bounds.half_extents.max_element())
            };
            let whole = layout
                .parts
                .iter()
                .filter_map(|placed| placed.bounds())
                .map(reach)
                .fold(skin.grown(0.05), Aabb::union);
            self.orbit = Orbit::default().framing(whole);
            self.orbit.angles[1] = 0.68;
        }
    }

    fn overlays_ui(&mut self, ui: &mut Ui, rect: Rect, refusal: Option<&str>, advice: &str) {
        look::floating(ui, rect, Align2::LEFT_TOP, |ui| {
            ui.horizontal(|ui| {
                look::toggle(ui, &mut self.is_see_through, Icon::Eye, "See through");
                if ui.button("From above").clicked() {
                    self.orbit.angles = [std::f32::consts::PI, 1.55];
                }
                if look::icon_button(ui, Icon::Scan, "Frame it all (Home)").clicked() {
                    self.framed = None;
                }
            });
        });
        match refusal.or(self.shell.error()) {
            Some(refusal) => look::floating_remark(ui, rect, Align2::CENTER_BOTTOM, Tone::Bad, refusal),
            None => look::floating(ui, rect, Align2::CENTER_BOTTOM, |ui| look::hint(ui, advice)),
        }
    }
}
