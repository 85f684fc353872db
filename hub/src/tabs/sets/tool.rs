//! Turns clicks and keys into the builder's commands.

use std::sync::Arc;

use eframe::egui::{Key, Response, Ui};
use glam::IVec2;
use pitcrew_base::counted;
use pitcrew_geometry::Ray;
use pitcrew_kit::set::{Batch, Blueprint, Builder, Change, Outcome, Piece, PieceId, Request};

use super::draft::Draft;
use crate::look::{self, Icon, Tone};

/// In degrees for each point that the mouse moves.
const FREE_TURN: f64 = 0.5;

#[derive(smart_default::SmartDefault)]
pub struct PieceTool {
    #[default(Builder::new(0))]
    pub builder: Builder,
    #[default(ToolMode::Build)]
    pub mode: ToolMode,
    /// The piece that a click would act on.
    pub target: Option<PieceId>,
    /// What came of the last request, if that needs saying.
    pub news: Option<(Tone, String)>,
    /// As the panel has it. Ctrl takes a piece off the grid too.
    pub is_off_grid: bool,
    /// It stays where it was while the mouse is turning the piece.
    aim: Option<Ray>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToolMode {
    Build,
    Move,
    Paint,
    Copy,
    Remove,
}

impl ToolMode {
    pub const ALL: [(Self, Icon, &str); 5] = [
        (Self::Build, Icon::Hammer, "Build"),
        (Self::Move, Icon::Move, "Move"),
        (Self::Paint, Icon::PaintRoller, "Paint"),
        (Self::Copy, Icon::Copy, "Copy"),
        (Self::Remove, Icon::Trash2, "Remove"),
    ];
}

impl PieceTool {
    pub fn set_mode(&mut self, mode: ToolMode) {
        self.builder.put_down();
        (self.mode, self.target, self.news) = (mode, None, None);
    }

    /// Taking the one that is already held puts it down.
    pub fn take_piece(&mut self, piece: &Arc<Piece>) {
        let was_held = self.holds(piece);
        self.set_mode(ToolMode::Build);
        if !was_held {
            self.builder.select(piece.clone());
        }
    }

    pub fn holds(&self, piece: &Piece) -> bool {
        self.mode == ToolMode::Build && self.builder.piece().is_some_and(|held| held.id == piece.id)
    }

    pub fn is_aiming(&self) -> bool {
        self.aim.is_some()
    }

    pub fn ask(&mut self, draft: &mut Draft, change: Change) {
        let request = self.builder.request(change);
        self.send(draft, vec![request]);
    }

    /// Returns whether all were applied.
    pub fn send(&mut self, draft: &mut Draft, requests: Vec<Request>) -> bool {
        let is_removal = requests.iter().any(|request| matches!(request.change, Change::Remove(_)));
        let told = |outcome: &Outcome| match outcome {
            Outcome::Refused(reasons) => Some((Tone::Bad, format!("that cannot be done: {}", reasons[0]))),
            Outcome::Applied(pieces) if is_removal && pieces.len() > 1 => Some((
                Tone::Caution,
                format!("{} that it held up went with it", counted(pieces.len() - 1, "piece", "pieces")),
            )),
            _ => None,
        };
        let outcomes = draft.submit(requests);
        self.news = outcomes.iter().find_map(told);
        !outcomes.is_empty() && outcomes.iter().all(|outcome| matches!(outcome, Outcome::Applied(_)))
    }

    /// One frame's work in the view. `ray` is what the mouse is over.
    pub fn work(
        &mut self,
        ui: &Ui,
        response: &Response,
        ray: Option<Ray>,
        draft: &mut Draft,
        has_keys: bool,
    ) {
        let (modifiers, slide) = ui.input(|input| (input.modifiers, input.pointer.delta()));
        if modifiers.alt && ray.is_some() && self.aim.is_some() {
            self.builder.turn_by(FREE_TURN * f64::from(slide.x));
        } else {
            self.aim = ray;
        }
        self.builder.handling.off_grid = self.is_off_grid || modifiers.command;
        if response.secondary_clicked() || (has_keys && look::pressed(ui, Key::Escape)) {
            self.set_mode(self.mode);
        }
        if has_keys {
            self.adjust_by_keys(ui, draft);
        }
        self.look(draft);
        if response.clicked() {
            self.click(draft);
            self.look(draft);
        } else if let Some(target) = self.target.filter(|_| has_keys && look::pressed(ui, Key::Delete)) {
            self.ask(draft, Change::Remove(target));
        }
    }

