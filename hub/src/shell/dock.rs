//! The tabs, as `egui_dock` shows them.

use eframe::egui::{self, CentralPanel, Color32, CornerRadius, Margin, Stroke, Ui, WidgetText};
use egui_dock::{DockArea, Style, TabViewer};

use super::Hub;
use crate::Tab;
use crate::look::Palette;
use crate::shared::Shared;
use crate::tabs::Tabs;

struct Viewer<'a> {
    tabs: &'a mut Tabs,
    shared: &'a mut Shared,
}

impl Hub {
    pub(super) fn dock_ui(&mut self, ui: &mut Ui) {
        CentralPanel::no_frame().show(ui, |ui| {
            DockArea::new(&mut self.dock)
                .style(style(ui))
                .show_leaf_close_all_buttons(false)
                .show_leaf_collapse_buttons(false)
                .tab_context_menus(false)
                .show_inside(ui, &mut Viewer { tabs: &mut self.tabs, shared: &mut self.shared });
        });
        let first = self.dock.iter_leaves().find_map(|(_, leaf)| leaf.tabs.get(leaf.active.0).copied());
        self.shared.focus =
            self.dock.find_active_focused().map(|(_, tab)| *tab).or(first).unwrap_or(Tab::Home);
    }

    pub(super) fn show(&mut self, tab: Tab) {
        if let Some(path) = self.dock.find_tab(&tab).filter(|&path| self.dock.set_active_tab(path).is_ok()) {
            self.dock.set_focused_node_and_surface(path.node_path());
            self.shared.focus = tab;
        }
    }
}

impl TabViewer for Viewer<'_> {
    type Tab = Tab;

    fn id(&mut self, tab: &mut Tab) -> egui::Id {
        egui::Id::unique(*tab)
    }

    fn title(&mut self, tab: &mut Tab) -> WidgetText {
        let mark = match self.shared.jobs.running().count() {
            running @ 1.. if *tab == Tab::Jobs => format!(" {running}"),
            _ if !self.tabs.get(*tab).unsaved().is_empty() => " •".to_owned(),
            _ => String::new(),
        };
        format!(" {}  {}{mark} ", tab.icon().unicode(), tab).into()
    }

    fn on_tab_button(&mut self, tab: &mut Tab, response: &egui::Response) {
        response.clone().accessible_name(format!("{} tab", tab));
    }

    fn ui(&mut self, ui: &mut Ui, tab: &mut Tab) {
        self.tabs.get(*tab).ui(ui, self.shared);
    }

    fn is_closeable(&self, _: &Tab) -> bool {
        false
    }

    fn allowed_in_windows(&self, _: &mut Tab) -> bool {
        false
    }

    /// The window is cleared to the stage's colour. With no GPU, each layer over all of it costs a tenth of a second.
    fn clear_background(&self, _: &Tab) -> bool {
        false
    }

    fn scroll_bars(&self, _: &Tab) -> [bool; 2] {
        [false; 2]
    }
}

fn style(ui: &Ui) -> Style {
    let (mut style, palette) = (Style::from_egui(ui.style()), Palette::of(ui));
    (style.dock_area_padding, style.main_surface_border_stroke) = (None, Stroke::NONE);
    (style.separator.color_idle, style.separator.color_hovered) = (palette.line, palette.accent);
    let bar = &mut style.tab_bar;
    (bar.bg_fill, bar.hline_color, bar.height) = (palette.chrome, palette.line, 32.0);
    (bar.corner_radius, bar.inner_margin) = (CornerRadius::ZERO, Margin::symmetric(6, 0));
    let (tab, body) = (&mut style.tab, (Margin::ZERO, Stroke::NONE, CornerRadius::ZERO, palette.panel));
    (tab.tab_body.inner_margin, tab.tab_body.stroke, tab.tab_body.corner_radius, tab.tab_body.bg_fill) = body;
    for (state, fill, edge, text) in [
        (&mut tab.inactive, palette.chrome, Color32::TRANSPARENT, palette.weak),
        (&mut tab.hovered, palette.panel, palette.line, palette.strong),
        (&mut tab.active, palette.panel, palette.line, palette.text),
        (&mut tab.focused, palette.panel, palette.line, palette.strong),
    ] {
        (state.bg_fill, state.outline_color, state.text_color) = (fill, edge, text);
        state.corner_radius = CornerRadius { nw: 6, ne: 6, sw: 0, se: 0 };
    }
    style
}
