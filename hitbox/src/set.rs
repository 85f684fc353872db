//! The result of a fit. It serialises as the stored `.hitbox.json` format.

use glam::DVec3;
use pitcrew_base::Mesh;
use pitcrew_cad::Model;
use pitcrew_convex_decomp as decomp;
use serde::{Serialize, Serializer};

use crate::assembly::Attempt;

/// The version of the stored format.
const FORMAT: u32 = 1;

/// A model's hitboxes. Lengths are metres, with +Y up and +Z forward, about the file's own origin.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct HitboxSet {
    format: u32,
    /// The rows of the matrix that turned and scaled the file's coordinates.
    pub output_from_file: [[f64; 3]; 3],
    #[serde(flatten)]
    pub fit: Fit,
    pub bodies: Vec<Body>,
}

/// How close the hitboxes came.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Fit {
    /// What was asked for. `None` when only a cap on shapes was.
    pub tolerance: Option<f64>,
    /// How far the surface of the shapes' union reaches into air.
    pub error: f64,
    /// Where it reaches that far.
    pub worst_point: [f64; 3],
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
    pub shapes: Vec<Shape>,
}

/// What a body is to its robot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    Frame,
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
    pub(crate) fn new(model: &Model, fit: Fit, bodies: Vec<Body>) -> Self {
        let rounding = Rounding::for_size(model.bounds().diagonal());
        let fit = Fit {
            error: rounding.of(fit.error),
            worst_point: rounding.of_point(fit.worst_point.into()),
            ..fit
        };
        let output_from_file =
            model.output_from_file().transpose().to_cols_array_2d().map(|row| row.map(|value| value + 0.0));
        Self { format: FORMAT, output_from_file, fit, bodies }
    }

    /// Every body's shapes.
    pub fn shapes(&self) -> impl Iterator<Item = &Shape> {
        self.bodies.iter().flat_map(|body| &body.shapes)
    }
}

impl Fit {
    /// False only when a cap on shapes forced more error than a tolerance that was given.
    pub fn is_within_tolerance(&self) -> bool {
        self.tolerance.is_none_or(|tolerance| self.error <= tolerance)
    }
}

impl Body {
    /// The whole model as one body.
    pub(crate) fn frame(model: &Model, attempt: &Attempt, volume: f64) -> Self {
        let ids = |parts: &[usize]| parts.iter().map(|&part| model.parts()[part].id.clone()).collect();
        let rounding = Rounding::for_size(model.bounds().diagonal());
        Self {
            name: "frame".to_owned(),
            role: Role::Frame,
            parts: model.part_ids().map(str::to_owned).collect(),
            absorbed: ids(&attempt.absorbed),
            volume,
            shapes: attempt
                .shapes
                .iter()
                .map(|shape| Shape::new(ids(&shape.sources), shape, rounding))
                .collect(),
        }
    }
}

impl Shape {
    fn new(parts: Vec<String>, shape: &decomp::Shape, rounding: Rounding) -> Self {
        let unit = Rounding::for_size(0.1);
        let primitive = shape.primitive.map(|primitive| match primitive {
            decomp::Primitive::Box { centre, rotation, half_extents } => Primitive::Box {
                centre: rounding.of_point(centre),
                rotation: rotation.to_array().map(|value| unit.of(value)),
                half_extents: rounding.of_point(half_extents),
            },
            decomp::Primitive::Cylinder { centre, axis, radius, half_height } => Primitive::Cylinder {
                centre: rounding.of_point(centre),
                axis: unit.of_point(axis),
                radius: rounding.of(radius),
                half_height: rounding.of(half_height),
            },
        });
        let points = shape.hull.points().iter().map(|&point| rounding.of_point(point)).collect();
        let hull = Hull { points, triangles: shape.hull.mesh().triangles.clone() };
        Self { parts, error: rounding.of(shape.excess.distance), primitive, hull }
    }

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

impl Hull {
    pub(crate) fn to_mesh(&self) -> Mesh {
        Mesh {
            positions: self.points.iter().copied().map(DVec3::from).collect(),
            triangles: self.triangles.clone(),
        }
    }
}

/// Keeps eight digits below a model's size, which is finer than an `f32`, and drops the noise after them.
#[derive(Clone, Copy)]
struct Rounding {
    steps_per_unit: f64,
}

impl Rounding {
    fn for_size(size: f64) -> Self {
        Self { steps_per_unit: libm::exp10(8.0 - libm::log10(size).floor()) }
    }

    fn of(self, value: f64) -> f64 {
        // Adding zero turns -0.0 into 0.0.
        (value * self.steps_per_unit).round() / self.steps_per_unit + 0.0
    }

    fn of_point(self, point: DVec3) -> [f64; 3] {
        point.to_array().map(|value| self.of(value))
    }
}
