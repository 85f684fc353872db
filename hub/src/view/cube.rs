//! The view cube, which shows which side is seen and turns the view to another.

use std::f32::consts::FRAC_PI_2;

use eframe::egui::{self, Align2, FontId, Pos2, Rect, Sense, Shape, Ui, WidgetInfo, vec2};
use glam::Vec3;

use super::orbit::STEEPEST;
use super::{Orbit, Side};
use crate::look::{self, Icon, Palette};

const FACES: [(&str, Vec3); 6] = [
    ("Front", Vec3::Z),
    ("Back", Vec3::NEG_Z),
    ("Left", Vec3::X),
    ("Right", Vec3::NEG_X),
    ("Top", Vec3::Y),
    ("Bottom", Vec3::NEG_Y),
];
/// Half of a side, and how far off its arrows are, in points.
const HALF: f32 = 23.0;
const ARROWS: f32 = 47.0;

/// Returns the normal of the face that is seen most squarely, which is the one that is lit.
pub fn cube_ui(ui: &mut Ui, centre: Pos2, orbit: &mut Orbit) -> Vec3 {
    let (palette, eye, [right, up, _]) =
        (Palette::of(ui), orbit.toward_eye(), orbit.camera(Side::Free, 1.0).axes());
    let place = |point: Vec3| centre + vec2(point.dot(right), -point.dot(up)) * HALF;
    let nearest = Vec3::AXES[eye.abs().max_position()] * eye.signum();
    for (name, normal) in FACES.into_iter().filter(|(_, normal)| normal.dot(eye) > 0.05) {
        let (across, along) = normal.any_orthonormal_pair();
        let corners =
            [across + along, along - across, -across - along, across - along].map(|it| place(normal + it));
        let target = Rect::from_center_size(place(normal), 0.6 * Rect::from_points(&corners).size());
        let response = ui.interact(target, ui.make_persistent_id(("cube", name)), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, format!("{name} of the cube")));
        let fill = match () {
            () if response.hovered() => palette.hovered,
            () if normal == nearest => palette.wash,
            () => palette.card,
        };
        ui.painter().add(Shape::convex_polygon(corners.to_vec(), fill, (1.0, palette.weak)));
        if normal.dot(eye) > 0.4 {
            ui.painter().text(
                place(normal),
                Align2::CENTER_CENTER,
                name,
                FontId::proportional(10.5),
                palette.strong,
            );
        }
        if response.clicked() {
            orbit.look_from(normal);
        }
    }
    let arrows = [
        (Icon::ChevronLeft, "Look from further left", [-1.0, 0.0]),
        (Icon::ChevronRight, "Look from further right", [1.0, 0.0]),
        (Icon::ChevronUp, "Look from higher", [0.0, 1.0]),
        (Icon::ChevronDown, "Look from lower", [0.0, -1.0]),
    ];
    for (icon, name, [round, rise]) in arrows {
        let rect = Rect::from_center_size(centre + vec2(round, -rise) * ARROWS, vec2(24.0, 24.0));
        if look::icon_button(&mut ui.new_child(egui::UiBuilder::new().max_rect(rect)), icon, name).clicked() {
            let [yaw, pitch] = orbit.angles.map(|angle| (angle / FRAC_PI_2).round());
            orbit.angles =
                [(yaw + round) * FRAC_PI_2, ((pitch + rise) * FRAC_PI_2).clamp(-STEEPEST, STEEPEST)];
        }
    }
    nearest
}
