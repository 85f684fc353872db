//! Things to click.

use eframe::egui::{
    self, Align2, Button, Color32, ColorImage, FontId, Key, Modifiers, Rect, Response, RichText, Role, Sense,
    Stroke, StrokeKind, TextEdit, TextureHandle, Ui, Vec2, WidgetInfo, vec2,
};
use image::RgbaImage;

use super::{Icon, PRIMARY, Palette, WHOLE};

pub fn button(ui: &mut Ui, icon: Icon, text: &str) -> Response {
    ui.button((icon.unicode().to_string(), text)).accessible_name(text)
}

/// The one thing that a panel is for.
pub fn primary(ui: &mut Ui, icon: Icon, text: &str) -> Response {
    ui.scope(|ui| {
        let widgets = &mut ui.visuals_mut().widgets;
        for (widget, light) in
            [(&mut widgets.inactive, 0.0), (&mut widgets.hovered, 0.14), (&mut widgets.active, 0.14)]
        {
            (widget.weak_bg_fill, widget.fg_stroke.color) =
                (PRIMARY.lerp_to_gamma(Color32::WHITE, light), Color32::WHITE);
        }
        button(ui, icon, text)
    })
    .inner
}

/// Its name is its tooltip.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    let button =
        Button::new(icon.unicode().to_string()).frame_when_inactive(false).min_size(Vec2::splat(24.0));
    ui.add(button).accessible_name(name).on_hover_text(name)
}

pub fn toggle(ui: &mut Ui, is_on: &mut bool, icon: Icon, text: &str) -> Response {
    ui.toggle_value(is_on, (icon.unicode().to_string(), text)).accessible_name(text)
}

/// One line of text.
pub fn line_editor(ui: &mut Ui, text: &mut String, name: &str, hint: &str) -> Response {
    let field =
        text_field(ui, text, |text| TextEdit::singleline(text).hint_text(hint).desired_width(f32::INFINITY));
    field.response.response.accessible_name(name)
}

/// One of a few, side by side.
pub fn segmented<T: Copy + PartialEq>(ui: &mut Ui, value: &mut T, choices: &[(T, &str)]) {
    egui::Frame::new().fill(Palette::of(ui).control).corner_radius(5).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.horizontal(|ui| {
            choices.iter().for_each(|&(choice, text)| _ = ui.selectable_value(value, choice, text))
        });
    });
}

/// One of many, in a list that drops down. Returns what was picked.
pub fn picker<T>(
    ui: &mut Ui,
    name: &str,
    shown: &str,
    choices: impl IntoIterator<Item = (T, String)>,
) -> Option<T> {
    let list = |ui: &mut Ui| {
        let picked =
            choices.into_iter().filter(|(_, text)| ui.selectable_label(text == shown, text).clicked());
        picked.last().map(|(choice, _)| choice)
    };
    let width = ui.available_width().min(200.0);
    let combo = egui::ComboBox::from_id_salt(name).selected_text(shown).width(width).truncate();
    let shown = ui.allocate_ui(vec2(width, ui.spacing().interact_size.y), |ui| combo.show_ui(ui, list)).inner;
    shown.response.accessible_name(name);
    shown.inner.flatten()
}

/// It fills the row.
pub fn slider(ui: &mut Ui, name: &str, slider: egui::Slider) -> Response {
    ui.spacing_mut().slider_width = (ui.available_width() - 82.0).max(40.0);
    ui.visuals_mut().selection.bg_fill = PRIMARY;
    ui.add(slider).accessible_name(name)
}

pub fn search(ui: &mut Ui, text: &mut String, hint: &str) {
    let field =
        TextEdit::singleline(text).hint_text(hint).prefix(RichText::new(Icon::Search.unicode()).weak());
    ui.add(field.desired_width(ui.available_width()).margin(vec2(6.0, 3.0))).accessible_name(hint);
}

/// Whether what was typed into a search is in some text.
pub fn matches(search: &str, text: &str) -> bool {
    let plain = |text: &str| text.to_lowercase().replace('_', " ");
    plain(text).contains(plain(search).trim())
}

