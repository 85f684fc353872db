//! A colour picker: a swatch that opens a square of shades and a strip of hues, beside a hex field.

use eframe::egui::ecolor::HsvaGamma;
use eframe::egui::{self, Color32, Mesh, Popup, PopupCloseBehavior, Rect, Response, Sense, Ui, Vec2, vec2};
use pitcrew_base::Colour;

use super::{Entry, Palette, colour32, words};

/// The square and the strip are drawn as this many cells each way.
const CELLS: u32 = 12;
const WIDTH: f32 = 200.0;

pub fn colour_picker(ui: &mut Ui, name: &str, colour: Colour) -> Entry<Colour> {
    let (rect, swatch) = ui.allocate_exact_size(vec2(34.0, 22.0), Sense::click());
    ui.painter().rect(rect, 5, colour32(colour), (1.0, Palette::of(ui).weak), egui::StrokeKind::Inside);
    swatch.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, format!("{name} swatch")));
    let popup =
        Popup::from_toggle_button_response(&swatch).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let picked = popup.show(|ui| shades_ui(ui, swatch.id, colour)).map_or(Entry::Untouched, |it| it.inner);
    let field = |ui: &mut Ui| words(ui, name, &colour.to_string(), "#rrggbb");
    let typed = ui.allocate_ui(vec2(ui.available_width().min(76.0), 22.0), field).inner;
    let typed =
        typed.and_then(|text| Colour::try_from(format!("#{}", text.trim().trim_start_matches('#'))).ok());
    typed.map_or(picked, Entry::Set)
}

fn shades_ui(ui: &mut Ui, id: egui::Id, colour: Colour) -> Entry<Colour> {
    // A grey has no hue of its own, so the last one is kept.
    let is_current = |kept: &HsvaGamma| {
        of(*kept) == colour || ui.input(|it| it.pointer.any_down() || it.pointer.any_released())
    };
    let mut now =
        ui.data(|data| data.get_temp(id)).filter(is_current).unwrap_or(HsvaGamma::from(colour32(colour)));
    let square = field_ui(ui, "Shades", 130.0, vec2(now.s, 1.0 - now.v), |at| HsvaGamma {
        s: at.x,
        v: 1.0 - at.y,
        ..now
    });
    let strip =
        field_ui(ui, "Hues", 16.0, vec2(now.h, 0.5), |at| HsvaGamma { h: at.x, s: 1.0, v: 1.0, a: 1.0 });
    let share = |it: &Response| {
        Some(
            ((it.interact_pointer_pos()? - it.rect.min) / it.rect.size()).clamp(Vec2::ZERO, Vec2::splat(1.0)),
        )
    };
    share(&square).into_iter().for_each(|at| (now.s, now.v) = (at.x, 1.0 - at.y));
    share(&strip).into_iter().for_each(|at| now.h = at.x);
    ui.data_mut(|data| data.insert_temp(id, now));
    match square | strip {
        both if both.drag_stopped() || both.clicked() => Entry::Set(of(now)),
        both if both.dragged() => Entry::Held(of(now)),
        _ => Entry::Untouched,
    }
}

/// `mark` and what `shade` is given run from 0 to 1 each way.
fn field_ui(ui: &mut Ui, name: &str, height: f32, mark: Vec2, shade: impl Fn(Vec2) -> HsvaGamma) -> Response {
    let (rect, response): (Rect, _) = ui.allocate_exact_size(vec2(WIDTH, height), Sense::click_and_drag());
    let mut mesh = Mesh::default();
    for (x, y) in (0..=CELLS).flat_map(|y| (0..=CELLS).map(move |x| (x, y))) {
        let (at, index) = (vec2(x as f32, y as f32) / CELLS as f32, y * (CELLS + 1) + x);
        mesh.colored_vertex(rect.lerp_inside(at), shade(at).into());
        if x < CELLS && y < CELLS {
            mesh.indices.extend([0, 1, CELLS + 1, 1, CELLS + 1, CELLS + 2].map(|corner| index + corner));
        }
    }
    ui.painter().add(mesh);
    for stroke in [(3.5, Color32::BLACK), (1.5, Color32::WHITE)] {
        ui.painter().circle_stroke(rect.lerp_inside(mark), 5.0, stroke);
    }
    response.accessible_name(name)
}

fn of(shade: HsvaGamma) -> Colour {
    let [red, green, blue, _] = Color32::from(shade).to_array();
    Colour([red, green, blue])
}
