//! Empty balls that no hull may enter. Enough of them stand in for the solid while hulls are tried, at a
//! small part of the cost of a proof.

use glam::DVec3;
use rustc_hash::FxHashSet;

use crate::gjk::{Approach, approach, lowest};
use crate::solid::{Nearest, Solid};
use crate::spread::spread_direction;
use crate::target::Target;
use crate::{Hull, parallel};

/// The largest ball, and the spacing of the points where balls touch the solid, in tolerances.
const LARGEST: f64 = 8.0;
const SPACING: f64 = 2.6;
/// A ball that stands no further than this out of another, in tolerances, adds nothing.
const SAME: f64 = 0.5;
/// A fine fit has no more samples than this, and finds the rest as its proofs fail.
const MOST_SAMPLES: f64 = 12_000.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct EmptyBall {
    pub centre: DVec3,
    pub radius: f64,
}

impl EmptyBall {
    /// A large ball that touches the surface where it is nearest to a point of empty space. It is shrunk for
    /// each other surface that it meets, as in Ma, Bae and Choi, "3D medial axis point approximation" (2012).
    pub fn round(point: DVec3, near: Nearest, solid: &Solid, tolerance: f64) -> Self {
        let solid = solid.whole();
        let foot = solid.triangle(near.triangle).closest_point(point);
        let (away, mut out) = ((point - foot) / near.distance, near.distance + LARGEST * tolerance);
        for _ in 0..5 {
            let centre = foot + away * out;
            let other = solid.nearest(centre, near.triangle);
            if other.distance > out - tolerance / 50.0 {
                return Self { centre, radius: other.distance };
            }
            // Where a ball would touch both surfaces.
            let across = solid.triangle(other.triangle).closest_point(centre) - foot;
            out = across.length_squared() / (2.0 * across.dot(away));
            if !out.is_finite() || out <= near.distance {
                break;
            }
        }
        Self { centre: point, radius: near.distance }
    }

    /// Balls that line the solid, where the hull of some points could enter them.
    pub fn lining(target: &Target, points: &[DVec3], tolerance: f64) -> Vec<Self> {
        let Ok(tight) = Hull::inscribed(points, tolerance / 20.0, 100) else { return Vec::new() };
        let solid = target.solid;
        let spacing = (SPACING * (tolerance * (tolerance + solid.probe_radius() / 2.0)).sqrt())
            .max((solid.area() / MOST_SAMPLES).sqrt());
        let out = solid.probe_radius() + 1.1 * tolerance;
        // Slanting ways out give the balls that rest on edges.
        let starts = (solid.surface_points((2.0 * solid.area() / spacing.powi(2)) as usize).into_iter())
            .enumerate()
            .map(|(index, (point, normal))| {
                point + out * (normal + 0.7 * spread_direction(index)).normalize()
            });
        let mut taken = FxHashSet::default();
        let starts =
            Vec::from_iter(starts.filter(|start| taken.insert((*start / spacing).floor().as_i64vec3())));
        let balls = parallel::map(starts.chunks(64), |starts| {
            let centres = starts.iter().filter_map(|&start| target.far_centre(start, tolerance));
            let balls = centres.map(|(centre, near)| Self::round(centre, near, solid, tolerance));
            Vec::from_iter(
                balls.filter(|ball| tight.comes_within(ball.radius - 0.9 * tolerance, ball.centre)),
            )
        });
        let mut balls = balls.concat();
        // Where surfaces face each other, many samples give much the same ball.
        balls.sort_by(|a, b| b.radius.total_cmp(&a.radius));
        let mut kept: Vec<Self> = Vec::new();
        for ball in balls {
            let holds_it = |other: &Self| {
                other.centre.distance_squared(ball.centre)
                    < (other.radius - ball.radius + tolerance * SAME).powi(2)
            };
            if !kept.iter().rev().any(holds_it) {
                kept.push(ball);
            }
        }
        kept
    }

    pub fn shrunk(self, by: f64) -> Self {
        Self { radius: self.radius - by, ..self }
    }

    /// How the hull of two sets of points together lies to it.
    #[inline]
    pub fn approach(self, first: &[DVec3], second: &[DVec3]) -> Approach {
        let lowest = |direction: DVec3| {
            let [a, b] = [first, second].map(|points| lowest(points, direction));
            (if a.dot(direction) < b.dot(direction) { a } else { b }) - self.centre
        };
        approach(self.radius, second[0].midpoint(first[0]) - self.centre, lowest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spread::spread_point;

    #[test]
    fn it_agrees_with_the_hull_that_it_saves_building() {
        let cloud =
            |first: usize, shift: f64| Vec::from_iter((first..first + 9).map(|i| spread_point(i) + shift));
        let (first, second) = (cloud(0, 0.0), cloud(50, 1.5));
        let hull = Hull::of(&[&first[..], &second].concat()).unwrap();
        let solid = Solid::new([hull.mesh().clone()]).unwrap();
        for (index, centre) in (100..1100).map(|i| 2.5 * spread_point(i)).enumerate() {
            let empty_ball = EmptyBall { centre, radius: [0.0, 0.2][index % 2] };
            let enters = hull.contains(centre, 0.0) || solid.distance(centre) < empty_ball.radius;
            assert_eq!(
                matches!(empty_ball.approach(&first, &second), Approach::Within),
                enters,
                "{empty_ball:?}"
            );
        }
    }
}
