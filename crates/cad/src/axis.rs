use std::fmt;
use std::str::FromStr;

use glam::{DMat3, DVec3};

/// A direction along one of a file's axes, written `y`, `-z` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SignedAxis {
    X,
    Y,
    Z,
    NegativeX,
    NegativeY,
    NegativeZ,
}

impl SignedAxis {
    const ALL: [Self; 6] = [Self::X, Self::Y, Self::Z, Self::NegativeX, Self::NegativeY, Self::NegativeZ];

    #[doc(hidden)]
    pub fn direction(self) -> DVec3 {
        [DVec3::X, DVec3::Y, DVec3::Z, DVec3::NEG_X, DVec3::NEG_Y, DVec3::NEG_Z][self as usize]
    }

    /// The axis that a vector points along, if it does.
    #[doc(hidden)]
    pub fn along(vector: DVec3) -> Option<Self> {
        Self::ALL.into_iter().find(|axis| axis.direction().dot(vector.normalize()) > 0.999_999)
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

impl fmt::Display for SignedAxis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["x", "y", "z", "-x", "-y", "-z"][*self as usize])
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

/// Some text is not an [`SignedAxis`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not an axis; use x, y, z, -x, -y or -z")]
pub struct AxisError(String);
