//! Holds a piece, shows where it would go, and asks for it to be built. It reads no input itself.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};
use pitcrew_base::Random;
use pitcrew_geometry::Ray;

use super::support::from_the_ground_up;
use super::{
    Authority, Batch, Blueprint, Candidate, Change, Handling, Look, Mode, Piece, PieceId, Placement, Reason,
    Request, Set,
};

/// The most pieces in a row or an area.
pub const MAX_BATCH: usize = 64;
/// In degrees.
const TURN_STEP: f64 = 45.0;
const FINE_STEP: f64 = 5.0;
const GRID_STEP: f64 = 90.0;
/// In metres.
const NUDGE_STEP: f64 = 0.05;
const MAX_NUDGE: f64 = 0.5;
const HEIGHT_STEP: f64 = 0.02;

pub struct Builder {
    pub handling: Handling,
    /// Every step of a turn is a fine one.
    pub turns_finely: bool,
    /// A piece that does not allow so many is placed as it does allow.
    pub batch: Batch,
    /// For new pieces that can take it.
    pub look: Option<Arc<Look>>,
    pub owner: Option<Arc<str>>,
    /// The aim passes through pieces that begin above this height, so that it can reach under a roof.
    pub ceiling: f64,
    held: Option<Held>,
    /// The first piece of a row or an area that is being stretched.
    start: Option<Placement>,
    /// Each piece's own turn, by its id, from when it was last held.
    turns: BTreeMap<String, f64>,
    /// Degrees that are added to the turn of the next piece alone.
    scatter: f64,
    random: Random,
    preview: Preview,
}

enum Held {
    New(Placement),
    Moving(PieceId, Placement),
    Stamp(Blueprint),
}

/// What would be built. Each piece was checked as the authority would check it.
#[derive(Debug, Default)]
pub struct Preview {
    /// Those that fit are in an order that they can be built in.
    pub ghosts: Vec<Ghost>,
    /// Against the first ghost that does not fit.
    pub reasons: Vec<Reason>,
    /// How the spot was chosen.
    pub mode: Option<Mode>,
    /// Where an open socket is that the aim only just missed.
    pub missed: Option<DVec3>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ghost {
    pub placement: Placement,
    pub fits: bool,
}

impl Preview {
    pub fn fitting(&self) -> impl Iterator<Item = &Placement> {
        self.ghosts.iter().filter(|ghost| ghost.fits).map(|ghost| &ghost.placement)
    }

    pub fn hint(&self) -> Option<&'static str> {
        self.missed.map(|_| "aim closer to the open socket to snap to it")
    }

    fn add(&mut self, authority: &Authority, placement: Placement, moving: Option<PieceId>) {
        let candidate = Candidate { placement, moving, ahead: self.fitting().count() as u32 };
        let known = self.reasons.len();
        authority.rules().check_into(authority.set(), &candidate, &mut self.reasons);
        self.ghosts.push(Ghost { placement: candidate.placement, fits: self.reasons.len() == known });
        self.reasons.truncate(if known == 0 { usize::MAX } else { known });
    }

    /// These may hold one another up, so they are tried on a copy of the set.
    fn add_together(&mut self, authority: &Authority, placements: &[Placement]) {
        let mut trial = authority.set().clone();
        let refused = from_the_ground_up(placements.iter().enumerate().collect(), |_, placement| {
            let reasons = authority.rules().check(&trial, &placement.clone().into());
            if reasons.is_empty() {
                trial.replace(trial.fresh_id(), Some(placement.clone()));
                self.ghosts.push(Ghost { placement: placement.clone(), fits: true });
            }
            reasons
        });
        self.reasons.extend(refused.iter().take(1).flat_map(|(_, reasons)| reasons).cloned());
        self.ghosts
            .extend(refused.iter().map(|it| Ghost { placement: placements[it.0].clone(), fits: false }));
    }
}

impl Builder {
    /// The seed gives its random turns and its requests' ids, so two that share an authority need different ones.
    pub fn new(seed: u64) -> Self {
        let (handling, turns_finely, batch, look, owner, held, start, turns) = Default::default();
        let (ghosts, reasons) = (Vec::with_capacity(MAX_BATCH), Vec::with_capacity(32));
        let (random, preview) = (Random::new([seed]), Preview { ghosts, reasons, mode: None, missed: None });
        Self {
            handling,
            turns_finely,
            batch,
            look,
            owner,
            ceiling: f64::MAX,
            held,
            start,
            turns,
            scatter: 0.0,
            random,
            preview,
        }
    }

