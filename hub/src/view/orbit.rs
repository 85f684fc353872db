//! Where a view looks from, and how the mouse changes that.

use eframe::egui::{PointerButton, Response};
use glam::Vec3;
use pitcrew_capture::stage::exhibit::looking_from;
use pitcrew_geometry::Aabb;
use pitcrew_render::{Camera, Lens};

/// In radians for each point that the mouse moves.
const TURNING: f32 = 0.008;
/// Straight down, it would have no horizon to keep level.
pub const STEEPEST: f32 = 1.55;

/// Views from every side share one, and so move together.
#[derive(Clone, Copy, Debug, PartialEq, smart_default::SmartDefault)]
pub struct Orbit {
    pub focus: Vec3,
    /// How much is seen across the picture's shorter side, in metres.
    #[default(1.0)]
    pub span: f32,
    /// Round from +z and up, in radians.
    #[default([-0.7, 0.5])]
    pub angles: [f32; 2],
    /// The diagonal of what is on show.
    #[default(1.0)]
    size: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// From the orbit's angles, in perspective.
    Free,
    Front,
    Right,
    Top,
}

impl Orbit {
    /// From the same angles, with all of a box in view.
    pub fn framing(self, bounds: Aabb) -> Self {
        let size = (bounds.diagonal() as f32).max(1e-4);
        Self { focus: bounds.centre().as_vec3(), span: 0.95 * size, size, ..self }
    }

    /// It sees what a camera does at its focus, in a picture of some shape.
    pub fn of(camera: Camera, aspect: f32) -> Self {
        let span = aspect.min(1.0) / camera.scale_at(camera.focus);
        let mut orbit = Self { focus: camera.focus, span, size: 4.0 * span, ..Self::default() };
        orbit.look_from(camera.eye - camera.focus);
        orbit
    }

    pub fn look_from(&mut self, direction: Vec3) {
        let direction = direction.normalize_or(Vec3::Z);
        self.angles = [direction.x.atan2(direction.z), direction.y.asin().clamp(-STEEPEST, STEEPEST)];
    }

    /// From its focus.
    pub fn toward_eye(&self) -> Vec3 {
        looking_from(self.angles[0], self.angles[1]).eye
    }

    /// From the same angles, with some metres round a point in view.
    pub fn close_in(&mut self, point: glam::DVec3, span: f64) {
        (self.focus, self.span) = (point.as_vec3(), (span as f32).max(0.02 * self.size));
    }

    pub fn camera(&self, side: Side, aspect: f32) -> Camera {
        let (height, free) = (self.span / aspect.min(1.0), looking_from(self.angles[0], self.angles[1]));
        let square_on = |from: Vec3, up| Camera {
            eye: self.focus + from * 2.0 * self.size,
            focus: self.focus,
            up,
            lens: Lens::Orthographic(height),
        };
        match side {
            Side::Free => Camera {
                eye: self.focus + free.eye * height * free.scale_at(free.focus),
                focus: self.focus,
                ..free
            },
            Side::Front => square_on(Vec3::Z, Vec3::Y),
            Side::Right => square_on(Vec3::NEG_X, Vec3::Y),
            Side::Top => square_on(Vec3::Y, Vec3::X),
        }
    }

    /// A drag turns a free view, and slides any other. So does one with Shift or another button. The wheel zooms.
    pub fn steer(&mut self, response: &Response, side: Side) {
        let (drag, rect) = (response.drag_delta(), response.rect);
        let (is_shifted, zoom) = response.ctx.input(|input| {
            (input.modifiers.shift, input.zoom_delta() * (input.smooth_scroll_delta.y / 300.0).exp())
        });
        let [right, up, _] = self.camera(side, rect.aspect_ratio()).axes();
        let in_world = |offset: eframe::egui::Vec2, span: f32| {
            (right * offset.x - up * offset.y) * span / rect.size().min_elem()
        };
        if side == Side::Free && response.dragged_by(PointerButton::Primary) && !is_shifted {
            self.angles = [
                self.angles[0] - TURNING * drag.x,
                (self.angles[1] + TURNING * drag.y).clamp(-STEEPEST, STEEPEST),
            ];
        } else if response.dragged() {
            self.focus -= in_world(drag, self.span);
        }
        if let Some(pointer) = response.hover_pos().filter(|_| zoom != 1.0) {
            let span = (self.span / zoom).clamp(0.02 * self.size, 6.0 * self.size);
            // What is under the pointer stays there.
            (self.focus, self.span) =
                (self.focus + in_world(pointer - rect.center(), self.span - span), span);
        }
    }
}
