//! Undo and redo, for a value that its editor changes freely.

use eframe::egui;
use eframe::egui::util::undoer::{Settings, Undoer};

pub struct History<T>(Undoer<T>);

impl<T: Clone + PartialEq> History<T> {
    pub fn of(start: &T) -> Self {
        let mut undoer = Undoer::with_settings(Settings { max_undos: 500, ..Settings::default() });
        undoer.add_undo(start);
        Self(undoer)
    }

    /// Call it on each frame. A whole drag is one step, and so is all that is typed into one field.
    pub fn watch(&mut self, now: &T, egui: &egui::Context) {
        if !egui.input(|input| input.pointer.any_down()) && !egui.text_edit_focused() {
            self.0.feed_state(0.0, now);
            self.0.add_undo(now);
        }
    }

    /// Whether there is a step to undo, and one to redo.
    pub fn steps(&self, now: &T) -> [bool; 2] {
        [self.0.has_undo(now), self.0.has_redo(now)]
    }

    pub fn step(&mut self, now: &mut T, is_back: bool) {
        if let Some(other) = if is_back { self.0.undo(now) } else { self.0.redo(now) } {
            now.clone_from(other);
        }
    }
}
