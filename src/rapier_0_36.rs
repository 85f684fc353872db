//! Puts a hitbox set into a rapier 0.36 world.

use std::collections::HashSet;

use rapier3d::parry::shape::{Compound, CompoundFlags};
use rapier3d::prelude::*;

use crate::{Body, HitboxSet, Primitive, Shape};

/// Adds a dynamic rigid body for each of the set's bodies, with its colliders, its mass from the CAD and
/// a revolute joint to its parent. Returns their handles, in the set's order.
///
/// Every body starts at `pose`. They do not collide with each other: the robot is given collision groups of its
/// own, from `GROUP_17` up, and meets everything else.
/// Weapons get their sectors; above [`Joint::sector_speed_limit`](crate::Joint),
/// swap those for their bands. For a small robot, lower `IntegrationParameters::length_unit` to about 0.1:
/// by default rapier lets bodies sink 5 mm into each other.
pub fn insert(set: &HitboxSet, world: &mut PhysicsWorld, pose: Pose) -> Vec<RigidBodyHandle> {
    let groups = unused_groups(&world.colliders);
    let add = |body: &Body| {
        let rigid = RigidBodyBuilder::dynamic().pose(pose).additional_mass_properties(mass(body));
        let handle = world.bodies.insert(rigid);
        for collider in body.shapes.iter().filter_map(collider) {
            let collider = collider.density(0.0).collision_groups(groups);
            world.colliders.insert_with_parent(collider, handle, &mut world.bodies);
        }
        handle
    };
    let handles: Vec<RigidBodyHandle> = set.bodies.iter().map(add).collect();
    for (body, &handle) in set.bodies.iter().zip(&handles) {
        let Some((joint, parent)) = body.joint.as_ref().zip(set.parent_of(body)) else { continue };
        let (anchor, axis) = (vector(joint.axis.point), vector(joint.axis.direction).normalize());
        let mut hinge = RevoluteJointBuilder::new(axis).local_anchor1(anchor).local_anchor2(anchor);
        if let Some(range) = joint.range {
            hinge = hinge.limits(range.map(|angle| angle as f32));
        }
        world.insert_impulse_joint(handles[parent], handle, hinge.contacts_enabled(false));
    }
    handles
}

/// A robot is in eight of the upper sixteen groups, and meets all groups but those. Another robot has another eight,
/// so each is in one that the other meets. That serves 12 870 robots, where a group each would serve 32.
fn unused_groups(colliders: &ColliderSet) -> InteractionGroups {
    let used = HashSet::<Group>::from_iter(colliders.iter().map(|(_, it)| it.collision_groups().memberships));
    let choices = (0..=u16::MAX).filter(|bits| bits.count_ones() == 8);
    let own =
        choices.map(|bits| Group::from_bits_retain(u32::from(bits) << 16)).find(|own| !used.contains(own));
    own.map_or(InteractionGroups::all(), |own| InteractionGroups::new(own, !own, InteractionTestMode::And))
}

/// One shape, in its body's frame. `None` only if rapier refuses a hull, which no tested one does.
pub fn collider(shape: &Shape) -> Option<ColliderBuilder> {
    match shape.primitive {
        Some(Primitive::Box { centre, rotation: turn, half_extents }) => {
            let half = vector(half_extents);
            Some(
                ColliderBuilder::cuboid(half.x, half.y, half.z)
                    .position(Pose::from_parts(vector(centre), rotation(turn))),
            )
        }
        Some(Primitive::Cylinder { centre, axis, radius, half_height }) => {
            let rotation = Rotation::from_rotation_arc(Vector::Y, vector(axis).normalize());
            Some(
                ColliderBuilder::cylinder(half_height as f32, radius as f32)
                    .position(Pose::from_parts(vector(centre), rotation)),
            )
        }
        _ => ColliderBuilder::convex_mesh(
            shape.hull.points.iter().copied().map(vector).collect(),
            &shape.hull.triangles,
        ),
    }
}

/// All of a body's shapes as one collider, in which a face that two shapes share is internal. With
/// [`FitOptions::no_overlap`](crate::FitOptions::no_overlap), what slides over it then catches on no seam.
/// `None` if it has no shape that rapier takes.
pub fn compound(body: &Body) -> Option<ColliderBuilder> {
    let shapes = Vec::from_iter(body.shapes.iter().filter_map(collider).map(|one| (one.position, one.shape)));
    let compound = (!shapes.is_empty())
        .then(|| Compound::with_flags(shapes, CompoundFlags::FIX_INTERNAL_EDGES, None))?;
    Some(ColliderBuilder::new(SharedShape::new(compound)))
}

fn mass(body: &Body) -> MassProperties {
    let (centre, moments) = (vector(body.centre), vector(body.principal_inertia));
    MassProperties::with_principal_inertia_frame(
        centre,
        body.mass as f32,
        moments,
        rotation(body.principal_axes),
    )
}

fn rotation(xyzw: [f64; 4]) -> Rotation {
    Rotation::from_array(xyzw.map(|value| value as f32)).normalize()
}

fn vector(values: [f64; 3]) -> Vector {
    Vector::from(values.map(|value| value as f32))
}
