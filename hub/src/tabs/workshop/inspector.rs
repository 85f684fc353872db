//! The figures of what is held or selected, and the keys that change them.

use eframe::egui::{DragValue, Key, Slider, Ui};
use glam::DVec3;
use pitcrew_kit::placement::{GRID, on_grid};
use pitcrew_kit::{Adjustment, Bot, Layout, Seat, StickerPlacement};

use super::components;
use super::tool::{Holding, PartTool, adjust_by_keys, assembler};
use crate::Tab;
use crate::look::{self, Icon};
use crate::shared::Shared;

impl PartTool {
    pub fn inspector_ui(&mut self, ui: &mut Ui, bot: &mut Bot, layout: &Layout, shared: &Shared) {
        let has_keys = shared.has_keys(Tab::Workshop);
        match self.holding {
            Holding::Part(ref part) => {
                ui.label(look::bold(&part.name, 13.0));
                look::hint(ui, &components::facts(part));
                adjustment_ui(ui, &mut self.adjustment);
                ui.checkbox(&mut self.is_mirrored, "Mirror it on the other side");
            }
            Holding::PlacedPart(index) if index < layout.parts.len() && layout.bot == *bot => {
                let (before, Some(assembler)) = (&layout.bot.parts[index].seat, assembler(layout, shared))
                else {
                    return;
                };
                if heading_ui(ui, &layout.parts[index].part.name, has_keys) {
                    *bot = assembler.without(index);
                    return self.take(Holding::Nothing);
                }
                if let Some(seat) = Some(seat_ui(ui, before.clone(), has_keys)).filter(|seat| seat != before)
                {
                    let moved = assembler
                        .propose_move(index, seat)
                        .and_then(|it| it.refusal.map_or(Ok(it.layout.bot), Err));
                    self.refusal = moved.map(|moved| *bot = moved).err().map(|refusal| refusal.to_string());
                }
            }
            Holding::PlacedSticker(index) if index < bot.stickers.len().min(layout.stickers.len()) => {
                if heading_ui(ui, &layout.stickers[index].0.name, has_keys) {
                    bot.stickers.remove(index);
                    return self.take(Holding::Nothing);
                }
                sticker_ui(ui, &mut bot.stickers[index], has_keys);
            }
            _ => return,
        }
        ui.separator();
    }
}

/// Returns whether to remove it.
fn heading_ui(ui: &mut Ui, name: &str, has_keys: bool) -> bool {
    let mut removes = has_keys && (look::pressed(ui, Key::Delete) || look::pressed(ui, Key::Backspace));
    look::titled(ui, name, 13.0, |ui| removes |= look::button(ui, Icon::Trash2, "Remove").clicked());
    removes
}

fn millimetres_ui(ui: &mut Ui, metres: &mut f64, name: &str, speed: f64) {
    let mut millimetres = *metres * 1000.0;
    let drag =
        DragValue::new(&mut millimetres).speed(speed).range(-5000.0..=5000.0).max_decimals(0).suffix(" mm");
    if ui.add(drag.update_while_editing(false)).accessible_name(name).on_hover_text(name).changed() {
        *metres = millimetres.round() / 1000.0 + 0.0;
    }
}

fn degrees_ui(ui: &mut Ui, degrees: &mut f64, name: &str) {
    let drag = DragValue::new(degrees).range(-360.0..=360.0).clamp_existing_to_range(false);
    let drag = drag.max_decimals(0).suffix("°");
    ui.add(drag.update_while_editing(false)).accessible_name(name).on_hover_text(name);
}

fn adjustment_ui(ui: &mut Ui, Adjustment { height, turn }: &mut Adjustment) {
    look::row(ui, "Raised", |ui| millimetres_ui(ui, height, "Height off the floor", 0.5));
    look::row(ui, "Turned", |ui| {
        [(&mut turn.y, "Turn"), (&mut turn.x, "Pitch"), (&mut turn.z, "Roll")]
            .into_iter()
            .for_each(|(angle, name)| degrees_ui(ui, angle, name));
    });
}

fn seat_ui(ui: &mut Ui, seat: Seat, has_keys: bool) -> Seat {
    let mut adjustment = seat.adjustment();
    if has_keys {
        adjust_by_keys(ui, &mut adjustment);
    }
    match seat {
        Seat::Floor { at: before, .. } => {
            let mut at = before;
            look::row(ui, "At", |ui| {
                millimetres_ui(ui, &mut at.x, "To the left", 40.0 * GRID);
                millimetres_ui(ui, &mut at.y, "To the front", 40.0 * GRID);
            });
            adjustment_ui(ui, &mut adjustment);
            Seat::Floor {
                at: if at == before { at } else { on_grid(at) },
                height: adjustment.height,
                turn: adjustment.turn,
            }
        }
        Seat::Socket { on, socket, .. } => {
            look::row(ui, "On", |ui| ui.label(format!("{socket} of {on}")));
            look::row(ui, "Turned", |ui| degrees_ui(ui, &mut adjustment.turn.y, "Turn"));
            Seat::Socket { on, socket, roll: adjustment.turn.y }
        }
    }
}

fn sticker_ui(ui: &mut Ui, sticker: &mut StickerPlacement, has_keys: bool) {
    let (mut adjustment, mut scale) =
        (Adjustment { height: 0.0, turn: DVec3::Y * sticker.turn }, sticker.scale.unwrap_or(1.0));
    if has_keys {
        adjust_by_keys(ui, &mut adjustment);
    }
    sticker.turn = adjustment.turn.y;
    let free = eframe::egui::SliderClamping::Edits;
    look::row(ui, "Turned", |ui| {
        look::slider(
            ui,
            "Turn",
            Slider::new(&mut sticker.turn, -180.0..=180.0).clamping(free).suffix("°").max_decimals(0),
        )
    });
    let slider =
        Slider::new(&mut scale, 0.2..=5.0).clamping(free).logarithmic(true).prefix("×").max_decimals(2);
    if look::row(ui, "Scale", |ui| look::slider(ui, "Scale", slider)).changed() {
        sticker.scale = Some(scale);
    }
}
