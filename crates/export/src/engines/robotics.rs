//! What MJCF and URDF share. Both have +Z up and +X forward.

use glam::{DAffine3, DMat3, DQuat, DVec3};
use pitcrew_colliders::{Body, Shape};
use pitcrew_geometry::{Convex, Cylinder, Isometry};
use pitcrew_hitbox::HitboxSet;

use super::names::plain_names;

/// Takes (x, y, z) to (z, x, y).
pub(super) const ROBOTICS_FROM_OURS: DMat3 = DMat3::from_cols(DVec3::Y, DVec3::Z, DVec3::X);

pub(super) fn numbers(values: impl IntoIterator<Item = f64>) -> String {
    values.into_iter().map(|value| (value as f32 + 0.0).to_string()).collect::<Vec<_>>().join(" ")
}

/// One body, seen from its own origin, which is on its axis.
pub(super) struct Link<'a> {
    pub body: &'a Body,
    pub name: String,
    pub parent: Option<usize>,
    /// Its origin, seen from its parent's.
    offset: DVec3,
    pub link_from_ours: DAffine3,
    pub inertia: DMat3,
}

impl<'a> Link<'a> {
    pub fn all(set: &'a HitboxSet) -> Vec<Self> {
        let origin_of =
            |body: &Body| body.joint.as_ref().map_or(DVec3::ZERO, |joint| joint.axis.point.into());
        let link = |(body, name): (&'a Body, String)| {
            let (origin, parent) = (origin_of(body), set.parent_of(body));
            let offset = origin - origin_of(&set.bodies[parent.unwrap_or(0)]);
            let inertia = DMat3::from_cols_array_2d(&body.inertia);
            let inertia = ROBOTICS_FROM_OURS * inertia * ROBOTICS_FROM_OURS.transpose();
            let link_from_ours =
                DAffine3::from_mat3(ROBOTICS_FROM_OURS) * DAffine3::from_translation(-origin);
            Self { body, name, parent, offset, link_from_ours, inertia }
        };
        set.bodies.iter().zip(plain_names(set)).map(link).collect()
    }

    pub fn centre(&self) -> String {
        numbers(self.link_from_ours.transform_point3(self.body.centre.into()).to_array())
    }

    /// Its origin and its axis on its parent, and its range.
    pub fn joint(&self) -> Option<(String, String, Option<[f64; 2]>)> {
        let rotated = |vector: [f64; 3]| numbers((ROBOTICS_FROM_OURS * DVec3::from(vector)).to_array());
        let joint = self.body.joint.as_ref();
        joint.map(|joint| (rotated(self.offset.to_array()), rotated(joint.axis.direction), joint.range))
    }

    /// A shape in this link's frame, and where it goes there. A cylinder is along its own Z, and a hull is in place.
    pub fn geometry(&self, shape: &Shape) -> (Convex, DAffine3) {
        let convex = shape.convex();
        let pose = match convex {
            Convex::Hull(_) => return (convex.transformed(self.link_from_ours), DAffine3::IDENTITY),
            Convex::Box(_) => convex.pose(),
            Convex::Cylinder(Cylinder { axis, .. }) => Isometry {
                position: axis.point,
                rotation: DQuat::from_rotation_arc(DVec3::Z, axis.direction).normalize(),
            },
        };
        (convex, self.link_from_ours * pose.matrix())
    }
}
