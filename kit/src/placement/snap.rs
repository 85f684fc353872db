use glam::{DQuat, DVec2, DVec3};
use pitcrew_base::checked;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

use super::Collider;

const STEPS_PER_METRE: f64 = 20.0;
/// In metres.
pub const GRID: f64 = 1.0 / STEPS_PER_METRE;

/// The nearest point of the grid, with the very digits that a person would type for it.
pub fn on_grid(point: DVec2) -> DVec2 {
    (point * STEPS_PER_METRE).round() / STEPS_PER_METRE + 0.0
}

pub fn is_on_grid(point: DVec2) -> bool {
    point.abs_diff_eq(on_grid(point), 1e-6)
}

/// A right-handed turn, in radians, with the same bits on every machine.
pub fn turn(axis: DVec3, angle: f64) -> DQuat {
    let (sin, cos) = libm::sincos(angle / 2.0);
    DQuat::from_vec4((axis * sin).extend(cos))
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Pose {
    pub position: DVec3,
    pub rotation: DQuat,
}

impl Pose {
    /// Where a point of the piece is.
    pub fn place(self, point: DVec3) -> DVec3 {
        self.position + self.rotation * point
    }
}

/// An x, a y and a z.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Point(#[schemars(with = "[f64; 3]")] pub DVec3);

impl<'de> Deserialize<'de> for Point {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        checked::list::<_, f64, 3>(deserializer).map(|values| Self(values.into()))
    }
}

/// An x, a y and a z, of any length but zero.
#[derive(Clone, Copy, Debug, PartialEq, JsonSchema)]
pub struct Direction(#[schemars(with = "[f64; 3]")] pub DVec3);

impl<'de> Deserialize<'de> for Direction {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Point(vector) = Point::deserialize(deserializer)?;
        vector
            .try_normalize()
            .map(Self)
            .ok_or_else(|| serde::de::Error::custom("a direction cannot be all zeros"))
    }
}

/// A place on one piece that takes one other.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Socket {
    pub name: String,
    /// It takes a piece that lists this in its `fits`.
    #[serde(rename = "type")]
    pub kind: String,
    /// In its piece's own frame.
    pub position: Point,
    /// Outward. It becomes the y of the piece that it takes.
    pub direction: Direction,
}

/// Where a piece is to go. Angles are degrees.
#[derive(Clone, Copy, Debug)]
pub enum Spot<'a> {
    /// Its anchor is over `at`, and its underside at the height `level`. It is then turned about its anchor:
    /// about z, then x, then y.
    Floor { at: DVec2, level: f64, turn: DVec3 },
    /// Its underside is flush on a socket of the piece at `parent`, rolled about the socket's direction.
    Socket { parent: Pose, socket: &'a Socket, roll: f64 },
}

/// The one function that places a piece, for presets, files and editors alike. `anchor` is an x and a z in
/// the piece's own frame.
pub fn snap(collider: Collider, anchor: DVec2, spot: Spot) -> Pose {
    let depth = collider.half_extents().y;
    let about = |axis: DVec3, degrees: f64| turn(axis, degrees.to_radians());
    match spot {
        Spot::Floor { at, level, turn } => {
            let rotation = about(DVec3::Y, turn.y) * about(DVec3::X, turn.x) * about(DVec3::Z, turn.z);
            let pivot = DVec3::new(at.x, level + depth, at.y);
            Pose { position: pivot - rotation * DVec3::new(anchor.x, 0.0, anchor.y), rotation }
        }
        Spot::Socket { parent, socket, roll } => {
            // From y to its opposite, any half turn would do. This one keeps z forward.
            let direction = socket.direction.0;
            let onto = if direction.y < -0.999_999 {
                DQuat::from_xyzw(0.0, 0.0, 1.0, 0.0)
            } else {
                DQuat::from_rotation_arc(DVec3::Y, direction)
            };
            Pose {
                position: parent.place(socket.position.0 + direction * depth),
                rotation: parent.rotation * onto * about(DVec3::Y, roll),
            }
        }
    }
}
