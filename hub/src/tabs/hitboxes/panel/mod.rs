//! The panel beside the views: what is selected, or else one of some pages about the whole robot.

mod checks;
mod extras;
mod fit;
mod robot;

use std::sync::LazyLock;

use eframe::egui::Ui;
use pitcrew_hitbox::{Editor, corrections_schema};

use super::fitting::Fitting;
use super::views::Views;
use super::{Editing, inspector};
use crate::form::{Form, Schema};
use crate::look;
pub use checks::patch_notes;
pub use extras::sticker_menu;

const PAGES: [(Option<Page>, &str); 5] = [
    (Some(Page::Robot), "Robot"),
    (Some(Page::Fit), "Fit"),
    (Some(Page::Extras), "Extras"),
    (Some(Page::Checks), "Checks"),
    (Some(Page::Text), "Text"),
];

#[derive(Default)]
pub struct Panel {
    page: Page,
    checks: checks::Checks,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Robot,
    Fit,
    Extras,
    Checks,
    Text,
}

impl Panel {
    pub fn ui(&mut self, ui: &mut Ui, views: &mut Views, editing: &mut Editing) {
        if matches!(views.tool, super::Tool::Sticker(_)) {
            self.page = Page::Extras;
        }
        let is_inspecting =
            views.sight.selection.body.is_some() || !views.sight.selection.indices(editing.scene).is_empty();
        let mut page = Some(self.page).filter(|_| !is_inspecting);
        look::segmented(ui, &mut page, &PAGES);
        if let Some(page) = page {
            (self.page, views.sight.selection) = (page, Default::default());
        }
        self.checks.follow(page == Some(Page::Checks), views, editing.scene);
        look::foot(ui, |ui| fit::result_ui(ui, editing));
        look::scrolling(ui, |ui| match page {
            None => inspector::ui(ui, views, editing),
            Some(Page::Robot) => robot::ui(ui, editing),
            Some(Page::Fit) => fit::ui(ui, views, editing),
            Some(Page::Extras) => extras::ui(ui, views, editing),
            Some(Page::Checks) => self.checks.ui(ui, views, editing),
            Some(Page::Text) => {
                text_ui(ui, editing.fitting);
                look::command(ui, &editing.fitting.command(editing.shared));
            }
        });
    }
}

pub fn text_ui(ui: &mut Ui, Fitting { corrections, .. }: &mut Fitting) {
    look::section(ui, &corrections.file().name());
    look::hint(ui, "Every setting is saved in this file, beside the model.");
    look::source_editor(ui, &mut corrections.text, "Corrections");
}

pub fn schema() -> Schema {
    static ROOT: LazyLock<serde_json::Value> = LazyLock::new(|| corrections_schema().into());
    Schema::of(&ROOT)
}

pub fn robot_form<'a>(editor: &'a mut Editor) -> Form<'a> {
    Form { toml: editor.toml, schema: schema(), is_live: false }
}
