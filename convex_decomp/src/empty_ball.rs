//! Empty balls that no hull may enter. One that is known rules a hull out before it is built.

use glam::DVec3;

use crate::gjk::{comes_within, lowest};
use crate::solid::Solid;

/// Every point of it is further than the tolerance from the solid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EmptyBall {
    pub centre: DVec3,
    pub radius: f64,
}

impl EmptyBall {
    /// A large ball that holds a point of far space. It is moved straight out from the nearest surface, and
    /// back for each other surface that it then meets.
    pub fn round(point: DVec3, solid: &Solid, tolerance: f64) -> Self {
        let near = solid.nearest(point, solid.ball_near(point, tolerance).triangle.unwrap_or(0));
        let foot = solid.triangle(near.triangle).closest_point(point);
        let (away, least) = ((point - foot) / near.distance, (near.distance - tolerance).max(0.0));
        let mut out = near.distance + 4.0 * tolerance;
        for _ in 0..4 {
            let centre = foot + away * out;
            let other = solid.nearest(centre, near.triangle);
            let radius = other.distance - tolerance;
            if radius >= centre.distance(point) + 0.8 * least {
                return Self { centre, radius };
            }
            // Where a ball would touch both surfaces.
            let across = solid.triangle(other.triangle).closest_point(centre) - foot;
            out = across.length_squared() / (2.0 * across.dot(away));
            if !out.is_finite() || out <= near.distance {
                break;
            }
        }
        Self { centre: point, radius: least }
    }

    /// Whether the hull of two sets of points together surely enters the ball.
    pub fn is_between(self, first: &[DVec3], second: &[DVec3]) -> bool {
        let lowest = |direction| lowest(first.iter().chain(second), direction) - self.centre;
        comes_within(self.radius, second[0] - self.centre, lowest).unwrap_or(false)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Hull;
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
            assert_eq!(empty_ball.is_between(&first, &second), enters, "{empty_ball:?}");
        }
    }
}
