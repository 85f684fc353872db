//! Whether a convex set comes near the origin, by the method of Gilbert, Johnson and Keerthi (1988).

use glam::DVec3;

use crate::solid::Triangle;

/// A search that takes longer than this is grazing.
const MOST_STEPS: usize = 24;

/// `lowest` gives the set's point that is least far along a direction. `None` when it is too close to call.
pub(crate) fn comes_within(reach: f64, start: DVec3, lowest: impl Fn(DVec3) -> DVec3) -> Option<bool> {
    let (mut vertices, mut nearest) = ([start; 3], start);
    for _ in 0..MOST_STEPS {
        let distance = nearest.length();
        if distance <= reach {
            return Some(true);
        }
        let new = lowest(nearest);
        if new.dot(nearest) > reach * distance {
            return Some(false);
        }
        let [a, b, c] = vertices;
        let volumes = [new.cross(a).dot(b), new.cross(b).dot(c), new.cross(c).dot(a), -a.cross(b).dot(c)];
        if volumes.iter().all(|&volume| volume > 0.0) || volumes.iter().all(|&volume| volume < 0.0) {
            return Some(true);
        }
        for face in [[a, new, b], [b, new, c], [c, new, a]] {
            let point = Triangle(face).closest_point(DVec3::ZERO);
            if point.length_squared() < nearest.length_squared() {
                (vertices, nearest) = (face, point);
            }
        }
    }
    None
}

/// The point that is least far along a direction.
#[inline]
pub(crate) fn lowest<'a>(points: impl IntoIterator<Item = &'a DVec3>, direction: DVec3) -> DVec3 {
    let lower = |(least, lowest): (f64, DVec3), &point: &DVec3| {
        if point.dot(direction) < least { (point.dot(direction), point) } else { (least, lowest) }
    };
    points.into_iter().fold((f64::INFINITY, DVec3::ZERO), lower).1
}
