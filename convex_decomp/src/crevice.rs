//! Holds a hull to the piece of the solid that is in it, both ways, so that a crevice stays open however narrow it is.

use glam::DVec3;
use pitcrew_geometry::Aabb;

use crate::cell::Cell;
use crate::excess::PRECISION;
use crate::solid::{Side, Solid, Triangle};
use crate::spread::points_within;
use crate::{Hull, Plane};

/// So many samples stand for the most empty space that a hull may hold.
const SAMPLES_ALLOWED: f64 = 80.0;
/// This share of them may be in empty space, which leaves room for the error of sampling.
const MARGIN: f64 = 0.8;
const MOST_SAMPLES: f64 = 50_000.0;

/// A point of each triangle that is deeper than `depth` in the hull, with the triangle. It stops at `most`.
/// All of a lone mesh counts, as it does for CoACD. Where several overlap, what is inside does not.
pub(crate) fn buried(solid: &Solid, hull: &Hull, depth: f64, most: usize) -> Vec<(DVec3, u32)> {
    let mut sides = Vec::from_iter(hull.planes().iter().map(|plane| plane.raised(-depth)));
    let core = sides.iter().fold(Cell::cuboid(hull.bounds()), |cell, side| cell.clipped(*side, 0.0));
    let (centre, mut found) = (Aabb::of(core.positions()).centre(), Vec::new());
    let Some(radius) = core.positions().map(|point| point.distance(centre)).reduce(f64::max) else {
        return found;
    };
    solid.visit_within(centre, radius, |triangle, index| {
        // Neighbours come one after another, and are mostly beyond the same side.
        match sides.iter().position(|side| triangle.0.iter().all(|&vertex| side.height(vertex) > 0.0)) {
            Some(side) => sides.swap(0, side),
            None => {
                let out =
                    solid.mesh().area_vector(index as usize).normalize_or_zero() * 4.0 * solid.rounding();
                let is_bare = |point: &DVec3| {
                    solid.source_count() == 1 || !(solid.contains(point + out) && solid.contains(point - out))
                };
                found.extend(point_below(triangle, &sides).filter(is_bare).map(|point| (point, index)));
            }
        }
        if found.len() < most { radius } else { 0.0 }
    });
    found
}

fn point_below(triangle: &Triangle, sides: &[Plane]) -> Option<DVec3> {
    let mut polygon = triangle.0.to_vec();
    for side in sides {
        if polygon.iter().any(|&vertex| side.height(vertex) > 0.0) {
            let edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
            let kept = edges.flat_map(|(&from, &to)| {
                let [here, there] = [from, to].map(|end| side.height(end));
                let crossing = (here * there < 0.0).then(|| from.lerp(to, here / (here - there)));
                [(here <= 0.0).then_some(from), crossing]
            });
            polygon = kept.flatten().collect();
        }
    }
    (!polygon.is_empty()).then(|| polygon.iter().sum::<DVec3>() / polygon.len() as f64)
}

/// Whether the hull's surface is within `tolerance` of the solid that is inside it. `tight` is the hull of some of that.
pub(crate) fn is_near_its_own(solid: &Solid, hull: &Hull, tight: &Hull, tolerance: f64) -> bool {
    let mut pending =
        Vec::from_iter(hull.mesh().iter_triangles().map(|face| (Triangle(face), tight.points()[0])));
    while let Some((patch, mut held)) = pending.pop() {
        if patch.reach_from(held) <= tolerance {
            continue;
        }
        let centre = patch.centre();
        let radius = patch.reach_from(centre);
        let ball = solid.ball_near(centre, tolerance);
        if ball.side == Some(Side::Inside)
            && radius - ball.depth_of(centre) <= tolerance
            && ball.depth_of(centre) > 0.0
        {
            continue;
        }
        let is_held = |point: DVec3| hull.contains(point, 4.0 * solid.rounding());
        let guess = ball.triangle.map(|triangle| solid.triangle(triangle).closest_point(centre));
        let is_enough = |point: &DVec3| point.distance(centre) + radius.min(tolerance / 2.0) <= tolerance;
        if let Some(point) = guess.filter(|point| is_enough(point) && is_held(*point)) {
            held = point;
        } else {
            solid.visit_within(centre, tolerance.min(held.distance(centre)), |triangle, _| {
                let point = triangle.closest_point(centre);
                if point.distance_squared(centre) < held.distance_squared(centre) && is_held(point) {
                    held = point;
                }
                tolerance.min(held.distance(centre))
            });
            let is_near = |point: &DVec3| point.distance(centre) * PRECISION <= tolerance;
            // A large triangle's nearest point may be outside the hull, though some of it is inside.
            let near = Some(held).filter(is_near).or_else(|| solid.has_deep(centre, 0.0).then_some(centre));
            let Some(near) = near.or_else(|| tight.points().iter().copied().find(is_near)) else {
                return false;
            };
            held = near;
        }
        if patch.reach_from(held) > tolerance {
            pending.extend(patch.halves().map(|half| (half, held)));
        }
    }
    true
}

/// Whether the hull holds less than this volume of empty space, by sampling.
pub(crate) fn holds_less_than(solid: &Solid, hull: &Hull, empty_volume: f64) -> bool {
    let volume = hull.volume();
    let count = (SAMPLES_ALLOWED * volume / empty_volume).min(MOST_SAMPLES);
    let is_empty = |&point: &DVec3| {
        let ball = solid.ball_near(point, solid.bounds().diagonal() / 64.0);
        ball.side_of(point).unwrap_or_else(|| solid.side_of(point)) == Side::Outside
    };
    let empty = || points_within(hull, count as usize).into_iter().filter(is_empty);
    volume <= empty_volume || empty().nth((MARGIN * count * empty_volume / volume) as usize).is_none()
}
