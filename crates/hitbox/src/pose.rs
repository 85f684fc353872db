//! How a robot comes to rest on a floor.

use glam::DVec3;
use pitcrew_convex_decomp::{Hull, Plane};
use pitcrew_geometry::{Axis, Mesh};

/// A part this close to the floor, as a share of the diagonal, is on it. It allows for a tyre's flats.
const TOUCHING: f64 = 6e-4;

pub(crate) fn is_touching(height: f64, diagonal: f64) -> bool {
    height < TOUCHING * diagonal
}

/// The least height of a mesh above the floor: as it is, or at any angle about an axis.
pub(crate) fn height(mesh: &Mesh, axis: Option<Axis>, floor: Plane) -> f64 {
    let lowest = |point: DVec3| match axis {
        Some(axis) => {
            -floor.height(axis.at(axis.along(point)))
                - axis.distance(point) * axis.direction.cross(floor.normal).length()
        }
        None => -floor.height(point),
    };
    mesh.positions.iter().copied().map(lowest).fold(f64::MAX, f64::min)
}

/// The floor that a body with these points and this centre of mass topples onto, when it is set down
/// with `down` downward. The plane's normal points into the floor.
pub(crate) fn floor_under(hull: &Hull, centre: DVec3, mut down: DVec3) -> Plane {
    // The face straight below the centre is nearer to it than the last was, until the centre is over that face.
    for _ in 0..hull.planes().len() {
        let ahead = hull.planes().iter().filter(|plane| plane.normal.dot(down) > 1e-9);
        let drop = |plane: &&Plane| -plane.height(centre) / plane.normal.dot(down);
        match ahead.min_by(|a, b| drop(a).total_cmp(&drop(b))) {
            Some(face) if face.normal.distance(down) > 1e-5 => down = face.normal,
            _ => break,
        }
    }
    Plane::supporting(hull.points(), down)
}

/// How far the nose, +Z, points below level when this is the floor, in radians.
pub(crate) fn pitch(floor: Plane) -> f64 {
    libm::asin(floor.normal.z.clamp(-1.0, 1.0))
}
