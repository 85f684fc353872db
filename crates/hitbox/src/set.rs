//! The result of a fit. It serialises as the stored `.hitbox.json` format.

use glam::DVec3;
use pitcrew_base::checked;
use pitcrew_cad::Model;
use pitcrew_geometry::{Band, Mesh};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

use crate::Mass;

/// The version of the stored format.
pub(crate) const FORMAT: u32 = 1;

/// A model's hitboxes. Lengths are metres, with +Y up and +Z forward, about the file's own origin.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct HitboxSet {
    pub(crate) format: u32,
    /// The rows of the matrix that turned and scaled the file's coordinates.
    pub output_from_file: [[f64; 3]; 3],
    #[serde(flatten, serialize_with = "as_promised")]
    pub fit: Fit,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rig: Option<Rig>,
    /// The frame is first.
    pub bodies: Vec<Body>,
    /// What [`FitOptions::fill_holes`](crate::FitOptions::fill_holes) took for metal.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub filled_holes: Vec<FilledHole>,
    #[serde(skip)]
    pub(crate) model: Model,
    #[serde(skip)]
    pub(crate) scaled_to: Option<Mass>,
    /// Whether it was fitted with [`FitOptions::no_overlap`](crate::FitOptions::no_overlap).
    #[doc(hidden)]
    #[serde(skip)]
    pub has_seams: bool,
}

/// A stored tolerance is a promise, so one that a cap on shapes overruled is left out.
fn as_promised<S: Serializer>(fit: &Fit, serializer: S) -> Result<S::Ok, S::Error> {
    Fit { tolerance: fit.tolerance.filter(|_| fit.is_within_tolerance), ..*fit }.serialize(serializer)
}

/// A hole that was treated as metal.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FilledHole {
    /// The id of the part that it is in.
    pub part: String,
    pub centre: [f64; 3],
    /// A unit direction along it.
    pub axis: [f64; 3],
    /// At its widest.
    pub width: f64,
}

/// What is known of a rigged robot as a whole.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rig {
    /// The physics steps a second that the speed limits are for.
    pub step_rate: f64,
    /// How it comes to rest, upright and then inverted.
    pub poses: Vec<Pose>,
    pub drive: Drive,
    /// The hit points that a knock-out takes, from the corrections.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub health: Option<f64>,
}

/// A robot at rest on a floor.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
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

/// The drive settings that the corrections give.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Drive {
    /// In metres a second.
    #[serde(default, deserialize_with = "checked::some_positive", skip_serializing_if = "Option::is_none")]
    pub top_speed: Option<f64>,
    /// At each wheel, in newton metres.
    #[serde(default, deserialize_with = "checked::some_positive", skip_serializing_if = "Option::is_none")]
    pub torque: Option<f64>,
    /// The tyres' coefficient of friction.
    #[serde(default, deserialize_with = "checked::some_positive", skip_serializing_if = "Option::is_none")]
    pub grip: Option<f64>,
    /// The share of its top speed that full throttle asks for.
    #[serde(default, deserialize_with = "checked::some_share", skip_serializing_if = "Option::is_none")]
    pub straight: Option<f64>,
    /// The share of their top speed that full lock asks of the wheels.
    #[serde(default, deserialize_with = "checked::some_share", skip_serializing_if = "Option::is_none")]
    pub turn: Option<f64>,
    /// It multiplies the steering, so 2 gives full lock at half a stick.
    #[serde(default, deserialize_with = "checked::some_positive", skip_serializing_if = "Option::is_none")]
    pub steering: Option<f64>,
}

/// How close the hitboxes came.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Fit {
    /// What was asked for, or the loosest that the corrections give a part. `None` when only a cap on shapes was.
    pub tolerance: Option<f64>,
    /// How far the surface of the shapes' union reaches into air.
    pub error: f64,
    /// An error under this may be measured as smaller than it is.
    pub resolution: f64,
    /// Where it reaches that far.
    pub worst_point: [f64; 3],
    /// False only when a cap on shapes forced more error than a tolerance that was given.
    #[serde(skip)]
    pub is_within_tolerance: bool,
}

