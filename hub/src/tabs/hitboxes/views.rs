//! The four views, what the mouse does in them, and what moves in them.

use eframe::egui::{self, Align2, FontId, Key, Rect, Ui, vec2};
use glam::{DAffine3, DVec3};
use pitcrew_arena::design::FRAME;
use pitcrew_bakers::Asset;
use pitcrew_colliders::Body;
use pitcrew_geometry::{Aabb, Axis};
use pitcrew_project::BotEntry;

use super::picture::{FitView, HeatMap, Layer, ViewState};
use super::scene::{DrawnPart, FitScene, Hit};
use super::section::{self, Section};
use super::tool::Tool;
use super::tree::{self, Tree};
use super::{Editing, handles};
use crate::Tab;
use crate::look::{self, Icon, Palette, Tone};
use crate::shared::{Clock, Shared};
use crate::tabs::asset_preview::{AssetPreview, PreviewScene};
use crate::tabs::drops::Drops;
use crate::view::{Orbit, Same, Side, Viewport};
use crate::work::{Latest, Workspace};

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
    pub framed: Option<Aabb>,
    pub tool: Tool,
    /// A body, and the angle in radians that it is held at for this frame.
    pub held_at: Option<(usize, f64)>,
    /// What the context menu is about.
    pointed_at: Option<Hit>,
    pub heat: Latest<Same<FitScene>, Same<HeatMap>>,
    section: Latest<(Same<FitScene>, Axis), Same<Section>>,
    pub baked: Latest<(BotEntry, Workspace), Same<PreviewScene>>,
    viewports: [Viewport<FitView>; 4],
}

#[derive(Clone, Default, PartialEq)]
pub enum Motion {
    #[default]
    Still,
    Spinning,
    /// One body alone.
    Turning(String),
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

    /// Taking the one that is held puts it down.
    pub fn take(&mut self, tool: Tool) {
        match &tool {
            Tool::Select | Tool::Axis => {}
            _ => self.sight.selection = Default::default(),
        }
        self.sight.layer = match (&tool, self.sight.layer) {
            (Tool::Sticker(_), _) => Layer::Look,
            (Tool::Select, layer) | (_, layer @ Layer::Both) => layer,
            _ => Layer::Cad,
        };
        (self.tool, self.motion) = (if self.tool == tool { Tool::Select } else { tool }, Motion::Still);
    }

    pub fn place_of(&self, point: DVec3) -> Option<egui::Pos2> {
        self.viewports[0].place_of(point.as_vec3())
    }

    /// The section's, unless a layer that has none is shown.
    pub fn plane(&self, scene: &FitScene) -> Option<Axis> {
        let plane = self.sight.section.filter(|_| !matches!(self.sight.layer, Layer::Error | Layer::Look))?;
        Some(plane.facing(scene.model().bounds(), self.sight.orbit.toward_eye().as_dvec3()))
    }

    /// One that the rig does not have yet has only its name and its parts.
    pub fn selected_body(&self, scene: &FitScene) -> Option<Body> {
        let (name, parts) =
            (self.sight.selection.body.clone()?, self.sight.selection.parts.iter().cloned().collect());
        Some(scene.body(&name).map_or(Body { name, parts, ..Body::default() }, |(_, body)| body.clone()))
    }

