use glam::{DAffine3, DQuat, DVec3};

/// A rigid transform: a rotation about the origin, and then a move. [`DAffine3`] is its matrix, and can also mirror
/// and scale.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Isometry {
    /// Where the origin goes.
    pub position: DVec3,
    /// Of unit length.
    pub rotation: DQuat,
}

impl Isometry {
    /// Where a point goes.
    pub fn transform_point(self, point: DVec3) -> DVec3 {
        self.position + self.rotation * point
    }

    /// The same transform.
    pub fn matrix(self) -> DAffine3 {
        DAffine3::from_rotation_translation(self.rotation, self.position)
    }
}

/// The matrix must neither mirror nor scale.
impl From<DAffine3> for Isometry {
    fn from(matrix: DAffine3) -> Self {
        Self { position: matrix.translation, rotation: DQuat::from_mat3(&matrix.matrix3).normalize() }
    }
}

/// A right-handed rotation about a unit direction, with the same bits on every machine.
pub fn rotation(axis: DVec3, angle: f64) -> DQuat {
    let (sin, cos) = libm::sincos(angle / 2.0);
    DQuat::from_vec4((axis * sin).extend(cos))
}
