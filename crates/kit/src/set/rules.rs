//! The rules that every piece of a set must pass.

use super::contents::Tally;
use super::{PieceId, Placement, Reason, Set};
use crate::placement::{Rules, TOLERANCE};

const MAX_PIECES: i64 = 20_000;
/// From the origin along each axis, in metres.
const EXTENT: f64 = 250.0;

pub type SetRules = Rules<Set, Candidate, Reason>;

/// A piece that would be placed.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub placement: Placement,
    /// The piece of the set that it is, and that therefore does not count.
    pub moving: Option<PieceId>,
    /// How many like it come before it in a row or an area. They count toward costs and limits.
    pub ahead: u32,
}

impl From<Placement> for Candidate {
    fn from(placement: Placement) -> Self {
        Self { placement, moving: None, ahead: 0 }
    }
}

impl Candidate {
    /// How many there would be with it, of something that it is one of and that the set has `already`.
    fn total(&self, already: i64) -> i64 {
        already + i64::from(self.ahead) + i64::from(self.moving.is_none())
    }

    /// Queries of the set are slow or meaningless for one that is not.
    fn is_in_bounds(&self) -> bool {
        let aabb = self.placement.aabb();
        aabb.min.abs().cmple(glam::DVec3::splat(EXTENT)).all() && aabb.max.abs().max_element() <= EXTENT
    }
}

pub fn set_rules() -> SetRules {
    let rules = Rules::default().with(is_above_the_ground_and_near).with(overlaps_nothing).with(is_held);
    rules.with(has_a_look_of_its_own).with(is_affordable).with(is_within_limits)
}

fn is_above_the_ground_and_near(_: &Set, candidate: &Candidate) -> Option<Reason> {
    match -candidate.placement.aabb().min.y {
        _ if !candidate.is_in_bounds() => Some(Reason::TooFar(EXTENT)),
        depth => (depth > TOLERANCE).then_some(Reason::Underground(depth)),
    }
}

fn overlaps_nothing(set: &Set, candidate: &Candidate) -> Option<Reason> {
    let Candidate { placement, moving, .. } = Some(candidate).filter(|it| it.is_in_bounds())?;
    let (with, depth) = set.overlaps(placement).find(|&(other, _)| Some(other) != *moving)?;
    Some(Reason::Overlaps { with, piece: set.get(with)?.piece().clone(), depth })
}

fn is_held(set: &Set, candidate: &Candidate) -> Option<Reason> {
    let Candidate { placement, moving, .. } = Some(candidate).filter(|it| it.is_in_bounds())?;
    set.unheld(placement, &|other| Some(other) != *moving)
}

fn has_a_look_of_its_own(_: &Set, Candidate { placement, .. }: &Candidate) -> Option<Reason> {
    placement.look.clone().filter(|look| !placement.piece().takes_look(&look.id)).map(Reason::WrongLook)
}

fn is_affordable(set: &Set, candidate: &Candidate) -> Option<Reason> {
    let (cost, budget) = (candidate.placement.piece().cost, set.settings.rules.budget?);
    let left = i64::from(budget) - set.tally.cost - (candidate.total(0) - 1) * i64::from(cost);
    (i64::from(cost) > left).then_some(Reason::OverBudget { cost, left: left.max(0) })
}

fn is_within_limits(set: &Set, candidate: &Candidate) -> impl Iterator<Item = Reason> + use<> {
    let (piece, rules) = (candidate.placement.piece(), &set.settings.rules);
    let passed = |most: Option<u32>, count: Option<&i64>| {
        most.filter(|&most| candidate.total(count.copied().unwrap_or(0)) > i64::from(most))
    };
    let most = piece.most.into_iter().chain(rules.most_of_piece.get(&piece.id).copied()).min();
    let most_in_category = rules.most_of_category.get(&piece.category).copied();
    let of_set = [
        (candidate.total(set.tally.pieces) > MAX_PIECES).then_some(Reason::Full(MAX_PIECES)),
        passed(most, set.tally.by_id.get(&piece.id))
            .map(|most| Reason::TooManyOfPiece { piece: piece.clone(), most }),
        passed(most_in_category, set.tally.by_category.get(&piece.category))
            .map(|most| Reason::TooManyInCategory { piece: piece.clone(), most }),
    ];
    let of_owner = candidate.placement.owner.as_ref().map(|owner| {
        let tally: Option<&Tally> = set.owners.get(owner);
        [
            passed(piece.most_per_owner, tally.and_then(|it| it.by_id.get(&piece.id))).map(|most| {
                Reason::OwnerHasTooManyOfPiece { owner: owner.clone(), piece: piece.clone(), most }
            }),
            passed(rules.most_per_owner, tally.map(|it| &it.pieces))
                .map(|most| Reason::OwnerHasTooMany { owner: owner.clone(), most }),
        ]
    });
    of_set.into_iter().chain(of_owner.into_iter().flatten()).flatten()
}
