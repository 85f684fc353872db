//! Which parts move together, and how. Fitting takes it from here.

use glam::{DAffine3, DMat3};
use pitcrew_cad::Model;
use pitcrew_colliders::Role;
use pitcrew_convex_decomp::advanced::KeepOut;
use pitcrew_geometry::Axis;
use serde::{Deserialize, Serialize};

use crate::corrections::PartRule;
use crate::mass::Total;

pub(crate) struct Plan {
    pub model: Model,
    /// One for each part.
    pub rules: Vec<PartRule>,
    /// The frame is first.
    pub bodies: Vec<BodyPlan>,
    pub keep_outs: Vec<KeepOut>,
    pub mass: Option<Total>,
    /// In steps a second, if it is rigged.
    pub step_rate: Option<f64>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct BodyPlan {
    pub name: String,
    pub role: Role,
    /// In order.
    pub parts: Vec<usize>,
    pub joint: Option<JointPlan>,
    /// The hinged body that carries it, if the frame does not.
    pub parent: Option<String>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct JointPlan {
    pub axis: Axis,
    /// From the corrections. It is measured otherwise.
    pub radius: Option<f64>,
    pub range: Option<[f64; 2]>,
}

impl Plan {
    pub fn body_of(&self, part: usize) -> usize {
        self.bodies.iter().position(|body| body.parts.binary_search(&part).is_ok()).unwrap_or(0)
    }

    pub fn rotated(mut self, rotation: DMat3) -> Self {
        self.model = self.model.rotated(rotation);
        self.keep_outs
            .iter_mut()
            .for_each(|volume| *volume = volume.transformed(DAffine3::from_mat3(rotation)));
        for joint in self.bodies.iter_mut().filter_map(|body| body.joint.as_mut()) {
            joint.axis = joint.axis.transformed(DAffine3::from_mat3(rotation));
        }
        self
    }
}

impl BodyPlan {
    /// The frame, or a wheel on it.
    pub fn is_in_chassis(&self) -> bool {
        self.role == Role::Frame || (self.role == Role::Wheel && self.parent.is_none())
    }

    pub fn frame(parts: Vec<usize>) -> Self {
        Self { name: "frame".to_owned(), role: Role::Frame, parts, joint: None, parent: None }
    }
}
