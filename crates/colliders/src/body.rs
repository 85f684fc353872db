use glam::{DMat3, DVec3};
use pitcrew_geometry::{Axis, Band, Moments};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use crate::Shape;

/// Parts that move as one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Body {
    /// Unique in its set.
    pub name: String,
    /// What it is to its robot.
    pub role: Role,
    /// The ids of its parts.
    pub parts: Vec<String>,
    /// Those of its parts that have no shape, because other shapes cover them.
    pub absorbed: Vec<String>,
    /// Those of its parts that are wedges or forks, to get under a foe with.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub wedges: Vec<String>,
    /// The materials that the robot file gives its parts.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub materials: Vec<String>,
    /// What its other parts were taken to be made of, if it has any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guessed_material: Option<String>,
    /// The sum of its parts' volumes in the CAD, in cubic metres.
    pub volume: f64,
    /// In kilograms, from the CAD solids and their materials. A body of sheets has a gram.
    pub mass: f64,
    /// The centre of mass.
    pub centre: [f64; 3],
    /// The inertia tensor about `centre`, in kilogram square metres.
    pub inertia: [[f64; 3]; 3],
    /// The same inertia as engines take it: three moments, about axes that `principal_axes` rotates to.
    pub principal_inertia: [f64; 3],
    /// A quaternion: x, y, z, w.
    pub principal_axes: [f64; 4],
    /// How it turns. The frame has none.
    #[serde(flatten, deserialize_with = "joint")]
    pub joint: Option<Joint>,
    /// For a weapon, these are its sectors.
    pub shapes: Vec<Shape>,
}

/// How a body turns, and what it sweeps. A baked set has every figure that applies, and any other those that are stated.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Joint {
    /// The name of the body that it turns on: the frame, or a hinged body that is on the frame.
    #[serde(default)]
    pub parent: String,
    /// What it turns about.
    pub axis: Pivot,
    /// How far its parts reach from the axis.
    #[serde(default)]
    pub radius: f64,
    /// The swept stage, in order along the axis.
    #[serde(default)]
    pub bands: Vec<Band>,
    /// For a weapon, the speed above which the bands must stand in for the shapes, in radians a second.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sector_speed_limit: Option<f64>,
    /// For a hinge, how far it swings each way from where it is drawn, in radians.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub range: Option<[f64; 2]>,
    /// For a hinge, what it is for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub action: Option<HingeAction>,
    /// For a flipper, how fast it throws a foe, in metres a second.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub launch_speed: Option<f64>,
    /// Its motor's, in newton metres.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub torque: Option<f64>,
    /// Its motor's top speed, in radians a second.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<f64>,
}

/// An axis to turn about. Angles are right-handed about `direction`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pivot {
    /// On the axis.
    pub point: [f64; 3],
    /// Of unit length.
    pub direction: [f64; 3],
}

/// What a body is to its robot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    /// What the rest hang from.
    #[default]
    Frame,
    /// It rolls on the floor.
    Wheel,
    /// It spins.
    Weapon,
    /// It swings between two stops.
    Hinge,
}

/// What a hinged body is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum HingeAction {
    /// It throws a foe.
    Flipper,
    /// It raises a foe slowly, and holds it up.
    Lifter,
    /// It strikes a foe.
    Hammer,
    /// It has no motor, and rests on whatever is under it, as a hinged fork does.
    Passive,
}

impl std::fmt::Display for HingeAction {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Flipper => "flipper",
            Self::Lifter => "lifter",
            Self::Hammer => "hammer",
            Self::Passive => "passive",
        })
    }
}

impl std::fmt::Display for Role {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Frame => "frame",
            Self::Wheel => "wheel",
            Self::Weapon => "weapon",
            Self::Hinge => "hinge",
        })
    }
}

impl Body {
    /// Its hinge's action if it has one, and otherwise its role.
    pub fn purpose(&self) -> String {
        let action = self.joint.as_ref().and_then(|joint| joint.action);
        action.map_or_else(|| self.role.to_string(), |action| action.to_string())
    }

    /// Its mass, its centre of mass and its inertia.
    pub fn moments(&self) -> Moments {
        Moments::of_inertia(self.mass, self.centre.into(), DMat3::from_cols_array_2d(&self.inertia))
    }
}

/// Serde would take a joint with a mistake in it for no joint at all.
fn joint<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Joint>, D::Error> {
    let fields = Value::deserialize(deserializer)?;
    (!fields["axis"].is_null()).then(|| Joint::deserialize(fields)).transpose().map_err(D::Error::custom)
}

impl From<Pivot> for Axis {
    fn from(pivot: Pivot) -> Self {
        Self { point: pivot.point.into(), direction: DVec3::from(pivot.direction).normalize_or(DVec3::Y) }
    }
}
