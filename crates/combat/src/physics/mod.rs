//! Rapier as a robot uses it. It takes and gives `f64`, and knows nothing of fights.

mod belts;
mod slab;
mod solver;

use std::sync::Arc;

use glam::{DAffine3, DVec3};
use pitcrew_colliders::rapier_0_36::{
    compound_of, mass_properties, placed_shape, revolute_joint, robot_groups, to_pose,
};
use pitcrew_geometry::{Axis, Convex, Cylinder, Moments};
use rapier3d::data::Coarena;
use rapier3d::parry::shape::CompoundFlags;
use rapier3d::prelude::*;
pub use rapier3d::prelude::{
    ColliderHandle, ImpulseJointHandle as JointHandle, RigidBodyHandle as BodyHandle,
};

use crate::{Scenery, Surface};
use belts::Belt;
use solver::STIFFNESS;
pub use solver::{configure, set_effort};

/// The lesser coefficient of a pair is used, so this leaves it to the tyre or the metal.
const RING_FRICTION: f32 = 100.0;

pub struct Physics<'a> {
    pub world: &'a mut PhysicsWorld,
    pub registry: &'a mut Registry,
}

/// What is known of a world's colliders. Their user data is left to the caller.
#[derive(Clone, Default)]
pub struct Registry {
    owners: Coarena<Option<Owner>>,
    belts: Coarena<Option<Belt>>,
    /// With none, it is every collider that is no robot's and no sensor.
    pub scenery: Option<Arc<dyn Scenery>>,
}

impl Registry {
    fn owner(&self, collider: ColliderHandle) -> Owner {
        self.owners.get(collider.0).copied().flatten().unwrap_or(Owner::Ring(Surface::default()))
    }
}

/// Whose a collider is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Owner {
    Ring(Surface),
    Robot(LinkId),
    /// A link that has come off.
    Debris,
}

/// One link of one robot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LinkId {
    pub robot: usize,
    pub link: usize,
}

/// A point at which a link pushed on something in the last step. Two robots that touch give one each.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub link_id: LinkId,
    pub other: Owner,
    /// On the other.
    pub point: DVec3,
    /// From the link into the other.
    pub normal: DVec3,
    /// In newton seconds.
    pub impulse: f64,
}

/// Where a body is, and how it moves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Motion {
    pub pose: DAffine3,
    /// The point that has `velocity`.
    pub centre: DVec3,
    pub velocity: DVec3,
    /// In radians a second.
    pub spin: DVec3,
}

impl Motion {
    pub fn velocity_at(&self, point: DVec3) -> DVec3 {
        self.velocity + self.spin.cross(point - self.centre)
    }

    /// The same motion, told from another point.
    pub fn at(self, point: DVec3) -> Self {
        Self { centre: point, velocity: self.velocity_at(point), ..self }
    }
}

