//! A set's pieces, and what can be asked of them. No query allocates.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec3;
use pitcrew_geometry::{Aabb, Ray};

use super::cells::{CELL, Cells, PieceId};
use super::{Placement, Settings};
use crate::placement::{Mounted, TOLERANCE};

/// Nothing is aimed at from further off, in metres.
const FURTHEST: f64 = 500.0;

/// Only an [`Authority`](super::Authority) changes it. Two are equal if they have the same settings and the same
/// pieces in the same places, in whatever order.
#[derive(Clone, Debug, Default)]
pub struct Set {
    pub(super) settings: Settings,
    placed: Vec<Option<Placed>>,
    cells: Cells,
    /// Nothing has ever been higher.
    top: f64,
    pub(super) tally: Tally,
    pub(super) owners: BTreeMap<Arc<str>, Tally>,
}

#[derive(Clone, Debug)]
struct Placed {
    placement: Placement,
    /// The index of a socket, and the piece that is joined to it.
    joints: Vec<(usize, PieceId)>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    pub pieces: i64,
    pub cost: i64,
    pub by_id: BTreeMap<String, i64>,
    pub by_category: BTreeMap<String, i64>,
}

/// Where a ray meets a set or the ground.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub distance: f64,
    pub point: DVec3,
    pub normal: DVec3,
    /// `None` for the ground.
    pub piece: Option<PieceId>,
}

impl PartialEq for Set {
    fn eq(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|set| {
            let mut keys: Vec<_> = set.pieces().map(|(_, placement)| placement.key()).collect();
            keys.sort_unstable();
            keys
        });
        self.settings == other.settings && ours == theirs
    }
}

impl Tally {
    fn count(&mut self, placement: &Placement, change: i64) {
        let piece = placement.piece();
        self.pieces += change;
        self.cost += change * i64::from(piece.cost);
        *self.by_id.entry(piece.id.clone()).or_default() += change;
        *self.by_category.entry(piece.category.clone()).or_default() += change;
    }
}

impl Set {
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// In the order that they were placed.
    pub fn pieces(&self) -> impl Iterator<Item = (PieceId, &Placement)> {
        let placed = self.placed.iter().enumerate();
        placed.filter_map(|(index, placed)| Some((PieceId(index), &placed.as_ref()?.placement)))
    }

    pub fn get(&self, id: PieceId) -> Option<&Placement> {
        Some(&self.placed.get(id.0)?.as_ref()?.placement)
    }

    pub fn count(&self) -> usize {
        self.tally.pieces as usize
    }

    pub fn cost(&self) -> u64 {
        self.tally.cost as u64
    }

    pub fn bounds(&self) -> Aabb {
        self.pieces().map(|(_, placement)| placement.aabb()).fold(Aabb::EMPTY, Aabb::union)
    }

    /// Those whose boxes meet a box.
    pub fn near(&self, aabb: Aabb) -> impl Iterator<Item = (PieceId, &Placement)> {
        self.cells.near(aabb).filter_map(|id| Some((id, self.get(id)?)))
    }

