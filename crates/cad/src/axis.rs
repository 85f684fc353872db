use std::str::FromStr;

use glam::{DMat3, DVec3};

/// A direction along one of a file's axes, written `y`, `-z` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum SignedAxis {
    X,
    Y,
    Z,
    #[strum(serialize = "-x")]
    NegativeX,
    #[strum(serialize = "-y")]
    NegativeY,
    #[strum(serialize = "-z")]
    NegativeZ,
}

impl SignedAxis {
    const ALL: [Self; 6] = [Self::X, Self::Y, Self::Z, Self::NegativeX, Self::NegativeY, Self::NegativeZ];

    #[doc(hidden)]
    pub fn direction(self) -> DVec3 {
        match self {
            Self::X => DVec3::X,
            Self::Y => DVec3::Y,
            Self::Z => DVec3::Z,
            Self::NegativeX => DVec3::NEG_X,
            Self::NegativeY => DVec3::NEG_Y,
            Self::NegativeZ => DVec3::NEG_Z,
        }
    }

    /// The axis that a vector points along, if it does.
    #[doc(hidden)]
    pub fn along(vector: DVec3) -> Option<Self> {
        Self::ALL.into_iter().find(|axis| axis.direction().dot(vector.normalize()) > 0.999_999)
    }

    /// The axis that a vector points most nearly along.
    #[doc(hidden)]
    pub fn nearest(vector: DVec3) -> Self {
        let axis = vector.abs().max_position();
        Self::ALL[axis + if vector[axis] < 0.0 { 3 } else { 0 }]
    }

    /// The forward axis that needs the least turning once this one is up.
    pub(crate) fn usual_forward(self) -> Self {
        match self {
            Self::Z => Self::NegativeY,
            Self::NegativeZ => Self::Y,
            _ => Self::Z,
        }
    }

    /// The rotation that takes `up` to +Y and `forward` to +Z, unless they are in line.
    pub(crate) fn upright(up: Self, forward: Self) -> Option<DMat3> {
        let side = up.direction().cross(forward.direction());
        (side != DVec3::ZERO).then(|| DMat3::from_cols(side, up.direction(), forward.direction()).transpose())
    }
}

impl FromStr for SignedAxis {
    type Err = AxisError;

    fn from_str(text: &str) -> Result<Self, AxisError> {
        let name = text.trim().trim_start_matches('+');
        let found = Self::ALL.into_iter().find(|axis| axis.to_string().eq_ignore_ascii_case(name));
        found.ok_or_else(|| AxisError(text.to_owned()))
    }
}

/// Some text is not a [`SignedAxis`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not an axis; use x, y, z, -x, -y or -z")]
pub struct AxisError(String);