    /// Takes up a new piece, turned as it last was.
    pub fn select(&mut self, piece: Arc<Piece>) {
        self.put_down();
        self.handling.turn = self.turns.get(&piece.id).copied().unwrap_or(0.0);
        self.scatter = piece.random_turn * self.random.signed();
        self.held = Some(Held::New(Placement::new(piece, DVec3::ZERO, DVec3::ZERO)));
    }

    /// Takes up one of the set's, to move it.
    pub fn lift(&mut self, set: &Set, id: PieceId) {
        self.put_down();
        self.held = set.get(id).map(|placement| {
            let is_on_wall = placement.piece().goes_on == [super::Facing::Wall];
            self.handling.turn = if is_on_wall { placement.turn().z } else { placement.turn().y };
            Held::Moving(id, placement.clone())
        });
    }

    pub fn stamp(&mut self, blueprint: Blueprint) {
        self.put_down();
        self.handling.turn = blueprint.heading();
        self.held = Some(Held::Stamp(blueprint));
    }

    pub fn put_down(&mut self) {
        if let Some(Held::New(placement)) = self.held.take() {
            self.turns.insert(placement.piece().id.clone(), self.handling.turn);
        }
        let Handling { tilt, height, nudge, .. } = &mut self.handling;
        (*tilt, *height, *nudge, self.scatter, self.start) = Default::default();
        self.clear_preview();
    }

    /// The piece in hand, or a blueprint's anchor.
    pub fn piece(&self) -> Option<&Arc<Piece>> {
        self.held.as_ref().map(|held| match held {
            Held::New(placement) | Held::Moving(_, placement) => placement.piece(),
            Held::Stamp(blueprint) => blueprint.anchor().piece(),
        })
    }

    pub fn moving(&self) -> Option<PieceId> {
        if let Some(Held::Moving(id, _)) = self.held { Some(id) } else { None }
    }

    pub fn blueprint(&self) -> Option<&Blueprint> {
        if let Some(Held::Stamp(blueprint)) = &self.held { Some(blueprint) } else { None }
    }

    /// Some steps anticlockwise. On the grid each is a quarter turn, fine or not.
    pub fn turn(&mut self, set: &Set, steps: i32, is_fine: bool) {
        let Some(piece) = self.piece() else { return };
        let step = match piece.turn_step.unwrap_or(TURN_STEP) {
            _ if set.grid_for(piece, self.handling).is_some() => GRID_STEP,
            step if is_fine || self.turns_finely || step == 0.0 => FINE_STEP,
            step => step,
        };
        self.turn_by(f64::from(steps) * step);
    }

    pub fn turn_by(&mut self, degrees: f64) {
        self.handling.turn = (self.handling.turn + degrees).rem_euclid(360.0);
    }

    /// Some fine steps forward and sideways, as far as the piece allows.
    pub fn tilt(&mut self, steps: IVec2) {
        let most = self.piece().map_or(0.0, |piece| piece.tilt);
        self.handling.tilt = (self.handling.tilt + steps.as_dvec2() * FINE_STEP).clamp_length_max(most);
    }

    pub fn raise(&mut self, steps: i32) {
        self.handling.height += f64::from(steps) * HEIGHT_STEP;
    }

    /// Some steps to the right, and away.
    pub fn nudge(&mut self, steps: IVec2) {
        let nudge = self.handling.nudge + steps.as_dvec2() * NUDGE_STEP;
        self.handling.nudge = nudge.clamp(DVec2::splat(-MAX_NUDGE), DVec2::splat(MAX_NUDGE));
    }

    /// What the piece in hand is placed as.
    pub fn shape(&self) -> Batch {
        if let Some(Held::New(it)) = &self.held { self.batch.min(it.piece().batch) } else { Batch::One }
    }

    /// Starts a row or an area at the preview. The aim then stretches it. Returns whether one was started.
    pub fn begin_batch(&mut self) -> bool {
        let first = self.preview.ghosts.first().filter(|_| self.start.is_none() && self.shape() > Batch::One);
        first.map(|ghost| self.start = Some(ghost.placement.clone())).is_some()
    }

