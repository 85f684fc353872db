//! Closes hairline cracks with slivers, so that no ray slips through them and only real holes stay open.
//!
//! The slivers are not part of the solid, to be covered or measured from. They only stop rays.

use std::collections::BinaryHeap;

use glam::{DVec3, I64Vec3};
use pitcrew_geometry::{Aabb, Mesh};
use rustc_hash::FxHashMap;

use super::Triangle;
use crate::ranked::Ranked;

/// The widest crack that is closed, as a share of the diagonal.
pub(super) const HAIRLINE: f64 = 1e-3;
/// Narrowest first, so that a fine crack is not confused with the small faces beside it.
const WIDTHS: [f64; 3] = [HAIRLINE / 100.0, HAIRLINE / 10.0, HAIRLINE];

#[derive(Debug, Default)]
pub(super) struct Seams {
    pub slivers: Mesh,
    /// No sliver is wider.
    pub width: f64,
    /// The edges that are still open.
    pub open: Vec<[DVec3; 2]>,
}

impl Seams {
    /// `open` holds all the open edges of some whole shells.
    pub fn close(open: Vec<[DVec3; 2]>, diagonal: f64) -> Self {
        let mut seams = Self { open, ..Self::default() };
        for share in WIDTHS {
            if !seams.open.is_empty() {
                seams.width = share * diagonal;
                let mut loops = seams.join_near_ends();
                seams.zip(&mut loops);
                seams.open = loops.edges().map(|ends| ends.map(|end| loops.points[end])).collect();
            }
        }
        seams
    }

    /// Moves each end of an open edge to the first end that is near it. Where the two sides of a crack
    /// have the same vertices, their edges then cancel.
    fn join_near_ends(&mut self) -> Loops {
        let (open, width) = (std::mem::take(&mut self.open), self.width);
        let cell_of = |point: DVec3| ((point - open[0][0]) / (2.0 * width)).floor().as_i64vec3();
        let (mut loops, mut cells) = (Loops::default(), FxHashMap::<I64Vec3, Vec<usize>>::default());
        for &[a, b] in &open {
            let [from, to] = [a, b].map(|end| {
                let around = Aabb::of([end]).grown(width).corners();
                let known = around.iter().filter_map(|&vertex| cells.get(&cell_of(vertex))).flatten();
                let first = known.copied().filter(|&index| loops.points[index].distance(end) <= width).min();
                first.unwrap_or_else(|| {
                    cells.entry(cell_of(end)).or_default().push(loops.points.len());
                    loops.add_point(end)
                })
            });
            self.add_sliver([b, a, loops.points[from]]);
            self.add_sliver([b, loops.points[from], loops.points[to]]);
            loops.link(from, to);
        }
        loops
    }

    /// Cuts off thin ears, which closes a T-junction, or a crack whose sides were meshed differently.
    /// The shortest cut goes first, so none sweeps across a hole with a finely meshed rim.
    fn zip(&mut self, loops: &mut Loops) {
        let (points, width) = (loops.points.clone(), self.width);
        let if_thin = |ear: [usize; 3]| {
            let [a, b, c] = ear.map(|index| points[index]);
            let longest = a.distance(b).max(b.distance(c)).max(c.distance(a));
            (2.0 * Triangle([a, b, c]).area() <= width * longest)
                .then_some(Ranked { rank: -a.distance(c), item: ear })
        };
        let mut thin: BinaryHeap<_> =
            loops.edges().flat_map(|[a, b]| loops.corners_after(a, b)).filter_map(if_thin).collect();
        while let Some(Ranked { item: [a, b, c], .. }) = thin.pop() {
            if !loops.has(a, b) || !loops.has(b, c) {
                continue;
            }
            self.add_sliver([c, b, a].map(|index| points[index]));
            for [from, to] in [[b, a], [c, b], [a, c]] {
                loops.link(from, to);
            }
            let before = loops.previous[a].iter().map(|&earlier| [earlier, a, c]);
            thin.extend(before.chain(loops.corners_after(a, c)).filter_map(if_thin));
        }
    }

    fn add_sliver(&mut self, vertices @ [a, b, c]: [DVec3; 3]) {
        if a != b && b != c && c != a {
            let first = self.slivers.positions.len() as u32;
            self.slivers.positions.extend(vertices);
            self.slivers.triangles.push([first, first + 1, first + 2]);
        }
    }
}

/// Directed edges, as many of which leave each point as reach it.
#[derive(Default)]
struct Loops {
    points: Vec<DVec3>,
    next: Vec<Vec<usize>>,
    previous: Vec<Vec<usize>>,
}

impl Loops {
    fn add_point(&mut self, point: DVec3) -> usize {
        self.points.push(point);
        self.next.push(Vec::new());
        self.previous.push(Vec::new());
        self.points.len() - 1
    }

    /// Adds an edge, or cancels the one that runs the other way.
    fn link(&mut self, from: usize, to: usize) {
        let remove = |list: &mut Vec<usize>, point| {
            list.iter().position(|&other| other == point).map(|index| list.swap_remove(index))
        };
        if remove(&mut self.next[to], from).is_some() {
            remove(&mut self.previous[from], to);
        } else if from != to {
            self.next[from].push(to);
            self.previous[to].push(from);
        }
    }

    fn has(&self, from: usize, to: usize) -> bool {
        self.next[from].contains(&to)
    }

    fn edges(&self) -> impl Iterator<Item = [usize; 2]> {
        self.next.iter().enumerate().flat_map(|(from, next)| next.iter().map(move |&to| [from, to]))
    }

    fn corners_after(&self, from: usize, to: usize) -> impl Iterator<Item = [usize; 3]> {
        self.next[to].iter().map(move |&later| [from, to, later])
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use super::*;

    /// The rim of a circle of unit diameter, run one way or, with negative `sides`, the other.
    fn rim(sides: i32, height: f64) -> Vec<[DVec3; 2]> {
        let at = |i: i32| {
            let angle = TAU * f64::from(i % sides) / f64::from(sides);
            DVec3::new(libm::cos(angle) / 2.0, height, libm::sin(angle) / 2.0)
        };
        (0..sides.abs()).map(|i| [at(i), at(i + 1)]).collect()
    }

    fn area(mesh: &Mesh) -> f64 {
        mesh.iter_triangles().map(|vertices| Triangle(vertices).area()).sum()
    }

    #[test]
    fn a_crack_between_differently_meshed_faces_closes_along_itself() {
        let seams = Seams::close([rim(96, 0.0), rim(-131, 3e-4)].concat(), 1.0);
        assert!(seams.open.is_empty(), "{:?}", seams.open);
        assert!(area(&seams.slivers) < 0.01);
    }

    #[test]
    fn a_t_junction_closes_at_the_least_width() {
        let [a, b, c] = [0.0, 0.3, 1.0].map(DVec3::splat);
        let seams = Seams::close(vec![[a, b], [b, c], [c, a]], 1.0);
        assert_eq!((seams.open.len(), seams.width), (0, WIDTHS[0]));
    }

    #[test]
    fn a_hole_stays_open_however_finely_its_rim_is_meshed() {
        for sides in [12, 200, 20_000] {
            let seams = Seams::close(rim(sides, 0.0), 1.0);
            assert!((12..100).contains(&seams.open.len()), "{} of {sides}", seams.open.len());
            assert!(area(&seams.slivers) < 0.01);
        }
    }
}
