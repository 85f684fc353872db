//! The settings that robots are tested under.

use rapier3d::parry::query::{DefaultQueryDispatcher, QueryDispatcher};
use rapier3d::prelude::*;

use super::slab::Slabs;
use crate::design::Class;
use crate::{GRAVITY, STEP};

/// How near two shapes come before they have a contact, in metres, for a lightweight.
const PREDICTION: f32 = 0.004;
/// Of contacts and joints. Rapier's contacts would let a robot sink by millimetres, and its joints are so stiff
/// that they ring.
pub(super) const STIFFNESS: SpringCoefficients<f32> =
    SpringCoefficients { natural_frequency: 300.0, damping_ratio: 10.0 };

/// Sets gravity, the step and the solver to suit a class, and gives exact contacts with the faces of cuboids.
/// Call it before the world's first step, since it replaces the narrow phase.
pub fn configure(world: &mut PhysicsWorld, class: &Class) {
    world.gravity = Vector::NEG_Y * GRAVITY as f32;
    world.narrow_phase = NarrowPhase::with_query_dispatcher(Slabs.chain(DefaultQueryDispatcher));
    world.integration_parameters = IntegrationParameters {
        dt: STEP as f32,
        num_solver_iterations: 3,
        length_unit: class.scale() as f32,
        normalized_prediction_distance: PREDICTION,
        contact_softness: STIFFNESS,
        static_contact_softness: STIFFNESS,
        // `look_ahead` does this job instead, and also works between robots.
        max_ccd_substeps: 0,
        contact_clustering: false,
        contact_recycling: false,
        warmstart_joints: true,
        friction_model: FrictionModel::Coulomb,
        ..IntegrationParameters::default()
    };
}

/// Sets the solver's inner iterations. Its last few per cent only show in robots at rest, so it works harder then.
pub fn set_effort(world: &mut PhysicsWorld, is_calm: bool) {
    let settings = &mut world.integration_parameters;
    (settings.num_internal_pgs_iterations, settings.num_internal_stabilization_iterations) =
        if is_calm { (8, 2) } else { (2, 1) };
}
