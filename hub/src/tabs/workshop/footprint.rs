//! The first step: drawing a footprint on the grid, or starting from a preset.

use eframe::egui::{
    self, Align2, FontId, Key, Painter, Pos2, Rect, Response, Sense, Shape, Stroke, Ui, WidgetInfo, vec2,
};
use glam::{DVec2, DVec3, Vec3Swizzles};
use pitcrew_bakers::Asset;
use pitcrew_kit::placement::{GRID, on_grid};
use pitcrew_kit::{Chassis, Footprint, FootprintError};

use super::bench::Judged;
use super::file;
use super::step::Build;
use crate::Tab;
use crate::look::{self, Icon, Palette, Tone};
use crate::request::Request;
use crate::shared::Shared;
use crate::tabs::thumbnails::Thumbnails;

pub const OUTLINES: [(&str, &[[f64; 2]]); 3] = [
    ("Box", &[[0.2, -0.25], [0.2, 0.25], [-0.2, 0.25], [-0.2, -0.25]]),
    ("Arrow", &[[0.2, -0.25], [0.2, 0.1], [0.05, 0.3], [-0.05, 0.3], [-0.2, 0.1], [-0.2, -0.25]]),
    (
        "Fork",
        &[
            [0.2, -0.25],
            [0.2, 0.25],
            [0.05, 0.25],
            [0.05, 0.05],
            [-0.05, 0.05],
            [-0.05, 0.25],
            [-0.2, 0.25],
            [-0.2, -0.25],
        ],
    ),
];

/// The grid that a footprint is drawn on, seen from above with the nose up.
#[derive(Default)]
pub struct Board {
    centre: Pos2,
    /// Points to a metre.
    scale: f32,
    /// The corner that is being dragged.
    held: Option<usize>,
    /// Why the last change could not be made.
    refusal: Option<FootprintError>,
}

pub fn panel_ui(
    ui: &mut Ui,
    build: &mut Build,
    board: &mut Board,
    thumbnails: &mut Thumbnails,
    shared: &mut Shared,
) {
    ui.label(match build.sketch {
        Some(_) => "Click the grid to set each corner of the chassis. Click the first again to close it.",
        None => "Drag a corner to move it, or right-click to remove it. Click the grid to add one.",
    });
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (name, corners) in OUTLINES {
            if ui.button(name).clicked() {
                board.set(build, corners.iter().copied().map(DVec2::from).collect());
            }
        }
        if look::button(ui, Icon::Eraser, "Redraw").clicked() {
            (build.sketch, board.refusal) = (Some(Vec::new()), None);
        }
    });
    look::section(ui, "Or start from a preset");
    look::tiles(ui, 88.0, file::presets(), |ui, preset, width| {
        let paint = |ui: &Ui, rect| {
            thumbnails.paint(ui, rect, [&preset.file.label(), ""], &Asset::Bot(preset.clone()), shared)
        };
        if look::tile(ui, vec2(width, 100.0), &look::in_words(&preset.name), false, paint).clicked() {
            shared.ask(Request::CopyBot(preset.file.clone()));
        }
    });
}

impl Board {
    pub fn place_of(&self, point: DVec2) -> Pos2 {
        self.centre - vec2(point.x as f32, point.y as f32) * self.scale
    }

    fn nearest_to(&self, place: Pos2) -> DVec2 {
        let offset = (self.centre - place) / self.scale;
        on_grid(DVec2::new(offset.x.into(), offset.y.into()))
    }

    /// If they make no footprint, the bot keeps the one that it has.
    fn set(&mut self, build: &mut Build, corners: Vec<DVec2>) {
        let footprint = Footprint::try_from(Vec::from_iter(corners.iter().map(DVec2::to_array)));
        self.refusal =
            footprint.map(|footprint| (build.bot.chassis.footprint, build.sketch) = (footprint, None)).err();
    }

    pub fn ui(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        build: &mut Build,
        judged: Option<&Judged>,
        shared: &Shared,
    ) {
        let response = ui.interact(rect, ui.make_persistent_id("board"), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, "Footprint grid"));
        let corners = build.sketch.clone().unwrap_or_else(|| build.bot.chassis.footprint.corners().to_vec());
        if self.held.is_none() {
            let reach = corners.iter().map(|corner| corner.abs().max_element() + 0.12).fold(0.47, f64::max);
            (self.centre, self.scale) = (rect.center(), rect.size().min_elem() / 2.0 / reach as f32);
        }
        let aim =
            response.hover_pos().or(response.interact_pointer_pos()).map(|place| self.nearest_to(place));
        if build.sketch.is_some() && shared.has_keys(Tab::Workshop) && look::pressed(ui, Key::Enter) {
            self.set(build, corners);
        } else if let Some(aim) = aim {
            if build.sketch.is_some() {
                self.draw(&response, aim, corners, build)
            } else {
                self.reshape(&response, aim, corners, build)
            }
        }
        self.held.take_if(|_| !response.dragged());