    pub fn ui(&mut self, ui: &mut Ui, rect: Rect, tree: &mut Tree, editing: &mut Editing) {
        let (scene, has_keys) = (editing.scene, editing.shared.has_keys(Tab::Hitboxes));
        let bounds = scene.model().bounds();
        if self.framed.replace(bounds) != Some(bounds) || (has_keys && look::pressed(ui, Key::Home)) {
            (self.sight.orbit, self.sight.uncovers_worst) =
                (Orbit::default().framing(bounds.grown(0.03 * bounds.diagonal())), false);
        }
        if has_keys && look::pressed(ui, Key::Escape) && std::mem::take(&mut self.tool) == Tool::Select {
            self.sight.selection = Default::default();
        }
        self.advance(scene, editing.shared);
        self.prepare(editing);

        let (main, strip) = rect
            .split_top_bottom_at_y((rect.bottom() - (0.24 * rect.height()).min(rect.width() / 3.0)).round());
        let edge = |index: f32| strip.lerp_inside(vec2(index / 3.0, 0.0)).x.round();
        let third = |index: f32| Rect::from_x_y_ranges(edge(index)..=edge(index + 1.0), strip.y_range());
        let rects = [main, third(0.0), third(1.0), third(2.0)];
        (0..SIDES.len()).for_each(|index| self.take_mouse(ui, index, rects[index], tree, editing));
        let picture = self.picture(ui, editing);
        (0..SIDES.len())
            .for_each(|index| self.paint(ui, index, rects[index], picture.clone(), editing.shared));
        self.axis_ui(ui, editing);
        self.overlays_ui(ui, main, editing);
    }

    /// Works out in the background what the layer that is shown needs.
    fn prepare(&mut self, Editing { scene, fitting, shared, .. }: &Editing) {
        if self.sight.layer == Layer::Error && scene.set.is_some() {
            self.heat.compute((*scene).clone(), &shared.workers, |scene, status| {
                HeatMap::of(scene.set.as_ref().ok_or("it has no fit")?, status).map(Same::new)
            });
        }
        if self.sight.layer == Layer::Look && fitting.finished().is_some() {
            self.baked.compute(
                (fitting.entry(), shared.workspace.clone()),
                &shared.workers,
                |(bot, workspace), status| match AssetPreview::of(&Asset::Bot(bot), &workspace, status)? {
                    AssetPreview::Scene(scene) => Ok(scene),
                    _ => Err("it has no model".into()),
                },
            );
        }
        if let Some(plane) = self.plane(scene) {
            self.section.compute(((*scene).clone(), plane), &shared.workers, |(scene, plane), _| {
                Ok(Same::new(Section::of(&scene, plane)))
            });
        }
    }

    fn picture(&self, ui: &Ui, Editing { scene, fitting, .. }: &Editing) -> FitView {
        let section = self.section.value().filter(|it| it.scene == **scene && self.plane(scene).is_some());
        FitView {
            scene: (*scene).clone(),
            heat: self.heat.fresh().filter(|_| self.sight.layer == Layer::Error).cloned(),
            section: section.cloned(),
            baked: self
                .baked
                .value()
                .filter(|_| self.sight.layer == Layer::Look && scene.set.is_some())
                .cloned(),
            keep_outs: fitting.robot_file().map(|file| file.keep_outs(scene.model())).unwrap_or_default(),
            sight: self.sight.clone(),
            side: Side::Free,
            backdrop: Palette::of(ui).backdrop(),
        }
    }

    fn axis_ui(&self, ui: &mut Ui, Editing { scene, editor, .. }: &mut Editing) {
        let body = self.selected_body(scene).filter(|_| self.tool == Tool::Select);
        let Some((axis, body)) = body.and_then(|body| Some((editor.axis_of(&body)?, body))) else { return };
        if let Some(moved) =
            handles::ui(ui, &self.viewports[0], axis, 0.22 * scene.model().bounds().diagonal())
        {
            editor.state_axis_of(&body, moved);
        }
    }

