//! The `.hitbox.json` format.

use std::fmt;

use glam::{DMat3, DVec3};
use pitcrew_geometry::Aabb;
use serde::Deserialize;
use serde_json::Value;

use crate::set::FORMAT;
use crate::{Body, Hitboxes, Primitive, Role, Shape};

/// No coordinate is this large, in metres.
const FURTHEST: f64 = 1e6;

#[derive(Deserialize)]
struct Version {
    format: Option<u32>,
}

/// Why some text is not a hitbox set.
#[derive(Debug)]
#[non_exhaustive]
pub enum ReadError {
    /// It is not JSON, or a key is missing or of the wrong type.
    Json(serde_json::Error),
    /// A later Pitcrew wrote it, in this format.
    Format(u32),
    /// `output_from_file` mirrors, shears or scales unevenly.
    Transform,
    /// No body has a shape.
    NoShapes,
    /// The body of this name has a fault.
    Body(String, BodyFault),
}

/// What is wrong with a body. Shapes are numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BodyFault {
    /// Its axis has no direction, or is out of range.
    Axis,
    /// Its parent is not in the set, or hangs from it.
    Parent,
    /// A hull has fewer than four points, or a triangle names one that it lacks.
    Hull(usize),
    /// A primitive has a size that is not above zero, or a rotation or an axis of all zeros.
    Primitive(usize),
    /// A shape is far too large or too small for its lengths to be metres.
    Size(usize),
}

impl Hitboxes {
    /// Only `bodies` and their `shapes` are needed. A body with no name is numbered, and one that has an axis and is no
    /// wheel or hinge is a weapon.
    pub fn from_json(text: &str) -> Result<Self, ReadError> {
        // The version comes first: a newer file's unknown shapes are not the thing to complain of.
        let Version { format } = serde_json::from_str(text).map_err(ReadError::Json)?;
        if let Some(format) = format.filter(|&format| format != FORMAT) {
            return Err(ReadError::Format(format));
        }
        let mut set: Self = serde_json::from_str(text).map_err(ReadError::Json)?;
        for (number, body) in (1..).zip(&mut set.bodies) {
            if body.name.is_empty() {
                body.name = format!("body {number}");
            }
            if body.role == Role::Frame && body.joint.is_some() {
                body.role = Role::Weapon;
            }
        }
        set.mass = set.bodies.iter().map(|body| body.mass).sum();
        let is_similarity = |matrix: DMat3| {
            let rotation = matrix / matrix.x_axis.length();
            (rotation.transpose() * rotation).abs_diff_eq(DMat3::IDENTITY, 1e-3)
                && rotation.determinant() > 0.0
        };
        if !set.file_transform().is_none_or(is_similarity) {
            return Err(ReadError::Transform);
        }
        for body in &set.bodies {
            set.check(body).map_err(|fault| ReadError::Body(body.name.clone(), fault))?;
        }
        if set.shapes().count() == 0 { Err(ReadError::NoShapes) } else { Ok(set) }
    }

    fn check(&self, body: &Body) -> Result<(), BodyFault> {
        (1..).zip(&body.shapes).try_for_each(|(number, shape)| check(shape, number))?;
        let Some(joint) = &body.joint else { return Ok(()) };
        let mut ancestors =
            std::iter::successors(Some(body), |body| Some(&self.bodies[self.parent_of(body)?]));
        if DVec3::from(joint.axis.direction).try_normalize().is_none() || !is_in_range(&joint.axis.point) {
            Err(BodyFault::Axis)
        } else if !joint.parent.is_empty() && self.parent_of(body).is_none()
            || ancestors.nth(self.bodies.len()).is_some()
        {
            Err(BodyFault::Parent)
        } else {
            Ok(())
        }
    }
}

impl<M> Hitboxes<M> {
    /// With one key to a line, and each list of numbers on a line of its own, so that diffs read well.
    pub fn to_json(&self) -> String {
        let mut text = String::new();
        append(&mut text, &serde_json::json!(self), 0);
        text + "\n"
    }
}

fn check(Shape { primitive, hull, .. }: &Shape, number: usize) -> Result<(), BodyFault> {
    let is_sound = |sizes: &[f64], direction: &[f64]| {
        sizes.iter().all(|&it| it > 0.0) && direction.iter().any(|&it| it != 0.0)
    };
    let is_indexed = hull.triangles.as_flattened().iter().all(|&index| (index as usize) < hull.points.len());
    let size = Aabb::of(hull.points.iter().copied().map(DVec3::from)).diagonal();
    Err(match *primitive {
        Some(Primitive::Box { rotation, half_extents, .. }) if !is_sound(&half_extents, &rotation) => {
            BodyFault::Primitive(number)
        }
        Some(Primitive::Cylinder { axis, radius, half_height, .. })
            if !is_sound(&[radius, half_height], &axis) =>
        {
            BodyFault::Primitive(number)
        }
        _ if hull.points.len() < 4 || !is_indexed => BodyFault::Hull(number),
        _ if !hull.points.iter().all(is_in_range) || size < 1e-7 => BodyFault::Size(number),
        _ => return Ok(()),
    })
}

fn is_in_range(point: &[f64; 3]) -> bool {
    point.iter().all(|value| value.abs() < FURTHEST)
}

fn append(text: &mut String, value: &Value, depth: usize) {
    let (brackets, items): (_, Vec<(String, &Value)>) = match value {
        Value::Object(fields) => {
            (['{', '}'], fields.iter().map(|(key, value)| (format!("\"{key}\": "), value)).collect())
        }
        Value::Array(items) if items.iter().any(Value::is_object) => {
            (['[', ']'], items.iter().map(|item| (String::new(), item)).collect())
        }
        _ => return text.push_str(&value.to_string()),
    };
    text.push(brackets[0]);
    for (index, (label, item)) in items.iter().enumerate() {
        text.extend([if index == 0 { "\n" } else { ",\n" }, &"  ".repeat(depth + 1), label]);
        append(text, item, depth + 1);
    }
    text.extend(["\n", &"  ".repeat(depth)]);
    text.push(brackets[1]);
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Json(error) => write!(f, "it is not a hitbox set: {error}"),
            Self::Format(0) => f.write_str("it is format 0, and formats count from 1"),
            Self::Format(format) => {
                write!(f, "it is format {format}, and this Pitcrew reads format {FORMAT}; upgrade Pitcrew")
            }
            Self::Transform => f.write_str("`output_from_file` is not a rotation and an even scale"),
            Self::NoShapes => f.write_str("it has no shapes"),
            Self::Body(name, fault) => write!(f, "`{name}`: {fault}"),
        }
    }
}

impl fmt::Display for BodyFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Axis => {
                f.write_str("its `axis` needs a `point` in range and a `direction` that is not all zeros")
            }
            Self::Parent => f.write_str("its `parent` is no other body, or one that hangs from it"),
            Self::Hull(shape) => {
                write!(f, "shape {shape} has fewer than 4 `points`, or than its `triangles` use")
            }
            Self::Primitive(shape) => {
                write!(f, "shape {shape} needs sizes above zero, and no `rotation` or `axis` of all zeros")
            }
            Self::Size(shape) => {
                write!(f, "shape {shape} has no size, or reaches over 1000 km; lengths are metres")
            }
        }
    }
}

impl std::error::Error for ReadError {}
