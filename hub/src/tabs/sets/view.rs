//! The view of the set, and what floats over it.

use eframe::egui::{self, Align2, Key, Rect, Ui};
use glam::DVec3;
use pitcrew_geometry::Aabb;
use pitcrew_kit::set::{Facing, Surface};

use super::draft::Draft;
use super::kit::Kit;
use super::picture::SetScene;
use super::tool::{PieceTool, ToolMode};
use crate::Tab;
use crate::look::{self, Icon, Palette, Tone};
use crate::shared::Shared;
use crate::view::{Orbit, Same, Side, Viewport};

/// An empty set is seen this far each way from its middle, in metres.
const LEAST_REACH: f64 = 3.0;

#[derive(Default)]
pub struct SetView {
    viewport: Viewport<SetScene>,
    /// With none, the set is framed afresh.
    orbit: Option<Orbit>,
    has_overlay: bool,
    shows_roofs: bool,
}

impl SetView {
    pub fn reframe(&mut self) {
        self.orbit = None;
    }

    pub fn place_of(&self, point: DVec3) -> Option<egui::Pos2> {
        self.viewport.place_of(point.as_vec3())
    }

    pub fn ui(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        kit: &Same<Kit>,
        (draft, tool): (&mut Draft, &mut PieceTool),
        shared: &mut Shared,
    ) {
        let (response, has_keys) = (self.viewport.sense(ui, rect, "Set view"), shared.has_keys(Tab::Sets));
        tool.builder.ceiling = self.ceiling(draft, tool);
        let (ray, before) =
            (response.hover_pos().and_then(|place| self.viewport.ray(place)), draft.set().clone());
        tool.work(ui, &response, ray, draft, has_keys);
        if before != *draft.set() {
            ui.ctx().request_repaint();
        }
        self.orbit.take_if(|_| has_keys && look::pressed(ui, Key::Home));
        let orbit = self.orbit.get_or_insert_with(|| framing(draft.set().bounds()));
        orbit.steer(&response, Side::Free);
        let scene = SetScene::of(kit, draft, tool, self.has_overlay, (*orbit, Palette::of(ui).backdrop()));
        self.viewport.paint(ui, scene, shared);

        look::floating(ui, rect, Align2::LEFT_TOP, |ui| {
            ui.horizontal(|ui| {
                look::toggle(ui, &mut self.has_overlay, Icon::Grid2x2, "Overlay")
                    .on_hover_text("Footprints and open sockets");
                look::toggle(ui, &mut self.shows_roofs, Icon::Eye, "Roofs");
                if ui.button("From above").clicked() {
                    self.orbit.iter_mut().for_each(|orbit| orbit.angles = [0.0, 1.55]);
                }
                if look::icon_button(ui, Icon::Scan, "Frame it all (Home)").clicked() {
                    self.reframe();
                }
            });
        });
        look::floating(ui, rect, Align2::CENTER_BOTTOM, |ui| status_ui(ui, tool));
    }

    /// Roofs are hidden so that the aim reaches what is under them, unless what is in hand goes on one.
    fn ceiling(&self, draft: &Draft, tool: &PieceTool) -> f64 {
        let held = tool.builder.piece().filter(|_| tool.mode != ToolMode::Copy);
        let needs_roofs =
            held.is_some_and(|it| it.surface() == Surface::Roof || it.goes_on == [Facing::Ceiling]);
        let roofs = draft.set().pieces().filter(|(_, it)| it.piece().surface() == Surface::Roof);
        let hidden = roofs.filter(|_| !self.shows_roofs && !needs_roofs);
        hidden.map(|(_, roof)| roof.aabb().min.y).fold(f64::MAX, f64::min)
    }
}

fn framing(set: Aabb) -> Orbit {
    let least = Aabb::of([1.0, -1.0].map(|way| DVec3::new(way, 0.0, way) * LEAST_REACH));
    let whole = if set.diagonal() > 0.0 { set } else { least };
    let mut orbit = Orbit::default().framing(whole.grown(4.0 * LEAST_REACH));
    orbit.close_in(whole.centre(), 0.85 * whole.diagonal().max(least.diagonal()));
    orbit.angles[1] = 0.72;
    orbit
}

fn status_ui(ui: &mut Ui, tool: &PieceTool) {
    let preview = Some(tool.builder.preview()).filter(|_| tool.is_aiming());
    tool.news.iter().for_each(|(tone, news)| look::remark(ui, *tone, news));
    if let Some(preview) = preview {
        if preview.ghosts.len() > 1 {
            let cost: u64 = preview.fitting().map(|it| u64::from(it.piece().cost)).sum();
            ui.label(format!(
                "{} of {} fit, and cost {cost}",
                preview.fitting().count(),
                preview.ghosts.len()
            ));
        }
        preview.reasons.iter().for_each(|reason| look::remark(ui, Tone::Bad, &reason.to_string()));
        preview.hint().into_iter().for_each(|hint| look::remark(ui, Tone::Plain, hint));
    }
    look::hint(ui, tool.advice());
}
