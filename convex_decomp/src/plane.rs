use glam::{DAffine3, DMat3, DVec3};
use pitcrew_geometry::Aabb;

/// The points where `normal · point = offset`. The unit normal points to the side called above, or outside.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    /// Of unit length.
    pub normal: DVec3,
    /// Its signed distance from the origin.
    pub offset: f64,
}

impl Plane {
    /// The plane with this normal that has the point on it.
    pub fn through(point: DVec3, normal: DVec3) -> Self {
        Self { normal, offset: normal.dot(point) }
    }

    /// The plane with this normal that touches the points from outside.
    pub fn supporting(points: &[DVec3], normal: DVec3) -> Self {
        Self {
            normal,
            offset: points.iter().map(|&point| normal.dot(point)).fold(f64::NEG_INFINITY, f64::max),
        }
    }

    /// A box's six sides, facing out.
    pub fn sides_of(aabb: Aabb) -> [Self; 6] {
        let [x, y, z] = DVec3::AXES;
        let [a, b, c] = [x, y, z].map(|axis| Self::through(aabb.max, axis));
        let [d, e, f] = [-x, -y, -z].map(|axis| Self::through(aabb.min, axis));
        [a, b, c, d, e, f]
    }

    /// The signed distance of a point: positive above.
    #[inline]
    pub fn height(self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.offset
    }

    /// The same points, with above and below swapped.
    pub fn flipped(self) -> Self {
        Self { normal: -self.normal, offset: -self.offset }
    }

    /// Moved along its normal.
    pub fn raised(self, by: f64) -> Self {
        Self { offset: self.offset + by, ..self }
    }

    /// The transform may rotate, mirror and move, but not scale.
    pub fn transformed(self, to_from_plane: DAffine3) -> Self {
        let normal = to_from_plane.transform_vector3(self.normal).normalize();
        Self::through(to_from_plane.transform_point3(self.normal * self.offset), normal)
    }
}

/// Square axes: along the first normal, and towards the next that is well across it.
pub(crate) fn frame_of(mut normals: impl Iterator<Item = DVec3>) -> DMat3 {
    let x = normals.next().unwrap_or(DVec3::X);
    let across = normals.find(|normal| normal.dot(x).abs() < 0.7);
    let y = across
        .map_or_else(|| x.any_orthonormal_vector(), |normal| normal.reject_from_normalized(x).normalize());
    DMat3::from_cols(x, y, x.cross(y))
}
