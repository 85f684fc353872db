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
        let (cell, within) = (at.floor().as_ivec2(), at - at.floor());
        let slope = |corner: IVec2| {
            let wrapped = (cell + corner).rem_euclid(cells).as_u64vec2();
            let bits = Random::mix(self.seed ^ wrapped.x << 40 ^ wrapped.y << 20 ^ cells.x as u64);
            let gradient = DVec2::new(Random::to_unit(bits), Random::to_unit(bits << 32)) * 2.0 - 1.0;
            gradient.dot(within - corner.as_dvec2())
        };
        let ease = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
        let [below, above] =
            [0, 1].map(|y| slope(IVec2::new(0, y)) * (1.0 - ease.x) + slope(IVec2::new(1, y)) * ease.x);
        below * (1.0 - ease.y) + above * ease.y
    }
}

/// From 0 to 1, smoothly, as `value` does.
pub(crate) fn eased(value: f64) -> f64 {
    let value = value.clamp(0.0, 1.0);
    value * value * (3.0 - 2.0 * value)
}
