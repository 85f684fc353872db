use glam::{DAffine3, DVec3};

/// A half-line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Where it starts.
    pub origin: DVec3,
    /// Of unit length.
    pub direction: DVec3,
}

impl Ray {
    /// The point that is so far along it.
    pub fn at(self, distance: f64) -> DVec3 {
        self.origin + self.direction * distance
    }

    /// Its direction is normalised again.
    pub fn transformed(self, to_from_ray: DAffine3) -> Self {
        let direction = to_from_ray.transform_vector3(self.direction).normalize();
        Self { origin: to_from_ray.transform_point3(self.origin), direction }
    }

    /// From the line that it lies on to a point.
    pub fn distance(self, point: DVec3) -> f64 {
        (point - self.origin).cross(self.direction).length()
    }
}
