//! How to see the point where hitboxes reach furthest into empty space, which is often inside the robot.

use glam::DVec3;
use pitcrew_geometry::{Axis, Mesh, Ray};
use pitcrew_hitbox::HitboxSet;

pub struct Worst {
    pub point: DVec3,
    /// The normal of the face that it is on.
    pub outward: DVec3,
    /// The shape that has that face.
    owner: usize,
    /// Of the patch round it that should be seen, in metres.
    radius: f64,
    hulls: Vec<Mesh>,
}

impl Worst {
    pub fn of(set: &HitboxSet) -> Option<Self> {
        let (point, hulls) =
            (DVec3::from(set.fit.worst_point), Vec::from_iter(set.shapes().map(|it| it.hull.to_mesh())));
        let highest_face = |hull: &Mesh| {
            let face = |face| Some((hull.area_vector(face).try_normalize()?, hull.triangle(face)[0]));
            let heights = (0..hull.triangles.len())
                .filter_map(face)
                .map(|(normal, vertex)| (normal.dot(point - vertex), normal));
            heights.max_by(|a, b| a.0.total_cmp(&b.0))
        };
        let faces = hulls.iter().enumerate().filter_map(|(owner, hull)| Some((owner, highest_face(hull)?)));
        let (owner, (_, outward)) = faces.min_by(|(_, a), (_, b)| a.0.abs().total_cmp(&b.0.abs()))?;
        Some(Self { point, outward, owner, radius: 0.03 * set.model().bounds().diagonal(), hulls })
    }

    /// Whether one of the set's shapes hides it from a direction.
    pub fn is_behind(&self, shape: usize, toward_eye: DVec3) -> bool {
        let sight = Axis { point: self.point + toward_eye * 0.01 * self.radius, direction: toward_eye };
        let around = sight.spokes(6).map(|spoke| sight.at(self.radius) + spoke * self.radius);
        let origins = Vec::from_iter(around.chain([sight.point]));
        let hides = |hull: &Mesh| {
            origins.iter().any(|&origin| hull.first_hit(Ray { origin, direction: toward_eye }).is_some())
        };
        shape != self.owner && self.hulls.get(shape).is_some_and(hides)
    }
}
