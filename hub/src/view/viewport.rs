//! A rectangle that shows a picture, and has it drawn again only when it changes.

use eframe::egui::{self, Color32, ColorImage, Pos2, Rect, Response, Sense, TextureHandle, Ui, WidgetInfo};
use glam::{Vec2, Vec3};
use pitcrew_capture::Size;
use pitcrew_geometry::Ray;
use pitcrew_render::{Camera, Frame, Look};

use crate::look::{self, Palette};
use crate::shared::Shared;
use crate::work::Latest;

/// With no GPU, a picture that is changing has at most this many pixels.
const DRAFT_PIXELS: f32 = 260_000.0;

/// All that a view depends on.
pub trait Picture: Clone + PartialEq + Send + 'static {
    /// It is called off the window's thread.
    fn frame(&self, size: Size, look: Look) -> Frame;
}

pub struct Viewport<P> {
    /// It is for the picture, its size, and whether it is a draft.
    drawing: Latest<(P, Size, bool), (std::sync::Arc<ColorImage>, Camera)>,
    /// What was last asked for.
    order: Option<(P, Size, bool)>,
    texture: Option<TextureHandle>,
    rect: Rect,
}

impl<P> Default for Viewport<P> {
    fn default() -> Self {
        Self { drawing: Latest::default(), order: None, texture: None, rect: Rect::NOTHING }
    }
}

impl<P: Picture> Viewport<P> {
    /// Takes the mouse in a rectangle. Call it before the view is moved, and [`Self::paint`] after.
    pub fn sense(&mut self, ui: &mut Ui, rect: Rect, name: &str) -> Response {
        self.rect = rect;
        let response = ui.interact(rect, ui.make_persistent_id(name), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, name));
        response
    }

    pub fn paint(&mut self, ui: &mut Ui, picture: P, shared: &Shared) {
        let pixels = (self.rect.size() * ui.pixels_per_point()).round();
        let size = Size([pixels.x, pixels.y].map(|side| side.clamp(16.0, 4096.0) as u32));
        let is_draft = match &self.order {
            Some((last, last_size, _)) if (last, *last_size) != (&picture, size) => {
                shared.offscreen.is_slow()
            }
            Some((.., true)) => {
                self.drawing.running().is_some() || ui.input(|input| input.pointer.any_down())
            }
            _ => false,
        };
        let order = self.order.insert((picture, size, is_draft)).clone();
        let has_come = self.drawing.want(order, |(picture, size, _)| {
            let (picture, offscreen) = (picture.clone(), shared.offscreen.clone());
            let (size, look) = if is_draft { (shrunk(*size), Look::Rough) } else { (*size, Look::Smooth) };
            shared.workers.start_alone(move |_| {
                let frame = picture.frame(size, look);
                Ok((offscreen.render(&frame, look)?.into(), frame.camera))
            })
        });
        if let Some((image, _)) = self.drawing.value().filter(|_| has_come) {
            self.texture = Some(ui.ctx().load_texture("view", image.clone(), egui::TextureOptions::LINEAR));
            if is_draft {
                ui.ctx().request_repaint();
            }
        }

        let painter = ui.painter_at(self.rect);
        match &self.texture {
            Some(texture) => painter.image(texture.id(), self.rect, look::WHOLE, Color32::WHITE),
            None => painter.rect_filled(self.rect, 0, Palette::of(ui).stage),
        };
        if let Some(error) = self.drawing.error() {
            look::floating_remark(ui, self.rect, egui::Align2::CENTER_CENTER, look::Tone::Bad, error);
        }
    }

    /// Where a point of the world is in the picture that is showing, which may be a little behind the view.
    pub fn place_of(&self, point: Vec3) -> Option<Pos2> {
        let pixel = self.drawing.value()?.1.pixel(point, self.extent())?;
        Some(self.rect.min + egui::vec2(pixel.x, pixel.y)).filter(|&place| self.rect.contains(place))
    }

    /// What is under a place in that picture.
    pub fn ray(&self, place: Pos2) -> Option<Ray> {
        let offset = place - self.rect.min;
        Some(self.drawing.value()?.1.ray(Vec2::new(offset.x, offset.y), self.extent()))
    }

    /// That picture's.
    pub fn camera(&self) -> Option<Camera> {
        Some(self.drawing.value()?.1)
    }

    fn extent(&self) -> Vec2 {
        Vec2::new(self.rect.width(), self.rect.height())
    }
}

fn shrunk(Size(size): Size) -> Size {
    let scale = (DRAFT_PIXELS / (size[0] * size[1]) as f32).sqrt().min(1.0);
    Size(size.map(|side| (side as f32 * scale).ceil() as u32))
}
