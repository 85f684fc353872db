//! The selected body's axis, with handles: the middle one moves it, and each end swings it.

use eframe::egui::{self, Color32, Sense, Ui, WidgetInfo, vec2};
use glam::DVec3;
use pitcrew_geometry::Axis;

use super::picture::FitView;
use crate::look;
use crate::view::{SELECTED, Viewport};

/// A direction within about 8° of one of the model's axes is taken to be that.
const SNAP: f64 = 0.99;

/// `reach` is how far each end is from the middle, in metres. Returns the axis that a drag has ended on.
pub fn ui(ui: &mut Ui, viewport: &Viewport<FitView>, stated: Axis, reach: f64) -> Option<Axis> {
    let id = ui.make_persistent_id("dragged axis");
    let (mut axis, mut dropped) = (ui.data(|data| data.get_temp(id)).unwrap_or(stated), None);
    let handles = [("Axis tail", -1.0), ("Axis head", 1.0), ("Axis middle", 0.0)];
    let place = |axis: Axis, side: f64| viewport.place_of(axis.at(side * reach).as_vec3());
    for (name, side) in handles {
        let Some(centre) = place(axis, side) else { continue };
        let response =
            ui.interact(egui::Rect::from_center_size(centre, vec2(18.0, 18.0)), id.with(name), Sense::drag());
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, name));
        let pointer = response
            .interact_pointer_pos()
            .filter(|_| response.dragged() && response.drag_delta() != egui::Vec2::ZERO);
        if let Some((ray, camera)) = pointer.and_then(|at| viewport.ray(at)).zip(viewport.camera()) {
            let (held, ahead) = (axis.at(side * reach), camera.axes()[2].as_dvec3());
            axis = moved(axis, side, ray.at((held - ray.origin).dot(ahead) / ray.direction.dot(ahead)));
            ui.data_mut(|data| data.insert_temp(id, axis));
        }
        if response.on_hover_cursor(egui::CursorIcon::Grab).drag_stopped() && axis != stated {
            ui.data_mut(|data| data.remove::<Axis>(id));
            dropped = Some(axis);
        }
    }
    let colour = look::colour32(SELECTED);
    if let Some((tail, head)) = place(axis, -1.0).zip(place(axis, 1.0)) {
        ui.painter().line_segment([tail, head], (5.0, Color32::BLACK));
        ui.painter().line_segment([tail, head], (2.5, Color32::WHITE));
    }
    for (centre, side) in handles.iter().filter_map(|&(_, side)| Some((place(axis, side)?, side))) {
        ui.painter().circle(
            centre,
            if side == 0.0 { 7.0 } else { 5.5 },
            if side > 0.0 { Color32::WHITE } else { colour },
            (1.5, Color32::BLACK),
        );
    }
    dropped
}

fn moved(axis: Axis, side: f64, to: DVec3) -> Axis {
    if side == 0.0 {
        return Axis { point: to, ..axis };
    }
    let direction = ((to - axis.point) * side).normalize_or(axis.direction);
    let nearest = DVec3::AXES[direction.abs().max_position()] * direction.signum() + 0.0;
    Axis { direction: if nearest.dot(direction) > SNAP { nearest } else { direction }, ..axis }
}
