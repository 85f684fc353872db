//! Balls of air that no hull may enter. One that is known rules a hull out before it is built.

use glam::DVec3;

use crate::solid::Triangle;

/// A search that takes longer than this is grazing the ball.
const MOST_STEPS: usize = 16;

/// Every point of it is further than the tolerance from metal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Air {
    pub centre: DVec3,
    pub radius: f64,
}

impl Air {
    /// Whether the hull of two sets of points together surely enters the ball, by the method of Gilbert,
    /// Johnson and Keerthi (1988).
    pub fn is_between(self, first: &[DVec3], second: &[DVec3]) -> bool {
        let mut corners = [second[0] - self.centre; 3];
        let mut nearest = corners[0];
        for _ in 0..MOST_STEPS {
            let distance = nearest.length();
            if distance <= self.radius {
                return true;
            }
            let lowest = |(least, lowest): (f64, DVec3), point: &DVec3| {
                if point.dot(nearest) < least { (point.dot(nearest), *point) } else { (least, lowest) }
            };
            let new = first.iter().chain(second).fold((f64::INFINITY, DVec3::ZERO), lowest).1 - self.centre;
            if new.dot(nearest) > self.radius * distance {
                return false;
            }
            let [a, b, c] = corners;
            let volumes = [new.cross(a).dot(b), new.cross(b).dot(c), new.cross(c).dot(a), -a.cross(b).dot(c)];
            if volumes.iter().all(|&volume| volume > 0.0) || volumes.iter().all(|&volume| volume < 0.0) {
                return true;
            }
            for face in [[a, new, b], [b, new, c], [c, new, a]] {
                let point = Triangle(face).closest_point(DVec3::ZERO);
                if point.length_squared() < nearest.length_squared() {
                    (corners, nearest) = (face, point);
                }
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spread::spread_point;
    use crate::{Hull, Solid};

    #[test]
    fn it_agrees_with_the_hull_that_it_saves_building() {
        let cloud =
            |first: usize, shift: f64| Vec::from_iter((first..first + 9).map(|i| spread_point(i) + shift));
        let (first, second) = (cloud(0, 0.0), cloud(50, 1.5));
        let hull = Hull::of(&[&first[..], &second].concat()).unwrap();
        let solid = Solid::new([hull.mesh().clone()]).unwrap();
        for (index, centre) in (100..1100).map(|i| 2.5 * spread_point(i)).enumerate() {
            let air = Air { centre, radius: [0.0, 0.2][index % 2] };
            let enters = hull.contains(centre, 0.0) || solid.distance(centre) < air.radius;
            assert_eq!(air.is_between(&first, &second), enters, "{air:?}");
        }
    }
}