    pub fn is_stretching(&self) -> bool {
        self.start.is_some()
    }

    /// Whether the aim can meet a piece.
    pub fn sees(&self, placement: &Placement) -> bool {
        placement.aabb().min.y < self.ceiling
    }

    pub fn preview(&self) -> &Preview {
        &self.preview
    }

    fn clear_preview(&mut self) {
        self.preview.ghosts.clear();
        self.preview.reasons.clear();
        (self.preview.mode, self.preview.missed) = (None, None);
    }

    /// Works out the preview for a ray from the eye. It allocates nothing, unless a blueprint is held.
    pub fn refresh(&mut self, authority: &Authority, aim: Ray) -> &Preview {
        self.clear_preview();
        if let Some(start) = &self.start {
            for steps in stretch(start, self.shape(), aim) {
                self.preview.add(authority, start.stepped(steps), None);
            }
        } else if let (Some(held), Some(piece)) = (&self.held, self.piece()) {
            let (set, moving) = (authority.set(), self.moving());
            let sees = |id| Some(id) != moving && set.get(id).is_some_and(|it| self.sees(it));
            let handling = Handling { turn: self.handling.turn + self.scatter, ..self.handling };
            let choice = set.choose(piece, aim, handling, moving, sees);
            (self.preview.mode, self.preview.missed) = (choice.pose.map(|it| it.1), choice.missed);
            match (held, choice.pose) {
                (_, None) => self.preview.reasons.push(Reason::Nowhere),
                (Held::Stamp(it), Some((pose, _))) => self.preview.add_together(authority, &it.posed(pose)),
                (Held::Moving(_, it), Some((pose, _))) => self.preview.add(authority, it.posed(pose), moving),
                (Held::New(it), Some((pose, _))) => {
                    let mut new = it.posed(pose);
                    new.look = self.look.clone().filter(|look| it.piece().takes_look(&look.id));
                    new.owner.clone_from(&self.owner);
                    self.preview.add(authority, new, None);
                }
            }
        }
        &self.preview
    }

    /// A request for each ghost that fits, all in one group.
    pub fn confirm(&mut self) -> Vec<Request> {
        let (group, moving) = (Some(self.random.bits()), self.moving());
        let change = |it: &Placement| match moving {
            Some(piece) => Change::Move { piece, at: it.at(), turn: it.turn() },
            None => Change::Place(it.clone()),
        };
        let changes: Vec<Change> = self.preview.fitting().map(change).collect();
        if let Some(Held::New(placement)) = self.held.as_ref().filter(|_| !changes.is_empty()) {
            self.scatter = placement.piece().random_turn * self.random.signed();
        }
        self.start = None;
        changes.into_iter().map(|change| Request { group, ..self.request(change) }).collect()
    }

    /// With an id that this builder has never used.
    pub fn request(&mut self, change: Change) -> Request {
        Request { id: self.random.bits(), group: None, change }
    }
}

/// The steps from the first piece of a batch to each, as far as where the aim meets the level of its base.
fn stretch(start: &Placement, shape: Batch, aim: Ray) -> impl Iterator<Item = [i32; 2]> + use<> {
    let (size, distance) = (start.piece().size, (start.at().y - aim.origin.y) / aim.direction.y);
    let target = if distance > 0.0 && distance.is_finite() { aim.at(distance) } else { start.at() };
    let offset = (start.pose().rotation.inverse() * (target - start.at())).xz();
    let most = DVec2::splat(MAX_BATCH as f64 - 1.0);
    let mut steps = (offset / size.xz()).round().clamp(-most, most).as_ivec2();
    if shape == Batch::Row {
        // A wall's row runs along it.
        let is_across = size.x > 2.0 * size.z || offset.x.abs() >= offset.y.abs();
        steps[usize::from(is_across)] = 0;
    }
    while (steps.abs() + 1).element_product() > MAX_BATCH as i32 {
        let longer = steps.abs().max_position();
        steps[longer] -= steps[longer].signum();
    }
    let way = steps.signum();
    (0..=steps.y.abs()).flat_map(move |z| (0..=steps.x.abs()).map(move |x| [x * way.x, z * way.y]))
}
