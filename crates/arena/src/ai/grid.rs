//! Cells over the floor, and A* across them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{DVec2, IVec2};

/// The most cells along a side.
const FINEST: f64 = 200.0;

/// It is centred on the origin, and has no cell outside the ring. Cells are numbered row by row.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    half: DVec2,
    count: IVec2,
}

impl Grid {
    /// Its cells are about `width` wide.
    pub fn new(half: DVec2, width: f64) -> Self {
        Self { half, count: (2.0 * half / width).ceil().clamp(DVec2::ONE, DVec2::splat(FINEST)).as_ivec2() }
    }

    pub fn cells(self) -> std::ops::Range<usize> {
        0..self.count.element_product() as usize
    }

    pub fn rows(self) -> impl Iterator<Item = std::ops::Range<usize>> {
        let length = self.count.x as usize;
        self.cells().step_by(length).map(move |first| first..first + length)
    }

    /// Of one cell.
    pub fn size(self) -> DVec2 {
        2.0 * self.half / self.count.as_dvec2()
    }

    fn place(self, cell: usize) -> IVec2 {
        IVec2::new(cell as i32 % self.count.x, cell as i32 / self.count.x)
    }

    pub fn centre(self, cell: usize) -> DVec2 {
        (self.place(cell).as_dvec2() + 0.5) * self.size() - self.half
    }

    /// Those from one place to another that there are.
    fn block(self, min: IVec2, max: IVec2) -> impl Iterator<Item = usize> {
        let (min, max) = (min.max(IVec2::ZERO), max.min(self.count - 1));
        (min.y..=max.y).flat_map(move |z| (min.x..=max.x).map(move |x| (z * self.count.x + x) as usize))
    }

    /// Those in a square round a point.
    pub fn near(self, point: DVec2, reach: f64) -> impl Iterator<Item = usize> {
        let [min, max] =
            [-reach, reach].map(|by| ((point + by + self.half) / self.size()).floor().as_ivec2());
        self.block(min, max)
    }

    /// The cells of a shortest way to the `goal` cell, by the steps that are allowed. If there is none, it is the way
    /// to the cell that is nearest to `toward`.
    pub fn search(
        self,
        start: usize,
        (goal, toward): (Option<usize>, DVec2),
        may_step: impl Fn(usize, usize) -> bool,
    ) -> Vec<usize> {
        let aim = goal.map_or(toward, |goal| self.centre(goal));
        let left = |cell: usize| self.centre(cell).distance(aim);
        // For each cell, the length of the best way there, and the cell before. The bits of a length sort as it does.
        let mut best = vec![(f64::INFINITY, start); self.cells().len()];
        let (mut open, mut nearest) = (BinaryHeap::from([Reverse((left(start).to_bits(), start))]), start);
        best[start].0 = 0.0;
        while let Some(Reverse((estimate, cell))) = open.pop().filter(|_| Some(nearest) != goal) {
            if f64::from_bits(estimate) > best[cell].0 + left(cell) {
                continue;
            }
            nearest = if left(cell) < left(nearest) { cell } else { nearest };
            for next in self.block(self.place(cell) - 1, self.place(cell) + 1) {
                let length = best[cell].0 + self.centre(cell).distance(self.centre(next));
                if length < best[next].0 - 1e-9 && may_step(cell, next) {
                    best[next] = (length, cell);
                    open.push(Reverse(((length + left(next)).to_bits(), next)));
                }
            }
        }
        let back = std::iter::successors(Some(nearest), |&cell| (cell != start).then_some(best[cell].1));
        let mut cells = Vec::from_iter(back);
        cells.reverse();
        cells
    }
}

#[cfg(test)]
mod tests;