    fn advance(&mut self, scene: &FitScene, shared: &Shared) {
        self.sight.shows_axes = self.motion == Motion::Spinning;
        let alone = |body: usize, pose: DAffine3| {
            let moves = |index: usize| {
                index == body
                    || scene.set.as_ref().and_then(|set| set.parent_of(&set.bodies[index])) == Some(body)
            };
            Vec::from_iter(
                (0..scene.bodies().len()).map(|index| if moves(index) { pose } else { DAffine3::IDENTITY }),
            )
        };
        if let Some((body, angle)) = self.held_at.take() {
            let joint = scene.bodies()[body].joint.as_ref();
            self.sight.poses =
                alone(body, joint.map(|it| Axis::from(it.axis).rotation(angle)).unwrap_or_default());
            return;
        }
        if matches!(&self.motion, Motion::Turning(name) if Some(name) != self.sight.selection.body.as_ref()) {
            self.motion = Motion::Still;
        }
        self.sight.poses = match &self.motion {
            Motion::Still => Vec::new(),
            Motion::Turning(name) => {
                self.seconds += self.clock.tick(shared);
                scene
                    .body(name)
                    .map(|(body, _)| alone(body, scene.spun(self.seconds)[body]))
                    .unwrap_or_default()
            }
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

    fn take_mouse(&mut self, ui: &mut Ui, index: usize, rect: Rect, tree: &mut Tree, editing: &mut Editing) {
        let ((side, name), scene) = (SIDES[index], editing.scene);
        let response = self.viewports[index].sense(ui, rect, &format!("{name} view"));
        self.sight.orbit.steer(&response, side);
        let is_clicked = response.clicked() || response.secondary_clicked();
        let hit =
            response.interact_pointer_pos().filter(|_| is_clicked).and_then(|at| self.hit(index, at, scene));
        match hit {
            _ if response.secondary_clicked() => {
                (self.pointed_at, self.tool) = (hit, Tool::Select);
                if hit.is_some_and(|hit| !self.sight.selection.parts.contains(&scene.parts[hit.part].id)) {
                    tree.pick(hit.map(|hit| &scene.parts[hit.part]), scene, &mut self.sight, false);
                }
            }
            _ if response.clicked() && self.tool == Tool::Select => {
                tree.pick(
                    hit.map(|hit| &scene.parts[hit.part]),
                    scene,
                    &mut self.sight,
                    ui.input(|it| it.modifiers.command),
                );
            }
            Some(hit) => {
                let up = self.sight.orbit.camera(side, 1.0).axes()[1].as_dvec3();
                match self.tool.apply(hit, up, self.selected_body(scene).as_ref(), &mut editing.editor) {
                    Ok(()) => self.tool = Tool::Select,
                    Err(advice) => editing.shared.notices.post(Tone::Plain, advice, None),
                }
            }
            None => {}
        }
        look::context_menu(&response, |ui| {
            let Some(hit) = self.pointed_at else { return self.framing_ui(ui) };
            if look::item(ui, Icon::ArrowDownToLine, "This face is down") {
                editing.editor.stand_on(hit.normal);
            }
            if look::item(ui, Icon::ArrowUpFromLine, "This face is the front") {
                editing.editor.face(hit.normal);
            }
            ui.separator();
            tree::selection_menu(ui, &mut self.sight, editing);
        });
    }

    fn framing_ui(&mut self, ui: &mut Ui) {
        self.framed.take_if(|_| look::item(ui, Icon::Scan, "Frame it all"));
        if look::item(ui, Icon::Eye, "Show all parts") {
            self.sight.hidden.clear();
        }
    }

    /// A tool takes what is selected before a ghost that is in front of it.
    fn hit(&self, view: usize, at: egui::Pos2, scene: &FitScene) -> Option<Hit> {
        let (ray, ViewState { poses, hidden, selection, .. }) = (self.viewports[view].ray(at)?, &self.sight);
        let ray = self.plane(scene).map_or(ray, |plane| section::beyond(ray, plane));
        let is_first = |part: &DrawnPart| self.tool == Tool::Axis && selection.parts.contains(&part.id);
        scene.pick(ray, poses, is_first).or_else(|| scene.pick(ray, poses, |part| !hidden.contains(&part.id)))
    }

    fn paint(&mut self, ui: &mut Ui, index: usize, rect: Rect, picture: FitView, shared: &Shared) {
        let ((side, name), palette, viewport) = (SIDES[index], Palette::of(ui), &mut self.viewports[index]);
        let scene = picture.scene.clone();
        viewport.paint(ui, FitView { side, ..picture }, shared);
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
}
