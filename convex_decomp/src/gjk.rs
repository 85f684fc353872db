//! Whether a convex set comes near the origin, by the method of Gilbert, Johnson and Keerthi (1988).

use glam::DVec3;

use crate::solid::Triangle;

/// A search that takes longer than this is grazing.
const MOST_STEPS: usize = 24;

pub(crate) enum Approach {
    Within,
    /// All of the set is further than the reach along this unit vector.
    Beyond(DVec3),
    /// It is too close to call.
    Grazing,
}

/// `lowest` gives the set's point that is least far along a direction, and `start` is any of its points.
#[inline]
pub(crate) fn approach(reach: f64, start: DVec3, lowest: impl Fn(DVec3) -> DVec3) -> Approach {
    let (mut vertices, mut nearest) = ([start; 3], start);
    for _ in 0..MOST_STEPS {
        let distance = nearest.length();
        if distance <= reach {
            return Approach::Within;
        }
        let new = lowest(nearest);
        if new.dot(nearest) > reach * distance {
            return Approach::Beyond(nearest / distance);
        }
        let [a, b, c] = vertices;
        let volumes = [new.cross(a).dot(b), new.cross(b).dot(c), new.cross(c).dot(a), -a.cross(b).dot(c)];
        if volumes.iter().all(|&volume| volume > 0.0) || volumes.iter().all(|&volume| volume < 0.0) {
            return Approach::Within;
        }
        for face in [[a, new, b], [b, new, c], [c, new, a]] {
            let point = Triangle(face).closest_point(DVec3::ZERO);
            if point.length_squared() < nearest.length_squared() {
                (vertices, nearest) = (face, point);
            }
        }
    }
    Approach::Grazing
}

/// The point that is least far along a direction.
#[inline]
pub(crate) fn lowest(points: &[DVec3], direction: DVec3) -> DVec3 {
    // Four at a time, so that no comparison waits for the last.
    let mut best = [(f64::INFINITY, 0); 4];
    for (chunk, points) in points.chunks(4).enumerate() {
        for (lane, point) in points.iter().enumerate() {
            let height = point.dot(direction);
            best[lane] = std::hint::select_unpredictable(
                height < best[lane].0,
                (height, 4 * chunk + lane),
                best[lane],
            );
        }
    }
    points[best.into_iter().fold(best[0], |a, b| if b.0 < a.0 { b } else { a }).1]
}
