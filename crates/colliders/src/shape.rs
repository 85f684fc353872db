use glam::{DQuat, DVec3};
use pitcrew_geometry::{Axis, Convex, Cylinder, Mesh, OrientedBox};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

/// One convex collider, as it is stored. [`Shape::convex`] gives it as geometry.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    /// The ids of the parts that it was made to cover.
    pub parts: Vec<String>,
    /// How far it reaches from the parts that it was fitted to, counting faces that other shapes hide.
    pub error: f64,
    /// The shape, if it is a box or a cylinder.
    pub primitive: Option<Primitive>,
    /// The shape, or for a primitive a hull round it. That is not stored, so a cylinder that is read gets 32 sides.
    pub hull: Hull,
}

/// A closed convex mesh.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename = "hull")]
pub struct Hull {
    /// Its vertices.
    pub points: Vec<[f64; 3]>,
    /// Counter-clockwise, seen from outside. A file that was written by hand may have none.
    #[serde(default)]
    pub triangles: Vec<[u32; 3]>,
}

/// A shape that engines have built in.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Primitive {
    /// A box at any angle.
    Box {
        /// Its middle.
        centre: [f64; 3],
        /// A quaternion: x, y, z, w.
        #[serde(default = "unrotated")]
        rotation: [f64; 4],
        /// Half its size along each of its own axes.
        half_extents: [f64; 3],
    },
    /// A right circular cylinder.
    Cylinder {
        /// Its middle.
        centre: [f64; 3],
        /// A unit direction.
        axis: [f64; 3],
        /// From the axis.
        radius: f64,
        /// From the middle to each end.
        half_height: f64,
    },
}

fn unrotated() -> [f64; 4] {
    DQuat::IDENTITY.to_array()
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

    /// Its primitive, or else its hull.
    pub fn convex(&self) -> Convex {
        self.primitive.map_or_else(|| Convex::Hull(self.hull.to_mesh()), Convex::from)
    }
}

impl Hull {
    /// The same vertices and triangles.
    pub fn to_mesh(&self) -> Mesh {
        Mesh {
            positions: self.points.iter().copied().map(DVec3::from).collect(),
            triangles: self.triangles.clone(),
        }
    }
}

impl From<Primitive> for Convex {
    fn from(primitive: Primitive) -> Self {
        match primitive {
            Primitive::Box { centre, rotation, half_extents } => {
                let rotation = DQuat::from_array(rotation).normalize();
                Self::Box(OrientedBox { centre: centre.into(), rotation, half_extents: half_extents.into() })
            }
            Primitive::Cylinder { centre, axis, radius, half_height } => {
                let axis = Axis { point: centre.into(), direction: DVec3::from(axis).normalize() };
                Self::Cylinder(Cylinder { axis, radius, half_height })
            }
        }
    }
}

/// The keys of its primitive or of its hull stand beside its own.
#[derive(Serialize, Deserialize)]
struct Stored {
    #[serde(default)]
    parts: Vec<String>,
    #[serde(default)]
    error: f64,
    #[serde(flatten)]
    form: Value,
}

impl Serialize for Shape {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let form = self.primitive.map_or_else(|| serde_json::json!(self.hull), |it| serde_json::json!(it));
        Stored { parts: self.parts.clone(), error: self.error, form }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Shape {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { parts, error, form } = Stored::deserialize(deserializer)?;
        match form["kind"].as_str().ok_or_else(|| D::Error::missing_field("kind"))? {
            "hull" => Ok(Self {
                parts,
                error,
                primitive: None,
                hull: Hull::deserialize(form).map_err(D::Error::custom)?,
            }),
            "box" | "cylinder" => {
                let primitive = Primitive::deserialize(form).map_err(D::Error::custom)?;
                let Mesh { positions, triangles } = match primitive.into() {
                    Convex::Cylinder(cylinder) => cylinder.circumscribed_prism(32),
                    other => other.mesh(),
                };
                let hull = Hull { points: positions.iter().map(DVec3::to_array).collect(), triangles };
                Ok(Self { parts, error, primitive: Some(primitive), hull })
            }
            other => Err(D::Error::unknown_variant(other, &["hull", "box", "cylinder"])),
        }
    }
}
