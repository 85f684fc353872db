//! How a tab's space is shared out.

use eframe::egui;
use eframe::egui::{
    Align, Align2, CentralPanel, Frame, Label, Layout, Margin, Panel, Rect, RichText, ScrollArea, Sense,
    Stroke, Ui, UiBuilder, Vec2, vec2,
};

use super::{Icon, Palette, bold, icon_button};

const NARROWEST_SIDE: f32 = 200.0;
/// A side panel folds away when it would leave less than this for the middle.
const NARROWEST_MIDDLE: f32 = 280.0;

/// A panel that may be resized, and takes at most two fifths of the tab. In a narrow tab it is a strip
/// until it is asked for.
pub fn side(ui: &mut Ui, panel: Panel, width: f32, contents: impl FnOnce(&mut Ui)) {
    let (frame, room) = (Frame::new().fill(Palette::of(ui).panel), ui.available_width() - NARROWEST_MIDDLE);
    let (id, is_cramped) = (ui.make_persistent_id(("unfolded", width as u32)), room < NARROWEST_SIDE);
    let is_unfolded = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    let toggle = |ui: &mut Ui, name: &str| {
        if icon_button(ui, Icon::PanelsTopLeft, name).clicked() {
            ui.data_mut(|data| data.insert_temp(id, !is_unfolded));
        }
    };
    if is_cramped && !is_unfolded {
        let strip = panel.frame(frame.inner_margin(4)).resizable(false).exact_size(38.0);
        strip.show(ui, |ui| toggle(ui, "Show the panel"));
        return;
    }
    let most = (0.4 * ui.max_rect().width()).min(room).max(NARROWEST_SIDE);
    let panel = panel.frame(frame.inner_margin(12)).resizable(true).default_size(width);
    panel.size_range(NARROWEST_SIDE..=most).show(ui, |ui| {
        if is_cramped {
            toggle(ui, "Fold the panel away");
        }
        // Nothing that is too wide may widen the panel.
        let room = ui.available_rect_before_wrap();
        contents(&mut ui.new_child(UiBuilder::new().max_rect(room)));
        ui.advance_cursor_after_rect(room);
    });
}

/// A strip along the top or the bottom.
pub fn bar(ui: &mut Ui, panel: Panel, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().fill(Palette::of(ui).panel).inner_margin(Margin::symmetric(12, 7));
    panel.frame(frame).resizable(false).show(ui, contents);
}

/// What stays at the foot of a side panel while the rest of it scrolls.
pub fn foot(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().inner_margin(Margin { top: 10, ..Margin::ZERO });
    Panel::bottom("foot").frame(frame).resizable(false).show(ui, contents);
}

/// All that is left, with no margin. A view has no scale in a sliver, so that stays blank.
pub fn middle(ui: &mut Ui, contents: impl FnOnce(&mut Ui, Rect)) {
    CentralPanel::no_frame().show(ui, |ui| {
        if ui.max_rect().size().min_elem() >= 48.0 {
            contents(ui, ui.max_rect());
        }
    });
}

pub fn scrolling(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().auto_shrink(false).show(ui, contents);
}

/// A column of at most some width, in the middle of a page that scrolls.
pub fn page(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui)) {
    ui.painter().rect_filled(ui.available_rect_before_wrap(), 0, Palette::of(ui).panel);
    scrolling(ui, |ui| {
        let room = ui.available_rect_before_wrap();
        let column = room.shrink2(vec2(((room.width() - width) / 2.0).max(20.0), 0.0));
        ui.scope_builder(UiBuilder::new().max_rect(column), |ui| {
            ui.add_space(18.0);
            contents(ui);
            ui.add_space(18.0);
        });
    });
}

pub fn card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = raised(ui).inner_margin(14);
    let filled = |ui: &mut Ui| {
        ui.take_available_width();
        ui.vertical(contents).inner
    };
    frame.show(ui, filled).inner
}

fn raised(ui: &Ui) -> Frame {
    Frame::new().fill(Palette::of(ui).card).stroke(Stroke::new(1.0, Palette::of(ui).line)).corner_radius(8)
}

/// A small card over a corner, a side or the middle of a view.
pub fn floating(ui: &mut Ui, over: Rect, anchor: Align2, contents: impl FnOnce(&mut Ui)) {
    let (id, room) = (ui.make_persistent_id(("floating", format!("{anchor:?}"))), over.shrink(10.0));
    let last_size = ui.data(|data| data.get_temp::<Vec2>(id)).unwrap_or_default();
    let corner = anchor.align_size_within_rect(last_size, room).min.round();
    let builder = UiBuilder::new()
        .id_salt(id)
        .max_rect(Rect::from_min_size(corner, room.size().min(vec2(560.0, 2000.0))));
    let mut child = ui.new_child(builder.layout(Layout::top_down(Align::Min)).sense(Sense::click_and_drag()));
    child.shrink_clip_rect(over);
    let size =
        raised(ui).inner_margin(Margin::symmetric(8, 6)).show(&mut child, contents).response.rect.size();
    if (size - last_size).length() > 1.5 {
        ui.data_mut(|data| data.insert_temp(id, size));
        ui.ctx().request_discard("a floating card changed its size");
        ui.ctx().request_repaint();
    }
}

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(if ui.min_rect().height() > 0.0 { 10.0 } else { 0.0 });
    ui.label(bold(title, 13.0));
}

