//! The solids, seen from above, and ways between them. Points are an x and a z, and a robot is a circle.

use std::sync::OnceLock;

use glam::{DVec2, DVec3};
use pitcrew_geometry::OrientedBox;
use pitcrew_kit::placement::TOLERANCE;
use pitcrew_kit::set::Block;

use super::grid::Grid;
use super::outline::Outline;
use crate::Solids;

/// A robot drives over anything that is lower than this share of its radius.
const CLIMB: f64 = 0.04;
/// How many cells the smallest robot's radius spans.
const FINENESS: f64 = 3.0;

pub struct FloorPlan {
    half: DVec2,
    /// What stands on the floor, and then the holes in it.
    outlines: Vec<Outline>,
    /// The box of each that stands.
    obstacles: Vec<OrientedBox>,
    grid: Grid,
    /// Of each cell's centre. An open floor never needs them.
    clearances: OnceLock<Vec<f64>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    /// Each corner, and then the end.
    pub points: Vec<DVec2>,
    /// If not, it ends as near its goal as there is a way to.
    pub arrives: bool,
}

impl Path {
    pub fn length(&self, from: DVec2) -> f64 {
        [from].iter().chain(&self.points).zip(&self.points).map(|(a, b)| a.distance(*b)).sum()
    }
}

impl FloorPlan {
    /// For a floor at zero that reaches `half` each way, and for robots of at least a radius and at most a height.
    pub fn new(solids: &Solids, half: DVec2, radius: f64, height: f64) -> Self {
        let (grid, step) = (Grid::new(half, radius / FINENESS), CLIMB * radius);
        let standing = |block: &Block| {
            let outline = Outline::of_block(block, [step, height.max(2.0 * step)])?;
            outline.is_near([-half, half], -TOLERANCE).then_some((outline, block.bounds))
        };
        let (mut outlines, obstacles): (Vec<_>, _) = solids.blocks().filter_map(standing).unzip();
        outlines.extend(holes(solids, grid, step));
        Self { half, outlines, obstacles, grid, clearances: OnceLock::new() }
    }

    pub(super) fn obstacles(&self) -> &[OrientedBox] {
        &self.obstacles
    }

    /// How far a point is from the nearest obstacle, hole or edge.
    pub fn clearance(&self, point: DVec2) -> f64 {
        self.outlines.iter().fold((self.half - point.abs()).min_element(), |least, outline| {
            if outline.is_near([point; 2], least) { least.min(outline.distance(point)) } else { least }
        })
    }

    fn is_wide(&self, line: [DVec2; 2], radius: f64) -> bool {
        self.outlines.iter().all(|it| !it.is_near(line, radius) || it.gap(line) >= radius)
    }

    /// Whether a robot can drive straight from the one point to the other. Either may be close beside something, if
    /// the line comes no closer to that, and is soon clear of it.
    pub fn is_clear(&self, from: DVec2, to: DVec2, radius: f64) -> bool {
        let inward = (to - from).clamp_length_max(3.0 * radius) / 2.0;
        self.outlines.iter().filter(|it| it.is_near([from, to], radius)).all(|outline| {
            let [start, end] = [from, to].map(|end| outline.distance(end).min(radius));
            let trimmed = |gap: f64| if gap < radius { inward } else { DVec2::ZERO };
            let middle = [from + trimmed(start), to - trimmed(end)];
            let is_short = (middle[1] - middle[0]).dot(to - from) < radius * from.distance(to);
            let keeps = |line, gap: f64| outline.gap(line) >= gap - 1e-9;
            keeps([from, to], start.min(end)) && (is_short || keeps(middle, radius))
        })
    }

    /// Straight if that is clear. Otherwise it is found by A* inside the ring, and pulled taut.
    pub fn path(&self, from: DVec2, to: DVec2, radius: f64) -> Path {
        if self.is_clear(from, to, radius) {
            return Path { points: vec![to], arrives: true };
        }
        let grid = self.grid;
        let clearances =
            self.clearances.get_or_init(|| grid.cells().map(|it| self.clearance(grid.centre(it))).collect());
        let way_in = |point: DVec2| {
            let is_open =
                |&cell: &usize| clearances[cell] >= radius && self.is_clear(point, grid.centre(cell), radius);
            let distance = |&cell: &usize| grid.centre(cell).distance(point);
            let mut cells = Vec::from_iter(grid.near(point, 1.5 * radius + grid.size().length()));
            cells.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
            cells.into_iter().find(is_open)
        };
        let (Some(start), goal) = (way_in(from), way_in(to)) else {
            // It has been thrown on top of something, or into a nook, and can only drive out as best it can.
            return Path { points: vec![to], arrives: false };
        };
        // A step between two open cells may still graze a corner.
        let may_step = |a: usize, b: usize| {
            let is_roomy = clearances[a].min(clearances[b]) >= radius + grid.size().length() / 2.0;
            is_roomy || clearances[b] >= radius && self.is_wide([a, b].map(|cell| grid.centre(cell)), radius)
        };
        let cells = grid.search(start, (goal, to), may_step);
        let arrives = cells.last() == goal.as_ref();
        let points = cells.into_iter().map(|cell| grid.centre(cell)).chain(arrives.then_some(to));
        Path { points: self.taut(from, points, radius), arrives }
    }

    /// Leaves out each point that the one before can see past.
    fn taut(&self, from: DVec2, points: impl Iterator<Item = DVec2>, radius: f64) -> Vec<DVec2> {
        let mut kept = vec![from];
        for point in points {
            while matches!(kept[..], [.., before, _] if self.is_clear(before, point, radius)) {
                kept.pop();
            }
            kept.push(point);
        }
        kept.split_off(1)
    }
}

/// A rectangle for each run of cells that has nothing within a step of the floor's level, joined to those like it.
fn holes(solids: &Solids, grid: Grid, step: f64) -> Vec<Outline> {
    let is_hole = |&cell: &usize| {
        let [over, under] = [step, -step].map(|y| DVec3::new(grid.centre(cell).x, y, grid.centre(cell).y));
        solids.is_clear(over, under)
    };
    let mut rectangles: Vec<[DVec2; 2]> = Vec::new();
    for row in grid.rows() {
        for run in Vec::from_iter(row.filter(is_hole)).chunk_by(|a, b| a + 1 == *b) {
            let (min, max) = (
                grid.centre(run[0]) - grid.size() / 2.0,
                grid.centre(run[run.len() - 1]) + grid.size() / 2.0,
            );
            let is_above = |[low, high]: &&mut [DVec2; 2]| {
                (low.x, high.x) == (min.x, max.x) && (high.y - min.y).abs() < 1e-9
            };
            match rectangles.iter_mut().find(is_above) {
                Some([_, high]) => *high = max,
                None => rectangles.push([min, max]),
            }
        }
    }
    let outline =
        |[min, max]: [DVec2; 2]| Outline::around(vec![min, min.with_x(max.x), max, max.with_x(min.x)]);
    rectangles.into_iter().filter_map(outline).collect()
}