/// Parts that move as one.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Body {
    pub name: String,
    pub role: Role,
    /// The ids of its parts.
    pub parts: Vec<String>,
    /// Those of its parts that have no shape, because other shapes cover them.
    pub absorbed: Vec<String>,
    /// The sum of its parts' volumes in the CAD, in cubic metres.
    pub volume: f64,
    /// In kilograms, from the CAD solids and their materials. A body of sheets has a gram.
    pub mass: f64,
    /// The centre of mass.
    pub centre: [f64; 3],
    /// The inertia tensor about `centre`, in kilogram square metres.
    pub inertia: [[f64; 3]; 3],
    /// The same inertia as engines take it: three moments, about axes that `principal_axes` turns to.
    pub principal_inertia: [f64; 3],
    /// A quaternion: x, y, z, w.
    pub principal_axes: [f64; 4],
    /// How it turns. The frame has none.
    #[serde(flatten)]
    pub joint: Option<Joint>,
    /// For a weapon, these are its sectors.
    pub shapes: Vec<Shape>,
}

/// How a body turns, and what it sweeps.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Joint {
    /// The name of the body that it turns on: the frame, or a hinged body that is on the frame.
    pub parent: String,
    pub axis: Pivot,
    /// How far its metal reaches from the axis.
    pub radius: f64,
    /// The swept stage, in order along the axis.
    pub bands: Vec<Band>,
    /// For a weapon, the speed above which the bands must stand in for the shapes, in radians a second.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sector_speed_limit: Option<f64>,
    /// For a hinge, how far it swings each way from where it is drawn, in radians.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub range: Option<[f64; 2]>,
    /// From the corrections, in newton metres.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub torque: Option<f64>,
    /// From the corrections, in radians a second.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<f64>,
}

/// An axis to turn about. Angles are right-handed about `direction`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pivot {
    pub point: [f64; 3],
    pub direction: [f64; 3],
}

/// What a body is to its robot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    Frame,
    Wheel,
    Weapon,
    Hinge,
}

impl std::fmt::Display for Role {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(["frame", "wheel", "weapon", "hinge"][*self as usize])
    }
}

/// One convex collider.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shape {
    /// The ids of the parts whose metal it was made to cover.
    pub parts: Vec<String>,
    /// How far it reaches from the metal that it was fitted to, counting faces that other shapes hide.
    pub error: f64,
    /// The shape, if it is a box or a cylinder.
    pub primitive: Option<Primitive>,
    /// The shape, or for a primitive a hull round it that keeps the same promise.
    pub hull: Hull,
}

/// A closed convex mesh.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename = "hull")]
#[non_exhaustive]
pub struct Hull {
    pub points: Vec<[f64; 3]>,
    /// Counter-clockwise, seen from outside.
    pub triangles: Vec<[u32; 3]>,
}

/// A shape that engines have built in.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Primitive {
    /// `rotation` is a quaternion: x, y, z, w.
    Box {
        centre: [f64; 3],
        rotation: [f64; 4],
        half_extents: [f64; 3],
    },
    Cylinder {
        centre: [f64; 3],
        axis: [f64; 3],
        radius: f64,
        half_height: f64,
    },
}

impl HitboxSet {
    /// The parts that it was fitted to, as it names and turns them.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The whole robot's, in kilograms. One that was stated is given exactly.
    #[doc(hidden)]
    pub fn mass(&self) -> f64 {
        self.scaled_to.map_or_else(|| self.bodies.iter().map(|body| body.mass).sum(), Mass::kilograms)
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
}

impl Shape {
    /// `hull`, `box` or `cylinder`, as in the stored format.
    pub fn kind(&self) -> &'static str {
        match self.primitive {
            None => "hull",
            Some(Primitive::Box { .. }) => "box",
            Some(Primitive::Cylinder { .. }) => "cylinder",
        }
    }
}

impl Serialize for Shape {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Stored<'a> {
            parts: &'a [String],
            error: f64,
            #[serde(flatten)]
            primitive: Option<Primitive>,
            #[serde(flatten)]
            hull: Option<&'a Hull>,
        }
        let hull = self.primitive.is_none().then_some(&self.hull);
        Stored { parts: &self.parts, error: self.error, primitive: self.primitive, hull }
            .serialize(serializer)
    }
}

#[doc(hidden)]
impl From<Pivot> for pitcrew_geometry::Axis {
    fn from(pivot: Pivot) -> Self {
        Self { point: pivot.point.into(), direction: DVec3::from(pivot.direction).normalize_or(DVec3::Y) }
    }
}

impl Hull {
    #[doc(hidden)]
    pub fn to_mesh(&self) -> Mesh {
        Mesh {
            positions: self.points.iter().copied().map(DVec3::from).collect(),
            triangles: self.triangles.clone(),
        }
    }
}
