use glam::DMat3;
use serde::{Deserialize, Serialize, Serializer};

use crate::{Body, Shape};

/// The version of the stored format.
pub const FORMAT: u32 = 1;

/// A model's hitboxes. Lengths are metres, with +Y up and +Z forward, about the file's own origin.
///
/// One that has just been fitted can have its model `M` attached, which is never stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hitboxes<M = ()> {
    /// The version of the stored format.
    #[serde(default = "format")]
    pub format: u32,
    /// The rows of the matrix that rotated and scaled the file's coordinates. All are zero if it is not known.
    #[serde(default)]
    pub output_from_file: [[f64; 3]; 3],
    /// How close they came.
    #[serde(flatten, serialize_with = "as_promised")]
    pub fit: Fit,
    /// `None` if its parts were not sorted into moving bodies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rig: Option<Rig>,
    /// The frame is first.
    pub bodies: Vec<Body>,
    /// Holes that were fitted as if they were solid.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub filled_holes: Vec<FilledHole>,
    /// The whole robot's, in kilograms: as it was stated, or else the sum of its bodies'. It is not stored.
    #[serde(skip)]
    pub mass: f64,
    /// Whether it was fitted with no overlap, so that a body's shapes share whole faces. It is not stored.
    #[serde(skip)]
    pub has_seams: bool,
    /// What it was fitted to.
    #[serde(skip)]
    pub model: M,
}

impl<M> Hitboxes<M> {
    /// What it was fitted to.
    pub fn model(&self) -> &M {
        &self.model
    }

    /// The same set, with another model, or with `()` for none.
    pub fn with_model<N>(self, model: N) -> Hitboxes<N> {
        let Self { format, output_from_file, fit, rig, bodies, filled_holes, mass, has_seams, .. } = self;
        Hitboxes { format, output_from_file, fit, rig, bodies, filled_holes, mass, has_seams, model }
    }

    /// The index of the body that one turns on. The frame has none.
    pub fn parent_of(&self, body: &Body) -> Option<usize> {
        let parent = &body.joint.as_ref()?.parent;
        self.bodies.iter().position(|other| other.name == *parent)
    }

    /// Every body's shapes.
    pub fn shapes(&self) -> impl Iterator<Item = &Shape> {
        self.bodies.iter().flat_map(|body| &body.shapes)
    }

    /// `output_from_file`, if it is known.
    pub fn file_transform(&self) -> Option<DMat3> {
        Some(DMat3::from_cols_array_2d(&self.output_from_file).transpose()).filter(|&it| it != DMat3::ZERO)
    }
}

/// A stored tolerance is a promise, so one that a cap on shapes overruled is left out.
fn as_promised<S: Serializer>(fit: &Fit, serializer: S) -> Result<S::Ok, S::Error> {
    Fit { tolerance: fit.tolerance.filter(|_| fit.is_within_tolerance), ..*fit }.serialize(serializer)
}

fn format() -> u32 {
    FORMAT
}

fn yes() -> bool {
    true
}

/// A hole that was treated as solid.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FilledHole {
    /// The id of the part that it is in.
    pub part: String,
    /// Its middle.
    pub centre: [f64; 3],
    /// A unit direction along it.
    pub axis: [f64; 3],
    /// At its widest.
    pub width: f64,
}

/// What is known of a rigged robot as a whole. A baked set has every figure, and any other those that are stated.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rig {
    /// What an audience calls it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// The id of its weight class.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class: Option<String>,
    /// The physics steps a second that the speed limits are for.
    pub step_rate: f64,
    /// How it comes to rest, upright and then inverted.
    pub poses: Vec<Pose>,
    /// How it drives.
    pub drive: Drive,
    /// The hit points that a knock-out takes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub health: Option<f64>,
}

/// A robot at rest on a floor.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pose {
    /// `upright` or `inverted`.
    pub name: String,
    /// The floor's upward normal, in the robot's frame.
    pub up: [f64; 3],
    /// The floor is where `up · point` equals this.
    pub floor: f64,
    /// How far the nose points below level, in radians.
    pub pitch: f64,
    /// The ids of the parts on the floor.
    pub touching: Vec<String>,
}

/// How a robot drives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Drive {
    /// In metres a second.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub top_speed: Option<f64>,
    /// At each wheel, in newton metres.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub torque: Option<f64>,
    /// The tyres' coefficient of friction.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grip: Option<f64>,
    /// The share of its top speed that full throttle asks for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub straight: Option<f64>,
    /// The share of their top speed that full lock asks of the wheels.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn: Option<f64>,
    /// It multiplies the steering, so 2 gives full lock at half a stick.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steering: Option<f64>,
}

/// How close the hitboxes came.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Fit {
    /// What was asked for, or the loosest that the robot file gives a part. `None` when only a cap on shapes was.
    pub tolerance: Option<f64>,
    /// How far the surface of the shapes' union reaches from the model: a one-sided Hausdorff distance.
    pub error: f64,
    /// The diameter of the ball that the error is measured by, if it is not by a point.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub probe: Option<f64>,
    /// An error under this may be measured as smaller than it is.
    pub resolution: f64,
    /// Where it reaches that far.
    pub worst_point: [f64; 3],
    /// False only when a cap on shapes forced more error than a tolerance that was given.
    #[serde(skip, default = "yes")]
    pub is_within_tolerance: bool,
}