/// A name, and beside it what it names.
pub fn row<R>(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let named = |ui: &mut Ui| {
        let size = vec2((0.3 * ui.available_width()).clamp(64.0, 96.0), ui.spacing().interact_size.y);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(size);
            ui.add(Label::new(RichText::new(name).weak()).truncate());
        });
        contents(ui)
    };
    ui.horizontal(named).inner
}

/// The same, with room kept at its end for a button or a word.
pub fn row_with<R>(
    ui: &mut Ui,
    name: &str,
    room: f32,
    contents: impl FnOnce(&mut Ui) -> R,
    end: impl FnOnce(&mut Ui),
) -> R {
    row(ui, name, |ui| {
        let (height, width) = (ui.spacing().interact_size.y, (ui.available_width() - room).max(30.0));
        end(&mut from_right(ui));
        ui.allocate_ui(vec2(width, height), contents).inner
    })
}

/// What is on the `right` gets its room first.
pub fn sides(ui: &mut Ui, left: impl FnOnce(&mut Ui), right: impl FnOnce(&mut Ui)) {
    egui::Sides::new().shrink_left().truncate().show(ui, left, right);
}

/// A name at one end of a line, and its value at the other.
pub fn figure(ui: &mut Ui, name: &str, value: impl Into<RichText>) {
    let line = egui::Sides::new().height(16.0).shrink_left().truncate();
    line.show(ui, |ui| ui.weak(name), |ui| ui.label(value.into()));
}

/// The same, over a bar that is full to a share.
pub fn meter(ui: &mut Ui, name: &str, value: impl Into<RichText>, share: f64, colour: egui::Color32) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        figure(ui, name, value);
        gauge(ui, share, colour);
    });
}

/// Returns its rail.
pub fn gauge(ui: &mut Ui, share: f64, colour: egui::Color32) -> Rect {
    let (_, rail) = ui.allocate_space(vec2(ui.available_width(), 5.0));
    ui.painter().rect_filled(rail, 3, Palette::of(ui).weak.gamma_multiply(0.25));
    let filled = rail.with_max_x(rail.left() + rail.width() * share.clamp(0.0, 1.0) as f32);
    ui.painter().rect_filled(filled, 3, colour);
    rail
}

/// What a view says when it has nothing to show.
pub fn vacancy(ui: &mut Ui, rect: Rect, icon: Icon, title: &str, more: impl FnOnce(&mut Ui)) {
    let corner = rect.center() - vec2(rect.width().min(460.0) / 2.0, 110.0_f32.min(rect.height() / 2.0));
    let room = Rect::from_min_size(corner, rect.size().min(vec2(460.0, 400.0)));
    let mut ui = ui.new_child(UiBuilder::new().max_rect(room).layout(Layout::top_down(Align::Center)));
    ui.label(RichText::new(icon.unicode()).size(36.0).weak());
    ui.label(bold(title, 17.0));
    more(&mut ui);
}

/// A question that must be answered. `buttons` go from right to left.
pub fn question(ui: &Ui, title: &str, items: &[String], buttons: impl FnOnce(&mut Ui)) -> bool {
    modal(ui, title, |ui| {
        items.iter().for_each(|item| _ = ui.label(format!("•  {item}")));
        ui.add_space(10.0);
        sides(ui, |_| {}, buttons);
    })
}

/// Returns whether it was dismissed.
pub fn modal(ui: &Ui, title: &str, contents: impl FnOnce(&mut Ui)) -> bool {
    let frame = egui::Frame::window(ui.style());
    let modal = egui::Modal::new(egui::Id::unique(title)).frame(frame).show(ui.ctx(), |ui| {
        ui.set_width(400.0);
        ui.label(bold(title, 16.0));
        ui.add_space(4.0);
        contents(ui);
    });
    modal.should_close()
}

/// A title, with something at the other end of its line.
pub fn titled(ui: &mut Ui, title: &str, size: f32, right: impl FnOnce(&mut Ui)) {
    sides(ui, |ui| _ = ui.label(bold(title, size)), right);
}

/// The same line of a bar, filled from its right.
pub fn from_right(ui: &mut Ui) -> Ui {
    let line = ui.available_rect_before_wrap().with_max_y(ui.cursor().top() + 24.0);
    ui.new_child(UiBuilder::new().max_rect(line).layout(Layout::right_to_left(Align::Center)))
}
