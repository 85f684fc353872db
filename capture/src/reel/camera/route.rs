//! Where a camera goes: the cheapest way through a lattice of stances, by Viterbi's method.

use std::f32::consts::TAU;

use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};
use pitcrew_kit::set::Ring;
use pitcrew_render::Camera;
use rayon::prelude::*;

use super::sight::{Obstacles, Tableau};
use super::{RATE, lens, smoothed};
use crate::reel::script::Vantage;

/// A stance is one of so many swings round from the usual place, and one of these multiples of its height.
const SWINGS: usize = 24;
const LIFTS: [f32; 4] = [1.0, 1.5, 2.3, 3.5];
const STANCES: usize = SWINGS * LIFTS.len();
/// It may go to a neighbouring stance once in so many keys.
const STRIDE: usize = 4;
/// In radians a second on the screen.
const ORBIT: f32 = 0.45;

struct Lattice<'a> {
    tableaux: &'a [Tableau],
    vantage: Vantage,
    obstacles: &'a Obstacles,
    ring: Ring,
    aspect: f32,
}

/// One for each tableau.
pub(super) fn eyes(
    tableaux: &[Tableau],
    vantage: Vantage,
    obstacles: &Obstacles,
    ring: Ring,
    aspect: f32,
) -> Vec<Vec3> {
    let lattice = Lattice { tableaux, vantage, obstacles, ring, aspect };
    let stances = lattice.cheapest();
    let eye = |key: usize| {
        let [from, to] =
            [key / STRIDE, (key / STRIDE + 1).min(stances.len() - 1)].map(|it| lattice.eye(key, stances[it]));
        from.lerp(to, (key % STRIDE) as f32 / STRIDE as f32)
    };
    smoothed(&Vec::from_iter((0..tableaux.len()).map(eye)), 5)
}

fn swing(stance: usize) -> f32 {
    ((stance % SWINGS) as f32 / SWINGS as f32 + 0.5).fract() * TAU - TAU / 2.0
}

impl Lattice<'_> {
    fn is_standing(&self) -> bool {
        matches!(self.vantage, Vantage::Wide | Vantage::Ringside)
    }

    fn eye(&self, key: usize, stance: usize) -> Vec3 {
        let ([eye, focus], turn) = (self.tableaux[key].usual, Vec2::from_angle(swing(stance)));
        let (half, height) = (0.93 * self.ring.half.as_vec2(), eye.y * LIFTS[stance / SWINGS]);
        let wanted = match self.vantage {
            _ if self.is_standing() => turn.rotate(eye.xz()),
            Vantage::Orbit => {
                let [first_eye, first_focus] = self.tableaux[0].usual;
                let way =
                    (first_eye - first_focus).xz().normalize_or(Vec2::X) * 2.4 * self.tableaux[0].size();
                focus.xz() + Vec2::from_angle(ORBIT * key as f32 / RATE as f32).rotate(turn.rotate(way))
            }
            _ => focus.xz() + turn.rotate((eye - focus).xz()),
        };
        wanted.clamp(-half, half).extend(height.min(0.9 * self.ring.height as f32)).xzy()
    }

    fn cost(&self, key: usize, stance: usize) -> f32 {
        let (tableau, eye) = (&self.tableaux[key], self.eye(key, stance));
        let focus = lens::focus(tableau, eye);
        let (slope, distance) =
            (lens::slope(tableau, [eye, focus], self.vantage, self.aspect), eye.distance(focus));
        let [right, up, forward] = Camera::level(eye, focus, 1.0).axes();
        let way = |at: usize| {
            let [x, y] = [(at % 5) as f32 / 2.0 - 1.0, (at / 5) as f32 - 1.0].map(|it| 0.8 * it * slope);
            (forward + right * x * self.aspect + up * y).normalize()
        };
        let (ways, size, eye) = (std::array::from_fn::<_, 15, _>(way), tableau.size(), eye.as_dvec3());
        let nearest = tableau
            .robots
            .iter()
            .map(|it| it.bounds.distance(eye))
            .fold(self.obstacles.clearance(eye), f64::min);
        // A tall picture is filled by looking along the line between the robots, and from above.
        let tallness = (1.5 - self.aspect).clamp(0.0, 1.0);
        7.0 * tableau.hidden(eye, self.obstacles)
            + 6.0 * tableau.clutter(eye, &ways, distance.into(), self.obstacles)
            + 8.0 * (0.7 - nearest as f32 / size).max(0.0)
            + 6.0 * (slope * self.aspect.max(1.0) - 0.8).max(0.0)
            + 0.6.lerp(2.6, tallness) * libm::logf(slope * distance / size)
            + 0.22 * swing(stance).abs()
            + 0.22.lerp(-0.1, tallness) * (stance / SWINGS) as f32
    }

    /// A stance for each stride.
    fn cheapest(&self) -> Vec<usize> {
        let costs_at = |key: usize| std::array::from_fn(|stance| self.cost(key, stance));
        let mut totals: Vec<[f32; STANCES]> =
            (0..self.tableaux.len()).into_par_iter().step_by(STRIDE).map(costs_at).collect();
        let effort = if self.is_standing() { 1.5 } else { 0.6 };
        let best_before = |before: &[f32; STANCES], stance: usize| {
            let (swing, lift) = (stance % SWINGS, stance / SWINGS);
            let swung = [1, SWINGS - 1].map(|by| lift * SWINGS + (swing + by) % SWINGS);
            let lifted = [stance.wrapping_sub(SWINGS), stance + SWINGS];
            let moves = swung
                .into_iter()
                .chain(lifted)
                .filter(|&it| it < STANCES)
                .map(|it| (it, before[it] + effort));
            moves.fold((stance, before[stance]), |best, it| if it.1 < best.1 { it } else { best })
        };
        for stride in 1..totals.len() {
            totals[stride] = std::array::from_fn(|stance| {
                totals[stride][stance] + best_before(&totals[stride - 1], stance).1
            });
        }
        let last = totals.pop().and_then(|last| (0..STANCES).min_by(|&a, &b| last[a].total_cmp(&last[b])));
        let mut stances = Vec::from_iter(std::iter::successors(last, |&stance| {
            Some(best_before(&totals.pop()?, stance).0)
        }));
        stances.reverse();
        stances
    }
}