/// egui keeps a field's undo by its place on the screen, so this forgets it whenever the text has been changed
/// from elsewhere. It could otherwise bring back another file's.
pub fn text_field(
    ui: &mut Ui,
    text: &mut String,
    field: impl FnOnce(&mut String) -> TextEdit<'_>,
) -> egui::text_edit::TextEditOutput {
    let id = ui.next_auto_id();
    if ui.data(|data| data.get_temp(id)) != Some(egui::util::hash(&*text))
        && let Some(mut state) = TextEdit::load_state(ui.ctx(), id)
    {
        state.clear_undoer();
        state.store(ui.ctx(), id);
    }
    let output = field(text).id(id).show(ui);
    ui.data_mut(|data| data.insert_temp(id, egui::util::hash(&*text)));
    output
}

/// TOML as text, with the lines' numbers that errors go by.
pub fn source_editor(ui: &mut Ui, text: &mut String, name: &str) {
    let output = text_field(ui, text, |text| {
        let editor = TextEdit::multiline(text).code_editor().desired_width(f32::INFINITY).desired_rows(6);
        editor.margin(egui::Margin { left: 30, ..egui::Margin::same(4) })
    });
    let rows = &output.galley.rows;
    let firsts = (0..rows.len()).filter(|&row| row == 0 || rows[row - 1].ends_with_newline);
    for (number, row) in (1..).zip(firsts) {
        let place = output.galley_pos + vec2(-8.0, rows[row].pos.y + 1.0);
        ui.painter().text(place, Align2::RIGHT_TOP, number, FontId::monospace(10.5), Palette::of(ui).weak);
    }
    output.response.response.accessible_name(name);
}

/// A row of a list, as wide as that.
pub fn list_row(ui: &mut Ui, is_selected: bool, icon: Icon, text: &str) -> Response {
    tinted_row(ui, is_selected, icon, Palette::of(ui).weak, text)
}

pub fn tinted_row(ui: &mut Ui, is_selected: bool, icon: Icon, colour: Color32, text: &str) -> Response {
    let atoms = (RichText::new(icon.unicode()).color(colour), text, egui::Atom::grow());
    let row = Button::selectable(is_selected, atoms);
    ui.add(row.truncate().min_size(vec2(ui.available_width(), 0.0))).accessible_name(text)
}

/// A menu of things to open. Returns the one that was clicked.
pub fn open_menu<T>(
    ui: &mut Ui,
    text: &str,
    name: &str,
    rows: impl Iterator<Item = (Icon, String, T)>,
) -> Option<T> {
    let mut picked = None;
    menu(ui, Icon::FolderOpen, text, name, |ui| {
        picked = rows.filter(|(icon, text, _)| item(ui, *icon, text)).last()
    });
    picked.map(|(.., choice)| choice)
}

/// A card to click, for the caller to fill.
pub fn plate(ui: &mut Ui, size: Vec2, name: &str, is_selected: bool) -> (Rect, Response) {
    let ((rect, response), palette) = (ui.allocate_exact_size(size, Sense::click()), Palette::of(ui));
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_selected, name));
    let (fill, edge) = match (is_selected, response.hovered() || response.has_focus()) {
        (true, _) => (palette.wash, palette.accent),
        (_, true) => (palette.control, palette.weak),
        _ => (palette.card, palette.line),
    };
    ui.painter().rect(rect, 6, fill, Stroke::new(1.0, edge), StrokeKind::Inside);
    (rect, response)
}

/// One with a picture over its name. `paint` is called only if it can be seen.
pub fn tile(
    ui: &mut Ui,
    size: Vec2,
    name: &str,
    is_selected: bool,
    paint: impl FnOnce(&Ui, Rect),
) -> Response {
    let ((rect, response), palette) = (plate(ui, size, name, is_selected), Palette::of(ui));
    if ui.is_rect_visible(rect) {
        let mut words = egui::text::LayoutJob::simple(
            name.to_owned(),
            FontId::proportional(11.5),
            palette.text,
            size.x - 8.0,
        );
        (words.wrap.max_rows, words.halign) = (2, egui::Align::Center);
        let (picture, label) = rect.shrink(4.0).split_top_bottom_at_y(rect.bottom() - 34.0);
        paint(ui, picture);
        let words = ui.painter().layout_job(words);
        ui.painter().galley(label.center() - vec2(0.0, words.size().y / 2.0 - 1.0), words, palette.text);
    }
    response
}

/// Rows of tiles that are at least some width, and fill the space. `each` is given an item and a tile's width.
pub fn tiles<T>(
    ui: &mut Ui,
    least_width: f32,
    items: impl IntoIterator<Item = T>,
    mut each: impl FnMut(&mut Ui, T, f32),
) {
    const GAP: f32 = 6.0;
    let room = ui.available_width() + GAP;
    let (across, mut items) = ((room / (least_width + GAP)).floor().max(1.0), items.into_iter().peekable());
    while items.peek().is_some() {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = GAP;
            for item in items.by_ref().take(across as usize) {
                each(ui, item, (room / across - GAP).floor());
            }
        });
    }
}

