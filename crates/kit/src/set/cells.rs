//! Finds the pieces that are near a place, in a time that does not grow with the set.

use glam::{IVec2, Vec3Swizzles};
use pitcrew_geometry::Aabb;
use rustc_hash::FxHashMap;

/// It stays with a piece that is moved or painted, and is never another's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PieceId(pub(super) usize);

/// The side of a cell, in metres.
pub(super) const CELL: f64 = 2.0;

/// Columns on a square grid, each with the boxes that reach into it.
#[derive(Clone, Debug, Default)]
pub(super) struct Cells(FxHashMap<IVec2, Vec<(PieceId, Aabb)>>);

fn cell_of(point: glam::DVec3) -> IVec2 {
    (point.xz() / CELL).floor().as_ivec2()
}

fn cells_of(aabb: Aabb) -> impl Iterator<Item = IVec2> {
    let (low, high) = (cell_of(aabb.min), cell_of(aabb.max));
    (low.x..=high.x).flat_map(move |x| (low.y..=high.y).map(move |z| IVec2::new(x, z)))
}

impl Cells {
    pub fn insert(&mut self, id: PieceId, aabb: Aabb) {
        cells_of(aabb).for_each(|cell| self.0.entry(cell).or_default().push((id, aabb)));
    }

    pub fn remove(&mut self, id: PieceId, aabb: Aabb) {
        cells_of(aabb).for_each(|cell| self.0.entry(cell).or_default().retain(|&(other, _)| other != id));
    }

    /// Each piece whose box meets this one, once.
    pub fn near(&self, aabb: Aabb) -> impl Iterator<Item = PieceId> {
        cells_of(aabb).flat_map(move |cell| {
            // It is given for the first cell that the two boxes share.
            let is_due = move |other: Aabb| {
                other.min.cmple(aabb.max).all()
                    && aabb.min.cmple(other.max).all()
                    && cell_of(other.min.max(aabb.min)) == cell
            };
            self.0.get(&cell).into_iter().flatten().filter(move |it| is_due(it.1)).map(|it| it.0)
        })
    }
}