    /// A piece's sockets that nothing is joined to, but for one that is `moving`.
    pub fn open_sockets(&self, id: PieceId, moving: Option<PieceId>) -> impl Iterator<Item = Mounted<'_>> {
        self.placed.get(id.0).into_iter().flatten().flat_map(move |Placed { placement, joints }| {
            let is_open =
                move |index: usize| joints.iter().all(|&(it, by)| it != index || Some(by) == moving);
            placement.sockets().enumerate().filter(move |it| is_open(it.0)).map(|it| it.1)
        })
    }

    /// Those that a placement is joined to by sockets.
    pub(crate) fn joined_to<'a>(&'a self, placement: &'a Placement) -> impl Iterator<Item = PieceId> + 'a {
        let near = self.near(placement.aabb().grown(TOLERANCE));
        near.filter(|(_, other)| placement.joints(other).next().is_some()).map(|(id, _)| id)
    }

    /// Those that a placement is in, each with how deep.
    pub fn overlaps<'a>(&'a self, placement: &'a Placement) -> impl Iterator<Item = (PieceId, f64)> + 'a {
        let near = self.near(placement.aabb().grown(-TOLERANCE / 2.0));
        near.filter_map(|(id, other)| Some((id, placement.overlap(other)?)))
    }

    /// The first solid piece that `counts`, or else the ground.
    pub fn first_hit(&self, ray: Ray, reach: f64, counts: impl Fn(PieceId) -> bool) -> Option<Hit> {
        let hit = |piece, (distance, normal)| Hit { distance, point: ray.at(distance), normal, piece };
        let to_ground = Some((-ray.origin.y / ray.direction.y).max(0.0)).filter(|_| ray.direction.y < 0.0);
        let mut first = to_ground.filter(|&it| it <= reach.min(FURTHEST)).map(|it| hit(None, (it, DVec3::Y)));
        for (aabb, end) in self.stretches(ray, first.map_or(reach, |hit| hit.distance), 0.0) {
            for (id, placement) in self.near(aabb).filter(|&(id, _)| counts(id)) {
                let nearest = first.map_or(reach, |hit| hit.distance);
                let nearer = placement.first_hit(ray).filter(|it| it.0 <= nearest);
                first = nearer.map(|it| hit(Some(id), it)).or(first);
            }
            if first.is_some_and(|hit| hit.distance <= end) {
                break;
            }
        }
        first
    }

    /// What a ray points at, of those that `count`. Paint counts too, which nothing rests on.
    pub fn pick(&self, ray: Ray, counts: impl Fn(PieceId) -> bool) -> Option<PieceId> {
        let hit = self.first_hit(ray, f64::MAX, &counts)?;
        let mut near = self.near(Aabb::of([hit.point]).grown(TOLERANCE)).filter(|&(id, _)| counts(id));
        let paint = near.find(|(_, it)| it.piece().solids.is_empty() && it.bounds().first_hit(ray).is_some());
        paint.map(|(id, _)| id).or(hit.piece)
    }

    /// Boxes that hold what of a ray is within a `margin` of the pieces' heights, in order, each with where it ends.
    pub(super) fn stretches(&self, ray: Ray, reach: f64, margin: f64) -> impl Iterator<Item = (Aabb, f64)> {
        let (height, climb) = (ray.origin.y - self.top - margin, ray.direction.y);
        let [from, to] = match (height > 0.0, climb < 0.0) {
            (true, true) => [-height / climb, reach],
            (true, false) => [reach, 0.0],
            (false, true) => [0.0, reach],
            (false, false) => [0.0, reach.min(-height / climb.max(1e-9))],
        };
        let to = to.min(FURTHEST);
        let starts =
            (0..).map(move |stretch| from + CELL * f64::from(stretch)).take_while(move |&it| it <= to);
        starts.map(move |start| {
            let end = (start + CELL).min(to);
            (Aabb::of([ray.at(start), ray.at(end)]).grown(margin + 1e-9), end)
        })
    }

    pub(super) fn fresh_id(&self) -> PieceId {
        PieceId(self.placed.len())
    }

    /// Puts a piece in, takes one out, or both. Returns what was there.
    pub(super) fn replace(&mut self, id: PieceId, new: Option<Placement>) -> Option<Placement> {
        self.placed.resize(self.placed.len().max(id.0 + 1), None);
        let old = self.placed[id.0].take().map(|Placed { placement, joints }| {
            for (_, other) in joints {
                self.placed[other.0].iter_mut().for_each(|it| it.joints.retain(|&(_, by)| by != id));
            }
            self.cells.remove(id, placement.aabb());
            self.tally(&placement, -1);
            placement
        });
        if let Some(placement) = new {
            let near = self.near(placement.aabb().grown(TOLERANCE));
            let joints: Vec<(PieceId, [usize; 2])> =
                near.flat_map(|(by, other)| placement.joints(other).map(move |pair| (by, pair))).collect();
            for &(other, [_, theirs]) in &joints {
                self.placed[other.0].iter_mut().for_each(|it| it.joints.push((theirs, id)));
            }
            self.cells.insert(id, placement.aabb());
            self.tally(&placement, 1);
            self.top = self.top.max(placement.aabb().max.y);
            let joints = joints.into_iter().map(|(other, [own, _])| (own, other)).collect();
            self.placed[id.0] = Some(Placed { placement, joints });
        }
        old
    }

    fn tally(&mut self, placement: &Placement, change: i64) {
        self.tally.count(placement, change);
        if let Some(owner) = &placement.owner {
            self.owners.entry(owner.clone()).or_default().count(placement, change);
        }
    }
}