    fn look(&mut self, draft: &Draft) {
        let (set, builder) = (draft.set(), &mut self.builder);
        self.aim.into_iter().for_each(|aim| _ = builder.refresh(draft.authority(), aim));
        let aim = self.aim.filter(|_| builder.piece().is_none());
        self.target = aim.and_then(|aim| set.pick(aim, |id| set.get(id).is_some_and(|it| builder.sees(it))));
    }

    fn click(&mut self, draft: &mut Draft) {
        self.news = None;
        match (self.mode, self.target) {
            _ if self.builder.begin_batch() => {}
            _ if self.builder.piece().is_some() => {
                let requests = self.builder.confirm();
                if self.send(draft, requests) && self.mode == ToolMode::Move {
                    self.builder.put_down();
                }
            }
            (ToolMode::Move, Some(target)) => self.builder.lift(draft.set(), target),
            (ToolMode::Paint, Some(target)) => {
                self.ask(draft, Change::Paint(target, self.builder.look.clone()))
            }
            (ToolMode::Remove, Some(target)) => self.ask(draft, Change::Remove(target)),
            (ToolMode::Copy, Some(target)) => {
                Blueprint::copy(draft.set(), target).into_iter().for_each(|it| self.builder.stamp(it))
            }
            (ToolMode::Build, _) | (_, None) => {}
        }
    }

    fn adjust_by_keys(&mut self, ui: &Ui, draft: &Draft) {
        let is_shifted = ui.input(|input| input.modifiers.shift);
        let axis = |more, less| i32::from(look::pressed(ui, more)) - i32::from(look::pressed(ui, less));
        let builder = &mut self.builder;
        if builder.piece().is_none() {
            return;
        }
        builder.turn(draft.set(), axis(Key::R, Key::T), is_shifted);
        builder.raise(axis(Key::E, Key::Q));
        builder.nudge(IVec2::new(axis(Key::ArrowRight, Key::ArrowLeft), axis(Key::ArrowUp, Key::ArrowDown)));
        builder.tilt(IVec2::new(axis(Key::I, Key::K), axis(Key::U, Key::O)));
        builder.turns_finely ^= look::pressed(ui, Key::F);
        if look::pressed(ui, Key::C) {
            let next = [Batch::Row, Batch::Area, Batch::One][builder.shape() as usize];
            builder.batch =
                if builder.piece().is_some_and(|piece| next <= piece.batch) { next } else { Batch::One };
        }
    }

    pub fn advice(&self) -> &'static str {
        match (self.mode, self.builder.piece()) {
            _ if self.builder.is_stretching() => "Click where it should end.  Esc puts it down.",
            (ToolMode::Build, Some(_)) if self.builder.shape() > Batch::One => {
                "Click where it should start.  R and T turn it."
            }
            (ToolMode::Copy, Some(_)) => "Click to stamp it.  R and T turn it.  Esc puts it down.",
            (_, Some(_)) => {
                "Click to place it.  R and T turn it.  E and Q raise and lower it.  Esc puts it down."
            }
            (ToolMode::Build, None) => "Pick a piece on the left.  Drag to look round.  Scroll to zoom.",
            (ToolMode::Move, None) => "Click a piece to pick it up.",
            (ToolMode::Paint, None) => "Pick a look on the left, and click a piece.",
            (ToolMode::Copy, None) => "Click a piece to copy it, with all that is joined to it.",
            (ToolMode::Remove, None) => "Click a piece to remove it, with whatever only it holds up.",
        }
    }
}
