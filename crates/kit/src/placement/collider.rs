use glam::{DVec3, Vec3Swizzles};
use pitcrew_base::{checked, checked_number};
use pitcrew_geometry::{Axis, Convex, Cylinder, Isometry, Mesh, OrientedBox};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};

/// A piece's one solid shape, centred on its origin. Lengths are metres.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Collider {
    /// Its whole width, height and length.
    Box(#[serde(deserialize_with = "sizes")] [f64; 3]),
    /// A ramp in a box of this width, height and length. It is full height at the back, and an edge at the front.
    Wedge(#[serde(deserialize_with = "sizes")] [f64; 3]),
    /// About its own y.
    Cylinder {
        #[serde(deserialize_with = "size")]
        radius: f64,
        #[serde(deserialize_with = "size")]
        length: f64,
    },
}

checked_number!(pub(crate) size, |it| (0.001..=10.0).contains(&it), "is not from 0.001 to 10; lengths are metres");

pub(crate) fn sizes<'de, D: Deserializer<'de>, T: From<[f64; 3]>>(input: D) -> Result<T, D::Error> {
    #[derive(Deserialize)]
    struct Size(#[serde(deserialize_with = "size")] f64);
    Ok(checked::list::<_, Size, 3>(input)?.map(|Size(size)| size).into())
}

impl Collider {
    pub fn half_extents(self) -> DVec3 {
        match self {
            Self::Box(size) | Self::Wedge(size) => DVec3::from(size) / 2.0,
            Self::Cylinder { radius, length } => DVec3::new(radius, length / 2.0, radius),
        }
    }

    /// The radius that it sweeps about its own y.
    pub fn radius(self) -> f64 {
        match self {
            Self::Cylinder { radius, .. } => radius,
            _ => self.half_extents().xz().length(),
        }
    }

    pub fn convex(self) -> Convex {
        let half = self.half_extents();
        match self {
            Self::Box(_) => Convex::Box(self.bounds(Isometry::default())),
            Self::Cylinder { radius, .. } => {
                let axis = Axis { point: DVec3::ZERO, direction: DVec3::Y };
                Convex::Cylinder(Cylinder { axis, radius, half_height: half.y })
            }
            Self::Wedge(_) => {
                let ends = |[y, z]: [f64; 2]| [-1.0, 1.0].map(|x| DVec3::new(x, y, z) * half);
                let positions = [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0]].map(ends).concat();
                let sides = [[0, 2, 3], [0, 3, 1], [2, 4, 5], [2, 5, 3], [4, 0, 1], [4, 1, 5]];
                let triangles = [&sides[..], &[[0, 4, 2], [1, 3, 5]]].concat();
                Convex::Hull(Mesh { positions, triangles })
            }
        }
    }

    pub fn bounds(self, pose: Isometry) -> OrientedBox {
        OrientedBox { centre: pose.position, rotation: pose.rotation, half_extents: self.half_extents() }
    }

    /// How far it reaches from its centre along a unit direction, at any angle about its own y.
    pub(crate) fn swept_reach(self, pose: Isometry, direction: DVec3) -> f64 {
        let own = pose.rotation.inverse() * direction;
        self.radius() * own.xz().length() + self.half_extents().y * own.y.abs()
    }
}
