//! Puts a hitbox set into a rapier 0.36 world.

use std::collections::HashSet;
use std::f64::consts::PI;

use glam::{DAffine3, DQuat, DVec3};
use pitcrew_geometry::{Axis, Convex, Isometry, Moments, principal_axes};
use rapier3d::parry::shape::{Compound, CompoundFlags};
use rapier3d::prelude::*;

use crate::{Body, Hitboxes, Shape};

/// In kilograms a cubic metre.
const WATER: f32 = 1000.0;

/// Adds a dynamic rigid body for each of the set's bodies, with its colliders, its mass from the CAD and
/// a revolute joint to its parent. Returns their handles, in the set's order. A body that states no
/// inertia has its mass spread through its shapes, and one that states no mass is as dense as water.
///
/// Every body starts at `pose`. They do not collide with each other: the robot is given the first
/// [`robot_groups`] that no collider has. Weapons get their sectors; above
/// [`Joint::sector_speed_limit`](crate::Joint), swap those for their bands. For a small robot, lower
/// `IntegrationParameters::length_unit` to about 0.1: by default rapier lets bodies sink 5 mm into each other.
pub fn insert<M>(set: &Hitboxes<M>, world: &mut PhysicsWorld, pose: Pose) -> Vec<RigidBodyHandle> {
    let used =
        HashSet::<Group>::from_iter(world.colliders.iter().map(|(_, it)| it.collision_groups().memberships));
    let groups = robot_groups().find(|own| !used.contains(&own.memberships)).unwrap_or_default();
    let add = |body: &Body| {
        let colliders = Vec::from_iter(body.shapes.iter().filter_map(collider));
        let volume: f32 = colliders.iter().map(|it| it.shape.mass_properties(1.0).mass()).sum();
        let rigid = RigidBodyBuilder::dynamic().pose(pose);
        let (rigid, density) = match (body.mass > 0.0, body.inertia != [[0.0; 3]; 3]) {
            (true, true) => (rigid.additional_mass_properties(mass_properties(body.moments())), 0.0),
            (true, false) => (rigid, body.mass as f32 / volume),
            (false, _) => (rigid, WATER),
        };
        let handle = world.bodies.insert(rigid);
        for collider in colliders {
            let collider = collider.density(density).collision_groups(groups);
            world.colliders.insert_with_parent(collider, handle, &mut world.bodies);
        }
        handle
    };
    let handles: Vec<RigidBodyHandle> = set.bodies.iter().map(add).collect();
    for (body, &handle) in set.bodies.iter().zip(&handles) {
        let Some((joint, parent)) = body.joint.as_ref().zip(set.parent_of(body)) else { continue };
        let too_wide = joint.range.filter(|range| range.iter().any(|end| end.abs() > PI));
        let zero = too_wide.map_or(0.0, |[low, high]| low.midpoint(high));
        let hinge = revolute_joint(joint.axis.into(), joint.range, zero);
        world.insert_impulse_joint(handles[parent], handle, hinge.contacts_enabled(false));
    }
    handles
}

/// One shape, in its body's frame. `None` only if rapier refuses a hull, which no tested one does.
pub fn collider(shape: &Shape) -> Option<ColliderBuilder> {
    placed_shape(&shape.convex()).map(|(pose, shape)| ColliderBuilder::new(shape).position(pose))
}

/// All of a body's shapes as one collider, in which a face that two shapes share is internal. If they were fitted
/// with no overlap, what slides over it then catches on no seam. `None` if it has no shape that rapier takes.
pub fn compound(body: &Body) -> Option<ColliderBuilder> {
    compound_of(&Vec::from_iter(body.shapes.iter().map(Shape::convex)), CompoundFlags::FIX_INTERNAL_EDGES)
}

/// Any convex shapes as one collider.
pub fn compound_of<'a>(
    convexes: impl IntoIterator<Item = &'a Convex>,
    flags: CompoundFlags,
) -> Option<ColliderBuilder> {
    let shapes = Vec::from_iter(convexes.into_iter().filter_map(placed_shape));
    (!shapes.is_empty())
        .then(|| ColliderBuilder::new(SharedShape::new(Compound::with_flags(shapes, flags, None))))
}

/// A convex shape, and where it goes. `None` for a hull that has no volume in `f32`.
pub fn placed_shape(convex: &Convex) -> Option<(Pose, SharedShape)> {
    let shape = match convex {
        Convex::Hull(mesh) => {
            let points: Vec<Vector> = mesh.positions.iter().map(|point| point.as_vec3()).collect();
            let as_given = (!mesh.triangles.is_empty())
                .then(|| SharedShape::convex_mesh(points.clone(), &mesh.triangles));
            as_given.flatten().or_else(|| SharedShape::convex_hull(&points))?
        }
        Convex::Box(cuboid) => SharedShape::new(Cuboid::new(cuboid.half_extents.as_vec3())),
        Convex::Cylinder(cylinder) => {
            SharedShape::cylinder(cylinder.half_height as f32, cylinder.radius as f32)
        }
    };
    Some((to_pose(convex.pose()), shape))
}

/// Collision groups for one robot after another. Each meets everything but itself.
///
/// A robot is in eight of the groups from `GROUP_17` up, and meets all but those. Another has another eight, so each
/// is in one that the other meets. That serves 12,870 robots, where a group each would serve 32.
pub fn robot_groups() -> impl Iterator<Item = InteractionGroups> {
    let choices = (0..=u16::MAX).filter(|bits| bits.count_ones() == 8);
    let own = choices.map(|bits| Group::from_bits_retain(u32::from(bits) << 16));
    own.map(|own| InteractionGroups::new(own, !own, InteractionTestMode::And))
}

/// Between two bodies that share a frame, in which the axis is given. Rapier's limits lie within half a turn of the
/// joint's own zero, which is put at the angle `zero`.
pub fn revolute_joint(axis: Axis, range: Option<[f64; 2]>, zero: f64) -> GenericJointBuilder {
    let frame =
        DAffine3::from_rotation_translation(DQuat::from_rotation_arc(DVec3::X, axis.direction), axis.point);
    let joint = GenericJointBuilder::new(JointAxesMask::LOCKED_REVOLUTE_AXES)
        .local_frame1(to_pose(axis.rotation(zero) * frame))
        .local_frame2(to_pose(frame));
    range.map_or(joint, |range| joint.limits(JointAxis::AngX, range.map(|end| (end - zero) as f32)))
}

/// No principal moment is left under a thousandth of the largest, since the solver cannot hold such a needle.
pub fn mass_properties(mass: Moments) -> MassProperties {
    let (moments, axes) = principal_axes(mass.inertia());
    MassProperties::with_principal_inertia_frame(
        mass.centre.as_vec3(),
        mass.amount as f32,
        moments.max(DVec3::splat(1e-3 * moments.max_element())).as_vec3(),
        DQuat::from_mat3(&axes).normalize().as_quat(),
    )
}

/// A rigid transform in `f32`.
pub fn to_pose(pose: impl Into<Isometry>) -> Pose {
    let Isometry { position, rotation } = pose.into();
    Pose::from_parts(position.as_vec3(), rotation.as_quat())
}
