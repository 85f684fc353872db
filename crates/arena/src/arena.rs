//! A live world of robots in a set, stepped one step at a time.

use std::sync::Arc;

use glam::{DAffine3, DVec3};
use pitcrew_colliders::rapier_0_36::placed_shape;
use pitcrew_combat::{Combat, configure, set_effort};
use pitcrew_kit::set::Block;
use pitcrew_kit::{Class, Feel, MAX_ROBOTS};
use rapier3d::prelude::{
    ActiveHooks, ColliderBuilder, ContactModificationContext, PhysicsHooks, PhysicsWorld,
};

use crate::error::ArenaError;
use crate::seams::Seams;
use crate::{Design, Event, Solids};

/// It derefs to its [`Combat`], for all that needs no world.
#[derive(Clone, derive_more::Deref, derive_more::DerefMut)]
pub struct Arena {
    world: World,
    #[deref]
    #[deref_mut]
    combat: Combat,
    seams: Seams,
    solids: Arc<Solids>,
    feel: Feel,
}

impl Arena {
    /// With nobody in it. The class sets how fine the physics is.
    pub fn new(blocks: &[Block], class: &Class, feel: Feel, seed: u64) -> Self {
        let (mut world, mut combat) = (PhysicsWorld::new(), Combat::new(feel.tuning(), seed));
        configure(&mut world, class);
        let solids = Arc::new(Solids::new(blocks));
        combat.set_scenery(solids.clone());
        let (shapes, blocks): (Vec<_>, Vec<_>) =
            blocks.iter().filter_map(|it| Some((placed_shape(&it.convex())?, it.clone()))).unzip();
        let seams = Seams::of(&blocks);
        for (index, (block, (pose, shape))) in blocks.iter().zip(shapes).enumerate() {
            let hooks =
                if seams.has_any(index) { ActiveHooks::MODIFY_SOLVER_CONTACTS } else { ActiveHooks::empty() };
            combat.add_scenery(
                &mut world,
                ColliderBuilder::new(shape).position(pose).active_hooks(hooks),
                block.surface,
            );
        }
        Self { world: World(world), combat, seams, solids, feel }
    }

    /// As [`Combat::spawn`].
    pub fn spawn(&mut self, design: Arc<Design>, world_from_design: DAffine3) -> Result<usize, ArenaError> {
        if self.robots().len() >= MAX_ROBOTS {
            return Err(ArenaError::Full);
        }
        Ok(self.combat.spawn(&mut self.world.0, design, world_from_design))
    }

    pub fn solids(&self) -> &Solids {
        &self.solids
    }

    pub fn feel(&self) -> &Feel {
        &self.feel
    }

    /// As [`Combat::spin_up`].
    pub fn spin_up(&mut self, robot: usize, share: f64) {
        self.combat.spin_up(&mut self.world.0, robot, share);
    }

    /// As [`Combat::shove`].
    pub fn shove(&mut self, robot: usize, velocity: DVec3) {
        self.combat.shove(&mut self.world.0, robot, velocity);
    }

    /// Goes on by [`STEP`](crate::STEP), and returns what happened.
    pub fn step(&mut self) -> Result<Vec<Event>, ArenaError> {
        let Self { world: World(world), combat, seams, .. } = self;
        combat.before_step(world);
        set_effort(world, combat.is_calm());
        world.step_with_events(&Hooks(combat, seams), &());
        if !world.quarantine().is_empty() {
            return Err(ArenaError::Unstable(combat.time()));
        }
        Ok(combat.after_step(world))
    }
}

struct Hooks<'a>(&'a Combat, &'a Seams);

impl PhysicsHooks for Hooks<'_> {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let Self(combat, seams) = self;
        combat.modify_solver_contacts(context);
        // The set's blocks are the first colliders.
        let [first, second] = [context.collider1, context.collider2].map(|it| it.into_raw_parts().0 as usize);
        let Some(manifold) = context.rigid_mut() else { return };
        let normal = manifold.normal.as_dvec3();
        manifold.solver_contacts.retain(|contact| {
            !seams.is_buried(first, contact.anchor1.as_dvec3(), normal)
                && !seams.is_buried(second, contact.anchor2.as_dvec3(), -normal)
        });
    }
}

struct World(PhysicsWorld);

impl Clone for World {
    /// Rapier's pipelines hold only scratch space, and cannot be cloned.
    fn clone(&self) -> Self {
        let from = &self.0;
        Self(PhysicsWorld {
            gravity: from.gravity,
            integration_parameters: from.integration_parameters,
            islands: from.islands.clone(),
            broad_phase: from.broad_phase.clone(),
            narrow_phase: from.narrow_phase.clone(),
            bodies: from.bodies.clone(),
            colliders: from.colliders.clone(),
            impulse_joints: from.impulse_joints.clone(),
            ..PhysicsWorld::new()
        })
    }
}
