//! Undo and redo, for a value that its editor changes freely.

use eframe::egui;

const MOST_STEPS: usize = 500;

pub struct History<T> {
    /// As it was when the last edit was over.
    settled: T,
    undone: Vec<T>,
    earlier: Vec<T>,
}

impl<T: Clone + PartialEq> History<T> {
    pub fn of(start: &T) -> Self {
        Self { settled: start.clone(), undone: Vec::new(), earlier: Vec::new() }
    }

    /// Call it on each frame. A whole drag is one step, and so is all that is typed into one field.
    pub fn watch(&mut self, now: &T, egui: &egui::Context) {
        if !egui.input(|input| input.pointer.any_down()) && !egui.text_edit_focused() {
            self.settle(now);
        }
    }

    fn settle(&mut self, now: &T) {
        if *now != self.settled {
            self.earlier.push(std::mem::replace(&mut self.settled, now.clone()));
            self.earlier.drain(..self.earlier.len().saturating_sub(MOST_STEPS));
            self.undone.clear();
        }
    }

    /// Whether there is a step to undo, and one to redo.
    pub fn steps(&self, now: &T) -> [bool; 2] {
        let is_settled = *now == self.settled;
        [!is_settled || !self.earlier.is_empty(), is_settled && !self.undone.is_empty()]
    }

    pub fn step(&mut self, now: &mut T, is_back: bool) {
        self.settle(now);
        let (from, to) = if is_back {
            (&mut self.earlier, &mut self.undone)
        } else {
            (&mut self.undone, &mut self.earlier)
        };
        if let Some(other) = from.pop() {
            to.push(std::mem::replace(&mut self.settled, other));
            now.clone_from(&self.settled);
        }
    }
}