impl Physics<'_> {
    pub fn add_scenery(&mut self, collider: ColliderBuilder, surface: Surface) -> ColliderHandle {
        self.insert(collider.friction(RING_FRICTION), None, Owner::Ring(surface))
    }

    pub fn contacts(&self) -> Vec<Contact> {
        let mut contacts = Vec::new();
        for pair in self.world.contact_pairs().filter(|pair| pair.has_any_active_contact()) {
            let colliders = [pair.collider1, pair.collider2].map(|handle| self.world.colliders.get(handle));
            let [Some(first), Some(second)] = colliders else { continue };
            let owners = [pair.collider1, pair.collider2].map(|collider| self.registry.owner(collider));
            for manifold in pair.manifolds() {
                let poses = [(first, manifold.subshape_pos1()), (second, manifold.subshape_pos2())].map(
                    |(collider, within)| {
                        within.map_or(*collider.position(), |within| collider.position() * within)
                    },
                );
                // The solver takes four points at most, and the rest keep the impulses that they last had.
                let solved = manifold.data.solver_contacts.iter().map(|contact| contact.contact_indices()[0]);
                let solved = solved.filter_map(|index| manifold.points.get(index as usize));
                for contact in solved.filter(|contact| contact.data.impulse > 0.0) {
                    let (normal, impulse) =
                        (manifold.data.normal.as_dvec3(), f64::from(contact.data.impulse));
                    let points = [poses[0] * contact.local_p1, poses[1] * contact.local_p2];
                    for (own, other, normal) in [(0, 1, normal), (1, 0, -normal)] {
                        if let Owner::Robot(link_id) = owners[own] {
                            contacts.push(Contact {
                                link_id,
                                other: owners[other],
                                point: points[other].as_dvec3(),
                                normal,
                                impulse,
                            });
                        }
                    }
                }
            }
        }
        contacts
    }

    pub fn add_body(&mut self, pose: DAffine3) -> BodyHandle {
        // Rapier's gyroscopic term is explicit, and drains whatever turns fast.
        let body = RigidBodyBuilder::dynamic().gyroscopic_forces_enabled(false);
        self.world.insert_body(body.pose(to_pose(pose)).can_sleep(false).allow_fast_rotation(true))
    }

    pub fn set_mass(&mut self, body: BodyHandle, mass: Moments) {
        let body = &mut self.world.bodies[body];
        body.set_additional_mass_properties(mass_properties(mass), true);
        body.recompute_mass_properties_from_colliders(&self.world.colliders);
    }

    pub fn motion(&self, body: BodyHandle) -> Motion {
        let body = &self.world.bodies[body];
        let rotation = body.rotation().as_dquat().normalize();
        Motion {
            pose: DAffine3::from_rotation_translation(rotation, body.translation().as_dvec3()),
            centre: body.center_of_mass().as_dvec3(),
            velocity: body.linvel().as_dvec3(),
            spin: body.angvel().as_dvec3(),
        }
    }

    pub fn set_pose(&mut self, body: BodyHandle, pose: DAffine3) {
        self.world.bodies[body].set_position(to_pose(pose), true);
    }

    /// Gives a body the velocities that a motion has where the body is.
    pub fn set_velocities(&mut self, body: BodyHandle, motion: &Motion) {
        let body = &mut self.world.bodies[body];
        body.set_linvel(motion.velocity_at(body.center_of_mass().as_dvec3()).as_vec3(), true);
        body.set_angvel(motion.spin.as_vec3(), true);
    }

    /// Has a body find its contacts this far ahead, so that it never starts a step deep in something.
    pub fn look_ahead(&mut self, body: BodyHandle, distance: f64) {
        let is_needed = distance as f32 > self.world.integration_parameters.prediction_distance();
        self.world.bodies[body].set_soft_ccd_prediction(if is_needed { distance as f32 } else { 0.0 });
    }

    /// One collider for them all, which is much quicker than one each. `None` if none has any volume in `f32`.
    pub fn add_collider<'a>(
        &mut self,
        body: BodyHandle,
        convexes: impl Iterator<Item = &'a Convex>,
        has_seams: bool,
        link_id: LinkId,
        friction: f64,
    ) -> Option<ColliderHandle> {
        let flags = if has_seams { CompoundFlags::FIX_INTERNAL_EDGES } else { CompoundFlags::empty() };
        let collider = compound_of(convexes, flags)?.density(0.0).friction(friction as f32);
        let collider = collider.collision_groups(robot_groups().nth(link_id.robot)?);
        Some(self.insert(collider, Some(body), Owner::Robot(link_id)))
    }

    fn insert(
        &mut self,
        collider: ColliderBuilder,
        body: Option<BodyHandle>,
        owner: Owner,
    ) -> ColliderHandle {
        let handle =
            self.world.insert_collider(collider.friction_combine_rule(CoefficientCombineRule::Min), body);
        self.registry.owners.insert(handle.0, Some(owner));
        handle
    }

    pub fn enable(&mut self, collider: Option<ColliderHandle>, is_enabled: bool) {
        collider.into_iter().for_each(|collider| self.world.colliders[collider].set_enabled(is_enabled));
    }

    /// Has a collider's surface turn about an axis in the world and slide along it, on top of its body's own motion.
    pub fn set_belt(&mut self, collider: ColliderHandle, axis: Axis, speed: f64, slide: f64) {
        self.world.colliders[collider].set_active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS);
        let [spin, slide] = [speed, slide].map(|rate| (axis.direction * rate).as_vec3());
        let belt = Belt { point: axis.point.as_vec3(), spin, slide };
        self.registry.belts.insert(collider.0, Some(belt));
    }

    pub fn disown(&mut self, collider: ColliderHandle) {
        self.registry.owners.insert(collider.0, Some(Owner::Debris));
    }

    pub fn remove_collider(&mut self, collider: ColliderHandle) {
        self.world.remove_collider(collider);
    }

    /// Whether a cylinder in the world overlaps nothing but one robot.
    pub fn is_clear(&self, cylinder: Cylinder, robot: usize) -> bool {
        let Some((pose, shape)) = placed_shape(&Convex::Cylinder(cylinder)) else { return true };
        let filter =
            QueryFilter::new().exclude_sensors().groups(robot_groups().nth(robot).unwrap_or_default());
        self.world.intersect_shape(pose, &*shape, filter).next().is_none()
    }

    /// The first link that a ray meets within a distance, of the robots that are wanted, and how far off it is.
    pub fn first_link(
        &self,
        ray: pitcrew_geometry::Ray,
        within: f64,
        is_wanted: impl Fn(usize) -> bool,
    ) -> Option<(f64, LinkId)> {
        let link_id = |owner| match owner {
            Owner::Robot(link_id) if is_wanted(link_id.robot) => Some(link_id),
            _ => None,
        };
        let (distance, owner) = self.cast(ray, within, |owner| link_id(owner).is_some())?;
        Some((distance, link_id(owner)?))
    }

    /// As [`Scenery::first_hit`].
    pub fn first_hit(&self, from: DVec3, to: DVec3) -> Option<f64> {
        if let Some(scenery) = &self.registry.scenery {
            return scenery.first_hit(from, to);
        }
        let ray = pitcrew_geometry::Ray { origin: from, direction: (to - from).try_normalize()? };
        Some(self.cast(ray, from.distance(to), |owner| matches!(owner, Owner::Ring(_)))?.0)
    }

    pub fn is_in_sight(&self, from: DVec3, to: DVec3) -> bool {
        self.first_hit(from, to).is_none()
    }

    fn cast(
        &self,
        ray: pitcrew_geometry::Ray,
        within: f64,
        is_wanted: impl Fn(Owner) -> bool,
    ) -> Option<(f64, Owner)> {
        let ray = Ray::new(ray.origin.as_vec3(), ray.direction.as_vec3());
        let is_in = |collider, _: &Collider| is_wanted(self.registry.owner(collider));
        let filter = QueryFilter::new().exclude_sensors().predicate(&is_in);
        let (collider, distance) = self.world.cast_ray(&ray, within as f32, true, filter)?;
        Some((distance.into(), self.registry.owner(collider)))
    }

    /// Joins two bodies that share a frame, in which the axis is given.
    pub fn add_hinge(
        &mut self,
        parent: BodyHandle,
        child: BodyHandle,
        axis: Axis,
        range: Option<[f64; 2]>,
    ) -> JointHandle {
        let middle = range.map_or(0.0, |[low, high]| low.midpoint(high));
        let joint = revolute_joint(axis, range, middle).softness(STIFFNESS);
        self.world.insert_impulse_joint(parent, child, joint)
    }

    /// Turns a hinge toward a speed, with no more than a torque. At zero speed that is a brake.
    pub fn drive(&mut self, joint: JointHandle, speed: f64, torque: f64) {
        if let Some(joint) = self.world.impulse_joints.get_mut(joint, false) {
            joint.data.set_motor_velocity(JointAxis::AngX, speed as f32, 1e6);
            joint.data.set_motor_max_force(JointAxis::AngX, torque as f32);
        }
    }

    /// A locked hinge is held at zero.
    pub fn lock(&mut self, joint: JointHandle, is_locked: bool) {
        if let Some(joint) = self.world.impulse_joints.get_mut(joint, true) {
            joint.data.locked_axes.set(JointAxesMask::ANG_X, is_locked);
        }
    }

    pub fn remove_joint(&mut self, joint: JointHandle) {
        self.world.remove_impulse_joint(joint);
    }
}

#[cfg(test)]
mod tests;
