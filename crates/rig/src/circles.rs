//! Finds the circles on a solid's flat faces. Every bore, shaft and wheel shows its axis in one.

use std::f64::consts::PI;

use glam::DVec3;
use pitcrew_convex_decomp::advanced::Rim;
use pitcrew_geometry::Axis;

/// The sharpest corner that a circle may have, in radians: a hexagon's, since hexagonal shafts are common.
const SHARPEST: f64 = 1.1;
/// The least that a circle's arcs add up to, in radians, so that flats and keyways do not hide a bore, and a
/// fillet is not taken for one.
const LEAST_ARC: f64 = 0.8 * PI;
const FEWEST_EDGES: usize = 4;
/// How far a vertex may be off the circle, as a share of its radius.
const ROUNDNESS: f64 = 0.015;

#[derive(Clone, Copy, Debug)]
pub struct Circle {
    /// From the centre.
    pub axis: Axis,
    pub radius: f64,
}

pub fn on(rim: &Rim) -> Vec<Circle> {
    let count = rim.points.len();
    let point = |index: usize| rim.points[index % count];
    // The signed turn at the end of each edge, where the next one carries on a curve.
    let turns: Vec<Option<f64>> = (0..count)
        .map(|edge| {
            let (a, b) = (point(edge + 1) - point(edge), point(edge + 2) - point(edge + 1));
            let turn = libm::atan2(a.cross(b).dot(rim.normal), a.dot(b));
            (turn.abs() < SHARPEST && (1.0 / 3.0..3.0).contains(&(a.length() / b.length()))).then_some(turn)
        })
        .collect();

    let start = turns.iter().position(Option::is_none).map_or(0, |edge| edge + 1);
    let edges: Vec<usize> = (start..start + count).collect();
    let arc = |run: &[usize]| {
        let angle: f64 = run.iter().filter_map(|edge| turns[edge % count]).sum();
        let [a, b, c] = [0, 1, 2].map(|third| point(run[third * run.len() / 3]));
        let centre = circumcentre(a, b, c);
        let radius = centre.distance(a);
        let is_round =
            run.iter().all(|&edge| (point(edge + 1).distance(centre) - radius).abs() < ROUNDNESS * radius);
        is_round
            .then_some((Circle { axis: Axis { point: centre, direction: rim.normal }, radius }, angle.abs()))
    };
    let runs = edges.chunk_by(|edge, _| turns[edge % count].is_some());
    let mut circles: Vec<(Circle, f64)> = Vec::new();
    for (circle, angle) in runs.filter(|run| run.len() >= FEWEST_EDGES).filter_map(arc) {
        let is_same = |(known, _): &&mut (Circle, f64)| {
            known.axis.point.distance(circle.axis.point) + (known.radius - circle.radius).abs()
                < 2.0 * ROUNDNESS * circle.radius
        };
        match circles.iter_mut().find(is_same) {
            Some((_, whole)) => *whole += angle,
            None => circles.push((circle, angle)),
        }
    }
    circles.into_iter().filter(|&(_, angle)| angle > LEAST_ARC).map(|(circle, _)| circle).collect()
}

fn circumcentre(a: DVec3, b: DVec3, c: DVec3) -> DVec3 {
    let (u, v) = (b - a, c - a);
    let normal = u.cross(v);
    a + (v * u.length_squared() - u * v.length_squared()).cross(normal) / (2.0 * normal.length_squared())
}
