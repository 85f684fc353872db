//! Seeded noise, which is the same on every machine.

use glam::{DVec2, IVec2};
use pitcrew_base::Random;

/// Gradient noise of several octaves, mostly from -1 to 1. It repeats every 2 units, which is a picture's width.
#[derive(Clone, Copy)]
pub(crate) struct Noise {
    pub seed: u64,
    /// How many cells of the first octave span a picture, each way.
    pub cells: IVec2,
}

impl Noise {
    /// Octaves finer than two pixels are left out, since they would only alias.
    pub fn at(self, point: DVec2, pixel: f64) -> f64 {
        let octaves = (0..4).take_while(|&octave| {
            octave == 0 || f64::from(self.cells.max_element() << octave) * pixel <= 1.0
        });
        octaves.map(|octave| self.octave(point, self.cells << octave) * 1.6 / f64::from(1 << octave)).sum()
    }

    fn octave(self, point: DVec2, cells: IVec2) -> f64 {
        let at = (point + 1.0) / 2.0 * cells.as_dvec2();
        let ((columns, across), (rows, up)) = (lines_around(at.x, cells.x), lines_around(at.y, cells.y));
        let within = DVec2::new(across, up);
        let slope = |x: usize, y: usize| {
            let bits = Random::mix(self.seed ^ columns[x] << 40 ^ rows[y] << 20 ^ cells.x as u64);
            let gradient = DVec2::new(Random::to_unit(bits), Random::to_unit(bits << 32)) * 2.0 - 1.0;
            gradient.dot(within - DVec2::new(x as f64, y as f64))
        };
        let ease = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
        let row = |y| slope(0, y) * (1.0 - ease.x) + slope(1, y) * ease.x;
        row(0) * (1.0 - ease.y) + row(1) * ease.y
    }
}

/// The lines on either side of a place on a grid that repeats, and how far it is from the first to the second.
fn lines_around(at: f64, cells: i32) -> ([u64; 2], f64) {
    // Nearly every place is in the first repeat, which needs no division.
    let wrapped = |line: i32| if (0..cells).contains(&line) { line } else { line.rem_euclid(cells) } as u64;
    // Not `floor`, which is a call on processors without SSE 4.1.
    let line = at as i32 - i32::from(at < f64::from(at as i32));
    ([wrapped(line), wrapped(line + 1)], at - f64::from(line))
}

/// From 0 to 1, smoothly, as `value` does.
pub(crate) fn eased(value: f64) -> f64 {
    let value = value.clamp(0.0, 1.0);
    value * value * (3.0 - 2.0 * value)
}
