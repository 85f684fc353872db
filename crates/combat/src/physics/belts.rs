//! Colliders whose surface turns while they stand still.

use rapier3d::prelude::{ContactModificationContext, Vector};

use super::Registry;

/// In the world's frame.
#[derive(Clone, Copy)]
pub struct Belt {
    /// On the axis.
    pub point: Vector,
    pub spin: Vector,
    /// The surface's velocity along the axis.
    pub slide: Vector,
}

impl Registry {
    pub fn convey(&self, context: &mut ContactModificationContext) {
        let belts =
            [context.collider1, context.collider2].map(|handle| self.belts.get(handle.0).copied().flatten());
        let Some(manifold) = context.rigid_mut() else { return };
        let velocity = |belt: Option<Belt>, at: Vector| {
            belt.map_or(Vector::ZERO, |belt| belt.slide + belt.spin.cross(at - belt.point))
        };
        for contact in manifold.solver_contacts.iter_mut() {
            let sliding = velocity(belts[0], contact.anchor1) - velocity(belts[1], contact.anchor2);
            contact.tangent_velocity = sliding.reject_from_normalized(*manifold.normal);
        }
    }
}
