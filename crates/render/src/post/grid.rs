//! A picture at a coarser scale, where a wide blur is cheap.

use glam::Vec4;

use super::Pixel;

#[derive(Clone)]
pub(super) struct Grid {
    /// The side of a cell, in pixels.
    cell: usize,
    columns: usize,
    pub values: Vec<Vec4>,
}

impl Grid {
    /// Each cell is the mean of what its pixels give.
    pub fn of(pixels: &[Pixel], width: usize, cell: usize, value: impl Fn(Pixel) -> Option<Vec4>) -> Self {
        let (columns, weight) = (width.div_ceil(cell), 1.0 / (cell * cell) as f32);
        let mut values = vec![Vec4::ZERO; columns * (pixels.len() / width).div_ceil(cell)];
        for (y, row) in pixels.chunks(width).enumerate() {
            for (sum, run) in values[y / cell * columns..].iter_mut().zip(row.chunks(cell)) {
                run.iter().filter_map(|&pixel| value(pixel)).for_each(|value| *sum += value * weight);
            }
        }
        Self { cell, columns, values }
    }

    /// By a box of some cells each way. Beyond the edge there is nothing.
    pub fn blurred(mut self, radius: usize) -> Self {
        let (rows, weight) = (self.values.len() / self.columns, 1.0 / (2 * radius + 1) as f32);
        for (stride, length, lines, apart) in
            [(1, self.columns, rows, self.columns), (self.columns, rows, self.columns, 1)]
        {
            let mut sums = vec![Vec4::ZERO; length + 1];
            for start in (0..lines).map(|line| line * apart) {
                (0..length).for_each(|at| sums[at + 1] = sums[at] + self.values[start + at * stride]);
                for at in 0..length {
                    self.values[start + at * stride] =
                        (sums[(at + radius + 1).min(length)] - sums[at.saturating_sub(radius)]) * weight;
                }
            }
        }
        self
    }

    /// Visits each pixel with the grid's value there, but for those where no channel of that is over `least`.
    pub fn apply(&self, pixels: &mut [Pixel], width: usize, least: f32, visit: impl Fn(&mut Pixel, Vec4)) {
        let (rows, half) = (self.values.len() / self.columns, self.cell / 2);
        let share = |past_middle: usize| {
            (past_middle as f32 + if self.cell.is_multiple_of(2) { 0.5 } else { 0.0 }) / self.cell as f32
        };
        let shares = Vec::from_iter((0..self.cell).map(share));
        for (y, row) in pixels.chunks_mut(width).enumerate() {
            let (below, down) =
                ((y + self.cell - half) / self.cell, shares[(y + self.cell - half) % self.cell]);
            let [upper, lower] = [below.max(1) - 1, below.min(rows - 1)]
                .map(|it| &self.values[it * self.columns..][..self.columns]);
            let at = |column: usize| upper[column].lerp(lower[column], down);
            let (margin, rest) = row.split_at_mut(half.min(width));
            margin.iter_mut().for_each(|pixel| visit(pixel, at(0)));
            for (column, run) in rest.chunks_mut(self.cell).enumerate() {
                let (left, right) = (at(column), at((column + 1).min(self.columns - 1)));
                if left.max(right).max_element() > least {
                    run.iter_mut()
                        .zip(&shares)
                        .for_each(|(pixel, &across)| visit(pixel, left.lerp(right, across)));
                }
            }
        }
    }
}
