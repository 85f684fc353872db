//! What a robot keeps from one step to the next.

use std::f64::consts::TAU;
use std::sync::Arc;

use pitcrew_geometry::{Aabb, Moments};

use super::drive::{Controls, DriveState};
use crate::design::Design;
use crate::physics::{BodyHandle, ColliderHandle, JointHandle, LinkId, Motion};
use crate::{EventKind, STEP};

/// A design that is alive in a world. Its links are named by their indices in the design.
#[derive(Clone)]
pub struct Robot {
    pub(super) index: usize,
    pub(super) design: Arc<Design>,
    pub(super) bounds: Aabb,
    pub(crate) team: usize,
    /// What its turrets face.
    pub(crate) target: Option<usize>,
    pub(crate) is_disabled: bool,
    pub(crate) controls: Controls,
    pub(super) hit_points: f64,
    /// One for each of the design's links.
    pub(super) limbs: Vec<Limb>,
    pub(super) drive: DriveState,
    pub(super) footing: Footing,
    /// How long it has lain where it cannot drive as it should, in seconds.
    pub(super) stranded: f64,
    pub(crate) load: Option<Load>,
    /// What has happened to it in this step.
    pub(crate) news: Vec<EventKind>,
}

/// A foe that a robot has got under.
#[derive(Clone, Copy)]
pub(crate) struct Load {
    /// The robot's own link that bears it.
    pub link: usize,
    pub foe: LinkId,
    /// Since they last touched, in seconds.
    pub apart: f64,
}

/// What a robot touched in the last step.
#[derive(Clone, Copy, Default)]
pub(super) struct Footing {
    pub(super) ring: bool,
    pub(super) foe: bool,
    /// With a wheel that can drive.
    pub(super) grips: bool,
}

#[derive(Clone)]
pub(super) struct Limb {
    /// A weld shares its parent's until it comes off.
    pub(super) body: BodyHandle,
    pub(super) joint: Option<JointHandle>,
    pub(super) collider: Option<ColliderHandle>,
    /// What its body was given. A weld has none while it is on.
    pub(super) mass: Moments,
    pub(super) motion: Motion,
    /// Its motion before the last step, and so before that step's collisions slowed it.
    pub(super) before: Motion,
    pub(super) hit_points: f64,
    pub(super) condition: Condition,
    /// Seconds until its weapon can strike again.
    pub(super) cooldown: f64,
    /// The turning that a wheel, a turret or a fast spinner has on top of its body's.
    pub(super) spin_state: Option<SpinState>,
    pub(super) works: Works,
}

/// Turning that is kept here because it is too fast for the solver. In radians, and radians a second.
#[derive(Clone, Copy, Default)]
pub(super) struct SpinState {
    pub(super) angle: f64,
    pub(super) speed: f64,
    /// About the axis.
    pub(super) inertia: f64,
}

impl SpinState {
    /// One step on.
    pub(super) fn gaining(self, speed: f64) -> Self {
        Self { angle: (self.angle + self.speed * STEP) % TAU, speed: self.speed + speed, ..self }
    }

    pub(super) fn energy(self) -> f64 {
        self.inertia * self.speed * self.speed / 2.0
    }
}

#[derive(Clone)]
pub(super) enum Works {
    None,
    Rotor(RotorBands),
    Arm(Action),
    Turret(Readiness),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    Working,
    /// It is still on, but has no power. A wedge no longer does harm.
    Failed,
    /// It has come off, and lies about the arena.
    Lost,
}

/// What keeps a turret from firing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Readiness {
    /// It has failed, or its robot is out or not upright.
    Disabled,
    NoTarget,
    OutOfRange,
    /// Scenery is in the way.
    Blocked,
    Turning,
    Reloading,
    Ready,
}

#[derive(Clone)]
pub(super) struct RotorBands {
    pub(super) bands: Option<ColliderHandle>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Swing {
    #[default]
    Idle,
    Firing,
    Holding,
    Returning,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Action {
    pub(super) swing: Swing,
    /// How long it has been at that, in seconds.
    pub(super) lasted: f64,
    /// Each firing strikes once.
    pub(super) has_struck: bool,
}