/// As large as fits, in the middle. Returns where it went.
pub fn paint_fitted(ui: &Ui, rect: Rect, texture: &TextureHandle, on_chequers: bool) -> Rect {
    let rect = fitted(rect, texture.aspect_ratio());
    if on_chequers {
        const SQUARE: f32 = 8.0;
        let [light, dark] =
            if ui.visuals().dark_mode { [112, 92] } else { [236, 208] }.map(Color32::from_gray);
        let (painter, squares) = (ui.painter_at(rect), (rect.size() / SQUARE).ceil());
        painter.rect_filled(rect, 0, light);
        for (x, y) in
            (0..squares.y as u32).flat_map(|y| (y % 2..squares.x as u32).step_by(2).map(move |x| (x, y)))
        {
            painter.rect_filled(
                Rect::from_min_size(rect.min + vec2(x as f32, y as f32) * SQUARE, Vec2::splat(SQUARE)),
                0,
                dark,
            );
        }
    }
    ui.painter().image(texture.id(), rect, WHOLE, Color32::WHITE);
    rect
}

/// The largest rectangle of some shape in the middle of another.
pub fn fitted(rect: Rect, aspect: f32) -> Rect {
    let height = rect.height().min(rect.width() / aspect).max(1.0);
    Align2::CENTER_CENTER.align_size_within_rect(vec2(height * aspect, height), rect)
}

/// Takes a press of a key that has no Ctrl with it.
pub fn pressed(ui: &Ui, key: Key) -> bool {
    ui.input_mut(|input| input.consume_key(Modifiers::NONE, key))
}

/// Redo and undo, from right to left. Returns whether to step back, if either was clicked.
pub fn history(ui: &mut Ui, [can_undo, can_redo]: [bool; 2]) -> Option<bool> {
    let redoes = enabled(ui, can_redo, |ui| icon_button(ui, Icon::Redo2, "Redo")).clicked();
    let undoes = enabled(ui, can_undo, |ui| icon_button(ui, Icon::Undo2, "Undo")).clicked();
    (redoes || undoes).then_some(undoes)
}

pub fn enabled<R>(ui: &mut Ui, is_enabled: bool, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_enabled_ui(is_enabled, contents).inner
}

/// In the middle of a rectangle.
pub fn paint_icon(ui: &Ui, rect: Rect, icon: Icon, colour: Color32) {
    let font = FontId::proportional(20.0);
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, icon.unicode(), font, colour);
}

/// It is shrunk to what any adapter can hold.
pub fn upload(egui: &egui::Context, image: image::RgbaImage) -> TextureHandle {
    const LARGEST: u32 = 2048;
    let image = image::DynamicImage::from(image);
    let image =
        if image.width().max(image.height()) > LARGEST { image.thumbnail(LARGEST, LARGEST) } else { image };
    let options = egui::TextureOptions::LINEAR.with_mipmap_mode(Some(egui::TextureFilter::Linear));
    egui.load_texture("picture", egui_image(&image.into_rgba8()), options)
}

pub fn egui_image(image: &RgbaImage) -> ColorImage {
    ColorImage::from_rgba_unmultiplied([image.width() as usize, image.height() as usize], image)
}

/// A button that drops down a menu.
pub fn menu(ui: &mut Ui, icon: Icon, text: &str, name: &str, contents: impl FnOnce(&mut Ui)) {
    let label = format!("{}  {text}", icon.unicode());
    let menu = ui.menu_button(label.trim_end(), |ui| {
        ui.set_width(220.0);
        ui.spacing_mut().item_spacing.y = 1.0;
        egui::ScrollArea::vertical().max_height(440.0).show(ui, contents);
    });
    menu.response.accessible_name(name);
}

/// One of a menu's. Returns whether it was picked.
pub fn item(ui: &mut Ui, icon: Icon, text: &str) -> bool {
    list_row(ui, false, icon, text).clicked()
}

/// What a right click on something drops down.
pub fn context_menu(response: &Response, contents: impl FnOnce(&mut Ui)) {
    response.context_menu(|ui| {
        ui.set_width(200.0);
        ui.spacing_mut().item_spacing.y = 1.0;
        contents(ui);
    });
}
