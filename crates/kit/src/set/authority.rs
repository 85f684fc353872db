//! The one place where a set is changed.

use std::sync::Arc;

use glam::DVec3;
use rustc_hash::FxHashSet;

use super::{Candidate, Look, PieceId, Placement, Reason, Set, SetRules, Settings, set_rules};

#[derive(Clone, Debug)]
pub struct Request {
    /// No two requests share one, unless the second is the first sent again.
    pub id: u64,
    /// Requests that follow one another with the same group are undone as one.
    pub group: Option<u64>,
    pub change: Change,
}

#[derive(Clone, Debug)]
pub enum Change {
    Place(Placement),
    /// To the middle of a base, and some degrees about x, y and z. It must leave nothing without support.
    Move {
        piece: PieceId,
        at: DVec3,
        turn: DVec3,
    },
    /// What only it held up goes with it.
    Remove(PieceId),
    Paint(PieceId, Option<Arc<Look>>),
    /// Every piece must pass the new rules.
    Settle(Settings),
    Undo,
    Redo,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    /// With the pieces that it placed, changed or removed.
    Applied(Vec<PieceId>),
    Refused(Vec<Reason>),
    /// It was applied before, so nothing was done.
    Repeated,
}

/// It trusts no preview: each request is checked afresh, and applied at most once.
pub struct Authority {
    set: Set,
    rules: SetRules,
    applied: FxHashSet<u64>,
    done: Vec<Step>,
    undone: Vec<Step>,
}

/// What takes a set back to how it was, if it is applied from last to first.
struct Step {
    group: Option<u64>,
    edits: Vec<Edit>,
}

enum Edit {
    Piece(PieceId, Option<Placement>),
    Settings(Settings),
}

impl Default for Authority {
    fn default() -> Self {
        Self::new(Settings::default(), set_rules())
    }
}

impl Authority {
    /// Of an empty set. The rules are [`set_rules`], with any of the caller's own.
    pub fn new(settings: Settings, rules: SetRules) -> Self {
        let (mut set, applied, done, undone): (Set, _, _, _) = Default::default();
        set.settings = settings;
        Self { set, rules, applied, done, undone }
    }

    pub fn set(&self) -> &Set {
        &self.set
    }

    pub fn rules(&self) -> &SetRules {
        &self.rules
    }

    /// Whether there is a step to undo, and one to redo.
    pub fn steps(&self) -> [bool; 2] {
        [!self.done.is_empty(), !self.undone.is_empty()]
    }

    pub fn submit(&mut self, Request { id, group, change }: Request) -> Outcome {
        if self.applied.contains(&id) {
            return Outcome::Repeated;
        }
        let result = match change {
            Change::Undo => travel(&mut self.set, &mut self.done, &mut self.undone),
            Change::Redo => travel(&mut self.set, &mut self.undone, &mut self.done),
            change => self.attempt(change).map(|edits| self.record(group, edits)),
        };
        self.applied.extend(result.is_ok().then_some(id));
        result.map_or_else(Outcome::Refused, Outcome::Applied)
    }

    /// What has been applied so far can no longer be undone.
    pub(super) fn forget(&mut self) {
        (self.applied, self.done, self.undone) = Default::default();
    }

    fn record(&mut self, group: Option<u64>, edits: Vec<Edit>) -> Vec<PieceId> {
        let pieces = pieces_of(&edits);
        match self.done.last_mut().filter(|last| group.is_some() && last.group == group) {
            Some(last) => last.edits.extend(edits),
            None => self.done.push(Step { group, edits }),
        }
        self.undone.clear();
        pieces
    }

    /// Returns how to take it back. A refusal changes nothing.
    fn attempt(&mut self, change: Change) -> Result<Vec<Edit>, Vec<Reason>> {
        let current = |id: PieceId| self.set.get(id).cloned().ok_or(vec![Reason::Gone]);
        Ok(match change {
            Change::Place(placement) => vec![self.put(None, placement)?],
            Change::Paint(id, look) => {
                let mut painted = current(id)?;
                painted.look = look;
                vec![self.put(Some(id), painted)?]
            }
            Change::Move { piece, at, turn } => {
                let moved = current(piece)?.moved(at, turn);
                let back = self.put(Some(piece), moved)?;
                let others = self.set.adrift().into_iter().filter(|&other| other != piece).count();
                if others > 0 {
                    back.apply(&mut self.set);
                    return Err(vec![Reason::HoldsUp(others)]);
                }
                vec![back]
            }
            Change::Remove(id) => {
                current(id)?;
                let mut edits = vec![Edit::Piece(id, None).apply(&mut self.set)];
                let adrift = self.set.adrift();
                edits.extend(adrift.into_iter().map(|it| Edit::Piece(it, None).apply(&mut self.set)));
                edits
            }
            Change::Settle(settings) => {
                let back = Edit::Settings(settings).apply(&mut self.set);
                if let Some(reasons) = self.first_fault() {
                    back.apply(&mut self.set);
                    return Err(reasons);
                }
                vec![back]
            }
            Change::Undo | Change::Redo => Vec::new(),
        })
    }

    fn put(&mut self, moving: Option<PieceId>, placement: Placement) -> Result<Edit, Vec<Reason>> {
        let candidate = Candidate { placement, moving, ahead: 0 };
        match self.rules.check(&self.set, &candidate) {
            reasons if reasons.is_empty() => {
                let id = moving.unwrap_or(self.set.fresh_id());
                Ok(Edit::Piece(id, Some(candidate.placement)).apply(&mut self.set))
            }
            reasons => Err(reasons),
        }
    }

    fn first_fault(&self) -> Option<Vec<Reason>> {
        let check = |(id, placement): (PieceId, &Placement)| {
            self.rules
                .check(&self.set, &Candidate { placement: placement.clone(), moving: Some(id), ahead: 0 })
        };
        let fault = self.set.pieces().map(check).find(|reasons| !reasons.is_empty());
        fault.or_else(|| (!self.set.adrift().is_empty()).then(|| vec![Reason::Floats]))
    }
}

impl Edit {
    /// Returns its opposite.
    fn apply(self, set: &mut Set) -> Self {
        match self {
            Self::Piece(id, placement) => Self::Piece(id, set.replace(id, placement)),
            Self::Settings(settings) => Self::Settings(std::mem::replace(&mut set.settings, settings)),
        }
    }
}

/// Takes the last of some steps, and keeps its opposite.
fn travel(set: &mut Set, from: &mut Vec<Step>, to: &mut Vec<Step>) -> Result<Vec<PieceId>, Vec<Reason>> {
    let Step { group, edits } = from.pop().ok_or(vec![Reason::NoStep])?;
    let pieces = pieces_of(&edits);
    to.push(Step { group, edits: edits.into_iter().rev().map(|edit| edit.apply(set)).collect() });
    Ok(pieces)
}

fn pieces_of(edits: &[Edit]) -> Vec<PieceId> {
    edits.iter().filter_map(|edit| if let &Edit::Piece(id, _) = edit { Some(id) } else { None }).collect()
}
