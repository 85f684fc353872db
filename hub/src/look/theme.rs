use eframe::egui::{
    self, Color32, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, RichText, Stroke,
    TextStyle, Ui, vec2,
};
use pitcrew_base::Colour;

pub struct Palette {
    /// Behind the menus and the tabs' names.
    pub chrome: Color32,
    pub panel: Color32,
    /// Behind what is on show.
    pub stage: Color32,
    pub card: Color32,
    pub control: Color32,
    pub hovered: Color32,
    pub line: Color32,
    pub text: Color32,
    pub strong: Color32,
    pub weak: Color32,
    pub accent: Color32,
    /// Behind what is selected.
    pub wash: Color32,
    pub good: Color32,
    pub caution: Color32,
    pub bad: Color32,
}

/// What kind of news something is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Good,
    Caution,
    Bad,
}

const fn hex(rgb: u32) -> Color32 {
    Color32::from_rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

/// Behind white words, in either theme.
pub const PRIMARY: Color32 = hex(0x2563eb);
pub const BRAND: Color32 = hex(0xf2701d);

const DARK: Palette = Palette {
    chrome: hex(0x0f1115),
    panel: hex(0x181b21),
    stage: hex(0x2c313b),
    card: hex(0x20242c),
    control: hex(0x2d323c),
    hovered: hex(0x3a414e),
    line: hex(0x2e333d),
    text: hex(0xcfd4dc),
    strong: hex(0xf4f6f9),
    weak: hex(0x8e97a6),
    accent: hex(0x6ba3ff),
    wash: hex(0x223c68),
    good: hex(0x4cc98a),
    caution: hex(0xf0b942),
    bad: hex(0xff6f66),
};

const LIGHT: Palette = Palette {
    chrome: hex(0xe6e9ee),
    panel: hex(0xf8f9fb),
    stage: hex(0xd9dee6),
    card: hex(0xffffff),
    control: hex(0xe4e7ed),
    hovered: hex(0xd3d8e1),
    line: hex(0xd5dae2),
    text: hex(0x2a303a),
    strong: hex(0x0d1016),
    weak: hex(0x5f6877),
    accent: hex(0x1d56d0),
    wash: hex(0xd4e3ff),
    good: hex(0x16804a),
    caution: hex(0x9a6400),
    bad: hex(0xc8281e),
};

impl Palette {
    pub fn of(ui: &Ui) -> &'static Self {
        Self::in_use(ui.visuals())
    }

    pub fn in_use(visuals: &egui::Visuals) -> &'static Self {
        if visuals.dark_mode { &DARK } else { &LIGHT }
    }

    pub fn tone(&self, tone: Tone) -> Color32 {
        match tone {
            Tone::Plain => self.accent,
            Tone::Good => self.good,
            Tone::Caution => self.caution,
            Tone::Bad => self.bad,
        }
    }

    /// The stage's colour, for the renderer.
    pub fn backdrop(&self) -> Colour {
        Colour([self.stage.r(), self.stage.g(), self.stage.b()])
    }
}

pub fn colour32(Colour([red, green, blue]): Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn bold_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

pub fn bold(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(bold_font(size)).strong()
}

/// The fonts can be used from the next frame on.
pub fn install(egui: &egui::Context) {
    let mut fonts = FontDefinitions::default();
    let faces = [("regular", notosans::REGULAR_TTF), ("bold", notosans::BOLD_TTF)];
    fonts.font_data.extend(faces.map(|(name, bytes)| (name.to_owned(), FontData::from_static(bytes).into())));
    let tweak = egui::FontTweak { y_offset_factor: 0.08, ..Default::default() };
    let icons = FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES).tweak(tweak).into();
    fonts.font_data.insert("icons".to_owned(), icons);
    let spares =
        [&fonts.families[&FontFamily::Proportional][..], &fonts.families[&FontFamily::Monospace]].concat();
    for (family, face) in [(FontFamily::Proportional, "regular"), (bold_font(1.0).family, "bold")] {
        fonts
            .families
            .insert(family, [face, "icons"].map(String::from).into_iter().chain(spares.clone()).collect());
    }
    egui.set_fonts(fonts);
    egui.style_mut_of(egui::Theme::Dark, |style| apply(&DARK, style));
    egui.style_mut_of(egui::Theme::Light, |style| apply(&LIGHT, style));
}

fn apply(palette: &Palette, style: &mut egui::Style) {
    style.text_styles.extend([
        (TextStyle::Small, FontId::proportional(11.5)),
        (TextStyle::Body, FontId::proportional(13.0)),
        (TextStyle::Button, FontId::proportional(13.0)),
        (TextStyle::Monospace, FontId::monospace(11.5)),
    ]);
    style.interaction.selectable_labels = false;
    let spacing = &mut style.spacing;
    (spacing.item_spacing, spacing.button_padding) = (vec2(8.0, 6.0), vec2(8.0, 3.0));
    (spacing.interact_size, spacing.slider_rail_height) = (vec2(44.0, 24.0), 5.0);
    (spacing.menu_margin, spacing.window_margin) = (Margin::same(6), Margin::same(18));
    spacing.combo_height = 420.0;
    // A bar that hides would not show that there is more.
    spacing.scroll = egui::style::ScrollStyle {
        bar_width: 8.0,
        foreground_color: false,
        dormant_background_opacity: 0.0,
        ..egui::style::ScrollStyle::thin()
    };
    spacing.scroll.floating_width = 4.0;

    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill) = (palette.panel, palette.card);
    (visuals.faint_bg_color, visuals.code_bg_color) = (palette.card, palette.control);
    visuals.extreme_bg_color = if visuals.dark_mode { palette.chrome } else { palette.card };
    (visuals.warn_fg_color, visuals.error_fg_color) = (palette.caution, palette.bad);
    (visuals.hyperlink_color, visuals.weak_text_color) = (palette.accent, Some(palette.weak));
    (visuals.selection.bg_fill, visuals.selection.stroke) = (palette.wash, Stroke::new(1.0, palette.strong));
    (visuals.window_stroke, visuals.slider_trailing_fill) = (Stroke::new(1.0, palette.line), true);
    (visuals.window_corner_radius, visuals.menu_corner_radius) =
        (CornerRadius::same(10), CornerRadius::same(8));
    visuals.handle_shape = egui::style::HandleShape::Circle;
    // A blink would draw the window twice a second.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    for (widget, fill, text) in [
        (&mut widgets.noninteractive, palette.panel, palette.text),
        (&mut widgets.inactive, palette.control, palette.text),
        (&mut widgets.hovered, palette.hovered, palette.strong),
        (&mut widgets.active, palette.hovered, palette.strong),
        (&mut widgets.open, palette.hovered, palette.strong),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color) = (fill, fill, text);
        (widget.bg_stroke, widget.corner_radius, widget.expansion) =
            (Stroke::NONE, CornerRadius::same(5), 0.0);
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, palette.line);
}