        let (painter, palette) = (ui.painter_at(rect), Palette::of(ui));
        self.paint_grid(&painter, rect, palette);
        match &build.sketch {
            Some(corners) => self.paint_outline(&painter, corners, aim, palette),
            None => self.paint_chassis(&painter, &build.bot.chassis, judged, palette),
        }
        if let Some(aim) = aim {
            painter.circle_stroke(self.place_of(aim), 8.0, (1.5, palette.strong));
        }
        if let Some(refusal) = &self.refusal {
            let text = if let FootprintError::Crossing(..) = refusal {
                "its sides would cross".to_owned()
            } else {
                refusal.to_string()
            };
            look::floating_remark(
                ui,
                rect,
                Align2::CENTER_BOTTOM,
                Tone::Bad,
                &format!("That is no footprint: {text}."),
            );
        }
    }

    fn draw(&mut self, response: &Response, aim: DVec2, mut corners: Vec<DVec2>, build: &mut Build) {
        if response.clicked() && corners.len() > 2 && corners[0] == aim {
            return self.set(build, corners);
        } else if response.clicked() && !corners.contains(&aim) {
            corners.push(aim);
        } else if response.secondary_clicked() {
            corners.pop();
            self.refusal = None;
        }
        build.sketch = Some(corners);
    }

    fn reshape(&mut self, response: &Response, aim: DVec2, mut corners: Vec<DVec2>, build: &mut Build) {
        let at = |point: DVec2| corners.iter().position(|&corner| corner == point);
        if let Some(start) =
            response.ctx.input(|input| input.pointer.press_origin()).filter(|_| response.drag_started())
        {
            self.held = at(self.nearest_to(start));
        }
        match (self.held, at(aim)) {
            (Some(held), None) if held < corners.len() => corners[held] = aim,
            (None, Some(corner)) if response.secondary_clicked() => _ = corners.remove(corner),
            (None, None) if response.clicked() => {
                let detour =
                    |[from, to]: &[DVec2; 2]| from.distance(aim) + aim.distance(*to) - from.distance(*to);
                let sides = build.bot.chassis.footprint.sides().enumerate();
                let nearest =
                    sides.min_by(|a, b| detour(&a.1).total_cmp(&detour(&b.1))).map_or(0, |(side, _)| side);
                corners.insert(nearest + 1, aim);
            }
            _ => return,
        }
        self.set(build, corners);
    }

    fn paint_grid(&self, painter: &Painter, rect: Rect, palette: &Palette) {
        let count = (rect.size().max_elem() / 2.0 / self.scale / GRID as f32) as i32;
        for line in -count..=count {
            let place = self.place_of(DVec2::splat(f64::from(line) * GRID));
            let stroke = Stroke::new(1.0, palette.weak.gamma_multiply(if line == 0 { 0.55 } else { 0.16 }));
            painter.vline(place.x, rect.y_range(), stroke);
            painter.hline(rect.x_range(), place.y, stroke);
        }
        let font = FontId::proportional(13.0);
        painter.text(
            rect.center_top() + vec2(8.0, 10.0),
            Align2::LEFT_TOP,
            format!("{} Front", Icon::ArrowUp.unicode()),
            font.clone(),
            palette.text,
        );
        painter.text(
            rect.left_bottom() + vec2(12.0, -10.0),
            Align2::LEFT_BOTTOM,
            format!("Each square is {} mm", 1000.0 * GRID),
            font,
            palette.weak,
        );
    }

    /// It goes on from its last corner to `next`.
    fn paint_outline(&self, painter: &Painter, corners: &[DVec2], next: Option<DVec2>, palette: &Palette) {
        let path: Vec<DVec2> = corners.iter().copied().chain(next).collect();
        for &[from, to] in path.array_windows().filter(|[from, to]| from != to) {
            painter.line_segment([from, to].map(|end| self.place_of(end)), (2.5, palette.accent));
            let aside = (to - from).perp().normalize();
            let aside = aside * aside.dot(from + to).signum() * 20.0 / f64::from(self.scale);
            let length = format!("{:.0}", 1000.0 * from.distance(to));
            painter.text(
                self.place_of(from.midpoint(to) + aside),
                Align2::CENTER_CENTER,
                length,
                FontId::proportional(11.5),
                palette.text,
            );
        }
        for &corner in corners.iter() {
            painter.circle(self.place_of(corner), 5.0, palette.strong, (2.0, palette.accent));
        }
    }

    fn paint_chassis(
        &self,
        painter: &Painter,
        chassis: &Chassis,
        judged: Option<&Judged>,
        palette: &Palette,
    ) {
        let (skin, mut lid) = (chassis.skin(), egui::Mesh::default());
        for point in skin.positions.iter() {
            lid.colored_vertex(self.place_of(point.xz()), palette.accent.gamma_multiply(0.16));
        }
        let upward = (0..skin.triangles.len()).filter(|&triangle| skin.area_vector(triangle).y > 1e-12);
        lid.indices.extend(upward.flat_map(|triangle| skin.triangles[triangle]));
        painter.add(Shape::mesh(lid));
        for bounds in
            judged.into_iter().flat_map(|judged| &judged.layout.parts).filter_map(|placed| placed.bounds())
        {
            let reach = DVec2::from([DVec3::X, DVec3::Z].map(|axis| bounds.reach(axis)));
            let near = self.place_of(bounds.centre.xz() - reach);
            let rect = Rect::from_two_pos(near, self.place_of(bounds.centre.xz() + reach));
            let fill = palette.weak.gamma_multiply(0.2);
            painter.rect(rect, 2, fill, (1.0, palette.weak), egui::StrokeKind::Inside);
        }
        let corners = chassis.footprint.corners();
        self.paint_outline(painter, corners, corners.first().copied(), palette);
    }
}
